"""A download that a real spreadsheet program has opened, edited and saved is still known as that download."""

import shutil
import subprocess
from zipfile import ZipFile

import pytest

from tests.building import add, change, row_of, save, stored
from tests.shop.sheets.files import workbook

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="No LibreOffice (Debian: libreoffice-calc).")

MACRO = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">
Sub TypeAndSaveAs(source, target, key, header, typed)
  Dim options(0) As New com.sun.star.beans.PropertyValue
  options(0).Name = "Hidden" : options(0).Value = True
  book = StarDesktop.loadComponentFromURL(ConvertToURL(source), "_blank", 0, options())
  sheet = book.Sheets.getByName("items")
  For column = 0 To 40
    For row = 1 To 200
      If sheet.getCellByPosition(column, 0).String = header And sheet.getCellByPosition(0, row).String = key Then
        sheet.getCellByPosition(column, row).Formula = typed
      End If
    Next
  Next
  options(0).Name = "FilterName" : options(0).Value = "Calc MS Excel 2007 XML"
  book.storeAsURL(ConvertToURL(target), options())
  book.close(True)
End Sub
</script:module>
"""


@pytest.fixture(scope="module")
def calc(tmp_path_factory):
    """`calc(source, target, weight)` types the bow's weight. It has its own profile, and so its own process."""
    profile = tmp_path_factory.mktemp("libreoffice")

    def soffice(argument):
        call = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore", argument]
        subprocess.run(call, check=True, capture_output=True, timeout=300)

    def type_and_save_as(source, target, weight):
        soffice(f'macro:///Standard.Module1.TypeAndSaveAs("{source}","{target}","bow.basic","weight","{weight}")')
        assert b"LibreOffice" in ZipFile(target).read("docProps/app.xml")
        return target

    soffice("--terminate_after_init")
    (profile / "user/basic/Standard/Module1.xba").write_text(MACRO)
    return type_and_save_as


@pytest.mark.parametrize(
    ("export", "bring"),
    [(["export_table", "items"], ["import_table", "items"]), (["export_tables"], ["import_tables"])],
    ids=["one table", "whole game"],
)
def test_a_download_saved_by_libreoffice_is_still_known(calc, command, draft, colleague, tmp_path, export, bring):
    save(draft, change("items", "bow.basic", weight=7), add("items", id="007", name="=1+1", category="utility"))
    command(*export, "--out", download := tmp_path / "items.xlsx")
    save(draft, change("items", "ring.basic", weight=55), author=colleague)

    def weights():
        return [row_of(stored(draft), "items", key).weight for key in ("bow.basic", "ring.basic")]

    said = command(*bring, first := calc(download, tmp_path / "first.xlsx", 9), "--json").json
    assert (said["problems"], said["created"], said["updated"], weights()) == ([], 0, 1, [9, 55])

    second = calc(first, tmp_path / "second.xlsx", "=5+6")
    assert (command(*bring, second).code, weights()) == (0, [11, 55])

    said = command(*bring, calc(second, tmp_path / "third.xlsx", 7), "--json").json
    assert [(each["name"], each["draft"]) for each in said["back_at_download"]] == [("items:bow.basic:weight", 11)]
    assert weights() == [11, 55]


def test_formulas_that_libreoffice_has_calculated_stay_live(command, tmp_path):
    gear = [["장비 가격표"], ["기본 가격", 1150], [], ["아이디", "티어", "가격", "판매중"]]
    price = "=MROUND($B$2*VLOOKUP(B{row},'Tier list'!$A$2:$B$3,2,FALSE),10)"
    gear += [[row, row % 2 + 1, price.format(row=row), True] for row in range(5, 9)]
    levels = [["level", "cost", "power"], [1, 170, 10]]
    levels += [[row, f"=ROUND(B{row}*1.15,-1)", f"=C{row}*1.07"] for row in range(2, 61)]
    sheets = {"장비": gear, "Tier list": [["tier", "factor"], [1, 1], [2, 1.1]], "Levels": levels}
    (source := tmp_path / "game.xlsx").write_bytes(workbook(**sheets))
    call = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless", "--convert-to", "xlsx"]
    subprocess.run([*call, "--outdir", tmp_path / "saved", source], check=True, capture_output=True, timeout=300)
    said = command("import_tables", tmp_path / "saved/game.xlsx", "--new-game", "calc", "--formulas", "--json").json
    assert [(each["formula"], each["taken"]) for each in said["formulas"]] == [
        ("MROUND(기본_가격 * LOOKUP(tier_list.factor, 티어), 10)", True),
        ("IF(ISBLANK(PREV(level)), 170, ROUND(PREV(cost) * 1.15, -1))", True),
        ("IF(ISBLANK(PREV(level)), 10, PREV(power) * 1.07)", True),
    ]
    again = command("import_tables", tmp_path / "saved/game.xlsx", "--game", "calc", "--json").json
    assert (again["updated"], again["new_overrides"]) == (0, [])
