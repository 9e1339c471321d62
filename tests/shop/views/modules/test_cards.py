"""The cards of an offer and of an upgrade level, as a browser sends them."""

import re
from html.parser import HTMLParser

import pytest

from economy.modules.merchant.terms import terms_of
from economy.modules.merchant.terms_text import trade_text
from tests.building import add, change, delete, row_of, save, stored
from tests.databases import sample_draft
from tests.shop.views.modules.test_rewards_loot_merchant import text_of

STARTER = "300 Diamonds, 20,000 Gold, 1 Knight's Sword, 5 Stamina Potion, 3 rolls of Seal Roulette for real money"


@pytest.fixture
def store(db):
    return sample_draft("general-store")


class OpenCard(HTMLParser):
    """The values of the card's form, by name."""

    def __init__(self, client, url):
        super().__init__()
        self.client, self.url, self.values, self._inside, self._select = client, url, {}, False, None
        self.feed(client.get(url).content.decode())

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self._inside = given.get("id") == "card-form"
        elif tag == "select":
            self._select = given["name"]
        elif self._inside and tag == "option" and "selected" in given:
            self.values[self._select] = [given["value"]]
        elif self._inside and tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.values.setdefault(given["name"], []).append(given.get("value", ""))

    def line(self, group, start):
        return next(
            name
            for name, (first, *_) in self.values.items()
            if name.startswith(f"{group}:") and first.startswith(start)
        )

    def add(self, group, *typed):
        name = f"{group}:new{len(self.values)}"
        self.values |= {f"shown:{name}": ["[]"], name: list(typed)}
        return self

    def send(self, doing="save", **typed):
        self.values |= {name: [text] for name, text in typed.items()}
        return self.client.post(self.url, self.values | {"doing": doing}, headers={"HX-Request": "true"})

    def overrule(self, refusal):
        self.values["overruled"] = re.findall(r'name="overruled" value="(\w+)"', refusal.content.decode())


def trade(draft, name):
    snapshot = stored(draft)
    return str(trade_text(snapshot, terms_of(snapshot, row_of(snapshot, "merchant_offers", name))))


@pytest.fixture
def starter(signed_in, store):
    return OpenCard(signed_in, store.url("offer_card", id="pack.starter"))


def test_a_card_that_is_saved_as_it_was_opened_changes_nothing(signed_in, store):
    revision = store.revision
    for name in ("pack.starter", "gold.gift", "sell.sword.iron", "diamond.small"):
        assert "HX-Redirect" in OpenCard(signed_in, store.url("offer_card", id=name)).send()
    assert "HX-Redirect" in OpenCard(signed_in, store.url("level_card", id="limit_break", level=3)).send()
    assert not store.change_sets.filter(revision__gt=revision)


def test_one_thing_for_another_needs_no_line_and_a_repeat_adds_nothing(signed_in, store):
    card = OpenCard(signed_in, store.url("offer_card")).add("get", "호박 반지", "").add("pay", "GOLD", "5,000")
    assert card.send(id="ring")["HX-Redirect"] == card.send()["HX-Redirect"]
    assert trade(store, "ring") == "1 Amber Ring for 5,000 Gold"
    assert [change.table for change in store.change_sets.first().changes.all()] == ["merchant_offers"]


def test_a_rename_lines_and_prices_are_one_change_and_one_undo(signed_in, store, starter):
    starter.values[starter.line("get", "Diamonds")] = ["Stage Chest", "2"]
    starter.values[starter.line("money", "JPY")] = ["", ""]
    saved = starter.add("pay", "event_token", "10").add("money", "eur", "2.99").send(id="pack.welcome")["HX-Redirect"]
    assert trade(store, "pack.welcome") == (
        "20,000 Gold, 1 Knight's Sword, 5 Stamina Potion, 3 rolls of Seal Roulette, 2 rolls of Stage Chest"
        " for real money, 10 Festival Tokens"
    )
    prices = [row.money for row in stored(store).rows("merchant_product_prices") if row.offer == "pack.welcome"]
    assert prices == ["EUR", "KRW", "USD"]
    assert "Saved as one change." in text_of(signed_in.get(saved))
    for _ in range(2):
        said = text_of(signed_in.post(saved, {"undo": saved.rpartition("=")[2]}, follow=True))
        assert trade(store, "pack.starter") == STARTER
    assert "no longer your latest change" in said


@pytest.mark.parametrize(
    ("line", "typed", "cause"),
    [
        (("get", "Unicorn", "1"), {}, "The player gets: Nothing that this line can hold is called “Unicorn”."),
        (("pay", "Seal Roulette", "1"), {}, "The player pays: Nothing that this line can hold"),
        (("get", "", "5"), {}, "Name a currency or an item."),
        (("get", "gold", "1.5"), {}, "The player gets: “1.5”"),
        (("money", "USD", "3.99"), {}, "Store prices: "),
        (("money", "EUR", "1.999"), {}, "A price in EUR has at most 2 decimals."),
        (("get", "gold", "1"), {"product_id": ""}, "An offer with store prices needs a product ID."),
        (("get", "gold", "1"), {"id": "no good"}, "ID: “no good” is not an id"),
        (("get", "gold", "1"), {"id": "gold.gift"}, "gold.gift"),
    ],
)
def test_bad_input_names_its_cause_and_saves_nothing(store, starter, line, typed, cause):
    assert cause in text_of(starter.add(*line).send(**typed), 422)
    assert trade(store, "pack.starter") == STARTER


def test_a_preview_saves_nothing_and_tells_what_saving_would_raise(signed_in, store):
    card = OpenCard(signed_in, store.url("offer_card", id="sell.sword.iron"))
    card.values[card.line("get", "Gold")][1] = "4001"
    assert 'data-code="merchant-profit-loop"' in card.send("preview").content.decode()
    assert trade(store, "sell.sword.iron") == "800 Gold for 1 Iron Sword"


def test_an_id_that_two_tables_have_is_asked_about(signed_in, store):
    save(store, add("items", id="gold", name="Gold Bar", category="material"))
    card = OpenCard(signed_in, store.url("offer_card", id="gold.pouch")).add("get", "gold", "2")
    assert "can mean Gold (currencies/gold), Gold Bar (items/gold)" in text_of(card.send(), 422)
    card.values[card.line("get", "gold")][0] = "Gold Bar (items/gold)"
    card.send()
    assert trade(store, "gold.pouch") == "10,000 Gold, 2 Gold Bar for 100 Diamonds"


def test_two_designers_add_lines_and_change_other_ones_without_a_clash(signed_in, store, starter):
    other = OpenCard(signed_in, starter.url)
    other.values[other.line("get", "Gold")][1] = "1"
    other.add("get", "seal.dust", "2").add("pay", "gold", "3").send(limit="4")
    starter.add("get", "ticket.sweep", "5").add("pay", "card_shard", "6").send(id="pack.welcome")
    assert trade(store, "pack.welcome") == (
        "300 Diamonds, 1 Gold, 1 Knight's Sword, 5 Stamina Potion, 2 Seal Dust, 5 Sweep Ticket,"
        " 3 rolls of Seal Roulette for real money, 3 Gold, 6 Card Shards"
    )
    assert row_of(stored(store), "merchant_offers", "pack.welcome").limit == 4


def test_saving_over_a_colleague_holds_only_for_what_was_shown(store, starter):
    gold = ("pack.starter", "get", 1)
    starter.values[starter.line("get", "Gold")][1] = "7"
    save(store, change("offer_lines", gold, amount=1))
    starter.overrule(starter.send())
    save(store, delete("offer_lines", gold))
    refusal = starter.send()
    assert "Someone has removed “Gold (gold) 20000”" in text_of(refusal, 422)
    starter.overrule(refusal)
    starter.send()
    assert "7 Gold" in trade(store, "pack.starter")


def test_deleting_takes_every_part_along_but_not_unseen(store, starter):
    save(store, add("offer_lines", offer="pack.starter", side="pay", slot=1, currency="gold"))
    refusal = starter.send("delete")
    assert "Someone has added “Gold (gold) 1”" in text_of(refusal, 422)
    starter.overrule(refusal)
    starter.send("delete")
    assert not stored(store).rows("offer_lines") and not stored(store).rows("merchant_offers").find("pack.starter")


def test_an_offer_that_a_colleague_has_deleted_can_be_added_again(signed_in, store, starter):
    OpenCard(signed_in, starter.url).send("delete")
    refusal = starter.send(limit="2")
    assert "Someone has deleted this." in text_of(refusal, 422)
    starter.overrule(refusal)
    starter.send()
    assert trade(store, "pack.starter") == STARTER


def test_a_new_offer_can_start_from_another(signed_in, store):
    card = OpenCard(
        signed_in, store.url("offer_card", like=row_of(stored(store), "merchant_offers", "pack.starter").uid)
    )
    card.send(id="pack.return", product_id="store.return")
    assert trade(store, "pack.return") == trade(store, "pack.starter") == STARTER


def test_a_level_gets_its_own_cost_and_further_ones_at_once(signed_in, store):
    url = store.url("level_card", id="seal", level=3)
    OpenCard(signed_in, url).add("pay", "Seal Dust", "40").send(cost="9000")
    assert "The level costs in all 9,000 Gold, 40 Seal Dust" in text_of(signed_in.get(url))
    assert "9,000 + 40 Seal Dust" in text_of(signed_in.get(store.url("upgrades", id="seal")))
    assert store.change_sets.first().changes.count() == 2
    OpenCard(signed_in, url).send(cost="")
    assert not stored(store).rows("upgrade_levels").find("seal", 3)


def test_a_viewer_sees_a_card_and_cannot_save_it(client, viewer, store):
    client.force_login(viewer)
    card = OpenCard(client, store.url("offer_card", id="pack.starter"))
    assert card.line("get", "Gold") and card.send(limit="9").status_code == 403


def test_the_packs_stand_against_the_base_pack(signed_in, store):
    save(store, change("merchant_product_prices", ("diamond.large", "KRW"), price=20_000))
    packs = text_of(signed_in.get(store.url("packs", money="krw")))
    assert "550 Diamonds 7,500 KRW 550 Diamonds 110%" in packs and "20,000 KRW 1,200 Diamonds 90%" in packs
    assert "diamond.large costs 20,000 KRW, and gives 18.18% less for the money than diamond.medium" in packs


def test_as_of_an_event_a_card_changes_only_the_event(signed_in, store):
    during = store.url("offer_card", id="pack.starter").replace("/main/", "/main~weapon_sale/")
    card = OpenCard(signed_in, during)
    card.values[card.line("get", "Gold")][1] = "30000"
    saved = card.add("get", "ticket.sweep", "5").send()["HX-Redirect"]
    shown = text_of(signed_in.get(saved))
    assert "Gold ×30,000" in shown and "Sweep Ticket ×5" in shown
    assert row_of(stored(store), "offer_lines", ("pack.starter", "get", 1)).amount == 20_000
    assert text_of(OpenCard(signed_in, during).send(id="renamed"), 422).startswith("Nothing was changed")
    signed_in.post(saved, {"undo": saved.rpartition("=")[2]})
    assert trade(store, "pack.starter") == STARTER


def test_a_card_keeps_every_digit_of_a_large_amount(signed_in, store):
    url, digits = store.url("offer_card", id="gold.pouch"), "1234567890" * 3
    OpenCard(signed_in, url).add("pay", "seal.dust", digits).add("get", "Whetstone", "1.2e26").send()
    card = OpenCard(signed_in, url)
    assert card.values[card.line("get", "Whetstone")][1] == "1.2e26"
    card.values[card.line("get", "Whetstone")][0] = "stone.enhance"
    card.values[card.line("pay", "Seal Dust")][0] = "Sweep Ticket"
    card.send()
    lines = [(row.item, row.amount) for row in stored(store).rows("offer_lines") if row.offer == "gold.pouch"]
    assert lines == [("stone.enhance", 12 * 10**25), ("ticket.sweep", int(digits))]


def test_a_level_s_card_says_that_its_track_is_gone(signed_in, store):
    card = OpenCard(signed_in, store.url("level_card", id="seal", level=3))
    save(store, delete("upgrade_tracks", "seal"))
    assert "Someone has deleted this row." in text_of(card.send(cost="5"), 422)
    assert signed_in.get(card.url).status_code == signed_in.post(card.url).status_code == 404
