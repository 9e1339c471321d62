"""Storage. Only shop.actions writes to it."""

from shop.models import tables
from shop.models.channels import PRODUCTION, STAGING, Channel, ChannelToken, GoodState, Move, MoveKind
from shop.models.drafts import MAIN_DRAFT, Draft, Game
from shop.models.history import Change, ChangeKind, ChangeSet, Door
from shop.models.images import StoredImage
from shop.models.kept_queries import KeptQuery
from shop.models.lineage import Checkpoint, Intake
from shop.models.mappings import RememberedMapping
from shop.models.members import Membership, Role
from shop.models.own_rows import StoredOwnRow
from shop.models.personal_tokens import PersonalToken
from shop.models.promotions import PromotionState, ScheduledPromotion, waiting_promotions
from shop.models.releases import Release
from shop.models.reviews import Approval, ApprovalRequest, Comment
from shop.models.rows import StoredRow, model_of, row_models
from shop.models.saved_views import SavedView
from shop.models.submissions import LastSubmission
from shop.models.webhooks import Fault, Post, PostState, Service, Topic, Webhook

__all__ = [
    "MAIN_DRAFT",
    "PRODUCTION",
    "STAGING",
    "Approval",
    "ApprovalRequest",
    "Change",
    "ChangeKind",
    "ChangeSet",
    "Channel",
    "ChannelToken",
    "Checkpoint",
    "Comment",
    "Door",
    "Draft",
    "Fault",
    "Game",
    "GoodState",
    "Intake",
    "KeptQuery",
    "LastSubmission",
    "Membership",
    "Move",
    "MoveKind",
    "PersonalToken",
    "Post",
    "PostState",
    "PromotionState",
    "Release",
    "RememberedMapping",
    "Role",
    "SavedView",
    "ScheduledPromotion",
    "Service",
    "StoredImage",
    "StoredOwnRow",
    "StoredRow",
    "Topic",
    "Webhook",
    "model_of",
    "row_models",
    "tables",
    "waiting_promotions",
]
