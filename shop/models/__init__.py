"""Storage. Only shop.actions writes to it."""

from shop.models import tables
from shop.models.channels import PRODUCTION, STAGING, Channel, ChannelToken, GoodState, Move, MoveKind
from shop.models.drafts import MAIN_DRAFT, Draft, Game
from shop.models.history import Change, ChangeKind, ChangeSet, Door
from shop.models.kept_queries import KeptQuery
from shop.models.lineage import Checkpoint, Intake
from shop.models.mappings import RememberedMapping
from shop.models.members import Membership, Role
from shop.models.own_rows import StoredOwnRow
from shop.models.releases import Release
from shop.models.reviews import Approval, Comment
from shop.models.rows import StoredRow, model_of, row_models
from shop.models.saved_views import SavedView
from shop.models.submissions import LastSubmission

__all__ = [
    "MAIN_DRAFT",
    "PRODUCTION",
    "STAGING",
    "Approval",
    "Change",
    "ChangeKind",
    "ChangeSet",
    "Channel",
    "ChannelToken",
    "Checkpoint",
    "Comment",
    "Door",
    "Draft",
    "Game",
    "GoodState",
    "Intake",
    "KeptQuery",
    "LastSubmission",
    "Membership",
    "Move",
    "MoveKind",
    "Release",
    "RememberedMapping",
    "Role",
    "SavedView",
    "StoredOwnRow",
    "StoredRow",
    "model_of",
    "row_models",
    "tables",
]
