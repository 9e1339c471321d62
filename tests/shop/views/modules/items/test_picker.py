import re
from html import unescape

import pytest

from economy.modules.items.lookup import NoSuchItem, find_item, split_items
from shop.views.questions import Question, WholeField
from tests.building import add, change, save, stored


def tab(page, view):
    return unescape(re.search(f'href="([^"]*)"[^>]*>{view}</a>', page.text.partition('id="lab-tabs"')[2])[1])


@pytest.mark.parametrize(
    "typed",
    ["mace.cinder", "MACE.Cinder", "cinder  mace", "잿불 철퇴", "Ｃｉｎｄｅｒ Ｍａｃｅ", "Cinder Mace (mace.cinder)"],
)
def test_an_item_is_found_by_its_id_or_either_name(sample, typed):
    assert find_item(sample, typed).id == "mace.cinder"


def test_anything_but_one_item_is_refused_with_the_candidates(draft):
    save(draft, change("items", "bow.basic", name_en="Cinder Mace"), change("items", "dagger.basic", name="bow.basic"))
    for typed, said in [
        ("cinder mace", "named “cinder mace”: Cinder Mace (bow.basic), Cinder Mace (mace.cinder). Give the id."),
        ("icic", "Did you mean Icicle Spear (spear.icicle)?"),
        ("Icicle Spaer", "Did you mean Icicle Spear (spear.icicle)?"),
        ("Icicle Spear (bow.basic)", "No item has the id or name"),
    ]:
        with pytest.raises(NoSuchItem, match=re.escape(said)):
            find_item(stored(draft), typed)
    assert find_item(stored(draft), "bow.basic").id == "bow.basic"


def test_a_name_with_commas_stays_whole_in_a_list(draft):
    save(draft, change("items", "bow.basic", name_en="Bow, long"))
    assert split_items(stored(draft), "mace.cinder,bow, long， x") == ["mace.cinder", "bow, long", "x"]


def test_suggestions_are_few_and_the_likeliest_come_first(draft, signed_in):
    def suggested(view, typed, **query):
        return [option["text"] for option in signed_in.get(draft.url(view, typed=typed, **query)).json()["options"]]

    save(draft, *(add("items", id=f"a{n}", name=f"Great Zweihander {n}", category="weapon") for n in range(40)))
    save(draft, add("items", id="z", name="Zweihander", category="weapon"))
    found = suggested("item_suggestions", "zwei")
    assert (len(found), found[0]) == (30, "z")
    assert suggested("item_suggestions", "a,고드름", several=1) == ["a, spear.icicle"]
    assert suggested("odds_suggestions", "fros")[0] == "tag:frost"


@pytest.mark.parametrize("view", ["odds_map", "odds_why", "odds_goal", "odds_climb", "odds_seeds"])
def test_no_tab_answers_for_an_item_that_nobody_chose(draft, signed_in, view):
    page = signed_in.get(draft.url(view))
    assert page.context["needs_item"] and "amulet.ember" not in page.text


def test_an_item_typed_by_name_goes_along_through_every_tab(draft, signed_in):
    page = signed_in.get(draft.url("odds_why", item="잿불 철퇴", floor=5))
    for title in ("What if", "Heat map", "Publish", "Seed finder", "One shop", "Whole climb", "Goal seek"):
        page = signed_in.get(tab(page, title))
    assert (page.context["item"].id, page.context["floor"]) == ("mace.cinder", 5)


def test_a_tab_is_reached_with_what_was_typed_last(draft, signed_in):
    page = signed_in.get(draft.url("odds", item="bow.basic", q="icic", floor=3, tab="odds_why"))
    assert page.url == draft.url("odds_why", floor=3, item="spear.icicle")


def test_a_group_or_a_list_is_not_taken_for_one_item(draft, signed_in):
    for start in (draft.url("odds_map", of="Tier 2"), draft.url("odds_seeds", items="bow.basic, mace.cinder")):
        page = signed_in.get(tab(signed_in.get(start), "Goal seek"))
        assert (page.status_code, "is not one item. Choose one: " in page.text) == (400, True)


def test_a_search_outside_the_pool_leads_to_why_for_the_item_found(draft, signed_in):
    for view in ("odds", "odds_what_if"):
        answer = signed_in.get(draft.url(view, q="icic", biome="forge")).text.partition('id="answer"')[2]
        page = signed_in.get(unescape(re.search(r'href="([^"]*)">Why\?', answer)[1]))
        assert page.context["item"].id == "spear.icicle" and page.context["obstacles"]


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        *[(typed, "tag:fire") for typed in ("fire", "#Fire", "tag: fire")],
        *[(typed, "category:weapon") for typed in ("Weapon", "무기")],
        *[(typed, "tier:2") for typed in ("Tier 2", "T2", "2티어", "ｔｉｅｒ２")],
    ],
)
def test_the_heat_map_takes_a_group_as_the_page_shows_it(draft, signed_in, typed, key):
    assert signed_in.get(draft.url("odds_map", of=typed), headers={"Accept-Language": "ko"}).context["of"].key == key


def test_the_heat_map_reads_a_korean_category_on_an_english_page_and_says_what_it_takes(draft, signed_in):
    assert signed_in.get(draft.url("odds_map", of="무기")).context["of"].key == "category:weapon"
    assert "“rare” is no item, tier, category or tag." in signed_in.get(draft.url("odds_map", of="rare")).text


def test_half_a_tag_and_a_word_that_is_a_tag_and_an_item_are_refused(draft, signed_in):
    save(draft, change("items", "bow.basic", name_en="Fire"))
    assert "Did you mean tag:frost, " in signed_in.get(draft.url("odds_map", of="fros")).text
    assert "Give one of: tag:fire, bow.basic." in signed_in.get(draft.url("odds_map", of="fire")).text


@pytest.mark.parametrize("typed", ["1,500", "１５００", "1500G", " 1 500 "])
def test_a_number_field_reads_as_a_cell_does(typed):
    question = Question({"price": typed}, price=WholeField(0, 9999, "gold"))
    assert question.is_valid() and question.cleaned_data["price"] == 1500
    assert 'type="text"' in str(question["price"])
