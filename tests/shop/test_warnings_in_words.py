"""Accepted warnings and those of a release are sentences in the reader's language, never codes."""

import json
import re
from html import unescape

import pytest
from django.db import models
from django.utils import translation

from economy.tables.accepted_warnings import ACCEPTED_WARNINGS, AcceptedWarning
from economy.tables.row_titles import row_title
from shop.actions.findings import accept_warning
from shop.actions.releases import release_draft
from shop.actions.reviews import add_comment
from shop.models import Release, model_of
from shop.release_warnings import warnings_of
from shop.versions import draft_findings, release_findings
from tests.building import change, save, stored
from tests.shop.shipping.steps import go_live


def read(client, url, language="en"):
    """The page's text, without its tags."""
    with translation.override("en"):
        page = client.get(url, headers={"Accept-Language": language})
    return unescape(re.sub(r"<[^>]*>", "", page.text))


def in_language(language, problem):
    with translation.override(language):
        return str(problem)


@pytest.fixture
def accepted(draft):
    """A warning that was accepted after release 1, and is in release 2."""
    release_draft(draft, author=None)
    save(draft, change("wallet_ladder", 3, cost=1))
    [finding] = [each for each in draft_findings(draft).warnings if each.code == "ladder-cost-falls"]
    accept_warning(draft, finding.name, finding.fingerprint, "a sale", author=None)
    release_draft(draft, author=None)
    return finding


def test_history_review_and_releases_say_what_was_accepted(signed_in, draft, accepted):
    row = model_of("accepted_warnings").objects.get()
    add_comment(draft, "Why?", author=None, table="accepted_warnings", uid=row.uid)
    pages = [draft.url("history"), draft.url("review", **{"from": 1}), draft.url("release", 2)]
    for url in (*pages, f"/admin/shop/acceptedwarning/{row.pk}/change/"):
        text = read(signed_in, url)
        assert "Wallet ladder › Step 3: The step costs less than the one before." in text, url
        assert accepted.code not in text and accepted.fingerprint not in text, url
    assert "3단계: 이전 단계보다 비용이 낮습니다." in read(signed_in, pages[0], "ko")


def test_the_table_has_the_warnings_own_sentence_while_it_stands(signed_in, draft, accepted):
    def listed():
        rows = json.dumps(
            signed_in.get(draft.url("table_rows", "accepted_warnings")).json()["rows"], ensure_ascii=False
        )
        return rows, read(signed_in, "/admin/shop/acceptedwarning/")

    assert all(str(accepted.problem) in text for text in listed())
    save(draft, change("wallet_ladder", 3, cost=2))
    assert all("Step 3: The step costs less than the one before." in text for text in listed())


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("unconfirmed-values tiers", "Tiers: Some values"),
        ("released-id-removed items name id", "Items › name: An id"),
        ("biome-tag-unused biome_weights gone/two words tag", "Biome weights › gone/two words: No pool item"),
        ("scrap-sellable items MAT.IRON id variant", "Items › Iron Ore (mat.iron): The scrap"),
        ("ladder-cost-falls wallet_ladder ² cost", "Wallet ladder › ²: The step"),
        ("ladder-cost-falls", "ladder-cost-falls"),
        ("typed by someone", "typed by someone"),
    ],
)
def test_any_name_has_a_title(sample, name, start):
    row = AcceptedWarning(finding=name, reason="", fingerprint="")
    assert str(row_title(sample, ACCEPTED_WARNINGS, row)).startswith(start)


@pytest.mark.parametrize(("published_in", "read_in"), [("ko", "en"), ("en", "ko")])
@pytest.mark.parametrize("by_first_version", [False, True])
def test_a_releases_warnings_are_in_the_readers_language(signed_in, draft, published_in, read_in, by_first_version):
    go_live(draft)
    save(draft, change("items", "rope.silk", id="rope.renamed"))
    warnings = release_findings(draft.game, stored(draft)).warnings
    assert "released-id-removed" in {each.code for each in warnings}
    with translation.override(published_in):
        release = release_draft(draft, author=None)
    if by_first_version:
        kept = [[each.code, in_language(published_in, each.problem)] for each in warnings]
        models.QuerySet(Release).filter(pk=release.pk).update(warnings=kept)
    go_live(draft)  # What is live today plays no part.
    text = read(signed_in, draft.url("release", 2), read_in)
    assert [each.code for each in warnings if in_language(read_in, each.problem) not in text] == []
    assert [each.code for each in warnings if in_language(published_in, each.problem) in text] == []


def test_an_old_sentence_that_no_rule_gives_today_is_quoted_after_its_title(draft):
    release = release_draft(draft, author=None)
    release.warnings = [["ladder-cost-falls", "예전 문장"], ["no-such-rule", "As it was."]]
    assert [sentence for _, sentence in warnings_of(release)] == [
        "The step costs less than the one before. “예전 문장”",
        "As it was.",
    ]
