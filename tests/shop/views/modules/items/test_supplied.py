"""A table that supplies items shows that wherever it stands."""

from shop.actions.samples import load_sample
from shop.navigation import links
from tests.building import row_of, stored


def test_a_card_and_its_item_lead_to_each_other(signed_in):
    draft = load_sample("card-rpg")
    card, item, offer = (
        draft.url("row", table, row_of(stored(draft), table, key).uid)
        for table, key in (("cards", "iron_wall"), ("items", "iron_wall"), ("merchant_offers", "buy.iron_wall"))
    )
    page = signed_in.get(card).text
    assert item in page and offer in page
    assert card in signed_in.get(item).text
    assert "Items › ID → Cards" in signed_in.get(draft.url("table_map")).text
    assert draft.url("item_sources", table="cards") in signed_in.get(draft.url("custom_column", table="cards")).text
    deletion = signed_in.get(draft.url("delete_table", row_of(stored(draft), "own_tables", "cards").uid))
    assert "still used by Item sources › cards" in deletion.text
    assert [link.url for link in links(draft) if str(link.title) == "Item sources"] == [draft.url("item_sources")]


def test_the_mapping_shows_examples_and_leads_to_the_items_that_it_makes(signed_in, heroes):
    address = heroes.url("item_sources", table="skills")
    assert "name (Heal · Slash)" in signed_in.get(address).text
    saved = signed_in.post(address, {"id_column": "id", "name_column": "name", "other_category": "utility"})
    assert saved.url == heroes.url("table", "items")
    assert row_of(stored(heroes), "items", "2").name == "Heal"
