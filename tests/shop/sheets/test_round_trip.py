"""What goes out comes back in unchanged."""

import io
import json

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from economy.changes import Add, Refused, Update, plan_edits
from economy.export import export_files, zipped
from economy.tables.definitions import MOST_CUSTOM_COLUMNS
from economy.tables.values import LARGEST_WHOLE
from shop.sheets.cells import Origin
from shop.sheets.exporting import TABLE_FORMATS, game_file, table_file
from shop.sheets.resources import TableResource
from tests.building import ROWS_OF_NO_SAMPLE, TABLES, add, edited, empty_snapshot, sample_snapshot, sample_with
from tests.odd_data import odd_snapshot
from tests.shop.sheets.files import Read, cells_of, workbook, zip_of

ORIGIN = Origin("academy/main", 2, "abc")
_PIECES = ["=1+1", "-5% cloak", "'", "'=", "+", "@a", "#", "# x", "#N/A", "007", "1E5", "3-1", "TRUE", "-", "—", "합계",
           "total", "int", "id", "name", '"', ",", ";", "\t", "\n", " ",
           "_x0041_", "_x005F", "sep=;", "\ufeff", "\u2028"]  # fmt: skip
_LETTERS = st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufffe\uffff"), max_size=6)
TEXTS = st.lists(st.sampled_from(_PIECES) | _LETTERS, min_size=1, max_size=3).map("".join)
IDS = st.sampled_from(["007", "1E5", "3-1", "total", "합계", "int", "id", "TRUE", "1-Mar", "a_x0041_", "1" * 20])


def filled(table):
    if table in ROWS_OF_NO_SAMPLE:
        return plan_edits(sample_snapshot(), [Add(table, ROWS_OF_NO_SAMPLE[table])]).after
    return odd_snapshot() if odd_snapshot().rows(table) else sample_snapshot(sample_with(table))


def values_for(column):
    if column.type.is_id:
        return IDS
    if column.type.takes_any_text and column.name != "unconfirmed":
        return TEXTS
    if column.type.any_size:
        return st.integers(1, 10**40) if column.type.step else st.integers(1, 10**40) | st.floats(1, 1e9)
    if column.numeric and not column.key and not column.refers_to:
        low, high = column.type.minimum or 0, min(column.type.maximum or LARGEST_WHOLE, LARGEST_WHOLE)
        return st.integers(int(low), int(high)) if column.type.stored_as is int else st.floats(low, high)
    return None


@pytest.mark.parametrize("name", TABLES)
@settings(max_examples=5)
@given(data=st.data())
def test_export_then_import_changes_nothing(name, data):
    snapshot = filled(name)
    table = snapshot.tables[name]
    first = next(iter(snapshot[table]), None)
    drawn = {column.name: data.draw(values) for column in table.columns if (values := values_for(column)) is not None}
    # One by one, so that a value which the table refuses does not take the others with it.
    edits = (
        [Update(name, first.uid, {column: value}) for column, value in drawn.items()] if first else [Add(name, drawn)]
    )
    for edit in edits:
        try:
            snapshot = plan_edits(snapshot, [edit]).after
        except Refused:
            assume(first)
    for file_format in TABLE_FORMATS:
        read = Read(name, table_file(TableResource(snapshot, name), file_format), snapshot, replace=True)
        assert (read.counts, read.plan.changes) == ((0, 0, len(snapshot[table]), 0), [])


@example([("=1+1", "-5% cloak¡")])  # With its BOM, this would pass for CP949.
@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=8))
def test_any_text_comes_back_whole_in_an_empty_game(pairs):
    adds = [
        Add("biomes", {"id": n, "name": name if name.strip() else "x", "note": note})
        for n, (name, note) in enumerate(pairs)
    ]
    snapshot = plan_edits(empty_snapshot(), adds).after
    for file_format in TABLE_FORMATS:
        written = table_file(TableResource(snapshot, "biomes"), file_format)
        assert cells_of(Read("biomes", written, empty_snapshot()).after) == cells_of(snapshot)


def test_an_apostrophe_is_dropped_only_before_the_five_signs():
    read = Read("biomes", "id,name\na,'tis\nb,'=1\nc,''x\n")
    assert [read.row(key).name for key in "abc"] == ["'tis", "=1", "'x"]


@pytest.mark.parametrize("file_format", ["xlsx", "zip"])
def test_the_whole_game_goes_into_an_empty_one(file_format):
    written = game_file(odd_snapshot(), file_format, ORIGIN)
    assert cells_of(Read("*", written, empty_snapshot()).after) == cells_of(odd_snapshot())
    assert Read("*", written, odd_snapshot(), replace=True).plan.changes == []


def test_the_order_of_sheets_and_references_does_not_matter():
    sheets = {
        "gold_prices": [["item", "price"], ["b", 5]],
        "items": [["id", "name", "category", "next"], ["a", "A", "relic", "b"], ["b", "B", "weapon", None]],
        "custom_categories": [["name", "counts_as"], ["relic", "oopart"]],
        "custom_columns": [["name", "type"], ["next", "reference"]],
    }
    assert Read("*", workbook(**sheets), empty_snapshot()).after.rows("items").find("a").extra == {"next": "b"}


def test_one_bad_cell_refuses_the_whole_game():
    read = Read("*", zip_of({"game/biomes.csv": "id,name\nnew,x\n", "game/tiers.csv": "tier,price\n1,x\n"}))
    assert (read.plan, [problem.table for problem in read.proposal.problems]) == (None, ["tiers"])


def test_sheets_that_are_no_table_are_listed():
    read = Read("*", workbook(biomes=[["id", "name"], ["new", "x"]], 회의록=[["3월"]]))
    assert (read.counts, read.proposal.ignored_sheets) == ((1, 0, 0, 0), ["회의록"])


@pytest.mark.parametrize("packed", [False, True])
def test_the_game_export_reads_back_to_the_same_bytes(packed):
    files = export_files(odd_snapshot())
    read = Read("*", zipped(files) if packed else files["shop-data.json"], empty_snapshot())
    assert export_files(read.after) == files
    assert (read.proposal.ignored_sheets, [part.ignored for part in read.proposal.parts if part.ignored]) == ([], [])


def test_the_game_export_changes_nothing_in_its_own_draft(sample):
    assert Read("*", export_files(sample)["shop-data.json"], sample, replace=True).plan.changes == []


def test_game_data_of_another_version_or_with_a_bad_value(sample):
    document = json.loads(export_files(sample)["shop-data.json"])
    assert "formatVersion 3" in Read("*", json.dumps(document | {"formatVersion": 3})).messages
    document["ITEM_DEFS"][2]["tier"] = 1.5
    assert Read("*", json.dumps(document)).places == [(3, "tier")]


@pytest.mark.parametrize("name", TABLES)
def test_a_blank_template_has_every_column_and_no_row(name):
    snapshot = filled(name)
    for file_format in TABLE_FORMATS:
        read = Read(name, table_file(TableResource(snapshot, name), file_format, blank=True), snapshot)
        assert (read.counts, read.part.header.missing) == ((0, 0, 0, 0), [])


def test_a_workbook_has_text_ids_and_the_teams_choices_to_pick_from():
    book = load_workbook(io.BytesIO(table_file(TableResource(odd_snapshot(), "items"), "xlsx")))
    sheet = book["items"]
    assert (sheet.freeze_panes, sheet["A2"].value, sheet["A2"].number_format) == ("A2", "007", "@")
    assert "D2:D1048576" in [str(each.sqref) for each in sheet.data_validations.dataValidation]
    assert "Relic" in next(book["_choices"].values)


def test_items_with_as_many_columns_as_allowed_still_come_back():
    columns = [add("custom_columns", name=f"c{number}", type="text") for number in range(MOST_CUSTOM_COLUMNS)]
    full = edited(empty_snapshot(), *columns, add("items", id="a", name="A", category="weapon", c99="x"))
    assert Read("items", table_file(TableResource(full, "items"), "csv"), full).counts == (0, 0, 1, 0)
    assert "at most 180" in Read("items", "id,more\na,1\n", full, new_columns={"more": ""}).messages
