"""Many rows in one statement. `bulk_create` prepares each cell by itself, which was half of a large import's time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from json import JSONEncoder
from operator import itemgetter
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connections, models

from shop.models.exact_numbers import ExactNumberField

Record = Mapping[str, Any]


def insert_records(model: type[models.Model], records: Sequence[Record], replacing: Iterable[str] = ()) -> None:
    """The records have the same fields. One that agrees with a stored row in the `replacing` fields overwrites it."""
    connection = connections[DEFAULT_DB_ALIAS]
    quoted = connection.ops.quote_name
    fields = {name: cast("models.Field[Any, Any]", model._meta.get_field(name)) for name in records[0]}
    columns = {name: quoted(str(field.column)) for name, field in fields.items()}
    sql = f"INSERT INTO {quoted(model._meta.db_table)} ({', '.join(columns.values())})"
    sql += f" VALUES ({', '.join(['%s'] * len(columns))})"
    if unique := [columns[name] for name in replacing]:
        updates = ", ".join(f"{column} = excluded.{column}" for column in columns.values() if column not in unique)
        sql += f" ON CONFLICT ({', '.join(unique)}) DO UPDATE SET {updates}"
    values = zip(*map(itemgetter(*fields), records), strict=True)
    cells = map(_for_driver, fields.values(), values)
    with connection.cursor() as cursor:
        cursor.executemany(sql, list(zip(*cells, strict=True)))


def _for_driver(field: "models.Field[Any, Any]", values: Sequence[Any]) -> Iterable[Any]:
    """Both drivers take text, numbers and booleans as they are, but SQLite's looks for an adapter at each boolean."""
    if isinstance(field, models.JSONField):
        return _as_json(field, values)
    if isinstance(field, models.BooleanField) and not field.null and connections[DEFAULT_DB_ALIAS].vendor == "sqlite":
        return map(int, values)
    if isinstance(field, ExactNumberField):
        return map(field.get_prep_value, values)
    return values


def _as_json(field: models.JSONField, values: Sequence[Any]) -> list[Any]:
    """Most rows have no custom cells and the same few lists, so those are encoded once."""
    connection = connections[DEFAULT_DB_ALIAS]
    encode: Callable[[Any], Any] = partial(field.get_db_prep_save, connection=connection)
    if connection.vendor == "sqlite":
        # It takes the text, for which Django would make a new encoder each time.
        as_text = (field.encoder or JSONEncoder)(check_circular=False).encode
        encode = lambda value: None if value is None else as_text(value)  # noqa: E731
    empty, encode_list = encode({}), cache(encode)
    return [encode_list(value) if type(value) is tuple else empty if value == {} else encode(value) for value in values]
