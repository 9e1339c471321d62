"""A workbook's formulas come in live where they give every stored value, and otherwise say why not."""

from random import Random

import pytest
from openpyxl.worksheet.table import Table

from shop.sheets.opening import open_book
from shop.sheets.options import ImportOptions
from shop.sheets.proposing import propose
from tests.building import add, change, edited, empty_snapshot, row_of, sample_snapshot, stored
from tests.shop.sheets.files import calculated, rewritten
from tests.shop.sheets.moving_in.moved import Moved

TIERS = [["tier", "label", "price"], [1, "low", 100], [2, "mid", 250], [3, "top", 700]]
SETTINGS = [["setting", "value"], ["Base price", 10], ["growth", 1.5], ["double", ("=B2*2", 20)]]


def gear(formula, results, names=(), change=None, settings=SETTINGS):
    """`#` stands for the row and `@` for the one above. A list of formulas has one for each row, or None."""
    formulas = formula if isinstance(formula, list) else [formula] * 3
    cells = [
        (text.replace("#", str(row)).replace("@", str(row - 1)), result) if text else result
        for row, (text, result) in enumerate(zip(formulas, results, strict=True), 2)
    ]
    rows = zip(["axe", "bow", "cap"], [1, 2, 3], [4, 5, 6], cells, strict=True)
    sheets = {"gear": [["id", "tier", "Max HP", "cost"], *rows], "Tier list": TIERS, "Settings": settings}
    return calculated(names, change, **sheets)


def moved(data, into=None, **options):
    return Moved({"game.xlsx": data}, into, **{"formulas": True, **options})


def offer(result, name="gear.cost"):
    return next(each for each in result.proposal.formula_offers if each.name == name)


def costs(snapshot):
    return [row.extra["cost"] for row in snapshot.rows("gear")]


def constants(snapshot):
    return {row.name: row.value for row in snapshot.rows("constants")}


@pytest.mark.parametrize(
    ("formula", "results", "live"),
    [
        ("=B#*C#+1", [5, 11, 19], "tier * Max_HP + 1"),
        ("=+$B#^2-gear!C#%", [0.96, 3.95, 8.94], "+tier ^ 2 - Max_HP%"),
        ("=B#/3", [0.333333333333333, 0.6666666666666666, 1], "tier / 3"),
        ("=ROUND(B#*Settings!$B$2*Settings!B$3,)", [15, 30, 45], "ROUND(tier * base_price * growth, 0)"),
        ("=B#*Settings!$B$4", [20, 40, 60], "tier * (base_price * 2)"),
        ("=VLOOKUP(B#,'Tier list'!$A$2:$C$4,3,FALSE)", [100, 250, 700], "LOOKUP(tier_list.price, tier)"),
        ("=VLOOKUP(B#,'tier list'!A:C,2,0)", ["low", "mid", "top"], "LOOKUP(tier_list.label, tier)"),
        (
            "=_xlfn.XLOOKUP(B#+1,'Tier list'!A:A,'Tier list'!C:C,0)",
            [250, 700, 0],
            "IFERROR(LOOKUP(tier_list.price, tier + 1), 0)",
        ),
        ("=INDEX('Tier list'!C:C,MATCH(B#,'Tier list'!A:A,0))", [100, 250, 700], "LOOKUP(tier_list.price, tier)"),
        ("=C#/SUM($C$2:$C$4)*15", [4, 5, 6], "Max_HP / SUM(gear.Max_HP) * 15"),
        ('=COUNTIF(B:B,">"&B#)', [2, 1, 0], 'COUNTIF(gear.tier, ">" & tier)'),
        ("=SUM($B$2:B#)", [1, 3, 6], "PREV(cost) + tier"),
        ("=SUM(B#:C#)", [5, 7, 9], "SUM(tier, Max_HP)"),
        (
            '=CONCATENATE("B2 ""x"" ",A#,B#+1)',
            ['B2 "x" axe2', 'B2 "x" bow3', 'B2 "x" cap4'],
            '("B2 ""x"" " & id & (tier + 1))',
        ),
        ("=IF(B#>1,TRUE(),FALSE)", [False, True, True], "IF(tier > 1, TRUE, FALSE)"),
        ("=IF(B#=1,7,D@*2)", [7, 14, 28], "IF(tier = 1, 7, PREV(cost) * 2)"),
        ([None, "=D@*2", "=D@ * 2"], [7, 14, 28], "IF(ISBLANK(PREV(id)), 7, PREV(cost) * 2)"),
        (["=C#", "=D@+C#", "=D@+C#"], [4, 9, 15], "IF(ISBLANK(PREV(id)), Max_HP, PREV(cost) + Max_HP)"),
    ],
)
def test_a_column_of_one_formula_stays_live(formula, results, live):
    result = moved(gear(formula, results))
    assert (offer(result).formula, offer(result).why_not) == (live, None)
    assert row_of(result.after, "formulas", ("gear", "cost")).formula == live
    assert costs(result.after) == pytest.approx(results) and not any(row.overrides for row in result.after.rows("gear"))


@pytest.mark.parametrize(
    ("formula", "results", "why"),
    [
        ("=B#*2", [2, 5, 6], "In row 3 it gives “4” here, and the workbook has “5”."),
        ("=6/(B#-2)", [-6, 0, 6], "In row 3 it fails here."),
        (["=B#", None, "=B#"], [1, 9, 3], "Row 3 holds no formula."),
        ([None, "=B#", "=B#"], [9, 2, 3], "Row 2 holds no formula."),
        (["=B#", "=B#", "=C#"], [1, 2, 6], "Row 4 holds another formula: =C4"),
        ("=RAND()*0+B#", [1, 2, 3], "It uses RAND"),
        ("=LOOKUP(B#,B:B)", [1, 2, 3], "It uses LOOKUP"),
        ("=SUM({1,2})", [3, 3, 3], "It uses {…}"),
        ("=VLOOKUP(B#,'Tier list'!A:C,3)", [100, 250, 700], "takes the nearest match"),
        ("=VLOOKUP(B#,'Tier list'!A:C,B#,0)", [1, 1, 1], "Only a look-up of the form VLOOKUP"),
        ("=VLOOKUP(\"low\",'Tier list'!B:C,2,0)", [100, 100, 100], "is not the key of Tier list"),
        ("=SUM($B$2:$B$3)", [3, 3, 3], "which is not all the rows of gear"),
        ("=MAX(B$2:B#)", [1, 2, 3], "neither cells of its own row nor a whole column"),
        ("='Tier list'!C#", [100, 250, 700], "not in its own row or the one above"),
        ("=B#+$Z$9", [1, 2, 3], "gear!Z9, which holds no value"),
        ("=B#+Z#", [1, 2, 3], "column Z of “gear”, which is not imported"),
        ("=B#+[1]Other!$A$1", [1, 2, 3], "names no cells of this workbook"),
        ("=B#+Gone!$A$1", [1, 2, 3], "“Gone”, which is no sheet"),
        ("=B#+nothing", [1, 2, 3], "nothing, which names no cells"),
        ("=D#", [1, 2, 3], "go round in a circle"),
        ("=B#+(", [1, 2, 3], "cannot be read"),
        ("=B#)", [1, 2, 3], "cannot be read"),
        ("=ABS(B#,2)", [1, 2, 3], "Write it as ABS(number)."),
        ("=" + "(" * 60 + "B#" + ")" * 60, [1, 2, 3], "at most 50 deep"),
        ("=B#" + "+0" * 1000, [1, 2, 3], "at most 2,000 characters"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_otherwise_the_values_come_in_and_it_says_why(formula, results, why):
    result = moved(gear(formula, results))
    assert why in str(offer(result).why_not)
    assert costs(result.after) == results and not result.after.rows("formulas") and not constants(result.after)


def test_nothing_stays_live_unasked():
    data = gear("=B#*Settings!$B$2", [10, 20, 30])
    for result in (moved(data, formulas=False), moved(data, formula_choices={"gear.cost": False})):
        assert offer(result).formula and not result.after.rows("formulas") and not constants(result.after)


def test_a_fixed_cell_becomes_a_constant_that_moves_the_column():
    after = moved(gear("=B#*Settings!$B$2", [10, 20, 30])).after
    assert costs(edited(after, change("constants", "base_price", value="7"))) == [7, 14, 21]


def test_a_formula_that_excel_shares_among_rows_and_columns():
    rows = [["id", "a", "b", "c"], *([n, n, (f"=B{n + 1}*2", 2 * n), (f"=C{n + 1}*2", 4 * n)] for n in (1, 2, 3))]
    data = rewritten(calculated(game=rows), rb"<f>B2\*2</f>", rb'<f t="shared" ref="C2:D4" si="0">B2*2</f>')
    data = rewritten(data, rb"<f>[^<]*</f>", rb'<f t="shared" si="0"/>')
    assert [each.formula for each in moved(data).proposal.formula_offers] == ["a * 2", "b * 2"]


def test_names_and_tables_that_the_workbook_defines():
    def add_tables(book):
        book["gear"].add_table(Table(displayName="Gear", ref="A1:D4"))
        book["Tier list"].add_table(Table(displayName="Tiers", ref="A1:C4"))

    formula = "=VLOOKUP(Gear[[%This Row],[tier]],Tiers[],3,0)*Unit+Fee+SUM(Gear[Max HP])+VLOOKUP(1,Prices,3,0)"
    names = {"unit": "Settings!$B$2", "Fee": "3", "Prices": "'Tier list'!$A$2:$C$4"}
    data = rewritten(gear(formula, [1118, 2618, 7118], names, add_tables), b"%This", b"#This")
    result = moved(data)
    assert (
        offer(result).formula
        == "LOOKUP(tier_list.price, tier) * unit + fee + SUM(gear.Max_HP) + LOOKUP(tier_list.price, 1)"
    )
    assert constants(result.after) == {"unit": "10", "fee": "3"}


def test_cells_under_a_percent_format():
    def as_percent(book):
        for cell in ("B2", "B3", "D2", "D3"):
            book["game"][cell].number_format = "0%"

    rows = [
        ["id", "rate", "cost", "half"],
        ["a", 0.1, ("=B2*50", 5), ("=B2/2", 0.05)],
        ["b", 1.5, ("=B3*50", 75), ("=B3/2", 0.75)],
    ]
    offers = moved(calculated((), as_percent, game=rows)).proposal.formula_offers
    assert [each.formula or str(each.why_not) for each in offers] == ["rate% * 50", "(rate% / 2) * 100"]


def test_the_row_above_must_be_the_one_before_by_key():
    rows = [["id", "cost"], ["bow", 1], ["axe", ("=B2*2", 2)], ["cap", ("=B3*2", 4)]]
    assert "row 3 does not come right after row 2" in str(offer(moved(calculated(game=rows)), "game.cost").why_not)


def test_a_key_and_libreoffices_ticks_are_no_formulas():
    rows = [["level", "on"], [1, ("=TRUE()", True)], [("=A2+1", 2), ("=FALSE()", False)]]
    (only,) = moved(calculated(game=rows)).proposal.formula_offers
    assert "is part of the key" in str(only.why_not)


def test_a_constant_takes_no_name_that_is_in_use():
    settings = [["setting", "value"], ["tier", 10], ["growth", 1.5]]
    game = edited(empty_snapshot(), add("constants", name="growth", value="9"))
    result = moved(gear("=B#*Settings!$B$2*Settings!$B$3", [15, 30, 45], settings=settings), game)
    assert offer(result).formula == "tier * tier_2 * growth_2" and constants(result.after)["growth"] == "9"


def test_a_sheet_called_constants_is_the_constants():
    sheets = {"Constants": [["name", "value"], ["Fee", 3]], "items": [["code", "cost"], [1, ("=A2*Constants!$B$2", 3)]]}
    result = moved(calculated(**sheets))
    assert offer(result, "own_items.cost").formula == "code * Fee" and constants(result.after) == {"Fee": "3"}


def test_the_same_workbook_again_changes_its_constant_and_overrides_nothing():
    first = gear("=B#*Settings!$B$2", [10, 20, 30])
    game = moved(first).after
    assert not moved(first, game, formulas=False).plan.changes
    renamed = edited(
        game, change("constants", "base_price", name="unit"), change("formulas", ("gear", "cost"), formula="=Tier*unit")
    )
    again = moved(
        gear("=B#*Settings!$B$2", [7, 14, 21], settings=[SETTINGS[0], ["Base price", 7]]), renamed, formulas=False
    )
    assert constants(again.after) == {"unit": "7"} and costs(again.after) == [7, 14, 21]
    assert not any(row.overrides for row in again.after.rows("gear"))
    assert "moves the constant unit from 10 to 7" in " ".join(map(str, offer(again).notes))


@pytest.mark.parametrize("taken", [True, False])
def test_another_formula_replaces_the_drafts_or_overrides_it(taken):
    game = moved(gear("=B#*2", [2, 4, 6])).after
    result = moved(gear("=B#+2", [3, 4, 5]), game, formulas=taken)
    assert offer(result).replaces == "tier * 2" and costs(result.after) == [3, 4, 5]
    assert [bool(row.overrides) for row in result.after.rows("gear")] == [not taken, False, not taken]


def built_in_prices():
    rows = [["Gear prices"], ["Rate", None, 2], [], ["tier", "gold"]]
    rows += [[n, (f"=VLOOKUP(A{n + 4},tiers!A:B,2,0)*$C$2", 2 * price)] for n, price in ((1, 18), (2, 42))]
    return calculated(gear_prices=rows, tiers=[["tier", "price"], [1, 18], [2, 42]])


def test_one_table_looks_up_in_the_draft_and_leaves_the_other_rows_alone():
    options = ImportOptions("gear_prices", formulas=True)
    proposal = propose(open_book("p.xlsx", built_in_prices()), sample_snapshot(), options)
    assert [each.formula for each in proposal.formula_offers] == ["LOOKUP(tiers.price, tier) * rate"]
    third = row_of(sample_snapshot(), "gear_prices", 3).gold
    rows = proposal.plan().after.rows("gear_prices")
    assert [(row.gold, row.overrides) for row in rows] == [(36, ()), (84, ()), (third, ("gold",))]


def test_the_command_offers_and_takes(command, draft, tmp_path):
    (path := tmp_path / "p.xlsx").write_bytes(built_in_prices())
    call = ("import_table", "gear_prices", path)
    assert "could stay live as LOOKUP(tiers.price, tier) * rate\n  --formulas keeps" in command(*call).out
    assert command(*call, "--formulas", "--values-only", "gear_prices.glod").code == 2
    assert not command(*call, "--formulas", "--values-only", "gear_prices.gold", "--json").json["formulas"][0]["taken"]
    assert not row_of(stored(draft), "formulas", ("gear_prices", "gold"))
    (report,) = command(*call, "--formulas", "--json").json["formulas"]
    assert (report["taken"], report["cell"], report["constants"]) == (True, "B5", {"rate": "2"})
    assert constants(stored(draft))["rate"] == "2"


def test_a_formula_in_a_download_takes_over_no_cell_that_a_colleague_has_changed():
    then = moved(gear([None] * 3, [2, 4, 6])).after
    now, book = edited(then, change("gear", "bow", cost=5)), open_book("g.xlsx", gear("=B#*2", [2, 4, 6]))
    proposal = propose(book, now, ImportOptions("gear", formulas=True), exported=then)
    assert "row 3 has been changed in the draft" in str(proposal.formula_offers[0].why_not)
    assert not proposal.plan().changes


def test_no_text_in_a_formula_stops_the_import():
    pieces = ["B#", "D@", "$B$2", "Settings!$B$4", "A:C", "'Tier list'!", "$A$0", "XFE1", "Gear[", "]", "_", "1", '"']
    pieces += [
        "SUM(",
        "VLOOKUP(",
        "INDEX(",
        "MATCH(",
        "IF(",
        "(",
        ")",
        ")",
        ",",
        ",",
        "+",
        "&",
        "%",
        ":",
        " ",
        "!",
        "{",
    ]
    chance = Random(17)
    for _ in range(30):
        formula = "=" + "".join(chance.choices(pieces, k=chance.randint(1, 8)))
        assert costs(moved(gear(formula, [1, 2, 3], {"_": "Settings!$B$2"})).after) == [1, 2, 3], formula
