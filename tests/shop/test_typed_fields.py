"""Every page takes numbers and items in the same way. Pages are found by crawling, so a new one is covered too."""

import re

import pytest
from django import forms

from shop.views.number_fields import RatesField
from tests.crawling import crawl, parsed
from tests.databases import sample_draft

SLOW_WHEN_LARGE = {"step", "runs", "players", "rounding"}


def pages(client, sample):
    draft = sample_draft(sample)
    for ask, response in crawl(client, [draft.url("overview"), f"/admin/?draft={draft.pk}"]):
        if response is not None and response.get("Content-Type", "").startswith("text/html"):
            yield ask, parsed(response.text)


def shown(client, ask, name, typed):
    page = client.get(ask.path, ask.query | ask.fields | {name: typed})
    return page.status_code, re.sub("<[^>]*>", " ", page.text).replace(f"“{typed}”", "").split()


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("academy", {"floor", "seed", "percent", "leg_rerolls", "item", "items", "of"}),
        ("delivery", {"to", "balance", "goal", "prestiges"}),
        ("general-store", {"tries", "days", "pace"}),
    ],
)
def test_every_field_reads_numbers_as_the_grid_does_and_items_with_the_picker(client, admin_user, sample, expected):
    client.force_login(admin_user)
    tried = set()
    for ask, page in list(pages(client, sample)):
        assert "datalist" not in {tag for tag, _ in page.elements}, ask
        asked = {name for each in page.asks(ask.path) if each.method == "GET" for name in each.fields}
        for field in (attributes for tag, attributes in page.elements if tag == "input"):
            name, kind = field.get("name", ""), field.get("type", "text")
            assert kind != "number", (ask, name)
            if name in ("item", "items", "of") and kind == "text":
                assert field.get("data-suggestions"), (ask, name)
                assert not field.get("value") or ask.query or ask.fields or "/admin/" in ask.path, (ask, name)
                tried.add(name)
            # One of each kind: a what-if has a field for every weight.
            elif "inputmode" in field and name in asked and (family := re.split(r"[.\d]", name)[0]) not in tried:
                tried.add(family)
                small = family in SLOW_WHEN_LARGE or int(field.get("data-most", 1000)) < 1000
                plain, dressed = ("2", "２G") if small else ("1000", "１，０００")
                assert shown(client, ask, name, dressed) == shown(client, ask, name, plain), (ask, name)
    assert expected <= tried


@pytest.mark.parametrize(
    ("typed", "rates"),
    [
        ("1,500", [1500]),
        ("１，５００", [1500]),
        ("1,500, 2,000G;3", [1500, 2000, 3]),
        ("1,500 2,000", [1500, 2000]),
        ("1, 500,", [1, 500]),
        ("1.07,1.12", [1.07, 1.12]),
        ("×1.07 ×1.125 -3", [1.07, 1.125, -3]),
    ],
)
def test_a_list_of_numbers_reads_each_as_the_grid_does(typed, rates):
    assert RatesField().clean(typed) == rates


@pytest.mark.parametrize(
    ("typed", "why"), [("1,07", "does not separate thousands"), ("100 200", "one number or several")]
)
def test_a_list_that_could_be_read_in_two_ways_is_refused(typed, why):
    with pytest.raises(forms.ValidationError, match=why):
        RatesField().clean(typed)


@pytest.mark.parametrize("typed", ["5-7", "５～７", "5층 ~ 7층"])
def test_a_range_of_floors_reads_its_ends_as_the_grid_does(signed_in, draft, typed):
    assert signed_in.get(draft.url("odds_map", of="fire", floors=typed)).context["floors"] == range(5, 8)
