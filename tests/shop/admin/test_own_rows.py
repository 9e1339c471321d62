"""Own tables in the admin."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from shop.actions.edit import apply_edits
from shop.models import Door, StoredOwnRow
from tests.building import add, row_of, save, stored
from tests.own_tables import cells, hero_edits, own_table, refers_to
from tests.shop.admin.test_rows import listed, row_page, submit


@pytest.fixture
def page_of(draft):
    apply_edits(draft, hero_edits(), author=None, door=Door.PAGE)

    def address(table, page="changelist", key=None, **query):
        if key is None:
            return reverse(f"admin:shop_storedownrow_{page}", args=[draft.pk], query={"_table": table, **query})
        number = StoredOwnRow.objects.get(draft=draft, uid=row_of(stored(draft), table, key).uid).pk
        return reverse(f"admin:shop_storedownrow_{page}", args=[draft.pk, number])

    return address


@pytest.mark.parametrize(
    ("table", "query", "keys"),
    [
        ("heroes", {}, ["bo", "ari"]),
        ("heroes", {"o": "-3"}, ["ari", "bo"]),
        ("heroes", {"q": "120"}, ["ari"]),
        ("heroes", {"q": "name"}, []),
        ("hero_skills", {"_is_slot": "1"}, ["ari/1", "bo/1"]),
        ("tips", {}, ["Rest/1", "Rest/1", "Block/3"]),
    ],
)
def test_a_list_keeps_the_tables_order_and_can_be_sorted_searched_and_filtered(signed_in, page_of, table, query, keys):
    assert listed(signed_in.get(page_of(table, **query))) == keys


def test_a_row_is_added_changed_and_deleted_through_the_write_path(signed_in, draft, page_of):
    assert page_of("heroes") in signed_in.get(reverse("admin:index", args=[draft.pk])).text
    adding = page_of("heroes", "add")
    assert submit(signed_in, adding, signed_in.get(adding), id="cy", hp="1,000", rivals="bo").url == page_of("heroes")
    changing = page_of("heroes", "change", "cy")
    assert "not a number" in submit(signed_in, changing, signed_in.get(changing), hp="many").text
    assert submit(signed_in, changing, signed_in.get(changing), ultimate="2").url == page_of("heroes")
    assert cells(stored(draft), "heroes")[-1] == ("cy", "", 1000, 2, ("bo",))
    assert "/history/?table=heroes&row=" in signed_in.get(page_of("heroes", "history", "cy")).url
    assert signed_in.post(page_of("heroes", "delete", "cy"), {"post": "yes"}).url == page_of("heroes")
    assert row_of(stored(draft), "heroes", "cy") is None
    assert draft.change_sets.filter(door=Door.ADMIN).count() == 3


def test_an_untouched_form_changes_no_cell_of_any_type(signed_in, draft, page_of):
    columns = {"id": "text", "q": "text", "on": "yes_no", "at": "datetime", "gold": "big", "hero": refers_to("heroes")}
    row = ("a", " padded ", "", "2027-01-01T00:00:00Z", "1" * 30, "nobody")
    apply_edits(draft, own_table("odd", columns, [row]), author=None, door=Door.PAGE)
    before, url = stored(draft), page_of("odd", "change", "a")
    assert (listed(signed_in.get(page_of("odd"))), submit(signed_in, url, signed_in.get(url)).status_code) == (
        ["a"],
        302,
    )
    assert stored(draft) is before
    submit(signed_in, url, signed_in.get(url), at="2027-01-02 09:00")
    assert row_of(stored(draft), "odd", "a").extra["at"] == "2027-01-02T00:00:00Z"


def test_the_found_rows_go_out_and_come_back_in(signed_in, draft, page_of):
    download = signed_in.post(page_of("heroes", "export", q="120"), {"format": 0, "resource": 0}).content
    assert b"Bo" not in download
    fields = {"import_file": SimpleUploadedFile("heroes.csv", download.replace(b"120", b"125"))}
    fingerprint = signed_in.post(page_of("heroes", "import"), fields).context["proposal"].fingerprint
    fields["import_file"].seek(0)
    confirmed = signed_in.post(page_of("heroes", "import"), fields | {"confirm": 1, "fingerprint": fingerprint})
    assert (confirmed.url, row_of(stored(draft), "heroes", "ari").extra["hp"]) == (page_of("heroes"), 125)


def test_a_list_of_no_own_table_leads_to_the_index(signed_in, draft, page_of):
    assert signed_in.get(page_of("items")).url == reverse("admin:index", args=[draft.pk])


def test_a_custom_column_of_a_built_in_table_is_in_its_form(signed_in, draft):
    save(draft, add("own_columns", table="tiers", name="colour", type="choice", choices="red, blue"))
    url = row_page(draft, "tiers", 1)
    submit(signed_in, url, signed_in.get(url, follow=True), colour="blue")
    assert row_of(stored(draft), "tiers", 1).extra == {"colour": "blue"}
