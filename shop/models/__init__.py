"""Storage. Only shop.actions writes to it."""

from shop.models import tables
from shop.models.drafts import MAIN_DRAFT, Draft, Game
from shop.models.history import Change, ChangeKind, ChangeSet, Door
from shop.models.mappings import RememberedMapping
from shop.models.members import Membership, Role
from shop.models.rows import StoredRow

__all__ = [
    "MAIN_DRAFT",
    "Change",
    "ChangeKind",
    "ChangeSet",
    "Door",
    "Draft",
    "Game",
    "Membership",
    "RememberedMapping",
    "Role",
    "StoredRow",
    "tables",
]
