"""Where drafts parted and met again. shop.lineage reads a merge's base from these."""

from django.db import models

from shop.models.drafts import Draft, Game
from shop.models.history import ChangeSet
from shop.models.internal import Internal


class Checkpoint(Internal):
    """A draft's tables as they were when it was forked, merged or released. It outlives the draft.

    One that was made only to be a base has no draft either.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="checkpoints")
    draft = models.ForeignKey(Draft, models.SET_NULL, null=True, related_name="checkpoints")
    stamp = models.CharField(max_length=16)
    # The ids of all checkpoints that it follows from, theirs included.
    ancestors = models.JSONField()
    # From economy.tables.snapshot_bytes.
    tables = models.BinaryField()


class Intake(Internal):
    """The checkpoints that a fork or a merge brought into a draft."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="intakes")
    brought = models.JSONField()
    # None where there is nothing to undo: a fork, or a merge of changes that the draft had already.
    change_set = models.OneToOneField(ChangeSet, models.CASCADE, null=True, related_name="+")
    undone = models.BooleanField(default=False)


class Reversal(Internal):
    """An undo, redo or revert of a merge that the bases have been moved for."""

    change_set = models.OneToOneField(ChangeSet, models.CASCADE, related_name="reversal")


class MergedFix(Internal):
    """A merge of a hotfix that left the changes of its release behind."""

    intake = models.OneToOneField(Intake, models.CASCADE, related_name="fix")
    released = models.ForeignKey(Checkpoint, models.CASCADE, related_name="+")
    # The hotfix as it was then. Its next merge starts from here.
    source = models.ForeignKey(Checkpoint, models.CASCADE, related_name="+")
    # The cells that the release had changed and that now have the fix's value, each as [table, uid, column].
    overruled = models.JSONField()
