"""Tables with formulas in files: results go out, and only what a designer meant comes back as an override."""

import csv
import io
from functools import cache

import pytest
from openpyxl import load_workbook

from economy.export import export_files
from shop.sheets.cells import Origin
from shop.sheets.exporting import game_file, table_file
from shop.sheets.options import WHOLE_GAME
from shop.sheets.resources import TableResource
from tests.building import add, change, delete, edited, empty_snapshot, row_of, save, stored
from tests.shop.sheets.files import Read, cells_of, retyped
from tests.shop.sheets.moving_in.moved import Moved

GEAR = "id,tier,price\naxe,1,10\nbow,2,20\ncap,3,30\n"


def with_price(text=GEAR, column="price", formula="tier * base"):
    game = Moved({"gear.csv": text}).after
    return edited(
        game, add("constants", name="base", value="10"), add("formulas", table="gear", column=column, formula=formula)
    )


@cache
def game():
    return edited(with_price(), change("gear", "bow", price=25))


def download(snapshot, file_format="csv"):
    return table_file(TableResource(snapshot, "gear"), file_format)


def prices(snapshot):
    """An overridden one is text."""
    return [f"{row.extra['price']}!" if row.overrides else row.extra["price"] for row in snapshot.rows("gear")]


def rebased(snapshot, value="100"):
    return edited(snapshot, change("constants", "base", value=value))


def test_a_download_has_results_and_names_its_overrides():
    rows = [
        ["id", "tier", "price", "overrides"],
        ["axe", "1", "10", ""],
        ["bow", "2", "25", "price"],
        ["cap", "3", "30", ""],
    ]
    assert list(csv.reader(download(game()).decode("utf-8-sig").splitlines())) == rows
    sheet = load_workbook(io.BytesIO(download(game(), "xlsx"))).active
    assert [[str(cell or "") for cell in row] for row in sheet.values] == rows
    assert b"overrides" not in download(edited(game(), delete("formulas", ("gear", "price"))))


def test_the_game_gets_results_only():
    files = export_files(game(), ("typescript", "csv"))
    assert files["gear.csv"].decode() == GEAR.replace("20", "25")
    assert not any(b"tier * base" in content or b"overrides" in content for content in files.values())


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_an_unedited_download_overrides_nothing_after_an_input_has_changed(file_format):
    read = Read("gear", download(game(), file_format), rebased(game()))
    assert read.counts == (0, 0, 3, 0) and not read.plan.changes and not read.part.ignored
    assert "price in row 2 (file: 10, formula: 100), price in row 4 (file: 30, formula: 300)" in read.notes


@pytest.mark.parametrize(
    ("rows", "expected", "ignored"),
    [
        ("axe,1,11,price", ["11!", "25!", 30], []),
        ("axe,1,10,Price", ["10!", "25!", 30], []),
        ("axe,1,11,", [10, "25!", 30], [2]),
        ("axe,1,#REF!,-", [10, "25!", 30], [2]),
        ("axe,5,10,", [50, "25!", 30], [2]),
        ("axe,5,50,", [50, "25!", 30], []),
        ("bow,2,25,", [10, 20, 30], [2]),
        ("bow,2,,price", [10, 20, 30], []),
        ("bow,9,26,price", [10, "26!", 30], []),
        ("dart,4,,\nepee,5,1,\nfan,6,2,price", [10, "25!", 30, 40, 50, "2!"], [3]),
    ],
)
def test_only_the_cells_that_the_column_names_override(rows, expected, ignored):
    read = Read("gear", f"id,tier,price,overrides\n{rows}\n", game())
    assert prices(read.after) == expected
    assert [cell.row for cell in read.part.ignored_cells] == ignored


def test_the_column_works_without_the_cells():
    assert prices(Read("gear", "id,overrides\naxe,price\nbow,\n", game()).after) == ["10!", 20, 30]


def test_an_unknown_name_or_a_bad_override_is_refused():
    read = Read("gear", "id,price,overrides\naxe,11,prcie\nbow,x,price\n", game())
    assert {(2, "overrides"), (3, "price")} <= set(read.places) and "Did you mean “price”?" in read.messages


@pytest.mark.parametrize(
    ("rows", "expected", "updated"),
    [
        ("axe,1,10\nbow,2,25", [10, "25!", 30], 0),
        ("axe,1,11", ["11!", "25!", 30], 1),
        ("axe,5,50", [50, "25!", 30], 1),
        ("axe,5,10", ["10!", "25!", 30], 1),
        ("axe,5,\nbow,2,", [50, 20, 30], 2),
        ("bow,2,20", [10, 20, 30], 1),
        ("dart,4,40\nepee,5,1\nfan,6,", [10, "25!", 30, 40, "1!", 60], 0),
    ],
)
def test_a_file_without_the_column_overrides_where_it_differs(rows, expected, updated):
    text = f"id,tier,price\n{rows}\n"
    read = Read("gear", text, game())
    assert prices(read.after) == expected and read.counts[1] == updated
    assert not Read("gear", text, read.after).plan.changes


def test_a_value_holds_against_an_input_in_another_row():
    chain = with_price(formula="PREV(price) + tier * base")
    read = Read("gear", "id,tier,price\naxe,2,20\nbow,2,30\ncap,3,60\n", chain)
    assert prices(read.after) == [20, "30!", 60] and read.counts == (0, 2, 1, 0)
    assert "Cells that override their formula from now on: price in row 3." in read.notes


def test_a_required_column_with_a_formula_may_be_left_out():
    snapshot = edited(empty_snapshot(), add("formulas", table="gear_prices", column="gold", formula="tier * 5"))
    for text in ("tier,note\n2,x\n", "tier,gold\n2,\n"):
        assert Read("gear_prices", text, snapshot).row(2).gold == 10


@pytest.mark.parametrize(
    ("key", "cells", "expected"),
    [
        ("axe", {"tier": 1}, [100, "25!", 300]),
        ("axe", {"tier": 5}, [500, "25!", 300]),
        ("axe", {"price": 11}, ["11!", "25!", 300]),
        ("axe", {"price": 100}, [100, "25!", 300]),
        ("axe", {"overrides": "price"}, ["10!", "25!", 300]),
        ("bow", {"price": 26}, [100, "26!", 300]),
        ("bow", {"price": None}, [100, 200, 300]),
        ("bow", {"overrides": None}, [100, 200, 300]),
        ("dart", {"tier": 4, "price": 30}, [100, "25!", 300, 400]),
    ],
)
def test_a_workbook_knows_what_was_typed_in_it(key, cells, expected):
    mine = retyped(download(game(), "xlsx"), "gear", key, **cells)
    read = Read("gear", mine, rebased(game()), exported=game())
    assert prices(read.after) == expected and not read.part.comparison.kept
    assert [cell.row for cell in read.part.ignored_cells] == [5] * (key == "dart")


def test_a_workbook_keeps_a_colleagues_overrides_and_conflicts_with_them():
    theirs, data = (
        edited(game(), change("gear", "axe", price=7), change("gear", "bow", price="")),
        download(game(), "xlsx"),
    )
    assert prices(Read("gear", data, theirs, exported=game()).after) == ["7!", 20, 30]
    read = Read("gear", retyped(data, "gear", "axe", price=8), theirs, exported=game())
    assert read.places == [(2, "price")] and "the file has “8” and the draft has “7”" in read.messages


def test_a_recomputed_row_can_be_dropped_by_a_workbook():
    mine = retyped(download(game(), "xlsx"), "gear", "cap")
    assert prices(Read("gear", mine, rebased(game()), exported=game(), replace=True).after) == [100, "25!"]


def test_a_workbook_from_before_the_formula_overrides_nothing():
    plain = Moved({"gear.csv": GEAR}).after
    now = edited(plain, add("formulas", table="gear", column="price", formula="tier * 7"))
    assert prices(Read("gear", download(plain, "xlsx"), now, exported=plain).after) == [7, 14, 21]


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_rows_without_a_key_are_known_by_their_inputs(file_format):
    then = with_price("tier,price\n1,10\n1,10\n2,20\n")
    exported = then if file_format == "xlsx" else None
    assert not Read("gear", download(then, file_format), rebased(then), exported=exported).plan.changes


def test_korean_headers_and_a_column_called_overrides():
    snapshot = with_price("id,tier,가격,overrides\naxe,1,10,x\n", "gagyeog")
    pinned = edited(snapshot, change("gear", "axe", gagyeog=3))
    assert download(pinned).decode("utf-8-sig").split() == [
        "id,tier,가격,overrides,overrides",
        "(formulas)",
        "axe,1,3,x,가격",
    ]
    assert Read("gear", download(pinned), snapshot).after == pinned


@pytest.mark.parametrize("file_format", ["xlsx", "zip"])
def test_the_whole_game_carries_formulas_constants_and_overrides(file_format):
    # The override that equals its result, and the cell whose formula fails, are the ones that are easily lost.
    old = edited(rebased(game(), "12.5"), add("formulas", table="tiers", column="price", formula="=tier*base*2"))
    old = edited(old, add("tiers", tier=1, price=9))
    new = Read(WHOLE_GAME, game_file(old, file_format, Origin("g/main", 1, "a")), empty_snapshot()).after
    assert cells_of(new) == cells_of(old) and prices(new) == prices(old) == [10, "25!", 30]
    assert prices(rebased(new)) == [100, "25!", 300] and row_of(rebased(new), "tiers", 1).price == 9


def test_commands_and_a_workbook_that_is_imported_twice(command, draft, tmp_path):
    path, gold = tmp_path / "prices.xlsx", lambda: row_of(stored(draft), "gear_prices", 1)
    save(
        draft,
        add("constants", name="base", value="5"),
        add("formulas", table="gear_prices", column="gold", formula="tier * base"),
    )
    for name in ("prices.xlsx", "prices.csv"):
        command("export_table", "gear_prices", "--out", tmp_path / name)
    save(draft, change("constants", "base", value="6"))
    report = command("import_table", "gear_prices", tmp_path / "prices.csv", "--json").json
    assert report["ignored_cells"][0] == {
        "table": "gear_prices",
        "row": 2,
        "column": "gold",
        "value": "5",
        "result": "6",
    }
    unedited = path.read_bytes()
    path.write_bytes(retyped(unedited, "gear_prices", 1, gold=9))
    report = command("import_table", "gear_prices", path, "--json").json
    assert report["new_overrides"] == [{"table": "gear_prices", "row": 2, "column": "gold"}] and gold().gold == 9
    path.write_bytes(unedited)
    assert len(command("import_table", "gear_prices", path, "--json").json["back_at_download"]) == 1
    assert gold().gold == 9
    command("import_table", "gear_prices", path, "--put-back", "all")
    assert (gold().gold, gold().overrides) == (6, ())


def test_an_empty_row_without_a_key_outlives_its_download():
    snapshot = edited(Moved({"gear.csv": "tier,price\n1,10\n1,10\n"}).after, add("gear"))
    assert len(Read("gear", download(snapshot, "xlsx"), snapshot).after.rows("gear")) == 3
