"""A team's own tables against items: saving, importing, and moving a whole game in."""

import random
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from statistics import median

import django
from django.contrib.auth.models import User
from django.test import Client, override_settings

from bench.harness import academy_of, in_turns, made_up_items, peak_megabytes, report_at_most, seconds
from bench.saving import Cell
from economy.export import zipped
from economy.modules.items.tables import ITEMS
from economy.tables import new_uid
from shop.actions.importing import apply_import, create_game_from, propose_import
from shop.actions.samples import load_sample
from shop.models import Draft
from shop.sheets.opening import open_book
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.writing import csv_bytes

ROWS = 10_000
TABLES, MANY_ROWS = 150, 100_000
MOST_AGAINST_ITEMS, MOST_FOR_MOVING_IN, MOST_AGAINST_SAMPLE, MOST_MEGABYTES = 1.5, 2, 3, 1024
_OWN = "gear"
_REPEAT = 21


@override_settings(ALLOWED_HOSTS=["testserver"])
def run() -> None:
    client = Client()
    client.force_login(User.objects.get_or_create(username="mover", is_superuser=True)[0])
    _importing()
    _saving(client)
    with ProcessPoolExecutor(1, get_context("spawn"), django.setup, max_tasks_per_child=1) as pool:
        items = pool.submit(_import_many_items, MANY_ROWS).result()
        took, megabytes, draft_id = pool.submit(_move_in, TABLES, MANY_ROWS).result()
    report_at_most(
        f"Moving in {TABLES} tables with {MANY_ROWS:,} rows, against as many items", took, items, MOST_FOR_MOVING_IN
    )
    verdict = "met" if megabytes < MOST_MEGABYTES else "MISSED"
    print(f"Its peak memory: {megabytes:,.0f} MB (target under {MOST_MEGABYTES:,} MB: {verdict})", flush=True)
    in_game = Cell(client, Draft.objects.get(pk=draft_id), _table_name(TABLES // 2), "weight", count(1000))
    in_sample = Cell(client, _sample(), ITEMS.name, "weight", count(1000))
    _report_saves("A save in that game, against one in the sample", in_game, in_sample, MOST_AGAINST_SAMPLE)


def _importing() -> None:
    """The same file, into the items and into an own table with the same columns."""
    items = made_up_items(ROWS)
    edited = [item | {"weight": 999} if number % 100 == 0 else item for number, item in enumerate(items)]
    times: dict[str, list[tuple[float, float]]] = {ITEMS.name: [], _OWN: []}
    for table in [*times] * 3:
        draft = _sample()
        _import(draft, _file(items[:200]), ImportOptions(_OWN, new_tables=True))
        _import(draft, _file(items[:200]), ImportOptions(ITEMS.name))
        options = ImportOptions(table)
        times[table].append((_import(draft, _file(items), options), _import(draft, _file(edited), options)))
    for at, name in enumerate((f"Importing {ROWS:,} rows", "The same with 1% changed")):
        own, built_in = (median(each[at] for each in times[table]) for table in (_OWN, ITEMS.name))
        report_at_most(f"{name}, an own table against items", own, built_in, MOST_AGAINST_ITEMS)


def _saving(client: Client) -> None:
    draft = _sample()
    _import(draft, _file(made_up_items(ROWS)), ImportOptions(_OWN, new_tables=True))
    own = Cell(client, draft, _OWN, "weight", count(1000))
    built_in = Cell(client, academy_of(ROWS), ITEMS.name, "weight", count(1000))
    _report_saves(f"A save among {ROWS:,} rows, an own table against items", own, built_in, MOST_AGAINST_ITEMS)


def _import_many_items(rows: int) -> float:
    draft = _sample()
    return _import(draft, _file(made_up_items(rows)), ImportOptions(ITEMS.name))


def _move_in(tables: int, rows: int) -> tuple[float, float, int]:
    _sample()  # As the baseline has, so that neither is timed while Django warms up.
    data, made = made_up_folder(tables, rows), []

    def move_in() -> None:
        slug, options = f"moved-{new_uid()}", ImportOptions(WHOLE_GAME, new_tables=True)
        made.append(create_game_from(slug, slug, open_book("game.zip", data), author=None, options=options))

    took = seconds(move_in, repeat=1)
    draft, proposal = made[0]
    assert (len(proposal.new_tables), proposal.counts["created"]) == (tables, rows)
    references = [column for table in proposal.new_tables for column in table.columns if column.references]
    assert len(references) == tables - 1
    return took, peak_megabytes(), draft.pk


def made_up_folder(tables: int, rows: int) -> bytes:
    """A zip. Each table has the columns of the made-up items, and refers to the table before it."""
    pick, items, files = random.Random(rows), made_up_items(rows), {}
    for number in range(tables):
        own = items[number::tables]
        if number:
            keys = [item["id"] for item in items[number - 1 :: tables]]
            own = [item | {f"{_table_name(number - 1)}_id": pick.choice(keys)} for item in own]
        files[f"{_table_name(number)}.csv"] = _file(own)
    return zipped(files)


def _table_name(number: int) -> str:
    return f"kind_{chr(ord('a') + number // 26)}{chr(ord('a') + number % 26)}x"


def _import(draft: Draft, data: bytes, options: ImportOptions) -> float:
    def read_and_write() -> None:
        assert apply_import(draft, propose_import(draft, open_book("rows.csv", data), options), author=None)[1]

    return seconds(read_and_write, repeat=1)


def _file(rows: list[dict[str, object]]) -> bytes:
    return csv_bytes([list(rows[0]), *(list(row.values()) for row in rows)])


def _sample() -> Draft:
    return load_sample("academy", slug=f"own-{new_uid()}")


def _report_saves(name: str, ours: Cell, baseline: Cell, target: float) -> None:
    own, other = in_turns(ours.save, baseline.save, repeat=_REPEAT)
    report_at_most(name, own, other, target)
