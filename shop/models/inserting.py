"""Many rows in one statement. `bulk_create` prepares each cell by itself, which was half of a large import's time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from json import JSONEncoder
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connections, models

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
    # Both drivers take text, numbers and booleans as they are.
    cells = [
        _as_json(field, [record[name] for record in records])
        if isinstance(field, models.JSONField)
        else [record[name] for record in records]
        for name, field in fields.items()
    ]
    with connection.cursor() as cursor:
        cursor.executemany(sql, list(zip(*cells, strict=True)))


def _as_json(field: models.JSONField, values: list[Any]) -> list[Any]:
    """Most rows have no custom cells and the same few lists, so those are encoded once."""
    connection = connections[DEFAULT_DB_ALIAS]
    encode: Callable[[Any], Any] = partial(field.get_db_prep_save, connection=connection)
    if connection.vendor == "sqlite":
        # It takes the text, for which Django would make a new encoder each time.
        as_text = (field.encoder or JSONEncoder)(check_circular=False).encode
        encode = lambda value: None if value is None else as_text(value)  # noqa: E731
    empty, encode_list = encode({}), cache(encode)
    return [encode_list(value) if type(value) is tuple else empty if value == {} else encode(value) for value in values]
