import pytest

from economy.changes import Refused
from shop.actions.proposals import apply_proposal
from tests.building import change, delete, row_of, save, stored
from tests.databases import sample_draft
from tests.shop.views.modules.academy.circle.test_lab import apply_form, chance, dial

HTMX = {"HX-Request": "true"}


def goal_page(client, draft):
    return client.get(draft.url("odds_goal", item="Cinder Mace", floor=5, biome="forest", percent="20"))


def weight(draft, item):
    return row_of(stored(draft), "items", item).weight


def test_a_goal_for_an_older_revision_is_sought_again_and_not_saved(draft, signed_in):
    old, before = apply_form(goal_page(signed_in, draft)), weight(draft, "mace.cinder")
    save(draft, change("items", "bow.basic", weight=900))
    page = signed_in.post(draft.url("odds_apply_goal"), old | {"reason": "Kept"}, follow=True)
    assert "The draft has changed since this was worked out" in page.text and 'value="Kept"' in page.text
    assert weight(draft, "mace.cinder") == before
    signed_in.post(draft.url("odds_apply_goal"), apply_form(page))
    assert chance(draft, "mace.cinder", 5, "forest") == pytest.approx(0.2, abs=0.002)


def test_an_unrelated_edit_does_not_stand_in_the_way_of_a_goal(draft, signed_in):
    page = goal_page(signed_in, draft)
    save(draft, change("items", "bow.basic", description="Creaks."))
    signed_in.post(draft.url("odds_apply_goal"), apply_form(page))
    assert weight(draft, "mace.cinder") == page.context["goal"].weight


def test_a_what_if_whose_odds_no_longer_hold_is_shown_again(draft, signed_in):
    bow = dial(draft, "items", "bow.basic")
    old = apply_form(signed_in.get(draft.url("odds_what_if", item="bow.basic", **{bow: "50"})))
    save(draft, change("items", "dagger.basic", weight=900))
    page = signed_in.post(draft.url("odds_apply"), old, follow=True)
    assert (weight(draft, "bow.basic"), apply_form(page)[bow], apply_form(page)["item"]) == (10, "50", "bow.basic")


def test_a_save_that_comes_between_the_check_and_the_lock_refuses_the_proposal(draft, designer):
    def overtaken(_snapshot):
        return bool(save(type(draft).objects.get(pk=draft.pk), change("items", "dagger.basic", weight=900)))

    edit = change("items", "bow.basic", weight=50)(stored(draft))
    with pytest.raises(Refused):
        apply_proposal(draft, [edit], made_for="older", still_holds=overtaken, author=designer)
    assert weight(draft, "bow.basic") == 10


def test_a_dial_names_its_own_biome_wherever_the_page_stands(draft, signed_in):
    tried = {dial(draft, "biome_weights", ("glacier", "frost")): "500"}
    text = signed_in.get(draft.url("odds_what_if", biome="forge", **tried)).text
    assert "“frost” in Frost Gallery</a>" in text


def test_an_open_item_page_follows_a_rename_and_a_deletion(draft, signed_in):
    url = draft.url("row", "items", row_of(stored(draft), "items", "spear.icicle").uid)
    save(draft, change("items", "spear.icicle", id="pike", name_en="Pike"))
    text = signed_in.get(url, headers=HTMX).text
    assert "› Pike</h1>" in text and 'value="pike"' in text
    save(draft, delete("items", "pike"))
    assert "This row has been deleted." in signed_in.get(url, headers=HTMX).text
    assert signed_in.get(url).status_code == 404


def test_an_open_page_stays_on_its_row_through_a_rename(signed_in):
    draft = sample_draft("delivery")
    row = signed_in.get(draft.url("earners")).context["row"]
    save(draft, change("earners", row.id, id="renamed"))
    page = signed_in.get(draft.url("earners", id=row.id, uid=row.uid), headers=HTMX)
    assert (page.context["row"].id, page["HX-Replace-Url"]) == ("renamed", draft.url("earners", id="renamed"))
