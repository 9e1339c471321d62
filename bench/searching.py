"""Ctrl+K over many tables, and a reference's drop-down over a large one, against reading every cell for each query."""

import random
from collections.abc import Iterator
from functools import partial

from bench.harness import report, seconds
from economy.changes import Add, plan_edits
from economy.modules import built_in_schema
from economy.tables.row_lookup import likely_keys
from economy.tables.search import search_game, search_words
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.tables.values import show_value

_COLUMNS = {"id": "whole", "name": "text", "cost": "whole", "rate": "decimal"}
_WORDS = ("ember", "frost", "iron", "moon", "용", "검", "방패", "storm")


def run(tables: int = 200, rows: int = 100_000) -> None:
    game = _game(tables, rows // tables)
    for at, query in enumerate(("frost 4711", "moon", "12", "nothing")):
        search = partial(search_game, game, search_words(query), 10, 30)
        baseline = seconds(partial(_scan, game, query), repeat=1)
        if at == 0:
            report("the first search", seconds(search, repeat=1), baseline)
        report(f"Ctrl+K “{query}”", seconds(search), baseline)
    game = _game(1, rows)
    suggest, baseline = (
        partial(likely_keys, game, "table_0", "frost 47", 30),
        seconds(partial(_scan, game, "frost 47"), repeat=1),
    )
    report("the first drop-down", seconds(suggest, repeat=1), baseline)
    report("a drop-down", seconds(suggest), baseline)


def _game(tables: int, rows_each: int) -> Snapshot:
    return plan_edits(Snapshot.of(built_in_schema()), list(_edits(tables, rows_each))).after


def _edits(tables: int, rows_each: int) -> Iterator[Add]:
    pick = random.Random(1)
    for table in (f"table_{number}" for number in range(tables)):
        yield Add("own_tables", {"name": table})
        for name, kind in _COLUMNS.items():
            yield Add(
                "own_columns", {"table": table, "name": name, "type": kind, "key_position": 1 if name == "id" else None}
            )
        for key in range(rows_each):
            name = f"{pick.choice(_WORDS)} {pick.randrange(100_000)}"
            yield Add(
                table, {"id": key, "name": name, "cost": pick.randrange(10_000), "rate": pick.randrange(100) / 20}
            )


def _scan(game: Snapshot, query: str) -> list[Row]:
    words = search_words(query)
    lines = (
        (row, folded(" ".join(map(show_value, row.extra.values())))) for name in game.tables for row in game.rows(name)
    )
    return [row for row, line in lines if all(word in line for word in words)]
