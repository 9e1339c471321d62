"""Compiled exports, which the modules' tests of their runtimes share."""

import json

import pytest

from economy.export import data_file
from tests.building import sample_snapshot
from tests.economy.modules.academy.test_runtime import STRICTEST
from tests.economy.modules.games import delivery
from tests.typescript import AS_MODULES, node, tsc, write_export

# JSON has neither infinity nor NaN.
CALLING = """
    const plain = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value);
    const game = given.data ? shop.createShop(given.data) : shop;
    return given.calls.map(([name, ...values]) => {
        try { return JSON.stringify(game[name](...values), plain); }
        catch (error) { return JSON.stringify(error.message); }
    });
"""


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    names = ["general-store", "skybound"]
    for name in names:
        write_export(sample_snapshot(name), folder / name)
    (folder / "package.json").write_text('{"type": "module"}')
    options = ["--module", "nodenext", "--lib", "es2020", "--outDir", "built", *STRICTEST]
    assert tsc(folder, *options, *(f"{name}/index.ts" for name in names)) == ""
    return folder / "built" / "general-store"


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    folder = write_export(delivery(), tmp_path_factory.mktemp("delivery"))
    assert tsc(folder, *AS_MODULES, "index.ts") == ""
    (folder / "package.json").write_text('{"type": "module"}')

    def answers(calls, snapshot=None):
        data = snapshot and json.loads(data_file(snapshot))
        data = data and {"EARNERS": []} | data
        return [json.loads(each, parse_int=float) for each in node(folder, CALLING, {"data": data, "calls": calls})]

    return answers
