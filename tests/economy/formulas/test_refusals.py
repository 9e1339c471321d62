"""A formula that means nothing is refused with the place and the cause."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from economy.formulas.arithmetic import FormulaError
from economy.formulas.cells import as_cell
from economy.formulas.compiling import compiled
from economy.formulas.functions import FUNCTIONS
from economy.formulas.syntax import BadFormula
from economy.tables.columns import read_value
from economy.text.numbers import BadValue
from tests.economy.formulas.evaluating import game, result


@pytest.mark.parametrize(
    ("formula", "marked", "cause"),
    [
        ("", "", "ends where a value"),
        ("ROUND(hp * 2", "", "“)” is missing"),
        ("hp * * 2", "*", "A value should stand before"),
        ("hp * 1,500", ",", "Write 1,500 as 1500"),
        ("Max HP * 2", "HP", "[Max HP]"),
        ('id & "abc', '"abc', "no closing quote"),
        ("hp != 1", "!=", "<>"),
        ("$B$2", "$", "columns, not cells"),
        ("hp + base_prise", "base_prise", "Did you mean “base_price”"),
        ("tier.prise", "prise", "Did you mean “price”"),
        ("SUM(unitz.hp)", "unitz", "Did you mean “units”"),
        ("ROUNDD(hp)", "ROUNDD", "Did you mean “ROUND”"),
        ("1 + MROUND(hp)", "MROUND(hp)", "MROUND(number, multiple)"),
        ("VLOOKUP(1, 2, 3)", "VLOOKUP(1, 2, 3)", "LOOKUP(table.column"),
        ("LOOKUP(steps.cost, 1)", "LOOKUP(steps.cost, 1)", "LOOKUP(steps.cost, track, step)"),
        ("steps.cost + 1", "steps.cost", "is a whole column"),
        ("hp / SUM(hp)", "hp", "The whole column is units.hp"),
        ("friends.hp", "friends.hp", "many values"),
        ("hp.real", "real", "refers to no table"),
        ("PREV(hp + 1)", "hp + 1", "name of a column"),
        ("SUMIF(steps.cost, 1, units.hp)", "units.hp", "one table"),
        ("__import__(1)", "__import__", "no function"),
        ("(" * 51 + "1" + ")" * 51, "(", "at most 50 deep"),
        ("-" * 1500 + "1", "-" * 1449 + "1", "at most 50 deep"),
        ("1" * 2001, "1", "at most 2,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_refused(formula, marked, cause):
    with pytest.raises(BadFormula) as refusal:
        compiled(game(), "units", formula)
    span = refusal.value.span
    assert formula[span.start : span.end] == marked
    assert cause in str(refusal.value.message)
    assert f"character {span.start + 1}:" in str(refusal.value.message)


def test_the_deepest_formula_runs():
    formula = "1"
    for _ in range(50):
        formula = f"IF(1,1=1&1+1*1^-{formula},0)"
    assert result(formula) is False


def test_a_built_in_column_answers_to_its_korean_title_whoever_reads(sample):
    formula = compiled(sample, "items", "가중치 * [Min floor]")
    assert [mention.named.column.name for mention in formula.mentions] == ["weight", "min_floor"]


_NAMES = ["hp", "rate", "id", "tier.price", "units.hp", "friends.hp", "tags", "wealth", "joins", "season", "[Max HP]"]
_ATOMS = st.sampled_from([*_NAMES, "0", "-1", "2.5", "1e300", "1e-300", "1e999", "TRUE", '""', '"0.0E+0"', '"<~*"'])
_SIGNS = [*"+-*/^&=<", "<>"]
_WELL_FORMED = st.recursive(
    _ATOMS,
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from(_SIGNS), inner)
        | st.builds("{}({})".format, st.sampled_from(list(FUNCTIONS)), st.lists(inner, max_size=3).map(",".join))
    ),
    max_leaves=6,
)
_JUMBLED = st.lists(_ATOMS | st.sampled_from([*_SIGNS, *'()[].,%" ', "IF("]) | st.text(max_size=2)).map("".join)


@settings(max_examples=400)
@given(_WELL_FORMED | _JUMBLED, st.sampled_from(["hp", "rate", "id", "wealth", "joins", "tags", "boss", "tier"]))
def test_any_text_gives_a_value_or_a_message(formula, name):
    column = game().tables["units"].column_by_name[name]
    try:
        stored = as_cell(column, result(formula))
    except (FormulaError, BadValue) as error:
        assert str(error.message)
    else:
        assert read_value(column, column.type.show(stored)) == stored
