"""Files that could be misread without a word."""

import io

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from shop.sheets.vocabulary import column_words, table_named
from tests.building import TABLES
from tests.shop.sheets.files import Read, saved, workbook


def test_hidden_and_struck_through_rows_are_read_and_named():
    rows = [["item", "price", "memo"], ["bow.basic", 1], ["ring.basic", 2], ["sword.short", 3, "old"]]
    book = load_workbook(io.BytesIO(workbook(rows)))
    book.active["A2"].font = book.active["C4"].font = Font(strike=True)
    book.active["A3"].font = Font(strike=False, bold=True)
    book.active.row_dimensions[3].hidden = True
    read = Read("gold_prices", saved(book))
    assert read.counts == (0, 3, 0, 0)
    assert "Hidden rows are read like any other: 3." in read.notes
    assert "Struck-through cells are read like any other, in row 2." in read.notes


@pytest.mark.parametrize("cells", ["#N/A,", "x,fire;ice", 'x,"[fire, ice]"', "x,#fire #ice", "x,-"])
def test_an_error_as_text_and_an_odd_list_are_named(cells):
    assert "in row 3." in Read("items", f'id,name,tags\nring.basic,a/b,"a, b-c"\nbow.basic,{cells}\n').notes


@pytest.mark.parametrize("text", ["memo\nbow.basic,1,150,\n", "position\nbow.basic,1,150,\nring.basic,9,\n"])
def test_an_unquoted_thousand_is_refused_though_it_pushes_out_only_an_empty_cell(text):
    assert Read("gold_prices", f"item,price,{text}").places == [(2, None)]


def test_a_comma_at_the_end_of_every_row_is_no_split_number():
    assert Read("wallet_ladder", "step,capacity,cost\n1,151,171,\n2,251,241,\n").row(1).capacity == 151


def test_a_signed_percentage_is_refused():
    assert Read("biome_weights", "biome,tag,percent\nforest,a,+50%\n").places == [(2, "percent")]


def test_grouped_headers_are_read_from_their_lower_row():
    data = workbook([["단계", "지갑"], [None, "용량", "비용"], [1, 151, 171]], merged=["A1:A2", "B1:C1"])
    row = Read("wallet_ladder", data).row(1)
    assert (row.capacity, row.cost) == (151, 171)


def test_common_korean_headers_and_an_id_with_an_invisible_mark_are_read():
    row = Read("items", "아이템 ID,아이템명,등급,종류\nbow.basic\u200b,활,전설,방어구\n").row("bow.basic")
    assert (row.name, row.rarity, row.category) == ("활", "legendary", "armor")
    assert Read("biome_weights", "바이옴,태그,배율 (%)\nforest,moon,150\n").counts == (1, 0, 0, 0)
    assert Read("biome_weights", "바이옴,태그,배율\nforest,moon,2\n").places == [(2, "percent")]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("item,price,position\nring.basic,9\nbow.basic,1,150\n", True),
        ("item,price,position\nring.basic,9,1\nbow.basic,1,000\n", True),
        ("item,price,note\nring.basic,9,\nbow.basic,1,150\n", True),
        ("item,price,position\nring.basic,9,140\nbow.basic,1,150\n", False),
        ("item;price;position\nring.basic;9\nbow.basic;1;150\n", False),
    ],
)
def test_an_unquoted_thousand_that_fits_under_the_header_is_named(text, named):
    assert ("is read as two cells, in row 3." in Read("gold_prices", text).notes) is named


@pytest.mark.parametrize(
    ("table", "text", "unit"),
    [
        ("gold_prices", "item,price\nbow.basic,300 오클", "gold"),
        ("wallet_ladder", "step,cost\n1,300골드", "Ochl"),
        ("carriage_passes", "hours,price\n6,12h", "Ochl"),
        ("items", "id,tier\nbow.basic,2층", "tiers"),
        ("items", "id,min_floor\nbow.basic,2티어", "floors"),
    ],
)
def test_a_unit_that_is_not_the_column_s_is_refused(table, text, unit):
    assert f"has another unit: this counts {unit}" in Read(table, text).messages


def test_the_column_s_own_unit_is_read_without_a_note():
    read = Read("carriage_passes", "시간,가격(오클)\n6시간,77 오클\n")
    assert (read.row(6).price, read.notes) == (77, "Cells that override their formula from now on: Price in row 2.")
    row = Read("items", "id,tier,min_floor\nbow.basic,2성,3층\n").row("bow.basic")
    assert (row.tier, row.min_floor) == (2, 3)


@pytest.mark.parametrize(
    ("table", "text"),
    [
        ("wallet_ladder", "step,cost\n1,171G"),
        ("wallet_ladder", "step,비용(G)\n1,171"),
        ("gold_prices", "item,price [ochl]\nbow.basic,1"),
    ],
)
def test_a_header_or_a_letter_of_the_other_currency_is_named(table, text):
    read = Read(table, text)
    assert (read.counts, "names another currency" in read.notes) == ((0, 1, 0, 0), True)


@pytest.mark.parametrize("units", [",(G),-", "단위,골드,", ",$,"])
def test_a_row_of_units_under_the_header_is_skipped_and_listed(units):
    read = Read("gold_prices", f"item,price,position\n{units}\nbow.basic,7,1\n")
    assert (read.row("bow.basic").price, list(read.part.body.skipped)) == (7, [2])
    assert Read("gold_prices", f"item,price,position\nbow.basic,7,1\n{units}\n").places


@pytest.mark.parametrize("word", ["화폐", "재화"])
def test_either_korean_word_for_a_currency_names_its_table_and_columns(word):
    assert table_named(word) == "currencies"
    assert column_words(TABLES["merchant_offers"]).column(f"가격 {word}").name == "price_currency"


@pytest.mark.parametrize(("stored", "respelt"), [("007", "7"), ("1.10", "1.1"), ("1E5", "100000")])
def test_a_new_id_that_a_spreadsheet_may_have_made_of_a_known_one_is_named(stored, respelt):
    before = Read("biomes", f"id,name\n{stored},Cave\n").after
    assert (
        f"Row 2 adds “{respelt}”, though there is “{stored}”."
        in Read("biomes", f"id,name\n{respelt},Cave\n", before).notes
    )
    assert Read("biomes", f"id,name\n{respelt},Pit\n{stored},Cave\n", before).notes == ""
