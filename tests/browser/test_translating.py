"""Translating on the Languages page, while a colleague edits."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.building import TRANSLATED, add, change, save, stored
from tests.databases import sample_draft
from tests.economy.languages.test_following import DAGGER, read, unfinished


@pytest.fixture
def draft(db):
    return sample_draft(TRANSLATED)


def cell(page, column, language):
    box = page.get_by_label(f"{DAGGER} · {column} · {language}")
    return box, page.locator("form.translation").filter(has=box)


def test_a_text_is_translated_confirmed_and_never_overwritten_unseen(page, draft):
    save(draft, add("languages", code="ja", fallback="en"), change("items", DAGGER, description="피해 {0}의 단검."))
    page.goto(draft.url("languages", q=DAGGER))
    box, form = cell(page, "Name", "ja")
    expect(box).to_have_attribute("placeholder", "Novice Dagger")
    box.fill("短剣")
    box.press("Tab")
    expect(form).to_contain_text("Saved")
    expect(page.locator("#progress")).to_contain_text("1 / 162")

    save(draft, change("translations", ("ja", "items", DAGGER, "name"), text="ナイフ"))
    box.fill("見習いの短剣")
    box.press("Tab")
    expect(form).to_contain_text("someone has changed this to “ナイフ”")
    expect(box).to_have_value("見習いの短剣")
    form.get_by_role("button", name="Save mine").click()
    expect(form).to_contain_text("Saved")
    assert read(stored(draft), DAGGER, "name", "ja") == "見習いの短剣"

    _, form = cell(page, "Description", "English (en)")
    expect(form).to_contain_text("Lost {0}")
    form.get_by_role("button", name="Still right").click()
    expect(form).to_contain_text("Saved")
    assert unfinished(stored(draft)) == {}


def test_the_pages_are_accessible_with_texts_in_every_state(page, draft):
    save(draft, add("languages", code="ja"), change("items", DAGGER, description="피해 {0}의 단검."))
    for url in (draft.url("languages", q=DAGGER), draft.url("translators"), draft.url("language_set_up")):
        page.goto(url)
        assert violations(page) == []


def test_a_language_is_found_by_its_own_name(page, draft):
    page.goto(draft.url("language_set_up"))
    page.get_by_role("combobox", name="Language code").press_sequentially("deut")
    page.get_by_role("option", name="Deutsch").click()
    expect(page.get_by_role("combobox", name="Language code")).to_have_value("de")
