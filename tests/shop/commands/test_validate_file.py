"""`validate --file`: the rules, on an export."""

import json

import pytest

from economy.checks import validate
from economy.export import data_file
from economy.export.left_out import client_view
from shop.samples import SAMPLES
from shop.sheets.cells import MOST_BYTES
from tests.building import add, change, edited, sample_snapshot
from tests.economy.export.test_exported_part import with_secrets
from tests.economy.export.test_own_tables import heroes
from tests.odd_data import odd_snapshot


@pytest.fixture
def validated(command, tmp_path, django_assert_num_queries):
    def run(content, *options):
        (path := tmp_path / "shop-data.json").write_bytes(content if isinstance(content, bytes) else data_file(content))
        with django_assert_num_queries(0):
            return command("validate", "--file", path, *options)

    return run


def found(ran):
    return [(each["severity"], each["code"], each["key"]) for each in ran.json["findings"]]


@pytest.mark.parametrize("game", [*SAMPLES, "odd"])
def test_it_finds_what_the_draft_has_but_for_the_rules_that_it_lists(validated, game):
    snapshot = odd_snapshot() if game == "odd" else sample_snapshot(game)
    ran = validated(snapshot, "--json")
    not_run = {each["code"] for each in ran.json["not_run"]}
    assert ran.code == 0
    assert {"formula-error", "released-id-removed", "unconfirmed-values"} <= not_run
    expected = [(each.severity, each.code, each.key) for each in validate(snapshot) if each.code not in not_run]
    assert sorted(found(ran), key=str) == sorted([(each[0].value, *each[1:]) for each in expected], key=str)


def test_it_applies_the_rule_levels(validated, sample):
    broken = edited(sample, change("gold_prices", "dagger.basic", price=1))
    ran = validated(broken, "--json")
    assert (ran.code, found(ran)[0]) == (1, ("error", "resale-profit", "dagger.basic"))
    ran = validated(edited(broken, add("rule_levels", code="resale-profit", level="warning")), "--json")
    assert (ran.code, ("warning", "resale-profit", "dagger.basic") in found(ran)) == (0, True)


def test_it_applies_the_checks_and_lists_one_that_needs_a_constant(validated):
    snapshot = edited(
        heroes(),
        add("constants", name="most_hp", value="100"),
        add("checks", id="a-capped", table="heroes", condition="hp <= most_hp"),
        add("checks", id="sturdy", table="heroes", condition="hp >= 100"),
    )
    ran = validated(snapshot, "--json")
    assert (ran.code, found(ran)) == (1, [("error", "sturdy", "bo")])
    assert ran.json["not_run"][-1]["code"] == "a-capped"
    assert "most_hp" in ran.json["not_run"][-1]["reason"]
    assert "not run a-capped: " in validated(snapshot).out


def test_a_reference_into_a_table_that_stays_behind_is_listed_and_not_reported(validated):
    snapshot = edited(
        with_secrets(),
        add("custom_columns", name="plan", type="list", entry_type="reference", references="plans"),
        change("items", "bow.basic", plan="p"),
        add("checks", id="planned", table="bosses", condition='plan.id <> ""'),
    )
    ran = validated(snapshot, "--json")
    assert ran.code == 0, ran.out
    assert "reference-missing" not in {code for _, code, _ in found(ran)}
    assert [each["code"] for each in ran.json["not_run"][-3:]] == ["reference-missing", "reference-missing", "planned"]
    assert "bosses.plan refers to plans" in ran.json["not_run"][-2]["reason"]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: text[:5000], "not valid JSON"),
        (lambda text: "", "not valid JSON"),
        (lambda text: "[]", "no formatVersion"),
        (lambda text: '{"name": "a package"}', "no formatVersion"),
        (lambda text: text.replace('"formatVersion": 1', '"formatVersion": 99'), "formatVersion 99"),
        (lambda text: text.replace('"tier": 1', '"tier": "one"', 1), "items, entry "),
        (lambda text: text.replace('"id": "dagger.basic"', '"id": "knife"'), "dagger.basic"),
        (lambda text: json.dumps(json.loads(text) | {"BIOMES": 7}), "BIOMES must be a list"),
        (lambda text: json.dumps(json.loads(text) | {"TIERS": None}), "TIERS"),
        (lambda text: '{"formatVersion": 1, "TIERS": []}', "ITEM_DEFS"),
    ],
)
def test_a_file_that_is_not_a_games_data_is_refused_with_the_cause(validated, sample, spoil, said):
    content = spoil(data_file(sample).decode()).encode()
    ran = validated(content)
    assert (ran.code, said in ran.out) == (1, True), ran.out
    assert validated(content, "--json").json["errors"] > 0


def test_a_missing_file_or_a_game_beside_it_is_a_wrong_call(validated, command, sample, tmp_path):
    assert [command("validate", "--file", path).code for path in (tmp_path / "none.json", tmp_path, "")] == [2, 2, 2]
    assert validated(sample, "--game", "academy").code == 2


def test_what_no_export_holds_takes_one_line(validated, sample):
    [line] = [line for line in validated(sample).out.splitlines() if line.startswith("not run")]
    assert "formulas" in line and "translations" in line


def test_a_file_that_is_too_large_to_upload_is_judged(validated, sample):
    assert validated(data_file(sample) + b" " * MOST_BYTES).code == 0


def for_the_client(table, column, *steps):
    return client_view(edited(sample_snapshot("general-store"), add("server_only", table=table, column=column), *steps))


@pytest.mark.parametrize(
    "mark",
    [
        ("loot_entries", "weight"),
        ("loot_entries", ""),
        ("items", "name"),
        ("merchant_offers", "price"),
        ("merchant_product_prices", "price"),
    ],
)
def test_the_clients_file_gets_no_finding_from_what_it_lacks(validated, mark):
    ran = validated(for_the_client(*mark), "--json")
    assert (ran.code, [each["code"] for each in ran.json["not_run"][-2:]]) == (0, ["server_only", "checks"])
    assert set(found(ran)) <= set(found(validated(sample_snapshot("general-store"), "--json")))


def test_the_clients_file_fails_by_a_rule_that_needs_nothing_server_only(validated):
    ran = validated(
        for_the_client("loot_entries", "weight", change("upgrade_levels", ("awakening", 3), cost="")), "--json"
    )
    assert (ran.code, found(ran)[0][0], ran.json["problems"]) == (1, "error", [])


def test_the_clients_file_without_its_references_is_refused_in_one_line(validated):
    ran = validated(for_the_client("merchant_offers", "price_currency"))
    [line] = ran.out.splitlines()
    assert (ran.code, "for the client" in line, "merchant_offers.price_currency" in line) == (1, True, True)
