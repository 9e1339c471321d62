from playwright.sync_api import expect

from shop.actions.samples import load_sample
from tests.browser.accessibility import violations
from tests.browser.grid import Grid
from tests.building import add, change, save

LAPTOP = {"width": 1280, "height": 800}


def fits(page):
    return page.locator(".side-bar").evaluate("bar => bar.scrollHeight <= bar.clientHeight")


def follow(link):
    """Until the page has loaded, which is when it counts as visited."""
    with link.page.expect_navigation():
        link.click()


def test_a_tab_is_pinned_and_others_become_recent(page, draft):
    page.goto(draft.url("overview"))
    subjects, tabs = page.locator(".side-bar details"), page.locator(".subject-tabs")
    follow(subjects.get_by_role("link", name="Gold tab"))
    follow(tabs.get_by_role("link", name="Wider basics"))
    page.get_by_role("button", name="Pin to the side bar").click()
    subjects.get_by_role("link", name="Channels").click()
    expect(page.locator("#recent-pages a")).to_have_text(["Gold prices Gold tab"])
    follow(page.locator("#pinned-pages").get_by_role("link", name="Wider basics"))
    expect(tabs.locator("[aria-current]")).to_have_text("Wider basics")
    expect(subjects.locator("[aria-current]")).to_have_text("Gold tab")
    page.get_by_role("button", name="Pin to the side bar", pressed=True).click()
    expect(page.locator("#pinned-pages")).to_be_hidden()


def test_a_laptop_shows_the_whole_side_bar_and_the_items_weight(page, draft):
    page.set_viewport_size(LAPTOP)
    weight = Grid(page, draft, "items").cell("amulet.ember", "Weight")
    expect(weight).to_be_in_viewport(ratio=1)
    assert page.locator(".tabulator-tableholder").evaluate("holder => holder.scrollLeft") == 0
    assert fits(page)


def test_a_hundred_own_tables_leave_the_rest_in_view(open_page, admin_user):
    draft, page = load_sample("delivery"), open_page(admin_user)
    names = [f"stage{number}" for number in range(100)]
    save(
        draft,
        *(add("own_tables", name=name, title=name, group=f"World {at // 20}") for at, name in enumerate(names)),
        *(add("own_columns", table=name, name="wave", label="Wave", type="whole") for name in names),
    )
    page.set_viewport_size(LAPTOP)
    page.goto(draft.url("overview"))
    assert fits(page) and violations(page, with_side_bar=True) == []
    page.get_by_label("Find a table").fill("stage97")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("stage97")
    page.get_by_role("button", name="Pin to the side bar").click()
    page.goto(draft.url("history"))
    save(draft, change("own_tables", "stage97", name="boss", title="Boss"))
    page.reload()
    expect(page.locator("#pinned-pages a")).to_have_text(["Boss"])
    assert fits(page)
