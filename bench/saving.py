"""Saving one cell in the grid: as the game grows, and against a stock admin changelist with list_editable."""

import os
import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, cycle
from multiprocessing import get_context

import django
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext
from django.urls import include, path

from bench.harness import academy_of, at_most, in_turns, report, report_at_most
from bench.large_game import SAMPLE, large_game
from economy.modules.items.tables import ITEMS
from shop.actions.channels import point_channel
from shop.actions.releases import release_draft
from shop.actions.samples import load_sample
from shop.models import PRODUCTION, Draft
from shop.models.tables import ItemDef
from shop.pages import panel_of
from shop.snapshots import forget_all, snapshot_of

# How many times as fast as the stock admin, by the number of items.
STOCK_TARGETS = {1_000: 5, 10_000: 1}
FEW_ITEMS, MANY_ITEMS = 1_000, 100_000
MOST_GROWTH, MOST_MEMORY_GROWTH = 3, 1.3
FIRST_SAVES, ALL_SAVES = 5, 500
LARGE_GAME_CELLS = {
    "an item's tier": ("items", "tier", range(1, 4)),
    "a level's cost": ("upgrade_levels", "cost", range(100_000, 101_000)),
    "a loot weight": ("loot_entries", "weight", range(1, 100)),
    "an offer's price": ("merchant_offers", "price", range(5_000, 6_000)),
}
_REPEAT, _FEW_REPEATS = 21, 11


class StockAdmin(admin.ModelAdmin[ItemDef]):
    list_display = [column.name for column in ITEMS.data_columns]
    # One editable column is the stock admin's best case: each further one adds a hundred form fields.
    list_editable = ["weight"]
    list_per_page = 100
    ordering = ["match_key"]


stock_site = admin.AdminSite(name="stock")
stock_site.register(ItemDef, StockAdmin)
urlpatterns = [path("stock/", stock_site.urls), path("", include("config.urls"))]


class Cell:
    """A designer who types into one column, going up from the table's last row, one row for each save."""

    def __init__(self, client: Client, draft: Draft, table: str, column: str, values: Iterable[int]) -> None:
        draft.refresh_from_db()
        snapshot = snapshot_of(draft)
        self._client, self._draft, self._table, self._column = client, draft, table, column
        rows, held = snapshot.rows(table), snapshot.tables[table].column_by_name[column].of
        # A price of 0 may be that of an offer for real money, which takes no other.
        uids = [uid for uid in rows.uids[:-ALL_SAVES:-1] if held(rows.by_uid[uid]) != 0]
        self._values, self._uids = iter(values), cycle(uids)
        self._panel, self._opened = panel_of(snapshot, table), draft.stamp
        self.save_and_redraw()

    def save(self) -> str:
        """The answer holds the changed rows, their derived cells and the findings of all rules. Returns the uid."""
        self._draft.refresh_from_db(fields=["stamp"])
        uid, snapshot = next(self._uids), snapshot_of(self._draft)
        held = snapshot.tables[self._table].column_by_name[self._column].of(snapshot.by_uid(self._table)[uid])
        value = next(each for each in self._values if each != held)
        edit = {"op": "update", "uid": uid, "values": {self._column: str(value)}}
        body = {"edits": [edit], "since": self._draft.stamp}
        answer = self._client.post(self._draft.url("table_edits", self._table), body, content_type="application/json")
        state = answer.json()["state"]
        assert state["stamp"] != body["since"] and uid in [row[0] for row in state["rows"]]
        return uid

    def save_and_redraw(self) -> None:
        """With what the page then asks for: the table's findings and charts, the cell's story, the module's panel."""
        uid, draft, table = self.save(), self._draft, self._table
        urls = [draft.url("table_side", table), draft.url("table_cell", table, row=uid, column=self._column)]
        if self._panel:
            urls.append(draft.url(self._panel, table=table, row=uid, opened=self._opened))
        for url in urls:
            assert self._client.get(url, headers={"HX-Request": "true"}).status_code == 200


def run() -> None:
    stock_admin()
    many_items()
    large()
    memory()


@override_settings(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["testserver"])
def stock_admin() -> None:
    client = signed_in()
    for size, target in STOCK_TARGETS.items():
        draft = academy_of(size)
        cell = Cell(client, draft, ITEMS.name, "weight", count(1000))
        with CaptureQueriesContext(connection) as queries:
            cell.save()
        name = f"{size:,} items ({len(queries) - 1} queries), against the stock admin"
        ours, whole, stock = in_turns(
            cell.save, cell.save_and_redraw, _stock_saving(client, draft), repeat=_FEW_REPEATS
        )
        report(f"{name}, the save", ours, stock, target)
        report(f"{name}, with the page's requests", whole, stock, target)


@override_settings(ALLOWED_HOSTS=["testserver"])
def many_items() -> None:
    client, drafts = signed_in(), [_live(academy_of(size)) for size in (MANY_ITEMS, FEW_ITEMS)]
    many, few = (Cell(client, draft, ITEMS.name, "weight", count(1000)) for draft in drafts)
    _report_growth(f"{MANY_ITEMS:,} items against {FEW_ITEMS:,}", many, few)
    for draft in drafts:
        draft.game.delete()
    forget_all()


@override_settings(ALLOWED_HOSTS=["testserver"])
def large() -> None:
    client, drafts = signed_in(), [_live(large_game()), _live(load_sample(SAMPLE))]
    for name, (table, column, values) in LARGE_GAME_CELLS.items():
        in_large, in_sample = (Cell(client, draft, table, column, cycle(values)) for draft in drafts)
        _report_growth(f"{name}, the large game against the sample", in_large, in_sample)
    for draft in drafts:
        draft.game.delete()


def memory() -> None:
    draft = _live(large_game())
    # In a new process, where no memory that was freed earlier can hide the growth.
    with ProcessPoolExecutor(1, get_context("spawn"), django.setup) as process:
        first, last = process.submit(_megabytes_held, draft.pk).result()
    ratio = at_most(last / first, MOST_MEMORY_GROWTH)
    print(f"Memory after {ALL_SAVES} saves: {last:,.0f} MB against {first:,.0f} MB after {FIRST_SAVES}, {ratio}")
    draft.game.delete()


def _live(draft: Draft) -> Draft:
    """With a release in production, to which every save is then compared."""
    point_channel(draft.game.channels.get(name=PRODUCTION), release_draft(draft, author=None), author=None)
    return draft


def signed_in() -> Client:
    client = Client()
    client.force_login(User.objects.get_or_create(username="saver", is_staff=True, is_superuser=True)[0])
    return client


@override_settings(ALLOWED_HOSTS=["testserver"])
def _megabytes_held(draft_id: int) -> tuple[float, float]:
    """After the first saves and after all. They go to the four tables in turn."""
    client, draft = signed_in(), Draft.objects.get(pk=draft_id)
    cells = [Cell(client, draft, table, column, cycle(values)) for table, column, values in LARGE_GAME_CELLS.values()]
    held = []
    for saves in range(len(cells) + 1, ALL_SAVES + 1):
        cells[saves % len(cells)].save_and_redraw()
        if saves in (FIRST_SAVES, ALL_SAVES):
            held.append(int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 1024)
    return held[0], held[1]


def _report_growth(name: str, larger: Cell, smaller: Cell) -> None:
    for what, work in {"the save": Cell.save, "with the page's requests": Cell.save_and_redraw}.items():
        ours, baseline = in_turns(partial(work, larger), partial(work, smaller), repeat=_REPEAT)
        report_at_most(f"{name}, {what}", ours, baseline, MOST_GROWTH)


def _stock_saving(client: Client, draft: Draft) -> Callable[[], None]:
    rows = list(ItemDef.objects.filter(draft=draft).order_by("match_key").values("row_id", "weight")[:100])
    form: dict[str, object] = {"form-TOTAL_FORMS": len(rows), "form-INITIAL_FORMS": len(rows), "_save": "Save"}
    form |= {f"form-{index}-{name}": value for index, row in enumerate(rows) for name, value in row.items()}
    weights = count(5000)

    def save() -> None:
        weight = next(weights)
        url = f"/stock/shop/itemdef/?draft__id__exact={draft.pk}"
        reloaded = client.post(url, form | {"form-0-weight": weight}, follow=True)
        assert reloaded.redirect_chain and f'value="{weight}"' in reloaded.text

    save()
    return save
