"""`shop-data.json`, or one table's rows as JSON, to sheets. An entry's row number is its place in its list."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from economy.export.constants import FORMAT_VERSIONS, Constants, Reader
from economy.export.left_out import LEFT_OUT_FUNCTIONS
from economy.export.own.layout import NESTED
from economy.export.own.reading import entries_of, layouts_in, tables_in
from economy.modules import built_in_schema
from economy.text.messages import Explained, Message, excerpt
from shop.sheets.cells import (
    MOST_COLUMNS,
    MOST_ROWS,
    Book,
    Line,
    Lost,
    Sheet,
    UnreadableFile,
    is_blank,
    too_many_columns,
    too_many_rows,
)
from shop.sheets.vocabulary import table_named


def open_json(name: str, data: bytes) -> Book:
    return book_of_json(name, parsed_json(data))


def parsed_json(data: bytes) -> object:
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
        json.dumps(document, ensure_ascii=False).encode()  # JSON can spell half a character, which nothing can show.
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(Message("The file is not valid JSON ({detail}).", detail=excerpt(error, 100))) from error
    return document


def book_of_json(name: str, document: object, most_rows: int | None = MOST_ROWS) -> Book:
    if isinstance(document, dict) and LEFT_OUT_FUNCTIONS in document:
        # With --replace, an import would delete all that is server-only.
        raise UnreadableFile(Message("This export is for the client, and lacks what is server-only. Use the server's."))
    records: dict[str, object]
    if not isinstance(document, dict):
        records = {PurePosixPath(name).stem: document}
    elif (version := document.get("formatVersion", 1)) in FORMAT_VERSIONS:
        try:
            records = _with_custom_cells(dict(_tables(document)))
        except Explained as error:
            raise UnreadableFile(error.message) from error
    else:
        message = Message(
            "The file has formatVersion {version}, and this shopsmith reads {known}.",
            version=excerpt(version),
            known=", ".join(map(str, FORMAT_VERSIONS)),
        )
        raise UnreadableFile(message)
    sheets = {sheet: partial(_sheet, sheet, entries, most_rows) for sheet, entries in records.items()}
    return Book(name, sheets, is_export=True)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise UnreadableFile(Message("“{key}” stands twice in one JSON object.", key=excerpt(key)))
        members[key] = value
    return members


def _tables(document: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    """What is not a table of ours becomes an empty sheet, which the import lists as ignored."""
    readers: dict[str, Reader | None] = {"formatVersion": None, "$schema": None}
    for part in built_in_schema().parts(Constants):
        readers |= part.readers
    layouts = layouts_in(built_in_schema(), document)
    own = {layout.constant: layout for layout in layouts.values() if layout.shape != NESTED}
    for name, value in document.items():
        if name in own:
            for table, entries in tables_in(own[name], value, layouts):
                # Without an entry, only its definition names the fields.
                if fields := [each.name for each in layouts[table].table.shipped_columns]:
                    yield table, entries or [dict.fromkeys(fields)]
        elif name not in readers:
            yield excerpt(name), value if table_named(name) else None
        elif read := readers[name]:
            yield from read(document)


def _with_custom_cells(records: dict[str, Any]) -> dict[str, object]:
    """A table that the game holds as a look-up has a team's columns in a second constant. They join its rows again."""
    for table in (table for part in built_in_schema().parts(Constants) for table in part.instead_of):
        names = [name for name in records if table_named(name) == table.name]
        if len(names) == 2 and table.name.upper() in names:
            cells = entries_of(table.name.upper(), records.pop(table.name.upper()))
            key = table.key_columns[0].name
            by_key = {str(entry.get(key)): entry for entry in cells}
            name = next(name for name in names if name in records)
            records[name] = [by_key.get(str(entry.get(key)), {}) | entry for entry in entries_of(name, records[name])]
    return records


def _sheet(name: str, entries: object, most_rows: int | None) -> Sheet:
    if entries is None:
        return Sheet(name, [])
    try:
        entries = entries_of(name, entries)
    except Explained as error:
        raise UnreadableFile(error.message) from error
    if most_rows and len(entries) > most_rows:
        raise too_many_rows()
    fields = list(dict.fromkeys(field for entry in entries for field in entry)) or _own_fields(name)
    if len(fields) > MOST_COLUMNS:
        raise too_many_columns(1)
    lines: list[Line] = [(0, list(fields)), *enumerate(([_cell(e.get(f)) for f in fields] for e in entries), 1)]
    return Sheet(name, [line for line in lines if not all(map(is_blank, line[1]))], most_rows=most_rows)


def _own_fields(name: str) -> Sequence[str]:
    """An empty list has no entry to name them."""
    table = table_named(name)
    return [column.name for column in built_in_schema().tables[table].data_columns] if table else []


def _cell(value: object) -> object:
    if isinstance(value, list) and not any(isinstance(entry, list | dict) or entry is None for entry in value):
        return tuple(value) or None
    if isinstance(value, list | dict):
        return Lost("{…}", Message("A cell cannot hold nested JSON."))
    return value
