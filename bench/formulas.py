"""What formulas add to a save, and how PREV, LOOKUP and SUMIF grow with their table."""

from functools import partial
from itertools import count

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, override_settings

from bench.harness import in_turns, report_at_most
from bench.importing import form_fields
from bench.saving import Cell
from economy.changes import Add, plan_edits
from economy.formulas.tables import CONSTANTS, FORMULAS
from economy.tables import new_uid
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.snapshot import Snapshot
from shop.actions.edit import apply_edits
from shop.actions.games import blank_game, create_game
from shop.models import Door, Draft
from shop.sheets.writing import csv_bytes
from shop.snapshots import snapshot_of

FEW_ROWS, MANY_ROWS = 10_000, 100_000
MOST_OF_A_PLAIN_SAVE, MOST_GROWTH = 2, 12
PRICE = "MROUND(tier * base, 10)"
GROWING = {
    "PREV": "PREV(price) + tier",
    "LOOKUP": "LOOKUP(gear.tier, family) * base",
    "SUMIF": "SUMIF(gear.family, family, gear.tier)",
}
_TABLE, _COLUMNS, _BASE = "gear", ("id", "family", "tier", "price"), 100


def run() -> None:
    one_cell()
    constant()
    growth()


@override_settings(ALLOWED_HOSTS=["testserver"])
def one_cell() -> None:
    client = _signed_in()
    drafts = _game(MANY_ROWS, PRICE), _game(MANY_ROWS)
    computed, plain = in_turns(*(Cell(client, draft, _TABLE, "tier", count(10)).save for draft in drafts), repeat=21)
    assert [draft.change_sets.all()[0].changes.get().columns.count(",price,") for draft in drafts] == [1, 0]
    name = f"An input that moves one cell of {MANY_ROWS:,}, against a plain save"
    report_at_most(name, computed, plain, MOST_OF_A_PLAIN_SAVE)


@override_settings(ALLOWED_HOSTS=["testserver"])
def constant() -> None:
    client, bases, repeat = _signed_in(), range(2 * _BASE, 7 * _BASE, _BASE), 5
    drafts = computed, plain = _game(FEW_ROWS, PRICE), _game(FEW_ROWS)
    cell = Cell(client, computed, CONSTANTS.name, "value", [_BASE + 10, *bases])
    files = iter([csv_bytes([_COLUMNS, *_rows(FEW_ROWS, base)]) for base in (_BASE + 10, *bases)])
    _import(client, plain, next(files))
    moving, importing = in_turns(cell.save, lambda: _import(client, plain, next(files)), repeat=repeat)
    assert _prices(computed) == _prices(plain)
    assert [draft.change_sets.all()[0].changes.count() for draft in drafts] == [FEW_ROWS + 1, FEW_ROWS]
    report_at_most(f"A constant that moves {FEW_ROWS:,} cells, against importing them", moving, importing, 1)


def growth() -> None:
    """A new formula works out every row. Each run starts from a snapshot that has no results at hand."""
    snapshots = [plan_edits(blank_game(), _edits(rows)).after for rows in (MANY_ROWS, FEW_ROWS)]

    def calculate(snapshot: Snapshot, formula: str) -> None:
        fresh = Snapshot(snapshot.declared, snapshot.by_table)
        plan = plan_edits(fresh, [_formula(f"{formula} + 1000")])
        assert len(plan.changes) == len(snapshot.rows(_TABLE)) + 1

    for name, formula in GROWING.items():
        many, few = in_turns(*(partial(calculate, snapshot, formula) for snapshot in snapshots), repeat=3)
        report_at_most(f"{name} over {MANY_ROWS:,} rows, against {FEW_ROWS:,}", many, few, MOST_GROWTH)


def _rows(rows: int, base: int = _BASE) -> list[tuple[int, ...]]:
    """Families of ten, so that there are more of them to look up and to sum as the table grows."""
    return [(number, number // 10 * 10, number % 3 + 1, (number % 3 + 1) * base) for number in range(rows)]


def _formula(text: str) -> Add:
    return Add(FORMULAS.name, {"table": _TABLE, "column": "price", "formula": text})


def _edits(rows: int) -> list[Add]:
    columns = ({"name": name, "type": "whole", "key_position": 1 if name == "id" else None} for name in _COLUMNS)
    return [
        Add(OWN_TABLES.name, {"name": _TABLE}),
        *(Add(OWN_COLUMNS.name, {"table": _TABLE, **column}) for column in columns),
        Add(CONSTANTS.name, {"name": "base", "value": str(_BASE)}),
        *(Add(_TABLE, dict(zip(_COLUMNS, row, strict=True))) for row in _rows(rows)),
    ]


def _game(rows: int, *formulas: str) -> Draft:
    draft = create_game(f"formulas-{new_uid()}", "Formulas", author=None)
    apply_edits(draft, [*_edits(rows), *map(_formula, formulas)], author=None, door=Door.SETUP)
    return draft


def _signed_in() -> Client:
    client = Client()
    client.force_login(User.objects.get_or_create(username="tuner", is_superuser=True)[0])
    return client


def _import(client: Client, draft: Draft, data: bytes) -> None:
    """The page's preview and its confirmation."""

    def post(**fields: str) -> str:
        sent = {"import_file": SimpleUploadedFile(_TABLE, data), **fields}
        return client.post(draft.url("import_file", table=_TABLE), sent, headers={"HX-Request": "true"}).text

    post(confirm="1", **form_fields(post()))


def _prices(draft: Draft) -> list[object]:
    draft.refresh_from_db()
    return [row.extra["price"] for row in snapshot_of(draft).rows(_TABLE)]
