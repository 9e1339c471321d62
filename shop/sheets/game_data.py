"""`shop-data.json`, or one table's rows as JSON, to sheets. An entry's row number is its place in its list."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from economy.export import FORMAT_VERSION
from economy.modules import built_in_schema
from economy.modules.academy.settings import SETTING_SPECS
from economy.modules.academy.tables import GEAR_PRICES, GOLD_PRICES, MATERIAL_PRICES, SETTINGS
from economy.text.messages import Message, excerpt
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

_SHELF = "ACADEMY_GOLD_BASIC_OFFERS"
_NOT_TABLES = ("formatVersion", "offerAlgorithm", "$schema", _SHELF)
_LOOK_UPS = {table.constant.rpartition(".")[2]: table for table in (MATERIAL_PRICES, GEAR_PRICES)}


def open_json(name: str, data: bytes) -> Book:
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
        json.dumps(document, ensure_ascii=False).encode()  # JSON can spell half a character, which nothing can show.
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(Message("The file is not valid JSON ({detail}).", detail=excerpt(error, 100))) from error
    records: dict[str, object]
    if isinstance(document, list):
        records = {PurePosixPath(name).stem: document}
    elif (version := document.get("formatVersion", FORMAT_VERSION)) == FORMAT_VERSION:
        records = dict(_tables(document))
    else:
        message = Message(
            "The file has formatVersion {version}, and this shopsmith reads {known}.",
            version=excerpt(version),
            known=FORMAT_VERSION,
        )
        raise UnreadableFile(message)
    return Book(name, {sheet: partial(_sheet, sheet, entries) for sheet, entries in records.items()})


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise UnreadableFile(Message("“{key}” stands twice in one JSON object.", key=excerpt(key)))
        members[key] = value
    return members


def _tables(document: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    """What is not a table of ours becomes an empty sheet, which the import lists as ignored."""
    for name, value in document.items():
        if name == GOLD_PRICES.constant:
            yield name, _gold_prices(_object(name, value), document.get(_SHELF, []))
        elif name == SETTINGS.constant:
            yield from _balance(_object(name, value))
        elif name not in _NOT_TABLES:
            yield excerpt(name), value if table_named(name) else None


def _gold_prices(prices: Mapping[str, Any], shelf: object) -> list[dict[str, object]]:
    if not isinstance(shelf, list) or not all(isinstance(item, str) for item in shelf):
        raise UnreadableFile(Message("{name} must be a list of item ids.", name=_SHELF))
    places = {item: place for place, item in enumerate(shelf, 1)}
    unshelved = [item for item in prices if item not in places]
    return [{"item": item, "price": prices.get(item), "position": places.get(item)} for item in [*shelf, *unshelved]]


def _balance(balance: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    yield SETTINGS.constant, [{"key": key, "value": value} for key, value in balance.items() if key in SETTING_SPECS]
    for name, value in balance.items():
        if table := _LOOK_UPS.get(name):
            key, gold = table.data_columns
            yield name, [{key.name: level, gold.name: price} for level, price in _object(name, value).items()]
        elif name not in SETTING_SPECS:
            yield excerpt(f"{SETTINGS.constant}.{name}"), None


def _object(name: str, value: object) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise UnreadableFile(Message("{name} must be a JSON object.", name=name))
    return value


def _sheet(name: str, entries: object) -> Sheet:
    if entries is None:
        return Sheet(name, [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UnreadableFile(Message("{name} must be a list of JSON objects.", name=excerpt(name)))
    if len(entries) > MOST_ROWS:
        raise too_many_rows()
    fields = list(dict.fromkeys(field for entry in entries for field in entry)) or _own_fields(name)
    if len(fields) > MOST_COLUMNS:
        raise too_many_columns(1)
    lines: list[Line] = [(0, list(fields)), *enumerate(([_cell(e.get(f)) for f in fields] for e in entries), 1)]
    return Sheet(name, [line for line in lines if not all(map(is_blank, line[1]))])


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
