"""A download that comes in more than once, through the dashboard, the admin and the commands."""

import io
from itertools import count

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from shop.actions.undo import redo, undo
from shop.models import Door
from tests.building import add, change, delete, row_of, save, stored
from tests.shop.sheets.files import retyped, saved
from tests.shop.views.files.test_import_page import admin_url

BOW, WEIGHT = "bow.basic", "items:bow.basic:weight"


class Way:
    """One person at one door. Every file has a new name, unless it is given one."""

    def __init__(self, door, whole_game, draft, client, author, command, folder):
        self.door, self.whole_game, self.draft = door, whole_game, draft
        self.client, self.command, self.folder = client, command, folder
        self.author = None if door == "command" else author
        self.names = (f"copy {number}.xlsx" for number in count())

    def download(self, table="items"):
        view, arguments = ("export_tables", ()) if self.whole_game else ("export_table", (table,))
        return self.client.get(self.draft.url(view, *arguments, format="xlsx")).content

    def bring(self, data, table="items", *, name=None, put_back=(), replace=False):
        """Imports it if it can. Returns the names of what is back at the download's value, and all that was said."""
        name = name or next(self.names)
        if self.door == "command":
            (path := self.folder / name).write_bytes(data)
            call = ["import_tables", path] if self.whole_game else ["import_table", table, path]
            call += [*(f"--put-back={each}" for each in put_back), *["--replace"] * replace]
            listed = self.command(*call, "--dry-run", "--json").json.get("back_at_download", ())
            return [each["name"] for each in listed], self.command(*call).out
        url = self.draft.url("import_file", table="*" if self.whole_game else table)
        url = admin_url(self.draft, table, "import") if self.door == "admin" else url

        def post(**fields):
            fields |= {"import_file": SimpleUploadedFile(name, data), "put_back": put_back}
            return self.client.post(
                url, fields | ({"replace": "on"} if replace else {}), headers={"HX-Request": "true"}
            )

        preview = post()
        post(confirm=1, fingerprint=preview.context["proposal"].fingerprint)
        return [each.back.name for each in preview.context.get("backs", ())], preview.text

    def item(self, key=BOW):
        return row_of(stored(self.draft), "items", key)


@pytest.fixture
def way_in(draft, signed_in, designer, command, tmp_path):
    save(draft, change("items", BOW, weight=7))
    return lambda door, whole_game=False: Way(door, whole_game, draft, signed_in, designer, command, tmp_path)


@pytest.fixture(params=["page", "admin", "command", "page, whole game", "command, whole game"])
def way(request, way_in):
    return way_in(*request.param.split(", "))


@pytest.fixture
def page(way_in):
    return way_in("page")


def weighing(data, weight):
    return retyped(data, "items", BOW, weight=weight)


@pytest.mark.parametrize("name", ["items.xlsx", None], ids=["one name", "other names"])
def test_the_untouched_download_is_listed_and_undoes_an_import_only_when_chosen(way, name):
    download = way.download()
    way.bring(weighing(download, 9), name=name)
    listed, said = way.bring(download, name=name)
    assert (listed, way.item().weight, "changes nothing" in said) == ([WEIGHT], 9, False)
    assert BOW in said
    way.bring(download, name=name, put_back=[WEIGHT])
    assert way.item().weight == 7


def test_ones_own_import_is_no_conflict_but_a_colleagues_change_is(way, draft, colleague):
    download = way.download()
    for weight in (9, 11):
        way.bring(weighing(download, weight))
        assert way.item().weight == weight
    save(draft, change("items", BOW, weight=12), author=colleague)
    assert "Changed on both sides" in way.bring(weighing(download, 13))[1]
    assert "Changed on both sides" not in way.bring(weighing(download, 11))[1]
    assert way.item().weight == 12


def test_a_colleagues_copy_conflicts(page, colleague):
    download = page.download()
    page.bring(weighing(download, 9))
    page.client.force_login(colleague)
    assert "Changed on both sides" in page.bring(weighing(download, 11))[1]
    assert page.bring(download)[0] == []


def test_the_command_line_tells_people_apart_by_their_downloads(way_in):
    way = way_in("command")
    mine, theirs = way.download(), way.download()
    way.bring(weighing(mine, 9))
    assert "Changed on both sides" in way.bring(weighing(theirs, 11))[1]


def test_ones_own_two_downloads_do_not_conflict_and_a_cell_is_not_imported_twice(page):
    first = page.download()
    page.bring(weighing(first, 9))
    page.bring(weighing(page.download(), 10))
    page.bring(retyped(weighing(first, 9), "items", BOW, note="more"))
    assert (page.item().weight, page.item().note) == (10, "more")
    page.bring(weighing(first, 11))
    assert page.item().weight == 11


def test_an_older_copy_is_told_what_it_puts_back(page):
    download = page.download()
    assert not any("Puts back" in page.bring(weighing(download, weight))[1] for weight in (9, 11))
    assert "Puts back a value replaced in" in page.bring(weighing(download, 9))[1]


def test_an_import_counts_while_it_is_not_undone(page, draft, designer):
    download = page.download()
    page.bring(weighing(download, 9))
    undo(draft, author=designer, door=Door.PAGE)
    assert page.bring(download)[0] == []
    redo(draft, author=designer, door=Door.PAGE)
    assert page.bring(download)[0] == [WEIGHT]
    page.bring(weighing(download, 11))
    assert page.item().weight == 11


def test_all_leaves_out_what_someone_has_changed_since(way_in, draft, colleague):
    way = way_in("command")
    download, ring = way.download(), way.item("ring.basic")
    way.bring(retyped(weighing(download, 9), "items", ring.id, weight=99))
    save(draft, change("items", BOW, weight=12), author=colleague)
    way.bring(download, put_back=["all"])
    assert (way.item().weight, way.item(ring.id).weight) == (12, ring.weight)
    way.bring(download, put_back=[WEIGHT])
    assert way.item().weight == 7


def test_a_name_that_is_not_listed_is_a_wrong_call(page, command, tmp_path):
    (path := tmp_path / "items.xlsx").write_bytes(page.download())
    ran = command("import_table", "items", path, "--put-back", WEIGHT)
    assert (ran.code, WEIGHT in ran.error) == (2, True)


@pytest.mark.parametrize("door", ["page", "command"])
def test_rows_that_an_import_added_or_deleted_stay_so_unless_chosen(way_in, draft, door):
    way, table = way_in(door), "carriage_passes"
    download, uid = way.download(table), row_of(stored(draft), table, 24).uid

    def hours():
        return [row.hours for row in stored(draft).rows(table)]

    way.bring(retyped(retyped(download, table, 24), table, 48, price=5), table, replace=True)
    assert way.bring(download, table)[0] == [f"{table}:24"]
    assert (way.bring(download, table, replace=True)[0], hours()) == ([f"{table}:24", f"{table}:48"], [6, 12, 48])
    way.bring(download, table, replace=True, put_back=["all"])
    assert (hours(), row_of(stored(draft), table, 24).uid) == ([6, 12, 24], uid)


def test_an_edited_row_comes_back_after_ones_own_import_deleted_it(page, draft):
    download = page.download(table := "carriage_passes")
    page.bring(retyped(download, table, 24), table, replace=True)
    page.bring(retyped(download, table, 24, price=1), table)
    assert row_of(stored(draft), table, 24).price == 1


def test_ones_own_import_is_followed_through_a_renamed_column(page, draft):
    save(draft, add("custom_columns", name="atk", type="whole"))
    download = page.download()
    for old, new, value in (("atk", "attack", 1), ("attack", "power", 2)):
        save(draft, change("custom_columns", old, name=new))
        page.bring(retyped(download, "items", BOW, atk=value))
        assert page.item().extra == {new: value}
    assert page.bring(download)[0] == ["items:bow.basic:power"]


@pytest.mark.parametrize("door", ["page", "command"])
def test_a_workbook_and_an_import_of_the_first_version_are_known(way_in, draft, door):
    way = way_in(door)
    book = load_workbook(io.BytesIO(way.download()))
    book["_shopsmith"].delete_cols(4)
    way.bring(weighing(old := saved(book), 9))
    # It stored a digest, of the file's name among other things.
    draft.change_sets.exclude(workbook="").update(workbook="0f" * 32)
    assert way.bring(old)[0] == [WEIGHT]
    way.bring(weighing(old, 11))
    assert way.item().weight == 11


def test_an_edit_in_a_deleted_column_is_refused_and_the_untouched_column_is_not(way, draft, colleague):
    save(draft, add("custom_columns", name="atk", type="whole"), change("items", BOW, atk=3))
    download = weighing(way.download(), 9)
    save(draft, delete("custom_columns", "atk"), author=colleague)
    for key, cells in ((BOW, {"atk": 4}), (BOW, {"atk": None}), ("new", {"name": "n", "category": "weapon", "atk": 1})):
        assert "the column has been deleted" in way.bring(retyped(download, "items", key, **cells))[1]
    assert way.item().weight == 7
    assert "by colleague" in way.bring(download)[1]
    assert way.item().weight == 9


def test_any_run_of_imports_and_edits_follows_a_simple_model(way_in, draft, colleague):
    way, table = way_in("page"), "carriage_passes"

    @settings(max_examples=8)
    @given(st.lists(st.tuples(st.booleans(), st.integers(1, 3)), min_size=3, max_size=6))
    def run(steps):
        save(draft, change(table, 6, price=1))
        download, now, imported = way.download(table), 1, 1
        for by_colleague, price in steps:
            if by_colleague:
                save(draft, change(table, 6, price=(now := price)), author=colleague)
                continue
            listed, _ = way.bring(retyped(download, table, 6, price=price), table)
            assert bool(listed) == (price == 1 and 1 not in (now, imported))
            if price != 1 and now == imported:
                now = imported = price
            assert row_of(stored(draft), table, 6).price == now

    run()
