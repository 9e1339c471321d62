"""The order of formulas, and which cells follow a change."""

from dataclasses import replace

import pytest

from economy.formulas import recalculation
from economy.formulas.order import calculation
from economy.formulas.recalculation import failures, recalculated
from economy.formulas.tables import ColumnFormula
from tests.building import add, change, edited, empty_snapshot
from tests.own_tables import cells, own_table, with_edits


def ladder(**formulas):
    columns = {"step": "whole", "cost": "whole", "total": "whole", "share": "decimal"}
    snapshot = with_edits(empty_snapshot(), own_table("ladder", columns, [(3,), (1,), (2,)], key=("step",)))
    rows = [ColumnFormula(table="ladder", column=name, formula=text) for name, text in formulas.items()]
    return snapshot.with_rows({"formulas": {row.uid: row for row in rows}})


CURVE = {
    "share": "ROUND(cost / SUM(ladder.cost), 2)",
    "total": "PREV(total) + cost",
    "cost": "IF(step <= 1, 170, ROUND(PREV(cost) * 1.15, -1))",
}


def test_each_formula_runs_after_those_that_it_reads():
    assert sorted(cells(recalculated(ladder(**CURVE)), "ladder")) == [
        (1, 170, 170, 0.28),
        (2, 200, 370, 0.33),
        (3, 230, 600, 0.38),
    ]


def test_two_columns_may_feed_each_other_through_prev():
    snapshot = recalculated(ladder(cost="PREV(total) + 1", total="cost * 2"))
    assert sorted(row[:3] for row in cells(snapshot, "ladder")) == [(1, 1, 2), (2, 3, 6), (3, 7, 14)]


def test_an_override_stays_and_the_rows_after_it_follow():
    snapshot = recalculated(ladder(**CURVE))
    row = snapshot.rows("ladder").find(2)
    typed = replace(row, extra={**row.extra, "cost": 1000}, overrides=("cost",))
    after = recalculated(snapshot.with_rows({"ladder": {row.uid: typed}}))
    assert sorted(row[:3] for row in cells(after, "ladder")) == [(1, 170, 170), (2, 1000, 1170), (3, 1150, 2320)]


def test_rows_follow_a_new_row_and_a_new_key():
    snapshot = recalculated(ladder(total="PREV(total) + step"))
    after = recalculated(edited(snapshot, add("ladder", step=0), change("ladder", 1, step=10)))
    assert sorted((row[0], row[2]) for row in cells(after, "ladder")) == [(0, 0), (2, 2), (3, 5), (10, 15)]


def test_a_failing_cell_is_named_and_the_others_are_worked_out():
    snapshot = recalculated(ladder(cost="6 / (step - 2)"))
    failed = failures(snapshot, calculation(snapshot).by_address["ladder", "cost"])
    assert {uid: str(why) for uid, why in failed.items()} == {
        snapshot.rows("ladder").find(2).uid: "It divides by zero."
    }
    assert [row[1] for row in cells(snapshot, "ladder")] == [6, -6, None]


@pytest.mark.parametrize(
    ("formulas", "way"),
    [
        ({"cost": "cost + 1"}, "ladder.cost → ladder.cost"),
        ({"cost": "total", "total": "PREV(total) + cost"}, "ladder.cost → ladder.total → ladder.cost"),
        ({"cost": "SUM(ladder.total)", "total": "PREV(cost)"}, "ladder.cost → ladder.total → ladder.cost"),
    ],
)
def test_a_cycle_is_named(formulas, way):
    faults = calculation(ladder(**formulas)).faults
    assert f"The formulas go round in a circle: {way}." in map(str, faults.values())


@pytest.mark.parametrize(
    "formula",
    [
        "tier * 2",
        "PREV(tier) + 1",
        "LOOKUP(gear.tier, id)",
        "SUMIF(gear.family, family, gear.tier)",
        "MAX(PREV(price), tier)",
    ],
)
def test_an_edit_works_out_only_the_rows_that_read_it(formula, monkeypatch):
    columns = dict.fromkeys(["id", "family", "tier", "price"], "whole")
    snapshot = with_edits(empty_snapshot(), own_table("gear", columns, [(n, n // 2, n * 10) for n in range(200)]))
    snapshot = recalculated(edited(snapshot, add("formulas", table="gear", column="price", formula=formula)))
    worked_out, outcome = set(), recalculation.outcome
    monkeypatch.setattr(recalculation, "outcome", lambda *given: worked_out.add(given[1].uid) or outcome(*given))
    assert cells(edited(snapshot, change("gear", 100, tier=1001)), "gear") != cells(snapshot, "gear")
    assert 1 <= len(worked_out) <= 2
