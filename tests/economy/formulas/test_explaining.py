import pytest

from economy.changes import Add
from economy.formulas.explaining import following_from, naming, sources
from economy.formulas.operands import as_text
from tests.economy.formulas.evaluating import game
from tests.own_tables import with_edits


def read_by(formula, *key, table="units"):
    """Each source's text, its value or failure, and the key of the row that it leads to."""
    found = sources(game(), game().tables[table], game().rows(table).find(*(key or ["ogre"])), formula)
    return [
        (each.text, str(each.failure or as_text(each.value)), each.row and each.origin.table.key_text(each.row))
        for each in found
    ]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("([Max HP] + 1) * base_price / [max hp]", [("[Max HP]", "300", "ogre"), ("base_price", "1500", None)]),
        ("ROUND(tier.price, 0)", [("tier.price", "1150", "2")]),
        ("LOOKUP(등급표.price, (tier - 1))", [("LOOKUP(등급표.price, (tier - 1))", "100", "1"), ("tier", "2", "ogre")]),
        ("hp / SUM(units.hp)", [("hp", "300", "ogre"), ("SUM(units.hp)", "310", None)]),
        ("MAX(hp, 5)", [("hp", "300", "ogre")]),
        ("MAX(friends.hp, rate)", [("MAX(friends.hp, rate)", "10", None), ("rate", "0.1", "ogre")]),
        ("SUMIF(units.tier, tier, hp)", [("SUMIF(units.tier, tier, hp)", "300", None), ("tier", "2", "ogre")]),
        ('COUNTIF(tags, "fire")', [('COUNTIF(tags, "fire")', "2", None)]),
        ("LOOKUP(tier.price, 9)", [("LOOKUP(tier.price, 9)", "등급표 has no “9”.", None)]),
        ("1 + 1", []),
    ],
)
def test_a_cell_s_sources(formula, expected):
    assert read_by(formula) == expected


def test_prev_leads_to_the_row_before_and_an_empty_reference_nowhere():
    assert read_by("PREV(cost)", "a", 10, table="steps") == [("PREV(cost)", "3", "a/2")]
    assert read_by("PREV(cost)", "a", 2, table="steps") == [("PREV(cost)", "", None)]
    assert read_by("tier.price", "imp") == [("tier.price", "", None)]


def test_a_constant_moves_the_columns_that_name_it_and_then_those_that_read_them():
    formulas = [("tier", "price", "id * BASE_PRICE"), ("units", "hp", "tier.price"), ("units", "rate", "hp / 2")]
    formulas += [("steps", "cost", "PREV(cost) + 1")]
    snapshot = with_edits(game(), [Add("formulas", {"table": t, "column": c, "formula": f}) for t, c, f in formulas])
    assert [str(each.target) for each in naming(snapshot, "base_price")] == ["tier.price"]
    assert naming(snapshot, "season") == []
    assert [str(each.target) for each in following_from(snapshot, [("tier", "price")])] == ["units.hp", "units.rate"]
    assert following_from(snapshot, [("steps", "cost")]) == []
