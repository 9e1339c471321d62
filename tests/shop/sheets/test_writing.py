import io

import pytest
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

from shop.sheets.writing import Layout, csv_bytes, xlsx_bytes


def test_csv_has_a_bom_and_guards_text_but_not_numbers():
    written = csv_bytes([["name", "n"], ["=1+1", -3], ["-5% cloak", 0.5], ["'tis", True], [("@a", "단검"), None]])
    assert written.decode() == "\ufeffname,n\r\n'=1+1,-3\r\n'-5% cloak,0.5\r\n''tis,TRUE\r\n\"'@a, 단검\",\r\n"


@pytest.mark.parametrize("text", ["=1+1", "#N/A", "-5% cloak", "007", "a_x000A_b", "_x005F_", "two\nlines", "<&>"])
def test_xlsx_text_stays_text(text):
    written = xlsx_bytes({"items": [["name"], [text]]})
    assert load_workbook(io.BytesIO(written))["items"]["A2"].data_type == "s"
    assert CalamineWorkbook.from_filelike(io.BytesIO(written)).get_sheet_by_index(0).to_python() == [["name"], [text]]


def test_xlsx_keeps_types_gaps_spaces_and_what_xml_cannot_hold():
    rows = [["a", "b", "c"], [1, None, True], [1.0, " x\0\r\x1f "], [True, ("a", "b"), 1e-7, "beyond the header"]]
    written = xlsx_bytes({"<'&\">": rows * 400})
    read = CalamineWorkbook.from_filelike(io.BytesIO(written)).get_sheet_by_name("<'&\">").to_python()
    expected = [["a", "b", "c", ""], [1, "", True, ""], [1, rows[2][1], "", ""], [True, "a, b", 1e-7, rows[3][3]]]
    assert read == expected * 400
    assert [type(row[0]) for row in read[-3:]] == [float, float, bool]


def test_xlsx_has_a_frozen_header_text_columns_and_drop_downs():
    layout = Layout(text_columns={0}, choices={1: ["S", "M"]})
    book = load_workbook(io.BytesIO(xlsx_bytes({"t": [["id", "band"], ["007", "S"]]}, {"t": layout})))
    sheet = book["t"]
    assert sheet.freeze_panes == "A2"
    assert sheet["A2"].number_format == sheet.column_dimensions["A"].number_format == "@"
    (drop_down,) = sheet.data_validations.dataValidation
    assert (str(drop_down.sqref), drop_down.formula1) == ("B2:B1048576", "'_choices'!$A$1:$B$1")
    assert list(book["_choices"].values) == [("S", "M")]
