"""A programmer tries the API for scripts on its OpenAPI page, and changes only the fields that matter."""

from playwright.sync_api import expect

from shop.actions.personal_tokens import issue_personal_token
from tests.building import stored


def test_a_file_is_imported_with_the_form_as_it_is_filled_in(page, draft, designer):
    page.goto("/api/v1/docs")
    page.get_by_role("button", name="Authorize", exact=True).click()
    personal = page.locator(".auth-container", has_text="PersonalToken")
    personal.locator("input").fill(issue_personal_token(designer))
    personal.get_by_text("Authorize", exact=True).click()
    personal.get_by_text("Close").click()
    route = page.locator(".opblock", has=page.locator("[data-path$='/import']"))
    route.locator(".opblock-summary-method").click()
    route.get_by_role("button", name="Try it out").click()
    route.get_by_placeholder("game").fill(draft.game.slug)
    route.get_by_placeholder("draft").fill(draft.name)
    file = {"name": "gold_prices.csv", "mimeType": "text/csv", "buffer": b"item,price\nbow.basic,301\n"}
    route.locator("[type=file]").set_input_files(file)
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text('"saved": true')
    assert stored(draft).rows("gold_prices").find("bow.basic").price == 301
