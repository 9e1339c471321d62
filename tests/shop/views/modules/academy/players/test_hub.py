import re
from html import unescape

import pytest

from economy.modules.academy.hub import Hub, Stack
from shop import snapshots
from shop.actions.releases import release_draft
from shop.views.modules.academy.players.moves import MOVES
from shop.views.modules.academy.players.playthrough import Playthrough
from tests.building import change, delete, save
from tests.economy.modules.academy.trials import COSMETICS

RICH = Playthrough(Hub(gold=1000, vault=1000, warehouse=(Stack("mat.hide", 30), Stack("sword.knight"))))


class Game:
    """The page as htmx drives it: each move sends the player that the last answer held."""

    def __init__(self, client, draft, playthrough=RICH, **query):
        self.client, self.url, self.token = client, draft.url("hub_move", **query), playthrough.token()

    def __call__(self, move, **fields):
        self.response = self.client.post(self.url, {"player": self.token, "move": move, **fields})
        self.token = self.response.context["token"]
        return unescape(self.response.text)

    @property
    def hub(self):
        return Playthrough.from_token(self.token).hub


@pytest.fixture
def play(signed_in, draft):
    return Game(signed_in, draft)


def test_a_refusal_says_why_and_changes_nothing(play):
    assert "Step 1 is paid from the vault only." in play("upgrade", source="wallet")
    assert (play.response.status_code, play.hub) == (422, RICH.hub)


def test_a_bulk_sale_asks_twice(play):
    assert "Sell these for 132 gold" in play("bulk_sale", up_to=2, gear=1, confirmations=0)
    assert "confirmation 2 of 2" in play("bulk_sale", up_to=2, gear=1, confirmations=1)
    assert play.hub == RICH.hub
    play("bulk_sale", up_to=2, gear=1, confirmations=2)
    assert play.hub == Hub(gold=1132, vault=1000)


def test_the_clock_frees_a_carriage(play):
    for _ in range(3):
        play("buy_pass", hours=6)
    assert "At most 3 passes" in play("buy_pass", hours=6)
    assert "Passes that ran out: 3." in play("wait", hours=6)
    play("buy_pass", hours=6)
    assert play.hub.vault == 800


def test_a_run_through_the_circle(play):
    play("set_out", ochl=500, biome="forest", seed=7, persona="steady")
    assert "Mosswood, floor 6" in play("climb", floors=5)
    play("reroll", arcane=1)
    ware, price, *_ = play.response.context["offers"][2]
    for move, fields in (("buy_offer", {"slot": 2}), ("win", {}), ("return_home", {})):
        play(move, **fields)
    assert (play.hub.vault, play.hub.warehouse[-1]) == (1000 - 5 - price + 138, Stack(ware.item.id))


@pytest.mark.parametrize(("tier", "as_item", "step"), [("s", "", 3), ("m", "1", 6)])
def test_an_old_save(play, tier, as_item, step):
    assert f"now at step {step}" in play("load_old_save", tier=tier, as_item=as_item)
    assert (play.hub.step, play.hub.warehouse) == (step, RICH.hub.warehouse)


def test_the_player_is_set_by_hand_and_reset(play):
    assert "holds at most 150" in play("set_balances", gold=1, vault=2, wallet=151, step=1)
    play("set_balances", gold="1,200", vault=2, wallet=150, step=1)
    play("give", item="ORB.slime", qty=1, unhatched=1)
    play("take_away", row=0)
    assert (play.hub.gold, play.hub.wallet) == (1200, 150)
    assert "An orb that has not hatched never sells." in play("sell", row=1, qty=1)
    play("give", item="<b>x</b>", qty=1, unregistered=1)
    assert "<b>x" not in play.response.text
    play("reset")
    assert play.hub == Hub()


@pytest.mark.parametrize("junk", ["", "-1", "1.5", "9" * 30, "\x00", "0", "9999"])
def test_no_move_fails_on_a_bad_field(signed_in, draft, junk):
    names = "item row qty up_to confirmations source amount direction hours ochl biome seed floors slot tier gold vault"
    fields = dict.fromkeys([*names.split(), "wallet", "step", "persona", "tab"], junk)
    away = Game(signed_in, draft)
    away("set_out", ochl=9, biome="forest", seed=1)
    for playthrough in (RICH, Playthrough.from_token(away.token)):
        for move in MOVES:
            game = Game(signed_in, draft, playthrough)
            game(move, **fields)
            assert game.response.status_code in (200, 422), move


def test_the_player_is_in_the_address_and_the_session_but_not_in_the_process(play, draft, signed_in, viewer):
    play("buy_basic", item="dagger.basic")
    snapshots.forget_all()
    assert signed_in.get(draft.url("hub")).context["hub"].gold == 780
    signed_in.force_login(viewer)
    assert signed_in.get(draft.url("hub")).context["hub"] == Hub()
    assert signed_in.get(play.response["HX-Push-Url"]).context["hub"].gold == 780
    assert "cannot be read" in signed_in.get(draft.url("hub", player=play.token[:-3])).text


def test_a_release_is_played_at_its_own_prices(signed_in, draft):
    release_draft(draft, author=None)
    save(draft, change("gold_prices", "dagger.basic", price=300))
    for query, left in (({"release": 1}, 780), ({}, 700)):
        game = Game(signed_in, draft, **query)
        game("buy_basic", item="dagger.basic")
        assert game.hub.gold == left
        assert ("release=1" in game.response["HX-Push-Url"]) == bool(query)
    assert signed_in.get(draft.url("hub", release=2)).status_code == 404


def test_a_player_outlives_what_the_draft_loses(play, draft):
    play("set_out", ochl=9, biome="forest", seed=1)
    play("climb", floors=20)
    save(draft, change("settings", "floorCount", value=10), delete("items", "mat.hide"))
    assert "This circle is no longer in the game." in play("look")
    play("return_home")
    assert "not registered" in play("sell", row=0, qty=1)


def test_an_empty_game_can_be_played(other_draft, signed_in):
    game = Game(signed_in, other_draft, Playthrough())
    assert "A clear: 138 Ochl." in game("quick_run")
    assert "no higher step is on sale" in game("open_tab", tab="ochl")
    assert "this draft has none yet" in game("set_out", ochl=0, seed=1)


def seen_on(play, button):
    return re.search(rf'id="{button}"[^>]*data-seen="(\w+)"', play.response.text)[1]


CIRCLE = ("set_out", {"ochl": 500, "biome": "forest", "seed": 7})
OCHL_TAB = ("open_tab", {"tab": "ochl"})


@pytest.mark.parametrize(
    ("before", "button", "move", "fields", "edit", "told"),
    [
        (
            ("look", {}),
            "basic-0",
            "buy_basic",
            {"item": "dagger.basic"},
            change("gold_prices", "dagger.basic", price=250),
            "now costs 250 gold",
        ),
        (
            ("choose_slot", {"row": 0}),
            "sell",
            "sell",
            {"row": 0, "qty": 2},
            change("material_prices", 1, gold=1),
            "at 1 gold each",
        ),
        (OCHL_TAB, "pay-vault", "upgrade", {"source": "vault"}, change("wallet_ladder", 1, cost=200), "costs 200 Ochl"),
        (OCHL_TAB, "pass-6", "buy_pass", {"hours": 6}, change("carriage_passes", 6, price=70), "now costs 70 Ochl"),
        (
            CIRCLE,
            "offer-0",
            "buy_offer",
            {"slot": 0},
            change("settings", "pricePerFloor", value=9),
            "That offer is now",
        ),
        (CIRCLE, "reroll", "reroll", {}, change("settings", "rerollBaseCost", value=50), "now costs 50 Ochl"),
    ],
)
def test_a_move_is_made_only_on_the_terms_that_were_seen(play, draft, before, button, move, fields, edit, told):
    play(before[0], **before[1])
    hub, seen = play.hub, seen_on(play, button)
    save(draft, edit)
    assert told in play(move, seen=seen, **fields)
    assert (play.response.status_code, play.hub) == (422, hub)
    play(move, seen=seen_on(play, button), **fields)
    assert play.hub != hub


def test_a_button_does_not_act_on_what_has_moved_into_its_place(play):
    play("open_tab", tab="ochl")
    first_step = seen_on(play, "pay-vault")
    play("choose_slot", row=0)
    hide = seen_on(play, "take-away")
    for _ in range(2):
        play("upgrade", source="vault", seen=first_step)
        play("take_away", row=0, seen=hide)
    assert (play.hub.step, play.hub.warehouse) == (1, (Stack("sword.knight"),))


def test_a_bulk_sale_outlasts_a_refresh_and_starts_again_when_it_changes(play, draft):
    play("bulk_sale", up_to=1, confirmations=1)
    asked = {"up_to": 1, "confirmations": 2, "seen": str(play.response.context["bulk"]["terms"])}
    save(draft, change("gold_prices", "dagger.basic", price=250))
    assert "confirmation 2 of 2" in play("refresh", **asked)
    save(draft, change("material_prices", 1, gold=1))
    for move in ("refresh", "bulk_sale"):
        assert "Sell these for 30 gold" in play(move, **asked)
    assert play.hub == RICH.hub


def test_a_page_that_shows_the_draft_already_is_not_redrawn(signed_in, draft):
    assert signed_in.post(draft.url("hub_move"), {"move": "refresh", "shown_for": draft.stamp}).status_code == 204


@pytest.mark.parametrize("typed", ["Beast Hide", "MAT.HIDE", "짐승 가죽"])
@pytest.mark.parametrize("unregistered", ["", "1"])
def test_an_item_is_put_in_by_its_name(play, typed, unregistered):
    play("give", item=typed, qty=2, unregistered=unregistered)
    assert play.hub.warehouse == (Stack("mat.hide", 32), Stack("sword.knight"))


def test_an_item_that_does_not_exist_is_put_in_only_on_purpose(play):
    assert "Did you mean Beast Hide" in play("give", item="Beast Hid", qty=1)
    assert play.hub == RICH.hub
    play("give", item="old.relic", qty=1, unregistered=1)
    assert play.hub.warehouse[-1] == Stack("old.relic")


def test_numbers_are_read_as_the_grid_reads_them_and_a_bad_one_is_named(play):
    play("set_balances", gold="1,500 골드", vault="2,000 Ochl", wallet="１００", step="2단계")
    assert (play.hub.gold, play.hub.vault, play.hub.wallet, play.hub.step) == (1500, 2000, 100, 2)
    assert "Vault: “x” is not a number" in play("set_balances", gold=1, vault="x", wallet=0, step=0)


def test_the_cosmetics_panel_sells_the_merchants_offers_within_their_limits(signed_in, draft):
    play = Game(signed_in, draft, Playthrough(Hub(gold=3000)))
    assert "Switch on the merchant" in play("look")
    save(draft, *COSMETICS)
    page = play("look")
    assert re.findall(r'name="offer" value="(\w+)"', page) == ["uniform", "petals", "tassel"]
    assert "Bought: Academy Dress Uniform." in play("buy_cosmetic", offer="uniform")
    assert "purchase limit" in play("buy_cosmetic", offer="uniform")
    assert "no offer “potion”" in play("buy_cosmetic", offer="potion")
    play("wait", hours=24)
    save(draft, change("merchant_offers", "uniform", price=1500))
    seen = re.search(r'value="uniform" data-seen="(\w+)"', page)[1]
    assert "now costs: 1,500 Gold" in play("buy_cosmetic", offer="uniform", seen=seen)
    play("buy_cosmetic", offer="uniform")
    assert play.hub == Hub(gold=300, warehouse=(Stack("skin.uniform"),) * 2)
