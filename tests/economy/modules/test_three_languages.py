"""Python, TypeScript and C# give the same answers to the cases that each module's `Vectors` makes."""

import json
import re
from decimal import Decimal

import pytest

from economy.export import files_of
from economy.export.runtime_part import Runtime
from economy.export.target import Export
from economy.export.vectors import cases_of
from tests.csharp import game, program, write_csharp
from tests.economy.modules.vector_games import GAMES, with_every_module
from tests.typescript import AS_MODULES, node, tsc

# The hub's transactions, which take a player's state.
TYPESCRIPT_ONLY = """newHub walletCapacity buyBasic sellStack quoteBulkSale bulkSale upgradeWallet transferOchl
    activeCarriages buyCarriagePass setOut collect useUp enterCircle circleOffers buyOffer rerollOffers lostOnReturn
    returnHome settleTrialOchlToVault migrateOchlWalletsFromWarehouse"""
OF_THE_DATA = {"dataAt", "eventsAt", "nextChange"}
IN_NODE = """
    const plain = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value);
    return given.map(({ data, calls }) => {
        const read = shop.readShopData(JSON.parse(data));
        const game = {
            ...shop.createShop(read),
            eventsAt: (now, player) => shop.eventsAt(read, now, player),
            nextChange: (now, player) => shop.nextChange(read, now, player),
            dataAt: (now, player, table, member) => shop.dataAt(read, now, player)[table][member] ?? null,
        };
        return calls.map(([name, ...values]) => {
            try { return JSON.parse(JSON.stringify(game[name](...values), plain)); }
            catch (error) { return error.message; }
        });
    });
"""


@pytest.fixture(scope="module")
def cases():
    return {name: list(cases_of(make(), rounds, seed)) for seed, (name, (make, rounds)) in enumerate(GAMES.items())}


@pytest.fixture(scope="module")
def given(cases):
    return [game(GAMES[name][0](), [[case.function, *case.arguments] for case in cases[name]]) for name in GAMES]


def same(got, want):
    """A field that is not expected may only be null, and a row may be expected by its id alone."""
    if isinstance(want, dict) and isinstance(got, dict):
        names = want if list(want) == ["id"] else {*want, *got}
        return all(same(got.get(name), want.get(name)) for name in names)
    if isinstance(want, list) and isinstance(got, list):
        return len(got) == len(want) and all(map(same, got, want))
    if isinstance(got, Decimal):  # An Amount, which JSON holds as a number or as text.
        return isinstance(want, int | float | str) and got == Decimal(str(want))
    if isinstance(got, str) and type(want) in (int, float) and got[-1:].isdigit():  # From a column that is text.
        return Decimal(got) == Decimal(str(want))
    if isinstance(want, float) and type(got) is int:  # JavaScript writes a large double without its point.
        return float(got) == want
    return got == want and isinstance(got, bool) == isinstance(want, bool)


def differences(cases, answers):
    pairs = (
        (name, *each) for name, got in zip(cases, answers, strict=True) for each in zip(cases[name], got, strict=True)
    )
    return [(name, case, got) for name, case, got in pairs if not same(got, json.loads(json.dumps(case.answer)))][:5]


def in_typescript(given, folder):
    export = Export(with_every_module())
    for name, file in files_of(export.snapshot, ["typescript"]).items():
        (folder / name).write_text(file.write(export), encoding="utf-8")
    assert tsc(folder, *AS_MODULES, "index.ts") == ""
    (folder / "package.json").write_text('{"type": "module"}')
    return node(folder, IN_NODE, given)


def test_typescript_answers_as_python_does(cases, given, tmp_path):
    assert differences(cases, in_typescript(given, tmp_path)) == []


def test_csharp_answers_as_python_does_in_any_culture(cases, given, tmp_path):
    run = program(write_csharp(with_every_module(), tmp_path))
    for culture in ("tr-TR", "de-DE"):
        assert differences(cases, run(given, culture)) == []


def test_the_cases_cover_every_function_of_both_runtimes(cases, tmp_path):
    snapshot, called = with_every_module(), [case.function for each in cases.values() for case in each]
    of_typescript = {name for part in snapshot.parts(Runtime) for name in part.functions.split()}
    assert len(called) >= 10_000
    assert set(called) - OF_THE_DATA == of_typescript - set(TYPESCRIPT_ONLY.split())
    source = (write_csharp(snapshot, tmp_path) / "ShopRuntime.cs").read_text(encoding="utf-8")
    of_shop = "".join(re.findall(r"partial class Shop\n.*?\n    }\n", source, re.DOTALL))
    in_csharp = re.findall(r"^ {8}public [^=(\n]+ (\w+)\(", of_shop, re.MULTILINE)
    assert {name[0].lower() + name[1:] for name in in_csharp} | OF_THE_DATA == set(called)
