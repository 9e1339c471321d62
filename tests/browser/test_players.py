from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.building import change, save


def test_a_designer_earns_sells_buys_and_takes_it_back(page, draft):
    page.goto(draft.url("hub"))
    notice = page.locator("#notice")
    page.click("#basic-0")
    expect(notice).to_have_text("That takes 220 gold, and the player has 0.")
    page.click("#by-hand summary")
    page.fill("#given", "stardu")
    page.click("#suggestion-0")
    page.fill("#given-qty", "12")
    page.click("#give")
    page.click("#slot-0")
    page.fill("#sell-qty", "2")
    page.press("#sell-qty", "Enter")
    expect(page.locator("#gold")).to_have_text("48")
    page.select_option("#up-to", "3")
    for button in ("#bulk-sale", "#confirm-first", "#confirm-second"):
        page.click(button)
    expect(page.locator("#gold")).to_have_text("288")
    save(draft, change("gold_prices", "dagger.basic", price=250))
    expect(page.locator("#basic-0")).to_contain_text("250")
    page.click("#basic-0")
    expect(page.locator("#gold")).to_have_text("38")
    page.go_back()
    expect(page.locator("#gold")).to_have_text("288")
    page.press("#set-out", "Enter")
    expect(page.locator(".is-circle .ware")).to_have_count(4)
    # The button is gone with the shop, and the keyboard's place must not go with it.
    expect(page.locator("#game :focus")).to_have_count(1)
    page.click("#win")
    expect(notice).to_contain_text("A clear")
    page.click("#offer-0")
    expect(page.locator(".is-sold")).to_have_count(1)
    assert violations(page) == []
    page.click("#return")
    expect(notice).to_contain_text("Home again")


def test_the_simulator_follows_the_question_and_the_draft_and_can_be_stopped(page, draft):
    page.goto(draft.url("simulator", persona="steady", players=10))
    step_7 = page.locator("#steps tbody tr:nth-child(7) .median").first
    expect(step_7).to_have_text("26")
    save(draft, change("wallet_ladder", 7, cost=800))
    expect(step_7).to_have_text("24")
    sign = page.locator("#progress-sign")
    sign.evaluate("sign => addEventListener('beforeunload', () => (window.signShown = !sign.hidden))")
    with page.expect_download():
        page.click("#download")
    assert page.evaluate("signShown")
    expect(sign).to_have_attribute("hidden", "")
    page.fill("[name=players]", "100000")
    expect(page.locator("#outcome .problems")).to_contain_text("50 million")
    page.fill("[name=players]", "500")
    expect(step_7).to_have_text("24")
    page.fill("[name=runs]", "100,000")
    page.press("[name=runs]", "Enter")
    expect(page.locator("#running progress")).not_to_have_attribute("value", "0")
    page.click("#stop")
    expect(page.locator("#running")).to_be_hidden()
    expect(page.locator("#outdated")).to_be_visible()
    expect(page.locator("#download")).to_have_attribute("inert", "")


def test_a_proposal_follows_the_typing_and_the_draft(page, draft):
    page.goto(draft.url("pacing", persona="steady"))
    sixth = page.locator("[data-step='6']")
    page.fill("#wanted-6", "12")
    expect(sixth.locator("ins")).to_have_count(1)
    first_proposed = sixth.locator("ins").inner_text()
    save(draft, change("personas", "steady", ochl_per_clear=160), change("targets", "band-m", at_most=1))
    expect(page.locator("[data-target=band-m]")).to_contain_text("Missed")
    expect(page.locator("#proposal")).to_contain_text("Missed")
    expect(sixth.locator("ins")).not_to_have_text(first_proposed)
    expect(page.locator("#wanted-6")).to_be_focused()
    assert violations(page) == []
    page.click("#apply")
    expect(sixth.locator("td").nth(2)).to_have_text("12")


def test_the_impact_report_is_copied_as_markdown(page, draft):
    save(draft, change("settings", "rerollBaseCost", value=9))
    page.goto(draft.url("review"))
    page.click("[data-copy-markdown]")
    assert page.evaluate("navigator.clipboard.readText()").endswith("\n- The first reroll costs 9 Ochl, was 5.\n")
