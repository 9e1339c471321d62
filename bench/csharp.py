"""Loading a large game in C# against Newtonsoft's own parse, and the cost of the target against TypeScript's."""

import random
import shutil
import subprocess
import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path

from bench.harness import in_turns, made_up_items, report_at_most
from economy.changes import Add, Update, plan_edits
from economy.export import files_of
from economy.export.target import Export
from economy.tables.game_settings import CSHARP, JSON, TYPESCRIPT
from economy.tables.snapshot import Snapshot
from shop.actions.samples import load_sample
from shop.snapshots import snapshot_of

ROWS = 100_000
MOST_AGAINSTNEWTONSOFT, MOST_FOR_TARGET = 1.5, 1
NEWTONSOFT = Path("/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll")
_COLUMNS = {"id": "text", "hp": "whole", "speed": "decimal", "share": "decimal", "bounty": "big", "since": "datetime"}


def run() -> None:
    table = [Add("own_tables", {"name": "monsters"})]
    table += [Add("own_columns", {"table": "monsters", "name": name, "type": kind}) for name, kind in _COLUMNS.items()]
    sample = plan_edits(snapshot_of(load_sample("academy", slug="csharp")), table).after
    _report_targets("the sample", sample, repeat=21)
    items = [Add("items", values) for values in made_up_items(ROWS)]
    for name, rows in ((f"{ROWS:,} items", items), (f"{ROWS:,} own rows of numbers", _monsters())):
        game = plan_edits(sample, rows).after
        game.schema = replace(game.schema)  # Or the sample's classes would be reused.
        _report_targets(name, game, repeat=3)
        _report_loading(name, game)


def _monsters() -> list[Add]:
    """The slowest cells to read: `share` has the 17 digits that a formula leaves."""
    pick = random.Random(1)

    def cells(number: int) -> tuple[object, ...]:
        numbers = pick.randint(1, 10**6), pick.randint(1, 999) / 100, pick.random(), str(pick.getrandbits(90))
        return f"monster{number}", *numbers, f"2027-01-{number % 28 + 1:02}T09:00:00Z"

    return [Add("monsters", dict(zip(_COLUMNS, cells(number), strict=True))) for number in range(ROWS)]


def _written(game: Snapshot, target: str) -> dict[str, bytes]:
    export = Export(game)
    return {name: file.write(export).encode() for name, file in files_of(game, [target]).items()}


def _report_targets(name: str, game: Snapshot, repeat: int) -> None:
    """The rules are left out, since they are the same for both."""
    weights = count(1)

    def after_an_edit(target: str) -> None:
        edit = Update("items", game.rows("items").uids[0], {"weight": next(weights)})
        _written(plan_edits(game, [edit]).after, target)

    _written(game, JSON)
    first = in_turns(lambda: _written(game, CSHARP), lambda: _written(game, TYPESCRIPT), repeat=1)
    later = in_turns(lambda: after_an_edit(CSHARP), lambda: after_an_edit(TYPESCRIPT), repeat=repeat)
    for when, (ours, baseline) in (("at first", first), ("after an edit", later)):
        report_at_most(f"The csharp target of {name} {when}, against typescript", ours, baseline, MOST_FOR_TARGET)


def _report_loading(name: str, game: Snapshot) -> None:
    if not (shutil.which("mcs") and NEWTONSOFT.exists()):
        print(f"Loading {name} is not measured: it needs mono-mcs and libnewtonsoft-json5.0-cil.")
        return
    with tempfile.TemporaryDirectory() as folder:
        for file, content in _written(game, CSHARP).items():
            Path(folder, file).write_bytes(content)
        shutil.copy(Path(__file__).with_name("Loading.cs"), folder)
        subprocess.run(["mcs", "-optimize", f"-r:{NEWTONSOFT}", "-out:loading.exe", "*.cs"], cwd=folder, check=True)
        ours, baseline, rows = map(float, subprocess.check_output(["mono", "loading.exe"], cwd=folder).split())
    assert rows >= ROWS
    report_at_most(f"Loading {name} in C#, against JObject.Parse", ours, baseline, MOST_AGAINSTNEWTONSOFT)
