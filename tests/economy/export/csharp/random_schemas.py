"""Seeded games of own tables, with every type and shape, and with names and text that C# could trip over."""

import json
import random
from contextlib import suppress
from decimal import Decimal

from economy.changes import Add, Refused
from economy.export import data_file, field_name
from economy.export.csharp.classes import Classes
from economy.export.csharp.finder import lookups_of
from economy.export.target import Export
from tests.building import MODULES, empty_snapshot
from tests.csharp import mcs, program, write_csharp
from tests.odd_data import HOSTILE
from tests.own_tables import own_table, with_edits

NAMES = """class string int default namespace event params this base null var value get_id read data fields row key at
    max_hp maxHp max-hp max.hp MAX_HP max_hp_2 2nd 007 1 공격력 공격-속도 1성 𠀀 x𠀀 ｚ ΟΔΟΣ İd ıd ß น้ำ x² ½ Ⅳ ẞx ꭰ
    equals to_string get_type finalize find parse edited mismatches finder shop shop_data amount rows check offer
    system shopsmith date_time list data_reader data_field unknown a a_text a_row a_rows a_record a_choice a_def
    item item_def item_defs category_text balance format_version modules on_by_default data_at""".split()  # noqa: SIM905
NAMES += ["long" * 16, "long" * 15 + "Long"]
TEXTS = [HOSTILE, '*/ /* // @"', "2026-12-31T00:00:00Z", "/Date(0)/", "1.5e3 \\", "a\tb\r\nc", "<b> & ]]>", "\\u0041"]
CHOICES = [
    "class",
    "Class",
    "unknown",
    "+",
    "-",
    "A+",
    "A-",
    "1",
    "불",
    'fi"re',
    "*/",
    "<",
    "\\",
    "to_string",
    "value__",
]
VALUES = {
    "whole": [0, -1, 7, 2**31, -(2**53) + 1],
    "decimal": [0.0, -0.5, 0.00541430606, 7.788833e-09, 0.1 + 0.2, 1e22, 1.7976931348623157e308, 5e-324],
    "big": ["0", "-0.000000000012", "1" + "0" * 40, "123456789012345678901234567890.5"],
    "text": TEXTS,
    "yes_no": [True, False],
    "datetime": ["2026-12-31T15:00:00Z", "1969-07-20T20:17:40.500000Z"],
}
# Gives the data back, and the row of each lookup. No enum or resolved reference may throw.
READING = """
    var data = Load();
    var found = given.Select(call => Call(data.Find, (JArray)call)).ToList();
    foreach (var row in found.Concat(new[] { data }))
        foreach (var property in row.GetType().GetProperties()) property.GetValue(row);
    return new { data, found, data.Mismatches };
"""


def random_game(seed):
    rng, snapshot = random.Random(seed), empty_snapshot()

    def attempt(*edits):
        nonlocal snapshot
        with suppress(Refused):  # A name or a key is taken, or a shape or a default does not fit.
            snapshot = with_edits(snapshot, edits)

    attempt(*(Add("modules", {"module": name, "on": rng.random() < 0.3}) for name in MODULES))
    attempt(Add("items", {"id": "검", "name": HOSTILE, "category": "weapon"}))
    tables, targets = [], ["items"]
    for name in rng.sample(NAMES, 14):
        columns = {each: _column(rng, targets) for each in rng.sample(NAMES, rng.choice([1, 2, 2, 3, 12]))}
        key = list(columns)[: rng.choice([0, 1, 1, 1, 2])]
        shape = {"shape": rng.choice(["list", "by_key", "object"]), "about": rng.choice(TEXTS), "title": name}
        if targets[1:] and rng.random() < 0.3:
            shape |= {"shape": "nested", "parent": targets[-1]}
            columns["parent_key"] = {"type": "reference", "references": targets[-1]}
        attempt(*own_table(name, columns, key=key, **shape))
        if (table := snapshot.tables.get(name)) and table.own:
            tables.append(name)
            targets += [name] * table.can_be_referred_to
    for name in rng.sample(NAMES, 8):
        attempt(Add("custom_columns", {"name": name, **_column(rng, targets), "required": False}))
        owner = rng.choice(["gold_prices", "currencies", "tiers"])
        attempt(Add("own_columns", {"table": owner, "name": name, **_column(rng, targets), "required": False}))
    for table in map(snapshot.tables.get, tables * 4):
        attempt(Add(table.name, {each.name: _value(rng, snapshot, each) for each in table.data_columns}))
    return snapshot


def _column(rng, targets):
    kind = rng.choice([*VALUES, "text", "whole", "choice", "choice", *["reference"] * 2])
    column = {"type": kind, "label": rng.choice(TEXTS), "help": rng.choice(TEXTS), "required": rng.random() < 0.3}
    column |= {"choices": rng.sample(CHOICES, 6), "references": rng.choice(targets) if kind == "reference" else None}
    if kind in VALUES and rng.random() < 0.3:
        column["default"] = str(rng.choice(VALUES[kind]))
    return column | ({"type": "list", "entry_type": kind, "default": ""} if rng.random() < 0.2 else {})


def _value(rng, snapshot, column):
    definition = column.definition
    kind = definition.entry_type if definition.type == "list" else definition.type
    among = VALUES.get(kind) or definition.choices
    if column.refers_to:
        target = snapshot.tables[column.refers_to]
        among = [target.key_columns[0].of(row) for row in snapshot.rows(target.name)] or [1]
    if not (column.required or column.name == "parent_key") and rng.random() < 0.2:
        return None
    return [rng.choice(among) for _ in range(2)] if definition.type == "list" else rng.choice(among)


def holds(got, want):
    """`got` has all of `want`. It may have more: the tables and fields that the JSON leaves out while empty."""
    if isinstance(want, dict):
        return all(name in got and holds(got[name], want[name]) for name in want)
    if isinstance(want, list):
        return len(got) == len(want) and all(map(holds, got, want))
    return got == (Decimal(str(want)) if isinstance(got, Decimal) else want)


def check_compiles_and_reads_whole(snapshot, folder):
    """With its doc comments as well-formed XML. Gives the number of rows that were found by their keys."""
    assert mcs(write_csharp(snapshot, folder), "-t:library", "-out:shop.dll", "-doc:shop.xml", "-nowarn:1591") == ""
    data, calls, rows = json.loads(data_file(snapshot)), [], []
    for name, lookup in lookups_of(Classes(Export(snapshot))).items():
        for row in snapshot.rows(name) if lookup.row.name.endswith("Record") else ():
            cells = {field_name(each.name): each.of(row) for each in lookup.row.table.shipped_columns}
            if _is_among(cells := json.loads(json.dumps(cells)), data):  # A nested row may lack its parent.
                calls.append([lookup.name, *(cells[part.json_name] for part in lookup.key)])
                rows.append(cells)
    read = program(folder, READING)(calls, "de-DE")
    assert read["mismatches"] == []
    assert [name for name in data if not holds(read["data"][name], data[name])] == []
    assert holds(read["found"], rows)
    return len(rows)


def _is_among(cells, value):
    if isinstance(value, dict):
        return cells.items() <= value.items() or any(_is_among(cells, each) for each in value.values())
    return isinstance(value, list) and any(_is_among(cells, each) for each in value)
