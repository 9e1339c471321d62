"""The rows of all own tables, in one model, so that no DDL runs when a designer adds a table."""

from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy

from economy.tables.table import OWN_ROWS, Row, Table
from economy.tables.values import LONGEST_NAME
from shop.models.drafts import Draft
from shop.models.internal import Internal
from shop.models.rows import ReadableJSON


class StoredOwnRow(Internal):
    """The write path keeps keys unique, under the draft's lock: which columns make one is the draft's own choice."""

    row_id = models.BigAutoField(primary_key=True)
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="+", db_index=False)
    table = models.CharField(max_length=LONGEST_NAME)
    uid = models.CharField(max_length=32)
    source = models.TextField(default="designed")
    note = models.TextField(default="")
    unconfirmed = models.JSONField(default=list, encoder=ReadableJSON)
    extra = models.JSONField(default=dict, encoder=ReadableJSON)
    overrides = models.JSONField(default=list, encoder=ReadableJSON)
    row_order = models.JSONField(default=list)

    # Only the draft knows which columns make its key.
    _key_text = ""

    class Meta(Internal.Meta):
        constraints = [models.UniqueConstraint(fields=["draft", "table", "uid"], name="own_row_once_per_table")]

    def __str__(self) -> str:
        return self._key_text or f"{self.table} {self.uid}"

    def of_table(self, table: Table[Row]) -> Self:
        """From now on it goes by its key in this table."""
        self._key_text = table.key_text(self.as_row())
        return self

    def as_row(self) -> Row:
        return OWN_ROWS.from_record({name: getattr(self, name) for name in OWN_ROWS.field_names})

    @staticmethod
    def storing(draft: Draft, table_name: str, row: Row) -> dict[str, Any]:
        return {"draft": draft.pk, "table": table_name, **OWN_ROWS.to_record(row)}


# Not in `Meta`, where a label would need a migration.
StoredOwnRow._meta.verbose_name = gettext_lazy("row")
StoredOwnRow._meta.verbose_name_plural = gettext_lazy("rows")
