import re

import pytest

from tests.building import change, delete, save


def cards(response):
    found = re.findall(r'data-item="(.+?)".*?offer-price">(\d+)<', response.text, re.DOTALL)
    return [{"id": item, "price": int(price)} for item, price in found]


def test_the_page_and_the_command_show_the_same_shop(draft, signed_in, command):
    ran = command("offers", "--floor=7", "--biome=forge", "--seed=42", "--reroll=2", "--arcane", "--json")
    page = signed_in.get(draft.url("circle", floor=7, biome="FORGE", seed=42, reroll=2, arcane=1))
    assert cards(page) == ran.json["offers"]
    assert len(cards(page)) == 4
    assert "Reroll for 11 Ochl" in page.text
    assert "so far: 13 Ochl" in page.text
    assert '<option value="forge" selected>' in page.text


@pytest.mark.parametrize("off", ["0", "false", ""])
def test_arcane_can_be_turned_off_in_the_address(draft, signed_in, off):
    shops = [cards(signed_in.get(draft.url("circle", arcane=flag))) for flag in (off, None, "on")]
    assert shops[0] == shops[1] != shops[2]


def test_seeds_stand_side_by_side_and_wrap_round(draft, signed_in):
    page = signed_in.get(draft.url("circle", seed=2**32 - 1, seeds=3))
    assert [seed for seed, _, _ in page.context["shops"]] == [2**32 - 1, 0, 1]
    beside = [offer.item.id for offer, _ in page.context["shops"][2][1]]
    assert beside == [card["id"] for card in cards(signed_in.get(draft.url("circle", seed=1)))]


def test_a_bad_question_gets_a_message(draft, signed_in):
    for query, message in [
        ({"floor": 0}, "Floor: “0” is not from 1 to 30."),
        ({"floor": "seven"}, "Floor: “seven” is not a number."),
        ({"floor": "1.5"}, "is not a whole number."),
        ({"biome": "moon"}, "There is no biome “moon”. Biomes: forest, forge"),
        ({"seed": 2**32}, "is not from 0 to 4,294,967,295."),
        ({"seed": "9" * 5000}, "is not a number."),
        ({"reroll": -1}, "Rerolls so far: "),
        ({"seeds": 25}, "is not from 1 to 24."),
    ]:
        page = signed_in.get(draft.url("circle", **query))
        assert (page.status_code, cards(page)) == (400, [])
        assert message in page.text


def test_a_broken_draft_shows_what_is_missing(draft, signed_in):
    save(
        draft, change("settings", "shopSlots", value=20), change("floor_weights", (1, 1), weight=0), delete("tiers", 2)
    )
    assert "No price" in signed_in.get(draft.url("circle")).text
    save(draft, change("floor_weights", (1, 2), weight=0))
    assert "Nothing can be offered here." in signed_in.get(draft.url("circle")).text


def test_a_new_game_is_told_to_add_a_biome(other_draft, signed_in):
    page = signed_in.get(other_draft.url("circle"))
    assert (page.status_code, "Add a biome" in page.text) == (200, True)
