"""A stale spreadsheet does not undo a colleague's work."""

import pytest

from shop.sheets.exporting import table_file
from shop.sheets.resources import TableResource
from tests.building import add, change, delete, edited, sample_snapshot
from tests.shop.sheets.files import Read, retyped

PASSES = "carriage_passes"


@pytest.fixture(scope="module")
def passes():
    return table_file(TableResource(sample_snapshot(), PASSES), "xlsx")


def back_in(table, data, *meanwhile, **options):
    return Read(table, data, edited(sample_snapshot(), *meanwhile), exported=sample_snapshot(), **options)


def test_only_the_cells_changed_in_the_file_apply(passes):
    read = back_in(
        PASSES, retyped(passes, PASSES, 6, note="mine"), change(PASSES, 6, price=1), change(PASSES, 12, price=2)
    )
    assert (read.row(6).note, read.row(6).price, read.row(12).price) == ("mine", 1, 2)
    assert (read.counts, read.row(12).source) == ((0, 1, 2, 0), "designed")


def test_a_cell_changed_on_both_sides_is_a_problem_unless_they_agree(passes):
    mine = retyped(passes, PASSES, 12, price=7)
    read = back_in(PASSES, mine, change(PASSES, 12, price=8))
    assert read.places == [(3, "price")]
    assert "the file has “7” and the draft has “8”" in read.messages
    assert back_in(PASSES, mine, change(PASSES, 12, price=7)).counts == (0, 0, 3, 0)


def test_a_row_added_on_both_sides_must_agree(passes):
    assert back_in(PASSES, retyped(passes, PASSES, 48, price=7), add(PASSES, hours=48, price=8)).places == [
        (5, "price")
    ]


def test_replace_spares_rows_added_since(passes):
    read = back_in(PASSES, retyped(passes, PASSES, 24), add(PASSES, hours=48, price=8), replace=True)
    assert [row.hours for row in read.after.rows(PASSES)] == [6, 12, 48]


def test_replace_does_not_delete_a_row_edited_since(passes):
    assert (
        "drops “24”" in back_in(PASSES, retyped(passes, PASSES, 24), change(PASSES, 24, price=1), replace=True).messages
    )


def test_a_row_deleted_since_stays_deleted_and_an_edit_to_it_is_a_problem(passes):
    assert back_in(PASSES, passes, delete(PASSES, 24)).row(24) is None
    assert back_in(PASSES, retyped(passes, PASSES, 24, price=1), delete(PASSES, 24)).places == [(4, "price")]


def test_an_edit_follows_a_row_that_was_renamed(passes):
    read = back_in(PASSES, retyped(passes, PASSES, 24, price=1), change(PASSES, 24, hours=25), replace=True)
    assert (read.row(25).price, read.row(24)) == (1, None)


def test_an_edit_follows_a_reference_that_was_renamed(sample):
    mine = retyped(table_file(TableResource(sample, "gold_prices"), "xlsx"), "gold_prices", "bow.basic", price=999)
    read = back_in("gold_prices", mine, change("items", "bow.basic", id="bow.novice"))
    assert (read.row("bow.novice").price, read.counts) == (999, (0, 1, 8, 0))


def test_an_edit_follows_a_custom_column_that_was_renamed(sample):
    then = edited(sample, add("custom_columns", name="atk", type="whole"))
    now = edited(then, change("custom_columns", "atk", name="attack"))
    now = edited(now, change("items", "ring.basic", attack=3))
    mine = retyped(table_file(TableResource(then, "items"), "xlsx"), "items", "bow.basic", atk=9)
    read = Read("items", mine, now, exported=then)
    assert [read.row(key).extra for key in ("bow.basic", "ring.basic")] == [{"attack": 9}, {"attack": 3}]
