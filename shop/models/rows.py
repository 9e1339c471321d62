"""How a table's rows are stored. The fields come from the row type, so the two cannot drift apart."""

import json
from collections.abc import Callable
from decimal import Decimal
from hashlib import sha256
from typing import Any, ClassVar, Self, TypeVar

from django.db import models
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from economy.tables.columns import Column
from economy.tables.table import OWN_ROWS, Row, Table
from shop.models.drafts import Draft
from shop.models.exact_numbers import ExactNumberField
from shop.models.internal import Internal

# A row of a PostgreSQL index holds 2,704 bytes, and a character takes up to four.
LONGEST_INDEXED = 600
_FIELDS: "dict[type, type[models.Field[Any, Any]]]" = {
    int: models.IntegerField,
    float: models.FloatField,
    bool: models.BooleanField,
    str: models.TextField,
}


class ReadableJSON(json.JSONEncoder):
    """Keeps Korean tags as Korean in SQLite, where the admin searches the JSON as text."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "ensure_ascii": False})


def indexable(key: str) -> str:
    """A long key's start, which orders it, and a digest, which keeps it apart from others."""
    if len(key) <= LONGEST_INDEXED:
        return key
    digest = sha256(key.encode()).hexdigest()
    return key[: LONGEST_INDEXED - len(digest)] + digest


class StoredRow(Internal):
    """References are stored as their target's key. The write path keeps them whole, under the draft's lock."""

    # Not `table`, which is a column of some.
    declared: ClassVar[Table[Row]]

    # Not `id`, which is a column of items and biomes.
    row_id = models.BigAutoField(primary_key=True)
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="+", db_index=False)
    uid = models.CharField(max_length=32)
    # The key in lower case, folded in Python because the databases disagree about letter case.
    match_key = models.TextField()
    extra = models.JSONField(default=dict, encoder=ReadableJSON)
    overrides = models.JSONField(default=list, encoder=ReadableJSON)

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta(Internal.Meta):
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["draft", "uid"], name="%(class)s_uid_once_per_draft"),
            models.UniqueConstraint(fields=["draft", "match_key"], name="%(class)s_key_once_per_draft"),
        ]

    def __str__(self) -> str:
        return "/".join(str(getattr(self, column.name)) for column in self.declared.key_columns)

    @classmethod
    def storing(cls, draft: Draft, row: Row) -> dict[str, Any]:
        return {
            "draft": draft.pk,
            "match_key": indexable(cls.declared.key_text(row).lower()),
            **cls.declared.to_record(row),
        }

    def as_row(self) -> Row:
        return self.declared.from_record({name: getattr(self, name) for name in self.declared.field_names})


M = TypeVar("M", bound=StoredRow)
_MODELS: dict[str, type[StoredRow]] = {}


def row_models() -> list[type[StoredRow]]:
    return list(_MODELS.values())


def model_of(table_name: str) -> type[StoredRow]:
    return _MODELS[table_name]


def recorded_as(table_name: str) -> Table[Row]:
    """What turns the table's rows into records and back, even if it is an own table that is gone."""
    return _MODELS[table_name].declared if table_name in _MODELS else OWN_ROWS


def stores(table: Table[Row]) -> Callable[[type[M]], type[M]]:
    """Gives the decorated model a field for each of the table's columns."""

    def add_fields(model: type[M]) -> type[M]:
        model.declared, _MODELS[table.name] = table, model
        model._meta.verbose_name = gettext_lazy("row")
        model._meta.verbose_name_plural = lazy(str, str)(table.title)
        for column in table.columns:
            _field_for(column).contribute_to_class(model, column.name)
        return model

    return add_fields


def _field_for(column: Column) -> "models.Field[Any, Any]":
    if column.type.is_list:
        return models.JSONField(default=list, encoder=ReadableJSON)
    options: dict[str, Any] = {} if column.required else {"default": column.default, "null": column.default is None}
    if column.type.stored_as is Decimal:
        return ExactNumberField(**options)
    return _FIELDS[column.type.stored_as](**options)
