"""Files that could be misread without a word."""

import io

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from tests.shop.sheets.files import Read, saved, workbook


def notes(read):
    return " ".join(map(str, read.part.notes))


def test_hidden_and_struck_through_rows_are_read_and_named():
    rows = [["item", "price", "memo"], ["bow.basic", 1], ["ring.basic", 2], ["sword.short", 3, "old"]]
    book = load_workbook(io.BytesIO(workbook(rows)))
    book.active["A2"].font = book.active["C4"].font = Font(strike=True)
    book.active["A3"].font = Font(strike=False, bold=True)
    book.active.row_dimensions[3].hidden = True
    read = Read("gold_prices", saved(book))
    assert read.counts == (0, 3, 0, 0)
    assert "Hidden rows are read like any other: 3." in notes(read)
    assert "Struck-through cells are read like any other, in rows 2." in notes(read)


@pytest.mark.parametrize("cells", ["#N/A,", "x,fire;ice", 'x,"[fire, ice]"', "x,#fire #ice", "x,-"])
def test_an_error_as_text_and_an_odd_list_are_named(cells):
    assert "in rows 3." in notes(Read("items", f'id,name,tags\nring.basic,a/b,"a, b-c"\nbow.basic,{cells}\n'))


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
    row = Read("items", "아이템 ID,아이템명,등급\nbow.basic\u200b,활,전설\n").row("bow.basic")
    assert (row.name, row.rarity) == ("활", "legendary")
