"""A team's own checks: what they find, what is refused, and what a change costs."""

import pytest

from economy.changes import Refused
from economy.checks import team_checks, validate
from economy.checks.rule_changes import rule_changes
from economy.export import ExportBlocked, export_files
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS
from economy.tables.row_titles import row_title
from economy.tables.team_rules import RowCheck
from tests.building import add, change, delete, edited, row_of
from tests.economy.modules.games import found
from tests.own_tables import hero_snapshot


def check(condition, table="heroes", id="ours", **values):
    return add("checks", id=id, table=table, condition=condition, **values)


def heroes(*steps):
    return edited(hero_snapshot(), *steps)


def refusals(snapshot, *steps):
    with pytest.raises(Refused) as refused:
        edited(snapshot, *steps)
    return [(each.table, each.column, str(each.message)) for each in refused.value.problems]


def test_a_row_that_fails_is_an_error_on_its_cell_and_blocks_the_export(sample):
    message = "{item.name_en} costs {price}, and {{not}} {item.tier * 300}."
    checked = edited(sample, check("price <= 300 * item.tier", "gold_prices", "too-dear", message=message))
    failing = found(checked, "too-dear")
    assert [each.key for each in failing] == [row.item for row in sample.rows("gold_prices") if row.price > 300]
    assert (failing[0].key, failing[0].column, failing[0].severity) == ("armor.leather", "price", "error")
    assert str(failing[0].problem).endswith(": Leather Armor costs 340, and {not} 300.")
    with pytest.raises(ExportBlocked):
        export_files(checked)
    assert not validate(edited(checked, *(change("gold_prices", each.key, price=300) for each in failing))).errors


@pytest.mark.parametrize(
    ("condition", "failing"),
    [
        ("=HP >= 100", ["bo"]),
        ("ultimate.power < 1", ["ari"]),
        ("hp / SUM(heroes.hp) < 50%", ["ari"]),
        ("COUNTIF(hero_skills.hero, id) >= 2", ["bo"]),
        ("hp > PREV(hp)", ["bo"]),
        ("TRUE", []),
    ],
)
def test_a_condition_is_any_formula(condition, failing):
    assert [each.key for each in found(heroes(check(condition)), "ours")] == failing


def test_a_condition_without_a_result_fails_and_says_why():
    [finding] = found(heroes(check("1 / (hp - 80) > 0")), "ours")
    assert finding.key == "bo" and "cannot be worked out" in finding.message and "zero" in finding.message


def test_an_accepted_warning_comes_back_when_a_cell_that_it_read_changes():
    warned = heroes(check("hp >= 100", severity="warning", message="Only {hp} HP."))
    [warning] = found(warned, "ours")
    accepting = add("accepted_warnings", finding=warning.name, fingerprint=warning.fingerprint, reason="A healer")
    accepted = edited(warned, accepting, change("heroes", "bo", name="Bob"))
    assert found(accepted, "ours")[0].accepted
    assert str(row_title(accepted, ACCEPTED_WARNINGS, *accepted[ACCEPTED_WARNINGS])).endswith("Only … HP.")
    assert not found(edited(accepted, change("heroes", "bo", hp=70)), "ours")[0].accepted


def test_a_check_sleeps_while_its_module_is_off(sample):
    checked = edited(sample, check("FALSE", "tiers"))
    assert len(found(checked, "ours")) == 3
    assert not found(edited(checked, add("modules", module="shop", on=False)), "ours")


@pytest.mark.parametrize(
    ("step", "column", "said"),
    [
        (check("hp >"), "condition", "ends where a value should follow"),
        (check("hpp > 0"), "condition", "Did you mean “hp”?"),
        (check("hp > 0", "heros"), "table", "Did you mean “heroes”?"),
        (check("hp > 0", message="It has {nme}."), "message", "Did you mean “name”?"),
        (check("hp > 0", message="{hp}" * 21), "message", "at most 20"),
        (check("hp > 0", id="Resale-Profit"), "id", "built-in rule"),
        (check(""), "condition", "needs a value"),
    ],
)
def test_a_check_that_means_nothing_is_refused(step, column, said):
    [(table, refused_column, message)] = refusals(hero_snapshot(), step)
    assert (table, refused_column) == ("checks", column) and said in message


@pytest.mark.parametrize("step", [delete("own_columns", ("heroes", "hp")), delete("constants", "least")])
def test_what_a_check_names_cannot_be_deleted(step):
    [(_, _, message)] = refusals(heroes(add("constants", name="least", value=50), check("hp > least")), step)
    assert message.startswith("The check “ours” would break.")


def test_a_stored_check_that_is_broken_is_an_error_and_stops_no_other_edit():
    row = RowCheck(id="ours", table="heroes", condition="gone > 0")
    broken = hero_snapshot().with_rows({"checks": {row.uid: row}})
    assert found(edited(broken, add("constants", name="other", value=1)), "check-broken")


def test_only_the_rows_that_a_change_touches_are_tried_again(monkeypatch):
    tried, finding = [], team_checks._finding

    def noting(snapshot, row, asked):
        tried.append((asked.code, row.extra["id"]))
        return finding(snapshot, row, asked)

    monkeypatch.setattr(team_checks, "_finding", noting)
    snapshot = heroes(check("hp > 0", id="own"), check("ultimate.power > 0", id="dotted"))
    for step, expected in [
        (change("heroes", "bo", hp=1), [("dotted", "bo"), ("own", "bo")]),
        (change("skills", 1, power=2), [("dotted", "ari")]),
        (add("tips", text="Run"), []),
        (check("hp < 999", id="new"), [("new", "ari"), ("new", "bo")]),
    ]:
        validate(snapshot)
        tried.clear()
        validate(snapshot := edited(snapshot, step))
        assert sorted(tried) == expected


def test_renames_follow_into_conditions_and_messages():
    message = "{{hp}} {hp} and {HP + least} with {ultimate.power}"
    before = heroes(add("constants", name="least", value=100), check("hp>least * ultimate.power", message=message))
    after = edited(
        before,
        change("own_columns", ("heroes", "hp"), name="max-hp"),
        change("own_columns", ("skills", "power"), name="might"),
        change("own_tables", "heroes", name="cast"),
        change("constants", "least", name="floor"),
    )
    row = row_of(after, "checks", "ours")
    assert (row.table, row.condition) == ("cast", "[max-hp]>floor * ultimate.might")
    assert row.message == "{{hp}} {[max-hp]} and {[max-hp] + floor} with {ultimate.might}"
    assert [each.key for each in found(after, "ours")] == ["ari"] and rule_changes(before, after) == []


def test_a_deleted_table_takes_its_checks_along():
    before = heroes(check("weight > 0", "tips"))
    after = edited(before, delete("own_tables", "tips"))
    assert not after.rows("checks") and [each.needs_publisher for each in rule_changes(before, after)] == [True]


@pytest.mark.parametrize(
    ("step", "verdicts"),
    [
        (check("hp > 0", id="more"), [(False, False)]),
        (change("checks", "ours", message="Too weak.", id="renamed"), []),
        (change("checks", "ours", condition="HP>least"), []),
        (change("checks", "mild", severity="error"), [(False, False)]),
        (change("constants", "least", value=1), [(True, False)]),
        (change("checks", "ours", severity="warning"), [(True, True)]),
        (change("checks", "ours", condition="hp > 0"), [(True, True)]),
        (change("checks", "mild", table="skills"), [(True, True)]),
        (delete("checks", "mild"), [(True, True)]),
        (add("rule_levels", code="resale-profit", level="warning"), [(True, True)]),
        (add("rule_levels", code="level-free", level="error"), [(False, True)]),
    ],
)
def test_which_changes_loosen_and_which_need_a_publisher(step, verdicts):
    mild = check("LEN(name) > 0", id="mild", severity="warning")
    before = heroes(add("constants", name="least", value=50), check("hp > least"), mild)
    assert [(each.loosens, each.needs_publisher) for each in rule_changes(before, edited(before, step))] == verdicts
