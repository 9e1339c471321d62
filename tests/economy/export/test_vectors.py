"""shop-vectors.json, as a team that ports the runtime uses it."""

import json
from hashlib import sha256

import pytest

from economy.export import export_files
from economy.export.vectors import cases_of
from shop.samples import SAMPLES
from tests.building import change, edited, sample_snapshot
from tests.csharp import program, write_csharp
from tests.economy.modules.test_three_languages import same
from tests.economy.modules.vector_games import with_every_module


def vectors_of(snapshot):
    return json.loads(export_files(snapshot, ("vectors",))["shop-vectors.json"])


@pytest.mark.parametrize("name", SAMPLES)
def test_they_name_their_data_and_stay_small(name):
    files = export_files(sample_snapshot(name), ("vectors",))
    assert json.loads(files["shop-vectors.json"])["dataSha256"] == sha256(files["shop-data.json"]).hexdigest()
    assert len(files["shop-vectors.json"]) < 1_000_000


def test_a_port_passes_them_on_their_own_data_and_fails_on_other_data(sample, tmp_path):
    cases, run = vectors_of(sample)["cases"], program(write_csharp(sample, tmp_path))
    calls = [[case["function"], *case["arguments"]] for case in cases]

    def failing(snapshot):
        [answers] = run([{"data": export_files(snapshot, ("json",))["shop-data.json"].decode(), "calls": calls}])
        return {case["function"] for case, got in zip(cases, answers, strict=True) if not same(got, case["answer"])}

    assert failing(sample) == set()
    assert failing(edited(sample, change("tiers", 1, price=13))) == {"generateShopOffers", "itemPrice"}


def test_a_game_without_rows_has_those_that_need_no_rows():
    assert "rerollCost" in {case.function for case in cases_of(with_every_module(), 1)}
