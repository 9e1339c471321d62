from playwright.sync_api import expect

from shop.versions import live_release
from tests.browser.accessibility import violations
from tests.browser.test_import import correct, upload


def test_from_an_empty_game_to_a_first_release(open_page, admin_user, other_draft):
    page = open_page(admin_user)
    steps = page.locator("#first-release")
    page.goto(other_draft.url("overview"))
    expect(page.locator(".ways h2")).to_have_text(["Bring your folder", "Open a sample", "Start a table"])
    assert violations(page) == []
    page.get_by_role("button", name="Import files or a folder…").click()
    page.wait_for_url(other_draft.url("import_file"))
    correct(page, lambda: page.set_input_files("[name=import_file]", upload("heroes.csv", "id,hp\nari,90\nbo,81\n")))
    page.click("#import-summary button")
    expect(page.locator("h1")).to_have_text("heroes")
    page.get_by_role("link", name="Your first release").click()
    steps.get_by_role("link", name="Release…").click()
    page.locator("#content form .btn-primary").click()
    page.get_by_role("button", name="Promote to production", exact=True).click()
    expect(page.locator(".alert").last).to_contain_text("production serves release 1")
    page.goto(other_draft.url("overview"))
    expect(page.locator("#players-have")).to_contain_text("Release 1")
    expect(steps).to_have_count(0)
    assert live_release(other_draft.game).number == 1
