"""A designer brings a spreadsheet of their own."""

from playwright.sync_api import expect

from shop.models import Draft, Role
from tests.building import change, row_of, save, stored
from tests.shop.sheets.files import calculated

OWN_LIST = """아이템 표
아이디,이름,갈래,가중치,공격력
dagger.basic,견습 단검,검,15,7
relic.sun,태양,유물,3,
bad,x,검,11.5,
"""


def upload(name, text):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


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
    expect(page.locator(".alert").first).to_contain_text("1 added, 1 changed")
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
    # Whatever gives a box a style, copying that to its successor is against the content security policy.
    page.fill("#gold_prices-skip-rows", "9")
    page.locator("#gold_prices-skip-rows").evaluate("box => (box.style.color = 'red')")
    correct(page, lambda: page.keyboard.press("Enter"))
    page.click("text=Confirm the import")
    expect(page.locator("#result_list")).to_contain_text("1,150")


def test_a_refused_request_names_its_cause_in_the_admin_and_keeps_the_reason(page, draft, designer):
    page.goto("/admin/shop/goldprice/import/")
    correct(page, lambda: page.set_input_files("[name=import_file]", upload("p.csv", "item,price\nbow.basic,5\n")))
    page.fill("#import-reason", "spring")
    designer.memberships.update(role=Role.VIEWER)
    page.click("text=Confirm the import")
    expect(page.locator("#import-failure")).to_contain_text("needs the role")
    designer.memberships.update(role=Role.DESIGNER)
    correct(page, lambda: page.click("text=Read the file again"))
    page.click("text=Confirm the import")
    expect(page.locator("#result_list")).to_be_visible()
    assert draft.change_sets.first().reason == "spring"


def test_every_change_is_in_sight_on_a_small_screen(page, draft):
    rows = ["id,name,name_en,category,tier,rarity,tags,weight,note"]
    rows += ['bow.basic,활,A bow with a rather long English name,armor,2,rare,"fire,ice",77,Seen at the far right']
    rows += [f"{'long.' * 20}id,긴 이름의 새 아이템,A new one,weapon,3,rare,fire,5,"]
    page.set_viewport_size({"width": 1280, "height": 1000})
    page.goto(draft.url("import_file"))
    correct(page, lambda: page.set_input_files("[name=import_file]", upload("items.csv", "\n".join(rows))))
    change = page.locator("ins", has_text="Seen at the far right")
    page.locator("#import-changes").evaluate("panel => panel.scrollIntoView()")
    expect(change).to_be_in_viewport(ratio=1)


def test_a_new_game_is_previewed_and_a_guessed_type_changed(page):
    page.goto("/new-game/")
    file = upload("items.csv", "id,name,category,grade\na,A,weapon,1\n")
    correct(page, lambda: page.set_input_files("[name=import_file]", file))
    expect(page.locator("#game-tables")).to_contain_text("grade (Whole number)")
    correct(page, lambda: page.select_option("#items-map-3", "+text"))
    correct(page, lambda: page.click("#import-summary button"))
    expect(page.locator(".problems").first).to_contain_text("required")
    expect(page.locator("#name")).to_be_focused()
    page.fill("#name", "Second game")
    page.dblclick("#import-summary button")
    expect(page.locator(".alert").first).to_contain_text("Rows read: Items 1.")
    assert row_of(stored(Draft.objects.get(game__slug="second-game")), "items", "a").extra == {"grade": "1"}


def test_a_columns_new_type_shows_what_does_not_fit(page, draft):
    page.goto(draft.url("custom_column"))
    page.fill("#column-form [name=name]", "attack")
    page.check("[name=required]")
    expect(page.locator("#definition-outcome")).to_contain_text("Rows that do not fit")
    page.check("[name=replace_unfit]")
    page.fill("[name=replacement]", "5")
    expect(page.locator("#definition-outcome")).to_contain_text("— → 5")
    page.click("#column-form [name=save]")
    expect(page.locator(".alert").first).to_contain_text("The column is saved.")
    assert row_of(stored(draft), "items", "bow.basic").extra == {"attack": 5}


def test_unticking_a_formula_leaves_the_page_where_it_is(page, draft):
    rows = [["id", *(f"c{n}" for n in range(30))], *([n, *[(f"=A{n + 1}*2", 2 * n)] * 30] for n in (1, 2, 3))]
    page.goto(draft.url("import_file"))
    book = {"name": "curves.xlsx", "mimeType": "application/zip", "buffer": calculated(curves=rows)}
    correct(page, lambda: page.set_input_files("[name=import_file]", book))
    box = page.get_by_label("curves · c29")
    correct(page, box.uncheck)
    expect(box).to_be_in_viewport()
    expect(box).not_to_be_checked()
    page.get_by_role("button", name="Confirm the import").click()
    expect(page.locator("#import-form")).to_have_count(0)
    live = {row.column for row in stored(draft).rows("formulas") if row.table == "curves"}
    assert live == {f"c{n}" for n in range(29)}
