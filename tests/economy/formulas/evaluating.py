"""A small game, and a short way to ask what a formula gives in it."""

from functools import cache

from economy.changes import Add
from economy.formulas.arithmetic import settled
from economy.formulas.compiling import compiled
from economy.formulas.operands import is_number
from tests.building import empty_snapshot
from tests.own_tables import own_table, refers_to, with_edits

_UNITS = {
    "id": "text",
    "hp": {"type": "whole", "label": "Max HP"},
    "rate": {"type": "decimal", "label": "치명타 확률"},
    "tier": refers_to("tier"),
    "boss": "yes_no",
    "friends": {"type": "list", "entry_type": "reference"},
    "tags": "list",
    "wealth": "big",
    "joins": "datetime",
}


@cache
def game():
    units = [
        (
            "ogre",
            300,
            0.1,
            2,
            True,
            "imp, bat",
            "fire, big, fire",
            "123456789012345678901234567890",
            "2026-12-25 15:00",
        ),
        ("bat", 10, 0.2, 1, False),
        ("imp", None, None, None, False, "ghost"),
    ]
    steps = [("b", 1, 7), ("a", 10, 5), ("a", 2, 3)]
    return with_edits(
        empty_snapshot(),
        [
            *own_table("tier", {"id": "whole", "price": "whole"}, [(1, 100), (2, 1150)], title="등급표"),
            *own_table("units", _UNITS, units),
            *own_table("steps", {"track": "text", "step": "whole", "cost": "whole"}, steps, key=("track", "step")),
            Add("constants", {"name": "base_price", "value": "1,500"}),
            Add("constants", {"name": "season", "value": "Winter"}),
        ],
    )


def result(formula, *key, table="units"):
    value = compiled(game(), table, formula).result(game(), game().rows(table).find(*(key or ["ogre"])))
    return settled(value) if is_number(value) else value
