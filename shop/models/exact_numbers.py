"""A number of any length. SQLite would round it in any column but one of text."""

from typing import TYPE_CHECKING, Any

from django.db import models

if TYPE_CHECKING:
    _TextField = models.TextField[Any, Any]
else:
    _TextField = models.TextField


class ExactNumberField(_TextField):
    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else str(value)

    def from_db_value(self, text: str | None, *_: object) -> object:
        # A model in a migration has no table, and keeps the text.
        table = getattr(self.model, "declared", None)
        return text if text is None or table is None else table.column_by_name[self.name].type.from_stored(text)
