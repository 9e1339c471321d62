"""A year of 100 events: saving against a game with none, and a second `dataAt` against the first."""

import random
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from itertools import count, cycle
from pathlib import Path

from django.conf import settings
from django.test import override_settings

from bench.csharp import NEWTONSOFT
from bench.harness import in_turns, report_at_most, seconds
from bench.large_game import SAMPLE, large_game
from bench.saving import Cell, signed_in
from economy.changes import Add, Delete, Edit
from economy.checks import validate
from economy.export import data_file, export_files
from economy.modules.calendar.periods import combinations_of
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, NAME
from economy.modules.merchant.tables import MERCHANT_OFFERS
from economy.tables import new_uid, timing
from economy.tables.game_settings import CSHARP, TYPESCRIPT
from economy.tables.snapshot import Snapshot
from shop.actions.edit import apply_edits
from shop.actions.samples import load_sample
from shop.models import Door, Draft
from shop.snapshots import snapshot_of

MOST_FOR_A_SAVE, MOST_FOR_A_SECOND_CALL = 3, 0.01
# How many, their days, and their share of players.
_KINDS = {"season": (4, 91, 100), "sale": (70, 3, 100), "limited": (16, 7, 100), "test": (10, 14, 10)}
_CELLS = {
    "an offer's price": ("merchant_offers", "price", range(5_000, 6_000)),
    "a loot weight": ("loot_entries", "weight", range(1, 100)),
}


def run() -> None:
    saving()
    data_at()


@override_settings(ALLOWED_HOSTS=["testserver"])
def saving() -> None:
    _report_saves("the sample", _sample(), _sample(), repeat=5)


@override_settings(ALLOWED_HOSTS=["testserver"])
def large() -> None:
    """It takes a few minutes, so it runs only when it is named."""
    draft = large_game()
    draft.game.slug = f"large-{new_uid()}"
    draft.game.save()
    _report_saves("the large game", draft, large_game(), repeat=1)


def _report_saves(game: str, planned: Draft, plain: Draft, repeat: int) -> None:
    client, snapshot = signed_in(), _plan(planned)
    _plan(plain, with_events=False)
    combinations = len(combinations_of(snapshot).periods)
    checking, exporting = seconds(lambda: validate(snapshot), 1), seconds(lambda: data_file(snapshot), 1)
    more = len(data_file(snapshot)) - len(data_file(snapshot_of(plain)))
    print(f"In {game}, {combinations} combinations: the first check takes {checking * 1000:,.0f} ms, ", end="")
    print(f"the export {exporting * 1000:,.0f} ms, and shop-data.json grows by {more / 1000:,.0f} kB")
    for name, (table, column, values) in _CELLS.items():
        ours, baseline = (Cell(client, draft, table, column, cycle(values)) for draft in (planned, plain))
        with_events, without = in_turns(ours.save, baseline.save, repeat=21)
        report_at_most(f"Saving {name} in {game}", with_events, without, MOST_FOR_A_SAVE)
        with_events, without = in_turns(partial(_until_checked, ours, planned), baseline.save, repeat=repeat)
        print(f"  until all periods are checked: {with_events * 1000:,.0f} ms against {without * 1000:,.0f} ms")


def _until_checked(cell: Cell, draft: Draft) -> None:
    cell.save()
    draft.refresh_from_db()
    validate(snapshot_of(draft))


def data_at() -> None:
    snapshot = _plan(_sample())
    times = [str(round(event.start.timestamp() * 1000)) for event in snapshot[EVENTS] if event.id.startswith("sale")]
    tsc = [f"{settings.ROOT}/node_modules/typescript/bin/tsc", "--target", "es2020", "--module", "es2020"]
    mcs = ["mcs", "-optimize", f"-r:{NEWTONSOFT}", "-out:data-at.exe", "*.cs"]
    languages: dict[str, tuple[list[str], list[str]]] = {
        TYPESCRIPT: (["node", *tsc, "--lib", "es2020", "shop-runtime.ts"], ["node", "data-at.mjs"]),
        CSHARP: (mcs, ["mono", "data-at.exe"]),
    }
    for target, (compiling, running) in languages.items():
        if target == CSHARP and not (shutil.which("mcs") and NEWTONSOFT.exists()):
            print("DataAt is not measured: it needs mono-mcs and libnewtonsoft-json5.0-cil.")
            continue
        with tempfile.TemporaryDirectory() as folder:
            for name, content in export_files(snapshot, (target,)).items():
                Path(folder, name).write_bytes(content)
            Path(folder, "package.json").write_text('{"type": "module"}', encoding="utf-8")
            for program in ("data-at.mjs", "DataAt.cs"):
                shutil.copy(Path(__file__).with_name(program), folder)
            subprocess.run(compiling, cwd=folder, check=True)
            first, second = map(float, subprocess.check_output([*running, *times], cwd=folder).split())
        print(f"dataAt in {target}: a later call takes {second * 1e6:,.2f} µs against {first * 1e6:,.0f} µs, ", end="")
        verdict = "met" if second / first < MOST_FOR_A_SECOND_CALL else "MISSED"
        print(f"1/{first / second:,.0f} (target under 1/100: {verdict})")


def _sample() -> Draft:
    return load_sample(SAMPLE, slug=f"calendar-{new_uid()}")


def _plan(draft: Draft, with_events: bool = True) -> Snapshot:
    """In the place of the sample's own events."""
    snapshot = snapshot_of(draft)
    edits: list[Edit] = [Delete(each.name, uid) for each in (EVENTS, EVENT_CHANGES) for uid in snapshot[each].uids]
    edits += [] if NAME in snapshot.modules else [Add("modules", {"module": NAME})]
    apply_edits(draft, [*edits, *(_year(snapshot) if with_events else ())], author=None, door=Door.SETUP)
    return snapshot_of(draft)


def _year(snapshot: Snapshot) -> Iterator[Add]:
    """No two events make the same changes, so none shares another's work."""
    pick, tomorrow, numbers = random.Random(1), timing.now().replace(microsecond=0) + timedelta(days=1), count()
    offers = [row.id for row in snapshot[MERCHANT_OFFERS] if row.item and row.price_currency and row.price > 20]
    for kind, (how_many, days, share) in _KINDS.items():
        for place in range(how_many):
            name = f"{kind}{next(numbers)}"
            start = tomorrow + timedelta(days=days * place if kind == "season" else pick.randrange(360))
            times = {"starts": start, "ends": start + timedelta(days=days)}
            yield Add(EVENTS.name, {"id": name, "name": name, "share": share, **times})
            change = {"event": name, "table": MERCHANT_OFFERS.name}
            if kind == "limited":
                sold = {"category": "common", "item": "ticket.sweep", "price_currency": "diamond", "price": 900 + place}
                yield Add(MERCHANT_OFFERS.name, {"id": name, "limit": 1, **sold})
                yield Add(EVENT_CHANGES.name, {**change, "key": name, "how": "only"})
                continue
            for offer in pick.sample(offers, 5):
                percent = {"column": "price", "how": "percent", "value": str(pick.randint(80, 99))}
                yield Add(EVENT_CHANGES.name, {**change, "key": offer, **percent})
