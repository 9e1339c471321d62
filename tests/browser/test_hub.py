"""The hub beside a colleague, and under quick hands."""

from playwright.sync_api import expect

from economy.modules.academy.hub import Hub, Stack
from shop.views.modules.academy.players.playthrough import Playthrough
from tests.building import change, save
from tests.economy.modules.academy.trials import COSMETICS, SCRAP_SELLS

RICH = Playthrough(Hub(gold=1000, vault=1000, warehouse=(Stack("mat.hide", 8), Stack("mat.stardust", 5))))


def hold_moves(page):
    """Moves wait on their way to the server, until the returned function is called."""
    held = []
    page.route("**/hub/move/", lambda route: held.append(route))

    def let_go():
        page.wait_for_function("document.querySelector('.htmx-request')")
        page.unroute("**/hub/move/")

    return let_go


def test_neither_a_colleague_s_save_nor_a_refusal_touches_what_was_typed(page, draft):
    page.goto(draft.url("hub", player=RICH.token()))
    page.click("#slot-0")
    page.fill("#sell-qty", "2")
    page.select_option("#run [name=biome]", "forest")
    page.fill("#run [name=ochl]", "5,000")
    page.click("#set-out")
    expect(page.locator("#notice")).to_contain_text("That takes 5,000 Ochl")
    page.click("#bulk-sale")
    expect(page.locator("#confirm-first")).to_be_visible()
    save(draft, change("gold_prices", "dagger.basic", price=250))
    expect(page.locator("#basic-0")).to_contain_text("250")
    page.click("#cancel-first")
    page.click("#sell")
    expect(page.locator("#notice")).to_have_text("Sold Beast Hide × 2 for 8 gold.")
    page.fill("#sell-qty", "3")
    page.click("#slot-1")
    expect(page.locator("#sell-qty")).to_have_value("5")
    page.click("#quick-run")
    expect(page.locator("#notice")).to_contain_text("A clear")
    save(draft, change("gold_prices", "dagger.basic", price=260))
    expect(page.locator("#basic-0")).to_contain_text("260")
    expect(page.locator("#notice")).to_contain_text("A clear")
    expect(page.locator("#run [name=ochl]")).to_have_value("5,000")
    expect(page.locator("#run [name=biome]")).to_have_value("forest")


def test_a_double_click_is_one_move_and_quick_moves_are_all_made(page, draft):
    page.goto(draft.url("hub", player=RICH.token()))
    page.click("#tab-ochl")
    page.locator("#pay-vault").hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#vault")).to_have_text("830")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.dblclick("#wait-24")
    expect(page.locator("#clock")).to_have_text("Day 2, 00:00")
    expect(page.locator("#vault")).to_have_text("830")

    let_go = hold_moves(page)
    page.click("#wait-1", click_count=3)
    page.click("#deposit")
    page.click("#pass-6")
    let_go()
    expect(page.locator("#wallet")).to_have_text("50")
    expect(page.locator("#clock")).to_have_text("Day 2, 03:00")

    page.locator("#wait-6").hover()
    page.mouse.down()
    save(draft, change("carriage_passes", 6, price=77))
    expect(page.locator("#pass-6")).to_contain_text("77")
    page.mouse.up()
    expect(page.locator("#clock")).to_have_text("Day 2, 09:00")


def test_a_price_that_changed_on_the_way_is_not_paid(page, draft):
    page.goto(draft.url("hub", player=RICH.token()))
    let_go = hold_moves(page)
    page.click("#basic-0")
    save(draft, change("gold_prices", "dagger.basic", price=900))
    let_go()
    expect(page.locator("#notice")).to_contain_text("Novice Dagger now costs 900 gold.")
    expect(page.locator("#gold")).to_have_text("1,000")


def test_back_undoes_the_first_move(page, draft):
    page.goto(draft.url("hub"))
    page.click("#wait-6")
    expect(page.locator("#clock")).to_have_text("Day 1, 06:00")
    page.go_back()
    expect(page.locator("#clock")).to_have_text("Day 1, 00:00")
    page.goto(draft.url("hub"))
    expect(page.locator("#clock")).to_have_text("Day 1, 00:00")


def test_back_and_forward_show_the_player_of_the_address_each_time(page, draft):
    page.goto(draft.url("hub"))
    for hour in (1, 2):
        page.click("#wait-1")
        expect(page.locator("#clock")).to_have_text(f"Day 1, 0{hour}:00")
    for go, hour in [(page.go_back, 1), (page.go_back, 0), (page.go_forward, 1), (page.go_forward, 2)]:
        go()
        expect(page.locator("#clock")).to_have_text(f"Day 1, 0{hour}:00")
        page.wait_for_load_state()


def test_a_designer_tries_cosmetics_and_selling_scrap(page, draft):
    player = Playthrough(Hub(gold=1190, warehouse=(Stack("scrap.gear", 30),)))
    page.goto(draft.url("hub", player=player.token()))
    expect(page.locator("#cosmetics")).to_contain_text("Switch on the merchant")
    save(draft, *COSMETICS, SCRAP_SELLS)
    expect(page.locator("#cosmetic-0")).to_contain_text("Cannot buy yet")
    page.click("#slot-0")
    page.fill("#sell-qty", "20")
    page.click("#sell")
    expect(page.locator("#gold")).to_have_text("1,250")
    page.dblclick("#cosmetic-0")
    expect(page.locator("#cosmetic-0")).to_contain_text("Sold")
    page.click("#cosmetic-2")
    expect(page.locator("#gold")).to_have_text("0")
    expect(page.locator(".slot-name")).to_have_text(["Academy Dress Uniform", "Backpack Tassel"])
