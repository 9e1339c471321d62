from collections.abc import Container, Mapping

from django.db import models
from django.utils.translation import gettext_lazy as _

from economy.changes.causes import Causes
from economy.changes.diff import RowChange
from economy.tables.values import LONGEST_NAME
from shop.models.drafts import Draft
from shop.models.internal import Internal
from shop.models.rows import recorded_as
from shop.models.signed import Signed

# In `Change.columns`: the row only went along with its table's new name, which people are not shown.
MOVED = ","


class Door(models.TextChoices):
    GRID = "grid", _("Grid")
    PAGE = "page", _("Dashboard")
    ADMIN = "admin", _("Admin")
    IMPORT = "import", _("Import")
    MERGE = "merge", _("Merge")
    API = "api", _("API")
    SETUP = "setup", _("Set-up")


class ChangeKind(models.TextChoices):
    EDIT = "edit", _("Edit")
    UNDO = "undo", _("Undo")
    REDO = "redo", _("Redo")
    REVERT = "revert", _("Revert")


class ChangeSet(Signed):
    """Everything that one save changed. It took the draft to `revision`."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="change_sets")
    revision = models.PositiveIntegerField()
    stamp = models.CharField(max_length=16)
    door = models.CharField(max_length=20, choices=Door)
    reason = models.TextField(blank=True)
    kind = models.CharField(max_length=20, choices=ChangeKind, default=ChangeKind.EDIT)
    reverts = models.ForeignKey("self", models.RESTRICT, null=True, related_name="reverted_by")
    # Chosen by the sender, so that a retry or a double click is applied once.
    token = models.CharField(max_length=64, blank=True)
    # For an import of an exported workbook: which download it was.
    workbook = models.CharField(max_length=64, blank=True, default="")

    class Meta(Signed.Meta):
        ordering = ["-revision"]
        constraints = [
            models.UniqueConstraint(fields=["draft", "revision"], name="one_change_set_per_revision"),
        ]
        indexes = [models.Index(fields=["draft", "token"], name="change_set_by_token")]

    def __str__(self) -> str:
        return f"r{self.revision}"

    def traced_back(self) -> tuple["ChangeSet", bool]:
        """The change set that a chain of undos, redos and reverts began with, and whether this leaves it undone."""
        first, undone = self, False
        while first.reverts:
            first, undone = first.reverts, not undone
        return first, undone


class Change(Internal):
    """One row, whole, before and after. `before` is None for an added row and `after` for a deleted one."""

    change_set = models.ForeignKey(ChangeSet, models.CASCADE, related_name="changes")
    table = models.CharField(max_length=LONGEST_NAME)
    uid = models.CharField(max_length=32, db_index=True)
    # The changed columns as ",price,source,", for a cell's history. Empty for an added or deleted row.
    columns = models.TextField(blank=True)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    # For each cell that a formula moved, the edits of this change set that led to it, as [table, uid, column].
    causes = models.JSONField(null=True)

    class Meta(Internal.Meta):
        ordering = ["pk"]
        # Finds the changes to definitions without walking through an import's rows.
        indexes = [models.Index(fields=["change_set", "table"], name="changes_by_table")]

    @classmethod
    def recording(
        cls,
        change_set: ChangeSet,
        change: RowChange,
        moved: Container[str] = (),
        causes: Mapping[str, Causes] | None = None,
    ) -> dict[str, object]:
        table = recorded_as(change.table)
        columns = f",{','.join(change.cells())}," if change.before and change.after else ""
        return {
            "change_set": change_set.pk,
            "table": change.table,
            "uid": change.row.uid,
            "columns": MOVED if change.row.uid in moved else columns,
            "before": change.before and table.to_record(change.before),
            "after": change.after and table.to_record(change.after),
            "causes": causes,
        }

    def as_row_change(self) -> RowChange:
        table = recorded_as(self.table)
        return RowChange(
            self.table, self.before and table.from_record(self.before), self.after and table.from_record(self.after)
        )
