"""A team's levels for the built-in rules."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

import economy
from economy.changes import Refused
from economy.checks import validate, validate_against
from economy.checks.error_search import ErrorSearch
from economy.export import ExportBlocked, export_files
from economy.modules import built_in_schema
from economy.tables.rule_codes import rule_codes
from tests.building import add, change, delete, edited
from tests.economy.modules.games import found

RULES = rule_codes(built_in_schema())
KNIGHT_FOR_GOLD = add("gold_prices", item="sword.knight", price=500)


def level(code, level):
    return add("rule_levels", code=code, level=level)


def findings_in_the_source():
    """(code, the expression of its severity) wherever a finding is made."""
    for path in Path(economy.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        named = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
        for call in nodes:
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Finding" and path.stem != "team_checks":
                yield named.get(ast.unparse(call.args[0]), call.args[0]).value, ast.unparse(call.args[1])


def test_every_rule_is_listed_with_the_severities_that_it_gives():
    given = defaultdict(set, {"check-broken": {"error"}})
    for code, severity in findings_in_the_source():
        given[code] |= {each for each in ("error", "warning") if each.upper() in severity} or {"error", "warning"}
    assert given == {code: set(rule.severities) for code, rule in RULES.items()}


def test_an_error_can_be_lowered_accepted_and_switched_off(sample):
    broken = edited(sample, KNIGHT_FOR_GOLD)
    with pytest.raises(ExportBlocked):
        export_files(broken)
    lowered = edited(broken, level("Gold-Offer-Not-Basic", "warning"))
    [warning] = found(lowered, "gold-offer-not-basic")
    assert warning in validate(lowered).warnings and b"sword.knight" in export_files(lowered)["shop-data.json"]
    accepting = add("accepted_warnings", finding=warning.name, fingerprint=warning.fingerprint, reason="Meant")
    accepted = edited(lowered, accepting)
    assert [each.code for each in validate(accepted).accepted] == [warning.code]
    assert not validate(edited(accepted, change("items", "sword.knight", tier=3))).accepted
    assert validate(edited(accepted, delete("rule_levels", warning.code))).errors
    assert not found(edited(broken, level(warning.code, "off")), warning.code)


def test_a_warning_that_is_raised_blocks_the_export(sample):
    with pytest.raises(ExportBlocked) as blocked:
        export_files(edited(sample, level("unconfirmed-values", "error")))
    assert {each.code for each in blocked.value.errors} == {"unconfirmed-values"}


def test_the_search_for_errors_follows_the_levels(sample):
    search, broken = ErrorSearch(), edited(sample, KNIGHT_FOR_GOLD)
    assert search.finds_any(broken)
    assert not search.finds_any(edited(broken, level("gold-offer-not-basic", "warning")))


@pytest.mark.parametrize(("chosen", "severities"), [("error", ["error"]), ("off", [])])
def test_rules_against_the_live_release_have_levels_too(sample, chosen, severities):
    draft = edited(sample, change("items", "rope.silk", id="rope.new"), level("released-id-removed", chosen))
    removed = [each for each in validate_against(draft, sample) if each.code == "released-id-removed"]
    assert [each.severity for each in removed] == severities


@pytest.mark.parametrize("code", [code for code, rule in RULES.items() if rule.fixed_because])
@pytest.mark.parametrize("lower", ["warning", "off"])
def test_a_rule_that_the_game_needs_says_why_it_stays(sample, code, lower):
    with pytest.raises(Refused) as refused:
        edited(sample, level(code, lower))
    assert [str(each.message) for each in refused.value.problems] == [
        f"The rule {code} is always an error. {RULES[code].fixed_because}"
    ]


def test_an_unknown_code_is_refused_with_the_nearest(sample):
    with pytest.raises(Refused) as refused:
        edited(sample, level("resale-profits", "off"))
    assert "Did you mean “resale-profit”?" in str(refused.value.problems[0].message)
