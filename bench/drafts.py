"""Fork, diff and merge, each against our own import of the same rows. All are commands, with nothing cached."""

import io
import json
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from django.core.management import call_command

from bench.harness import made_up_items, report, seconds
from economy.modules.items.tables import ITEMS
from economy.tables import new_uid
from shop import snapshots
from shop.actions.samples import load_sample
from shop.sheets.writing import csv_bytes

ROWS = 10_000
_REPEAT = 3


def run() -> None:
    items = made_up_items(ROWS)
    times: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        changes: dict[str, dict[str, object]] = {
            "new": {},
            "changed": {"weight": 999},
            "theirs": {"weight": 555},
            "ours": {"weight": 999, "min_floor": 7},
        }
        for name, change in changes.items():
            rows = [item | change for item in items]
            Path(folder, f"{name}.csv").write_bytes(csv_bytes([list(rows[0]), *(list(row.values()) for row in rows)]))
        for _ in range(_REPEAT):
            for name, took in _one_game(Path(folder)).items():
                times[name].append(took)
    # The best of each, which the machine's other work disturbs least.
    best = {name: min(each) for name, each in times.items()}
    report(f"Fork of {ROWS:,} items", best["fork"], best["import new"], 1)
    for rows_are in ("new", "changed"):
        for work in ("diff", "merge"):
            name = f"{work.capitalize()} of {ROWS:,} {rows_are} items"
            report(name, best[f"{work} {rows_are}"], best[f"import {rows_are}"], 1)
    report(f"Merge of {ROWS:,} items that both drafts have changed", best["merge both"], best["import theirs"], 1)


def _one_game(folder: Path) -> dict[str, float]:
    game = load_sample("academy", slug=f"drafts-{new_uid()}").game
    times = {}

    def timed(name: str, *arguments: object) -> Any:
        out = io.StringIO()
        snapshots.forget_all()
        call = [*map(str, arguments), "--game", game.slug, "--json"]
        times[name] = seconds(lambda: call_command(*call, stdout=out), repeat=1)
        return json.loads(out.getvalue())

    for rows_are, counted in (("new", "created"), ("changed", "updated")):
        path = folder / f"{rows_are}.csv"
        timed("fork", "fork_draft", rows_are)  # The second, which copies the new items, is the one that counts.
        assert timed(f"import {rows_are}", "import_table", "items", path, "--draft", rows_are)[counted] == ROWS
        assert len(timed(f"diff {rows_are}", "diff", "main", rows_are)["changes"]) == ROWS
        assert timed(f"merge {rows_are}", "merge_draft", rows_are)["rows"] == ROWS
    timed("fork again", "fork_draft", "both")
    for side, draft in (("theirs", "both"), ("ours", "main")):
        assert (
            timed(f"import {side}", "import_table", "items", folder / f"{side}.csv", "--draft", draft)["updated"]
            == ROWS
        )
    assert timed("merge both", "merge_draft", "both")["rows"] == ROWS
    merged = snapshots.snapshot_of(game.drafts.get(name="main"))[ITEMS].find("bench.item000000")
    assert merged and (merged.weight, merged.min_floor) == (555, 7)
    game.delete()
    return times
