"""What formulas give. tests/integration holds random ones against LibreOffice; here Excel decides where they differ."""

from fractions import Fraction

import pytest

from economy.formulas.arithmetic import FormulaError
from economy.formulas.cells import as_cell
from economy.text.numbers import BadValue
from tests.economy.formulas.evaluating import game, result

RESULTS = {
    "=1150 * 1.1": 1265,
    "1150 × 1.1 ÷ 5 − 3": 250,
    "0.1 + 0.2 = 0.3": True,
    "1 / 3 * 3": 1,
    "-2^2": 4,
    "2^3^2": 64,
    "2^-1": Fraction(1, 2),
    "200 * 15%": 30,
    '1 + 2 & 3 = "33"': True,
    "SQRT(2)^2 - 2": 0,
    "INT(LOG(1000))": 3,
    "LOG(8, 2)": 3,
    "(-8)^(1/3)": -2,
    "ROUND(2.5) & ROUND(-2.5) & ROUND(1.005, 2) & ROUND(1250, -2)": "3-31.011300",
    "ROUNDUP(-1.01, 1) & ROUNDDOWN(-1.99, 1) & INT(-1.5) & TRUNC(-1.5)": "-1.1-1.9-2-1",
    "MROUND(15, 10) & MROUND(-15, -10) & MROUND(1.3, 0.2)": "20-201.4",
    "CEILING(-2.5, 2) & CEILING(-2.5, -2) & FLOOR(-2.5, 2) & FLOOR(-2.5, -2)": "-2-4-4-2",
    "MOD(-3, 2) & MOD(3, -2) & MOD(5.5, 2)": "1-11.5",
    "wealth * 10 + 1": 1234567890123456789012345678901,
    "ROUND(10^26 * 1.15^2)": 13225 * 10**22,
    '"a" = "A"': True,
    '9 < "1"': True,
    '"3" + TRUE': 4,
    '1/3 & ""': "0.333333333333333",
    "IF(FALSE, 1/0, 2)": 2,
    "IF(0, 1)": False,
    "IFS(hp > 500, 1, hp > 100, 2, TRUE, 3)": 2,
    'SWITCH(id, "bat", 1, "OGRE", 2, 3)': 2,
    "IFERROR(1/0, 7)": 7,
    "AND(boss, hp) & OR(0, FALSE) & NOT(0)": "TRUEFALSETRUE",
    "LEFT(id, 2) & RIGHT(id) & RIGHT(id, 0) & LEN(season)": "oge6",
    'TEXT(1234567.891, "#,##0.00")': "1,234,567.89",
    'TEXT(0.125, "0.0%") & TEXT(7, "000") & TEXT(-0.001, "0.0")': "12.5%0070.0",
    'TEXT(-5, "0;(0)") & TEXT(1500, "0.0,""K""") & TEXT(99999, "0.0E+00")': "(5)1.5K1.0E+05",
    "[max hp] + [치명타 확률] + HP + Base_Price": Fraction(21001, 10),
    "tier.price": 1150,
    "LOOKUP(등급표.price, 1)": 100,
    'LOOKUP(steps.cost, "A", "10")': 5,
    "hp / SUM(units.hp)": Fraction(30, 31),
    "MAX(tier.price, 1) & MIN(tier.price)": "1150100",
    "AVERAGE(units.hp) & COUNT(units.hp) & COUNT(units.id)": "15520",
    "SUM(friends.hp)": 10,
    'COUNTIF(tags, "fire") & COUNTIF(units.tags, "fire")': "21",
    'SUMIF(steps.track, "a", steps.cost) & SUMIF(steps.cost, ">=5")': "812",
    'COUNTIF(id, "*r?") & COUNTIF(hp, "<>10") & COUNTIF(hp, "") & COUNTIF(boss, FALSE)': "1212",
    "joins - DATE(2026, 12, 25)": Fraction(15, 24),
    "+".join(["1"] * 900): 900,
}
FAILURES = {
    "1 / (hp - 300)": "divides by zero",
    "MOD(1, 0)": "divides by zero",
    "9^9^9^9": "more than 308 digits",
    "9^(9^(9^2))": "more than 308 digits",
    "EXP(710)": "more than 308 digits",
    "1e999 * 1e999": "more than 1,000 digits",
    "0^0": "POWER has no result",
    "SQRT(-1)": "SQRT has no result",
    "MROUND(5, -2)": "MROUND has no result",
    "id + 1": "“ogre” is not a number",
    "IFS(FALSE, 1)": "No condition",
    "SWITCH(3, 1, 2)": "no case for “3”",
    "LOOKUP(tier.price, 3)": "등급표 has no “3”",
    "LOOKUP(tier.price, 1.5)": "등급표 has no “1.5”",
    'TEXT(1, "yyyy")': "does not know the pattern",
}


def test_results():
    got = {formula: result(formula) for formula in RESULTS}
    assert got == RESULTS
    assert [type(each) for each in got.values()] == [type(each) for each in RESULTS.values()]


@pytest.mark.parametrize("formula", FAILURES)
def test_a_formula_without_a_result_says_why(formula):
    with pytest.raises(FormulaError, match=FAILURES[formula]):
        result(formula)


def test_an_empty_cell_is_nothing_to_each_operator():
    assert (
        result('hp + 1 & rate & ISBLANK(tier.price) & (hp = 0) & (hp = "") & MAX(hp, -1)', "imp") == "1TRUETRUETRUE-1"
    )


def test_a_dot_through_a_reference_that_points_nowhere_fails():
    with pytest.raises(FormulaError, match="has no “ghost”"):
        result("SUM(friends.hp)", "imp")


def test_prev_is_the_row_before_in_key_order_and_not_in_the_files():
    assert [result("PREV(cost)", *key, table="steps") for key in [("a", 2), ("a", 10), ("b", 1)]] == [None, 3, 5]


@pytest.mark.parametrize(
    ("column", "formula", "stored"),
    [
        ("hp", "1150 * 1.1", 1265),
        ("hp", "SQRT(2)^2", 2),
        ("hp", "hp > 1", 1),
        ("hp", '""', None),
        ("rate", "2 / 3", 0.666666666666667),
        ("rate", "10^20 / 3", 3.33333333333333e19),
        ("wealth", "wealth + 0.25", "123456789012345678901234567890.25"),
        ("id", "100 * 1.5", "150"),
        ("boss", "hp > 1", True),
        ("tags", '"a, " & id', ("a", "ogre")),
        ("joins", "joins + 7 - joins + DATE(2026, 1, 1) + 0.5", "2026-01-08T12:00:00Z"),
    ],
)
def test_a_result_takes_its_columns_type(column, formula, stored):
    assert as_cell(game().tables["units"].column_by_name[column], result(formula)) == stored


def test_a_fraction_in_a_whole_column_suggests_round():
    with pytest.raises(BadValue, match=r"1265\.5 is not a whole number.*ROUND"):
        as_cell(game().tables["units"].column_by_name["hp"], result("1150 * 1.1 + 0.5"))
