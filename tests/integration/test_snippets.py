"""The export page's first programs compile and run, as they are, for every kind of game."""

import subprocess

import pytest

from economy.export.files import written_targets
from economy.export.left_out import client_view
from economy.export.snippets import first_snippets, suggested_folders
from shop.samples import SAMPLES
from tests.building import add, edited, sample_snapshot
from tests.csharp import mcs
from tests.economy.export.test_own_tables import no_modules, with_tables
from tests.economy.export.test_server_only import store
from tests.odd_data import odd_snapshot
from tests.own_tables import own_table
from tests.typescript import tsc

TARGETS = ("typescript", "csharp")
GAMES = {
    **{name: lambda name=name: sample_snapshot(name) for name in SAMPLES},
    "odd": odd_snapshot,
    "empty": no_modules,
    "client": lambda: client_view(store()),
    "client of the academy": lambda: client_view(edited(sample_snapshot(), add("server_only", table="tiers"))),
    "korean": lambda: with_tables(
        own_table("config", {"id": "text", "value": "whole"}, [("a", 1)], shape="object"),
        own_table("영웅", {"id": "text", "class": "text"}, [('"검" */ \\', "탱커")], shape="by_key"),
    ),
}


def printed(folder, *command):
    lines = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
    assert lines and not {"undefined", "null", "", "{}"} & set(lines)
    return lines


@pytest.mark.parametrize("game", GAMES)
def test_both_programs_print_something_of_the_game(game, tmp_path):
    snapshot = GAMES[game]()
    snippets = first_snippets(snapshot, TARGETS)
    for folder, targets in suggested_folders(TARGETS).items():
        (tmp_path / folder).mkdir()
        for name, content in written_targets(snapshot, tuple(targets)).items():
            (tmp_path / folder / name).write_bytes(content)
    (tmp_path / "first.ts").write_text(snippets["typescript"], "utf-8")
    (tmp_path / "First.cs").write_text(snippets["csharp"], "utf-8")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    assert tsc(tmp_path, "--target", "es2020", "--module", "nodenext", "first.ts") == ""
    printed(tmp_path, "node", "first.js")
    assert mcs(tmp_path, "-recurse:shop-unity/*.cs", "-out:first.exe") == ""
    assert len(printed(tmp_path, "mono", "first.exe")) >= snippets["csharp"].count("Console.WriteLine")
