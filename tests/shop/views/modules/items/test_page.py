import pytest

from tests.building import row_of, stored


@pytest.fixture
def page_of(draft):
    return lambda id: draft.url("item", row_of(stored(draft), "items", id).uid)


def test_an_item_s_page_says_where_it_is_bought_sold_offered_and_used(signed_in, page_of):
    page = signed_in.get(page_of("dagger.basic")).text
    for fact in (
        "buy it for 220 gold",
        "sell it for 5 gold",
        "19–30 Ochl",
        "Sunken Library / blade 50%",
        "Gold prices › Novice Dagger (dagger.basic)",
    ):
        assert fact in page
    assert "never offered, because its category is Material" in signed_in.get(page_of("mat.iron")).text


def test_renaming_carries_references_and_a_taken_id_is_refused(signed_in, draft, page_of):
    url = page_of("dagger.basic")
    assert "already has" in signed_in.post(url, {"seen": "dagger.basic", "id": "bow.basic"}).text
    signed_in.post(url, {"seen": "dagger.basic", "id": "단검"})
    assert row_of(stored(draft), "gold_prices", "단검").price == 220


def test_deleting_names_the_users_or_deletes(signed_in, draft, page_of):
    refused = signed_in.post(page_of("dagger.basic"), {"seen": "dagger.basic", "delete": ""})
    assert "still used by Gold prices › dagger.basic" in refused.text
    signed_in.post(page_of("rope.silk"), {"seen": "rope.silk", "delete": ""})
    assert row_of(stored(draft), "items", "rope.silk") is None
