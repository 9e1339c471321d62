"""The import form, through the dashboard and through the admin."""

import tempfile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from shop.actions.undo import undo
from shop.models import Door, model_of
from tests.building import add, change, row_of, save, stored
from tests.shop.sheets.files import Read, calculated, retyped, workbook

PRICES = "item,price\nbow.basic,999\nring.basic,998\n"


def admin_url(draft, table, action):
    return reverse(f"admin:shop_{model_of(table)._meta.model_name}_{action}", args=[draft.pk])


class Form:
    def __init__(self, client, draft, door):
        self.client, self.draft, self.door = client, draft, door

    def url(self, table):
        if self.door == Door.ADMIN:
            return admin_url(self.draft, table, "import")
        return self.draft.url("import_file", table=table)

    def preview(self, table, data, fields=None):
        self.sent = table, data, fields or {}
        upload = SimpleUploadedFile("list.csv", data.encode() if isinstance(data, str) else data)
        return self.client.post(
            self.url(table), {"import_file": upload, **(fields or {})}, headers={"HX-Request": "true"}
        )

    def confirm(self, preview, **more):
        table, data, fields = self.sent
        shown = {"fingerprint": preview.context["proposal"].fingerprint, "token": preview.context["token"]}
        return self.preview(table, data, {**fields, **shown, "confirm": "1", **more})


@pytest.fixture(params=[Door.IMPORT, Door.ADMIN])
def form(request, signed_in, draft):
    return Form(signed_in, draft, request.param)


@pytest.fixture
def dashboard(signed_in, draft):
    return Form(signed_in, draft, Door.IMPORT)


def test_the_preview_shows_cells_and_findings_and_only_reads(form, draft):
    save(draft, change("items", "bow.basic", tier=9))
    text = "id,name,category,tier,shop_pool\nbow.basic,<b>활</b>,weapon,1,O\nmat.new,x,material,1,O\n"
    with CaptureQueriesContext(connection) as queries:
        page = form.preview("items", text)
    # PostgreSQL reads long results through a declared cursor.
    assert {query["sql"].split()[0] for query in queries} - {"DECLARE"} == {"SELECT"}
    assert not any("FOR UPDATE" in query["sql"] for query in queries)
    assert "<del>9</del> → <ins>1</ins>" in page.text
    assert "&lt;b&gt;활&lt;/b&gt;" in page.text
    assert "circle-forbidden-item" in [finding.code for finding in page.context["raised"]]
    assert "gold-offer-not-basic" in [finding.code for finding in page.context["cleared"]]
    assert "Puts back a value replaced in r3" in page.text


def test_confirming_twice_makes_one_change_set_that_can_be_undone(form, draft, designer):
    before, preview = stored(draft), form.preview("gold_prices", PRICES)
    answers = [form.confirm(preview, reason="spring"), form.confirm(preview)]
    assert all("HX-Redirect" in answer.headers for answer in answers)
    assert row_of(stored(draft), "gold_prices", "bow.basic").price == 999
    assert [(each.door, each.reason) for each in draft.change_sets.filter(author=designer)] == [(form.door, "spring")]
    undo(draft, author=designer, door=Door.PAGE)
    assert stored(draft) == before


def test_a_previewed_row_that_has_changed_gives_a_new_preview(form, draft):
    preview = form.preview("gold_prices", PRICES)
    save(draft, change("gold_prices", "bow.basic", price=500))
    again = form.confirm(preview)
    assert again.context["outdated"]
    assert "<del>500</del> → <ins>999</ins>" in again.text
    assert row_of(stored(draft), "gold_prices", "ring.basic").price != 998
    assert "HX-Redirect" in form.confirm(again).headers


def test_a_change_to_other_rows_does_not_stand_in_the_way(dashboard, draft):
    preview = dashboard.preview("gold_prices", PRICES)
    save(draft, change("gold_prices", "dagger.basic", price=500))
    assert "HX-Redirect" in dashboard.confirm(preview).headers


def test_nothing_is_imported_that_was_not_previewed(form, draft):
    before = stored(draft)
    assert form.preview("gold_prices", PRICES, {"confirm": "1"}).context["outdated"]
    preview = form.preview("gold_prices", PRICES)
    assert form.confirm(preview, replace="on").context["outdated"]
    assert stored(draft) is before


def test_a_refused_file_shows_each_problem_once_and_cannot_be_confirmed(form, draft):
    before, preview = stored(draft), form.preview("gold_prices", PRICES + "dager.basic,1\nsword.short,x\n")
    assert "Confirm the import" not in preview.text
    problems = form.confirm(preview).context["proposal"].problems
    assert [(problem.row, problem.column) for problem in problems] == [(4, "item"), (5, "price")]
    assert stored(draft) is before


def test_long_previews_come_in_pages(dashboard):
    good, bad = ("hours,price\n" + "".join(f"{100 + n},{price}\n" for n in range(150)) for price in ("1", "x"))
    assert "101–150 / 150" in dashboard.preview("carriage_passes", good, {"page": "2"}).text
    assert 'data-skip="2-151"' in dashboard.preview("carriage_passes", bad).text
    assert "101–150 / 150" in dashboard.preview("carriage_passes", bad, {"page": "2"}).text


def test_corrections_are_remembered_for_the_games_next_file_with_those_headers(form, draft, other_draft):
    fields = {
        "shown_sheet": "list", "title:0": "code", "map:0": "id", "title:1": "kind", "map:1": "category",
        "title:2": "atk", "map:2": "+", "word:category:1": "검", "means:category:1": "=weapon", "copy:name": "code",
        "set:tier": "3", "skip_rows": "3",
    }  # fmt: skip
    text = "code,kind,atk\nnew.a,검,5\nnew.x,?,?\n"
    form.confirm(form.preview("items", text, {f"items:{name}": value for name, value in fields.items()}))
    following = "Kind,code,atk\n검,new.b,6\n검,new.c,7\n"
    preview = form.preview("items", following)
    assert "Mapped as last time" in preview.text
    form.confirm(preview)
    item = row_of(stored(draft), "items", "new.c")
    assert (item.name, item.category, item.tier, item.extra) == ("new.c", "weapon", 3, {"atk": 7})
    assert Form(form.client, other_draft, form.door).preview("items", following).context["proposal"].problems


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"encoding": "nope"}, "no encoding"),
        ({"gold_prices:skip_rows": "x"}, "not a row number"),
        ({"gold_prices:header_row": "x"}, "not a row number"),
        ({"gold_prices:skip_rows": "1,500"}, "one number or several"),
        ({"gold_prices:header_row": "1,500"}, "Row 1500 is empty"),
        ({"gold_prices:header_row": "9"}, "cannot be the header"),
        ({"gold_prices:sheet": "nope"}, "no sheet"),
        ({"gold_prices:set:price": "x"}, "not a number"),
    ],
)
def test_a_bad_correction_is_named_and_cannot_be_confirmed(dashboard, fields, said):
    page = dashboard.preview("gold_prices", PRICES, {"gold_prices:shown_sheet": "list", **fields})
    assert (said in page.text, "Confirm the import" in page.text) == (True, False)


def test_a_bad_reason_is_named(dashboard, draft):
    before = stored(draft)
    assert "U+0007" in dashboard.confirm(dashboard.preview("gold_prices", PRICES), reason="a\ab").text
    assert stored(draft) is before


def test_the_page_asks_for_what_it_cannot_tell(dashboard):
    assert "Choose the table" in dashboard.preview(None, "a,b\n1,2\n").text
    twins = workbook(a=[["hours", "price"], [1, 1]], b=[["hours", "price"], [2, 2], [3, 3]])
    assert 'name="carriage_passes:sheet"' in dashboard.preview("carriage_passes", twins).text
    assert dashboard.preview("carriage_passes", twins, {"carriage_passes:sheet": "b"}).context["counts"]["created"] == 2
    assert "Choose a file" in dashboard.client.post(dashboard.url("items")).text


def test_a_large_upload_leaves_no_file_behind(form, tmp_path, settings, monkeypatch):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 1
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    preview = form.preview("gold_prices", PRICES)
    assert list(tmp_path.iterdir()) == []
    assert "HX-Redirect" in form.confirm(preview).headers
    assert list(tmp_path.iterdir()) == []


def test_viewers_and_outsiders_cannot_import(form, viewer, draft):
    before, preview = stored(draft), form.preview("gold_prices", PRICES)
    form.client.force_login(viewer)
    assert form.confirm(preview).status_code == 403
    form.client.force_login(User.objects.create_user("outsider"))
    assert form.confirm(preview).status_code in (302, 404)
    assert stored(draft) is before


def test_only_editors_are_led_to_the_import(signed_in, other_draft, viewer):
    def leading():
        pages = [other_draft.url("overview"), other_draft.url("search", q="import"), other_draft.url("table", "items")]
        return [other_draft.url("import_file") in signed_in.get(page).text for page in pages]

    assert all(leading())
    signed_in.force_login(viewer)
    assert not any(leading())


def test_the_librarys_own_confirm_address_takes_the_same_way(signed_in, draft):
    upload = SimpleUploadedFile("list.csv", PRICES.encode())
    answer = signed_in.post(admin_url(draft, "gold_prices", "process_import"), {"import_file": upload, "confirm": "1"})
    assert answer.context["outdated"]


def test_the_whole_games_workbook_comes_back_with_only_its_own_changes(dashboard, draft):
    downloaded = dashboard.client.get(draft.url("export_tables", format="xlsx")).content
    mine = retyped(retyped(downloaded, "tiers", 1, price=77), "gold_prices", "bow.basic", price=999)
    save(draft, change("gold_prices", "dagger.basic", price=500))
    dashboard.confirm(dashboard.preview(None, mine))
    prices = [
        row_of(stored(draft), *key).price
        for key in (("tiers", 1), ("gold_prices", "bow.basic"), ("gold_prices", "dagger.basic"))
    ]
    assert prices == [77, 999, 500]


def test_every_table_downloads_from_both_doors_and_has_a_template(client, viewer, draft, other_draft):
    client.force_login(viewer)
    snapshot, page = stored(draft), client.get(draft.url("spreadsheets")).text
    for table in snapshot.active_tables:
        url = draft.url("export_table", table, format="csv")
        downloaded = client.get(url).content
        assert url in page
        assert Read(table, downloaded, snapshot).counts == (0, 0, len(snapshot.rows(table)), 0)
        assert client.post(admin_url(draft, table, "export"), {"format": 0}).content == downloaded
        assert client.get(draft.url("table_template", table)).content == downloaded.splitlines(keepends=True)[0]
    assert client.get(draft.url("export_table", "items", format="pdf")).status_code == 404
    assert client.get(draft.url("export_table", "nope")).status_code == 404


def test_the_admin_exports_what_its_list_shows_as_a_workbook_that_remembers(signed_in, draft):
    listed = signed_in.get(admin_url(draft, "items", "changelist")).text
    assert admin_url(draft, "items", "import") in listed
    url = admin_url(draft, "items", "export")
    assert "shop_pool" in signed_in.get(url).text
    read = Read("items", signed_in.post(f"{url}?category=armor", {"format": 1}).content)
    assert {row.values["category"] for row in read.part.body.rows} == {"armor"}
    assert read.proposal.book.origin.stamp == draft.stamp
    assert signed_in.get(f"{url}?nope=1").status_code == 302


def test_a_sheet_under_any_name_can_be_given_its_table_and_taken_out_again(dashboard, draft):
    sheets = {
        "새 물건": [["No.", "id", "name", "category"], [1, "a", "A", "무기"]],
        "바이옴": [["id", "name"], ["b", "B"]],
    }
    data, asked = workbook(**sheets), {"sheet_is:1": "items:새 물건"}
    assert 'value="items:새 물건"' in dashboard.preview("*", data).text
    assert (
        dashboard.preview("*", data, {"sheet_is:1": "", "items:shown_sheet": "새 물건"}).context["counts"]["created"]
        == 1
    )
    dashboard.confirm(dashboard.preview("*", data, asked))
    assert (row_of(stored(draft), "items", "a").category, row_of(stored(draft), "biomes", "b").name) == ("weapon", "B")


def test_new_columns_and_categories_are_not_counted_as_rows(dashboard, draft):
    fields = {
        "shown_sheet": "list", "title:3": "atk", "map:3": "+", "word:category:1": "relic", "means:category:1": "+armor",
    }  # fmt: skip
    text = "id,name,category,atk\nsun,Sun,relic,5\n"
    preview = dashboard.preview("items", text, {f"items:{name}": value for name, value in fields.items()})
    assert preview.context["counts"] == {"created": 1, "updated": 0, "deleted": 0, "unchanged": 0}
    assert list(map(str, preview.context["shaping"])) == ["Custom columns: 1 added", "Custom categories: 1 added"]
    said = dashboard.client.get(dashboard.confirm(preview).headers["HX-Redirect"]).text
    assert "1 added, 0 changed, 0 deleted. Undo takes it back. Custom columns: 1 added." in said
    assert dashboard.preview("custom_columns", "name,type\ndef,whole\n").context["counts"]["created"] == 1


@pytest.mark.parametrize("ticked", [True, False])
def test_a_workbooks_formula_stays_live_unless_it_is_unticked(form, draft, ticked):
    rows = [["tier", "gold", None, "<b>rate</b>", 7], *([n, (f"=A{n + 1}*$E$1", 7 * n)] for n in (1, 2, 3))]
    data = calculated(gear_prices=rows)
    page = form.preview("gear_prices", data)
    assert "<code>tier * b_rate_b</code>" in page.text and page.context["formula_names"] == "gear_prices.gold"
    if not ticked:
        page = form.preview("gear_prices", data, {"formulas_shown": "gear_prices.gold"})
    revision = draft.revision
    form.confirm(page)
    made = row_of(stored(draft), "formulas", ("gear_prices", "gold")), row_of(stored(draft), "constants", "b_rate_b")
    assert list(map(bool, made)) == [ticked, ticked]
    assert (row_of(stored(draft), "gear_prices", 3).gold, draft.revision) == (21, revision + 1)


def test_the_preview_marks_overrides_and_an_ignored_header_cannot_hide_them(dashboard, draft):
    save(draft, add("formulas", table="gear_prices", column="gold", formula="tier * 5"))
    save(draft, change("gear_prices", 2, gold=11))
    ignored = {"gear_prices:shown_sheet": "list", "gear_prices:title:2": "overrides", "gear_prices:map:2": "-"}
    page = dashboard.preview("gear_prices", "tier,gold,overrides\n1,5,gold\n2,11,\n3,9,\n", ignored)
    assert [page.text.count(mark) for mark in ("Overrides the formula", "Follows the formula again")] == [1, 1]
    assert "Gold in row 4 (file: 9, formula: 15)" in page.text and "Not imported:" not in page.text
