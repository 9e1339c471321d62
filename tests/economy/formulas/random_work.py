"""Seeded work on a small game with formulas: on few names, so that two people's steps meet."""

from contextlib import suppress
from functools import cache

from economy.changes import Add, Delete, Refused, Update, plan_edits
from tests.building import empty_snapshot
from tests.own_tables import own_table, refers_to, with_edits

_NAMES = ("rate", "price", "cost", "base", "bonus", "weight")
_VALUES = ("", "0", "1", "2", "3", "7", "1.5", "axe")
_COLUMN_CHANGES = (
    *({"name": name} for name in _NAMES),
    *({"type": name} for name in ("text", "whole", "decimal", "big", "yes_no", "list", "datetime")),
    *({"key_position": place} for place in (None, 2)),
    {"label": "Price"},
    {"required": True},
    {"unique": True},
    {"default": "3"},
    {"maximum": 500},
)


@cache
def formula_game():
    gear = {"id": "text", "grade": refers_to("grades"), "price": "whole", "weight": "decimal"}
    steps = {"id": "whole", "cost": "whole", "bonus": "whole"}
    formulas = [
        ("gear", "price", "grade.rate * base"),
        ("steps", "cost", "IF(id <= 1, base, ROUND(PREV(cost) * 1.5))"),
        ("steps", "bonus", "SUM(gear.price) + cost"),
        ("currencies", "maximum", "LOOKUP(steps.cost, 2) * 10"),
    ]
    return with_edits(
        empty_snapshot(),
        [
            *own_table("grades", {"id": "whole", "rate": "whole"}, [(1, 2), (2, 3)]),
            *own_table("gear", gear, [("axe", 1, None, 1.5), ("bow", 2, None, 2), ("cap", 1)]),
            *own_table("steps", steps, [(1,), (2,), (3,), (7,)]),
            Add("currencies", {"id": "gold", "name": "Gold"}),
            Add("constants", {"name": "base", "value": "10"}),
            *(Add("formulas", dict(zip(("table", "column", "formula"), each, strict=True))) for each in formulas),
        ],
    )


def random_edit(pick, snapshot):
    """The plan of some work that is not refused."""
    kinds = {_cell: 8, _row: 3, _constant: 4, _formula: 5, _definition: 4}
    while True:
        with suppress(Refused, IndexError):
            edits = [
                work(pick, snapshot) for work in pick.choices(list(kinds), kinds.values(), k=pick.choice([1, 1, 2]))
            ]
            if (plan := plan_edits(snapshot, edits)).changes:
                return plan


def _table(pick, snapshot):
    return pick.choice([each for each in snapshot.tables.values() if each.own or each.name == "currencies"])


def _uid(pick):
    return f"{pick.getrandbits(64):016x}"


def _cell(pick, snapshot):
    table = _table(pick, snapshot)
    values = {pick.choice(table.data_columns).name: pick.choice(_VALUES)}
    return Update(table.name, pick.choice(list(snapshot[table])).uid, values)


def _row(pick, snapshot):
    table = _table(pick, snapshot)
    if pick.random() < 0.4:
        return Delete(table.name, pick.choice(list(snapshot[table])).uid)
    return Add(table.name, {each.name: pick.choice(_VALUES) for each in table.data_columns[:3]}, _uid(pick))


def _constant(pick, snapshot):
    name, value = {"name": pick.choice(_NAMES)}, {"value": pick.choice(_VALUES)}
    if pick.random() < 0.2:
        return Add("constants", name | value, _uid(pick))
    uid = pick.choice(list(snapshot.rows("constants"))).uid
    return pick.choice(
        [Delete("constants", uid), Update("constants", uid, name), *[Update("constants", uid, value)] * 3]
    )


def _formula(pick, snapshot):
    table = _table(pick, snapshot)
    column = pick.choice(table.data_columns).name
    text = {"formula": f"{_term(pick, snapshot, table)} {pick.choice('+*/')} {_term(pick, snapshot, table)}"}
    if not (row := snapshot.rows("formulas").find(table.name, column)):
        return Add("formulas", {"table": table.name, "column": column, **text}, _uid(pick))
    return pick.choice([Delete("formulas", row.uid), Update("formulas", row.uid, text)])


def _term(pick, snapshot, table):
    other = _table(pick, snapshot)
    own, far = pick.choice(table.data_columns).name, f"{other.name}.{pick.choice(other.data_columns).name}"
    constants = [row.name for row in snapshot.rows("constants")] * 2
    whole_columns = [f"SUM({far})", f"LOOKUP({far}, 2)", f'COUNTIF({far}, ">2")', f"SUMIF({far}, {own})"]
    return pick.choice([own, own, "2", f"PREV({own})", f"{own}.{pick.choice(_NAMES)}", *whole_columns, *constants])


def _definition(pick, snapshot):
    table = _table(pick, snapshot)
    edits = [Add("own_columns", {"table": table.name, "name": pick.choice(_NAMES), "type": "whole"}, _uid(pick))]
    for uid in (each.definition.uid for each in table.columns if each.definition):
        edits += [Update("own_columns", uid, pick.choice(_COLUMN_CHANGES)) for _ in range(2)]
        edits.append(Delete("own_columns", uid))
    if table.own:
        uid = table.definition.uid
        edits += [Update("own_tables", uid, {"name": pick.choice(["arms", "gear"])}), Delete("own_tables", uid)]
    return pick.choice(edits)
