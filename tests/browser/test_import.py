"""A designer brings a spreadsheet of their own."""

from playwright.sync_api import expect

from tests.building import change, row_of, save, stored

OWN_LIST = """아이템 표
아이디,이름,갈래,가중치,공격력
dagger.basic,견습 단검,검,15,7
relic.sun,태양,유물,3,
bad,x,검,11.5,
"""


def correct(page, action):
    with page.expect_response(lambda response: response.request.method == "POST"):
        action()
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)


def test_a_file_is_corrected_previewed_and_imported_once(page, draft, tmp_path):
    (path := tmp_path / "list.csv").write_bytes(OWN_LIST.encode("cp949"))
    revision = draft.revision
    page.goto(draft.url("import_file"))
    correct(page, lambda: page.set_input_files("[name=import_file]", path))
    expect(page.locator("#import-reading")).to_contain_text("cp949")
    path.write_text("Saved again in the meantime, which must not change what is confirmed.")
    correct(page, lambda: page.select_option("#items-map-2", "category"))
    # Two corrections, the second before the answer to the first.
    page.evaluate(
        """() => ["=weapon", "+accessory"].forEach((value, index) => {
            const select = document.getElementById(`items-word-${index + 1}`);
            select.value = value;
            select.dispatchEvent(new Event("change", { bubbles: true }));
        })"""
    )
    expect(page.locator("#import-outcome")).to_contain_text("Problems: 1")
    correct(page, lambda: page.click("[data-keep-unknown]"))
    correct(page, lambda: page.click("[data-skip='5']"))
    expect(page.locator("#import-changes")).to_contain_text("10 → 15")

    save(draft, change("items", "dagger.basic", weight=12))
    correct(page, lambda: page.click("text=Confirm the import"))
    expect(page.locator("#import-changes")).to_contain_text("12 → 15")
    page.fill("#import-reason", "spring list")
    page.dblclick("text=Confirm the import")
    expect(page.locator(".alert").first).to_contain_text("3 added, 1 changed")
    dagger, relic = (row_of(stored(draft), "items", key) for key in ("dagger.basic", "relic.sun"))
    assert (dagger.weight, dagger.extra, relic.category) == (15, {"공격력": 7}, "유물")
    assert (draft.revision, draft.change_sets.first().reason) == (revision + 2, "spring list")


def test_a_file_is_dropped_on_the_admins_page(page, draft):
    page.goto("/admin/shop/goldprice/")
    page.click(".import_link")
    page.wait_for_load_state()
    dropped = page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["item;price\\nbow.basic;1 150\\n"], "prices.csv"));
            return transfer;
        }"""
    )
    correct(page, lambda: page.dispatch_event(".drop-zone", "drop", {"dataTransfer": dropped}))
    page.click("text=Confirm the import")
    expect(page.locator("#result_list")).to_contain_text("1,150")


def test_a_columns_new_type_shows_what_does_not_fit(page, draft):
    page.goto(draft.url("custom_column"))
    page.fill("#column-form [name=name]", "attack")
    page.check("[name=required]")
    expect(page.locator("#column-outcome")).to_contain_text("Items that do not fit")
    page.check("[name=replace_unfit]")
    page.fill("[name=replacement]", "5")
    expect(page.locator("#column-outcome")).to_contain_text("— → 5")
    page.click("#column-form [name=save]")
    expect(page.locator(".alert").first).to_contain_text("The column is saved.")
    assert row_of(stored(draft), "items", "bow.basic").extra == {"attack": 5}
