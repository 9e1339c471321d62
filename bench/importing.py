"""Importing items: the page's preview and confirmation against django-import-export's dry run and commit."""

import re
from concurrent.futures import ProcessPoolExecutor
from html import unescape
from multiprocessing import get_context
from statistics import median
from typing import Any

import django
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from import_export.fields import Field
from import_export.formats.base_formats import CSV, XLSX
from import_export.instance_loaders import CachedInstanceLoader
from import_export.resources import ModelResource
from import_export.widgets import SimpleArrayWidget

from bench.harness import made_up_items, peak_megabytes, report, seconds
from economy.tables import new_uid
from shop.actions.samples import load_sample
from shop.models import Draft
from shop.models.tables import ItemDef
from shop.sheets.writing import csv_bytes, xlsx_bytes

ROWS = 10_000
MANY_ROWS = 100_000
_COLUMNS = list(made_up_items(1)[0])
_MOST_GROWTH, _MOST_MEGABYTES = 12, 1024


class StockItems(ModelResource):  # type: ignore[misc]
    """The library's defaults, plus the least that these rows need. It finds each row by an index."""

    match_key = Field("match_key", "id")
    tags = Field("tags", "tags", SimpleArrayWidget())

    class Meta:
        model = ItemDef
        fields = ["match_key", *_COLUMNS]
        import_id_fields = ["match_key"]

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft

    def get_queryset(self) -> Any:
        return ItemDef.objects.filter(draft=self.draft)

    def init_instance(self, row: Any = None) -> ItemDef:
        return ItemDef(draft=self.draft, uid=new_uid())


class TunedItems(StockItems):
    """With the settings for bulk imports that suit any file."""

    class Meta(StockItems.Meta):
        use_bulk = True
        batch_size = 1000
        instance_loader_class = CachedInstanceLoader
        skip_diff = True


class TunedNewItems(TunedItems):
    """For a file that is known to hold only new rows, which ours is never told. No row is looked up."""

    class Meta(TunedItems.Meta):
        force_init_instance = True


class TunedChangedItems(TunedItems):
    """For a file in which little has changed. With `skip_diff` the library would write every row again."""

    class Meta(TunedItems.Meta):
        skip_diff = False
        skip_html_diff = True
        skip_unchanged = True


def run() -> None:
    new_and_changed()
    workbook()
    growth()


def new_and_changed() -> None:
    _warm_up()
    items, csv, drafts = made_up_items(ROWS), CSV(encoding="utf-8-sig"), _drafts_for(turns=5)
    _compare(f"{ROWS:,} new items, CSV", drafts, csv_bytes(_cells(items)), csv, ROWS, tuned_target=4, stock_target=10)
    edited = [item | {"weight": 999} if number % 100 == 0 else item for number, item in enumerate(items)]
    _compare("The same with 1% changed", drafts, csv_bytes(_cells(edited)), csv, ROWS // 100, stock_target=20)


def workbook() -> None:
    _warm_up()
    data = xlsx_bytes({"items": _cells(made_up_items(ROWS))})
    _compare(f"{ROWS:,} new items, XLSX", _drafts_for(turns=3), data, XLSX(), ROWS, stock_target=10)


def growth() -> None:
    """The sizes in turn, each run in a process of its own, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn"), django.setup, max_tasks_per_child=1) as pool:
        times, peaks = zip(*pool.map(_alone, (ROWS, MANY_ROWS) * 3), strict=True)
    few, many, megabytes = median(times[::2]), median(times[1::2]), max(peaks)
    print(
        f"{MANY_ROWS:,} new items: {many:,.1f} s against {few:,.2f} s for {ROWS:,}, {many / few:.1f} times as long "
        f"(at most {_MOST_GROWTH}: {'met' if many / few <= _MOST_GROWTH else 'MISSED'}), "
        f"in {megabytes:,.0f} MB (under {_MOST_MEGABYTES:,}: {'met' if megabytes < _MOST_MEGABYTES else 'MISSED'})"
    )


def _warm_up() -> None:
    """A server loads its modules and templates once, and not for each import."""
    _time_page(_new_draft(), csv_bytes(_cells(made_up_items(10))), 10)


def _alone(count: int) -> tuple[float, float]:
    _warm_up()
    took = _time_page(_new_draft(), csv_bytes(_cells(made_up_items(count))), count)
    return took, peak_megabytes()


def _compare(
    name: str,
    drafts: dict[str, list[Draft]],
    data: bytes,
    file_format: Any,
    changes: int,
    *,
    stock_target: int,
    tuned_target: int | None = None,
) -> None:
    """Ours and the tuned library take turns, so that both meet the machine in the same state."""
    tuning = TunedItems if changes == ROWS else TunedChangedItems
    own, tuned, told = [], [], []
    for our_draft, its_draft in zip(drafts["ours"], drafts["tuned"], strict=True):
        own.append(_time_page(our_draft, data, changes))
        tuned.append(_time_library(tuning(its_draft), data, file_format))
        if tuned_target:
            told.append(_time_library(TunedNewItems(_new_draft()), data, file_format))
    ours = median(own)
    report(f"{name}, against the tuned library", ours, median(tuned), tuned_target)
    if told:
        report(f"{name}, against the tuned library told that every row is new", ours, median(told))
    stock = _time_library(StockItems(drafts["stock"][0]), data, file_format)
    report(f"{name}, against its defaults", ours, stock, stock_target)


def _time_library(items: StockItems, data: bytes, file_format: Any) -> float:
    """As its admin page does it: the file is read for the dry run, and again for the commit."""

    def dry_run_and_commit() -> None:
        for dry_run in (True, False):
            result = items.import_data(file_format.create_dataset(data), dry_run, raise_errors=True)
            assert sum(result.totals[outcome] for outcome in ("new", "update", "skip")) == ROWS

    took = seconds(dry_run_and_commit, repeat=1)
    assert items.get_queryset().filter(match_key__startswith="bench.").count() == ROWS
    return took


def _time_page(draft: Draft, data: bytes, changes: int) -> float:
    """Both requests as the browser sends them: the file is uploaded twice, and the preview is rendered."""
    client = Client(headers={"Host": "localhost", "HX-Request": "true"})
    client.force_login(User.objects.get_or_create(username="importer", is_superuser=True)[0])

    def post(**fields: str) -> str:
        upload = SimpleUploadedFile("items", data)
        return client.post(draft.url("import_file", table="items"), {"import_file": upload, **fields}).text

    def preview_and_confirm() -> None:
        post(confirm="1", **form_fields(post()))

    took = seconds(preview_and_confirm, repeat=1)
    assert draft.change_sets.all()[0].changes.count() == changes
    return took


def form_fields(html: str) -> dict[str, str]:
    """What the preview's form sends when it is left as it is. Its drop-downs are blank then."""
    hidden = re.findall(r'type="hidden"[^>]*\sname="([^"]+)"\s+value="([^"]*)"', html)
    return {unescape(name): unescape(value) for name, value in hidden}


def _new_draft() -> Draft:
    return load_sample("academy", slug=f"import-{new_uid()}")


def _drafts_for(turns: int) -> dict[str, list[Draft]]:
    """One for each run. The library's defaults take so long that one run is steady."""
    runs = {"ours": turns, "tuned": turns, "stock": 1}
    return {side: [_new_draft() for _ in range(count)] for side, count in runs.items()}


def _cells(items: list[dict[str, object]]) -> list[list[object]]:
    return [list(_COLUMNS), *(list(item.values()) for item in items)]
