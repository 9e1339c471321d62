"""What is remembered of one import does no harm to the next."""

import io

import pytest
from openpyxl import load_workbook

from shop.actions.undo import undo
from shop.models import Door, RememberedMapping
from tests.building import add, change, delete, row_of, save, stored
from tests.shop.sheets.files import retyped, saved
from tests.shop.views.files.test_import_page import Form

ATTACK = "id,atk\nbow.basic,5\n"
AS_NEW_COLUMN = {"title:1": "atk", "map:1": "+decimal"}


@pytest.fixture
def form(signed_in, draft):
    return Form(signed_in, draft, Door.IMPORT)


@pytest.fixture
def bring(form):
    def imported(data, fields=None, table="items", sheet="list"):
        posted = (
            {f"{table}:{name}": value for name, value in {"shown_sheet": sheet, **fields}.items()} if fields else {}
        )
        form.confirm(preview := form.preview(table, data, posted))
        return preview.text

    return imported


def item(draft, key="bow.basic"):
    return row_of(stored(draft), "items", key)


def test_one_value_for_all_is_only_offered_where_it_would_change_a_row(bring, draft):
    save(draft, add("items", id="mail", name="Mail", category="armor"))
    bring("id,name\naxe,Axe\n", {"set:category": "weapon"})
    assert 'data-offer="weapon"' in bring("id,name\nmail,Chain mail\n")
    assert (item(draft, "mail").name, item(draft, "mail").category) == ("Chain mail", "armor")
    assert "needs" in bring("id,name\nmail,Chain mail\nhelm,Helm\n")
    assert item(draft, "helm") is None


def test_new_rows_get_last_times_value_with_a_warning(bring, draft):
    assert "As last time" not in bring("id,name\naxe,Axe\n", {"set:category": "weapon"})
    assert "As last time, the new rows get “Weapon” for Category" in bring("id,name\naxe,Axe\npike,Pike\n")
    assert item(draft, "pike").category == "weapon"


def test_a_copied_header_does_not_overwrite_rows_that_exist(bring, draft):
    name = item(draft).name
    bring("id,category\naxe,weapon\n", {"copy:name": "id"})
    bring("id,category\nbow.basic,weapon\n")
    assert (item(draft, "axe").name, item(draft).name) == ("axe", name)


def test_one_key_for_all_does_not_lead_the_next_file_to_the_same_rows(bring, draft):
    bring("price\n5\n", {"set:hours": "48"}, "carriage_passes")
    assert 'data-offer="48"' in bring("price\n6\n", table="carriage_passes")
    assert row_of(stored(draft), "carriage_passes", 48).price == 5


def test_after_undo_the_file_brings_its_column_and_its_category_again(bring, draft, designer):
    text = "id,atk,category\nbow.basic,5,relic\n"
    bring(text, AS_NEW_COLUMN | {"word:category:1": "relic", "means:category:1": "+accessory"})
    undo(draft, author=designer, door=Door.PAGE)
    bring(text)
    assert (item(draft).extra, item(draft).category) == ({"atk": 5}, "relic")
    assert row_of(stored(draft), "custom_columns", "atk").type == "decimal"


def test_a_mapping_of_the_first_version_brings_its_column_again(bring, draft, designer):
    bring(ATTACK, AS_NEW_COLUMN)
    undo(draft, author=designer, door=Door.PAGE)
    RememberedMapping.objects.update(
        corrections={"columns": [["atk", "atk"]], "copies": {}, "constants": {}, "words": {}}
    )
    bring(ATTACK)
    assert item(draft).extra == {"atk": 5}


def test_a_mapping_follows_its_renamed_column(bring, draft):
    bring(ATTACK, AS_NEW_COLUMN)
    save(draft, change("custom_columns", "atk", name="attack"))
    bring("id,atk\nbow.basic,6\n")
    assert item(draft).extra == {"attack": 6}


@pytest.mark.parametrize("fields", [None, {"title:1": "atk", "map:1": "atk"}], ids=["remembered", "on an open page"])
def test_a_column_that_a_colleague_deleted_is_named_and_not_made_again(bring, draft, colleague, fields):
    bring(ATTACK, AS_NEW_COLUMN)
    save(draft, delete("custom_columns", "atk"), author=colleague)
    assert f"“atk” was deleted in r{draft.revision} by colleague" in bring(ATTACK, fields)
    assert not stored(draft).rows("custom_columns")


def test_a_word_that_has_become_a_choice_means_itself(bring, draft):
    text = "id,category\nbow.basic,relic\n"
    bring(text, {"word:category:1": "relic", "means:category:1": "=accessory"})
    save(draft, add("custom_categories", name="relic", counts_as="weapon"))
    bring(text)
    assert item(draft).category == "relic"


def test_a_column_ignored_in_one_download_is_read_in_the_next(bring, form, draft):
    def download(**cells):
        return retyped(form.client.get(draft.url("export_table", "tiers", format="xlsx")).content, "tiers", 1, **cells)

    assert "Not imported: price" in bring(download(note="x"), {"title:1": "price", "map:1": "-"}, "tiers", "tiers")
    bring(download(price=77), table="tiers")
    assert row_of(stored(draft), "tiers", 1).price == 77


def test_after_undo_a_download_brings_the_column_that_was_added_to_it(bring, form, draft, designer):
    book = load_workbook(io.BytesIO(form.client.get(draft.url("export_table", "items", format="xlsx")).content))
    sheet = book["items"]
    last = sheet.max_column
    sheet.cell(1, last + 1, "atk")
    sheet.cell(2, last + 1, 5)
    bring(saved(book), {f"title:{last}": "atk", f"map:{last}": "+"}, sheet="items")
    undo(draft, author=designer, door=Door.PAGE)
    bring(saved(book))
    assert item(draft, sheet["A2"].value).extra == {"atk": 5}
