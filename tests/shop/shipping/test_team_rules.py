"""Checks and rule levels in a stored game: who may change them through which door, and where they show."""

import json

import pytest

from economy.changes import Refused
from economy.changes.merge import Side
from economy.export import ExportBlocked, export_files
from shop.actions.drafts import open_release
from shop.actions.merging import Conflicted
from shop.actions.undo import revert, undo
from shop.models import Door
from shop.snapshots import snapshot_of
from tests.building import add, change, delete, row_of, save, stored
from tests.own_tables import cells
from tests.shop.admin.test_rows import page_of, row_page, submit
from tests.shop.shipping.steps import bearer, bundle_url, fork, merge, release, set_price
from tests.shop.views.files.test_import_page import Form
from tests.shop.views.test_grid import post, update

CHEAP = add("checks", id="cheap", table="gold_prices", condition="price <= 900", message="{price} is too much.")
LOWERED = add("rule_levels", code="gold-offer-not-basic", level="warning")
ONLY_A_PUBLISHER = "Only a publisher can do this."


@pytest.fixture
def ruled(draft):
    save(draft, CHEAP, LOWERED)
    return draft


def rules(draft):
    return cells(stored(draft), "checks"), cells(stored(draft), "rule_levels")


def in_the_grid(client, draft):
    return post(client, draft, "checks", edits=[update(draft, "checks", "cheap", severity="warning")])


def by_deleting_in_the_grid(client, draft):
    return post(
        client, draft, "rule_levels", edits=[{"op": "delete", "uid": stored(draft).rows("rule_levels").uids[0]}]
    )


def by_import(client, draft):
    form = Form(client, draft, Door.IMPORT)
    preview = form.preview("rule_levels", "code,level\nresale-profit,off\n")
    form.confirm(preview)
    return preview


def by_an_admin_form(client, draft):
    url = row_page(draft, "checks", "cheap")
    return submit(client, url, client.get(url), condition="TRUE")


def by_adding_in_admin(client, draft):
    url = page_of("rule_levels", "add")
    return submit(client, url, client.get(url), code="resale-profit", level="off")


def by_deleting_in_admin(client, draft):
    return client.post(row_page(draft, "checks", "cheap", "delete"), {"post": "yes"}, follow=True)


def in_the_check_editor(client, draft):
    url = draft.url("check_editor", check=row_of(stored(draft), "checks", "cheap").uid)
    return submit(client, url, client.get(url), save="delete")


@pytest.mark.parametrize(
    "door",
    [
        *(in_the_grid, by_deleting_in_the_grid, by_import, in_the_check_editor),
        *(by_an_admin_form, by_adding_in_admin, by_deleting_in_admin),
    ],
)
def test_only_a_publisher_loosens_the_rules(signed_in, ruled, publisher, door):
    before = rules(ruled)
    assert ONLY_A_PUBLISHER in door(signed_in, ruled).text
    assert rules(ruled) == before
    signed_in.force_login(publisher)
    assert ONLY_A_PUBLISHER not in door(signed_in, ruled).text
    assert rules(ruled) != before


def test_a_designer_adds_a_check_but_cannot_take_it_back(draft, designer, publisher):
    adding = save(draft, CHEAP, author=designer)
    save(draft, change("checks", "cheap", message="Too dear."), author=designer)
    undo(draft, author=designer, door=Door.GRID)
    with pytest.raises(Refused, match=ONLY_A_PUBLISHER):
        undo(draft, author=designer, door=Door.GRID)
    with pytest.raises(Refused, match=ONLY_A_PUBLISHER):
        revert(draft, adding, author=designer)
    revert(draft, adding, author=publisher)
    assert rules(draft) == ([], [])


def test_a_designer_takes_in_mains_rules_but_brings_no_looser_ones_to_main(ruled, designer, publisher):
    copy, other = fork(ruled), fork(ruled, "other")
    save(copy, delete("checks", "cheap"), change("rule_levels", "gold-offer-not-basic", level="off"), author=publisher)
    for into in (ruled, other):
        with pytest.raises(Refused, match=ONLY_A_PUBLISHER):
            merge(copy, into, designer)
    merge(copy, ruled, publisher)
    merge(ruled, other, designer)
    assert rules(other) == rules(ruled) == ([], [("gold-offer-not-basic", "off")])


def test_an_old_release_is_no_way_round_a_newer_check(draft, designer):
    old = release(draft)
    save(draft, CHEAP)
    hotfix = open_release(old, "hotfix", author=designer)
    set_price(hotfix, 250)
    merge(hotfix, draft, designer)
    assert row_of(stored(draft), "checks", "cheap")


def test_a_designers_rename_follows_into_a_check_through_merge_and_undo(heroes, designer):
    copy = fork(heroes)
    save(copy, add("checks", id="alive", table="heroes", condition="hp > 0", message="{hp}"), author=designer)
    save(heroes, change("own_columns", ("heroes", "hp"), name="life"), author=designer)
    renaming = save(heroes, change("own_tables", "heroes", name="cast"), author=designer)
    merge(copy, heroes, designer)
    assert rules(heroes)[0] == [("alive", "cast", "life > 0", "error", "{life}")]
    revert(heroes, renaming, author=designer)
    save(heroes, change("own_columns", ("heroes", "life"), name="health"), author=designer)
    undo(heroes, author=designer, door=Door.GRID)
    assert rules(heroes)[0] == [("alive", "heroes", "life > 0", "error", "{life}")]


@pytest.mark.parametrize("keeping", Side)
def test_a_check_of_a_column_that_the_other_side_deleted_is_a_conflict(heroes, keeping):
    copy = fork(heroes)
    save(copy, add("checks", id="alive", table="heroes", condition="hp > 0"))
    save(heroes, delete("own_columns", ("heroes", "hp")))
    with pytest.raises(Conflicted):
        merge(copy, heroes)
    merge(copy, heroes, otherwise=keeping)
    assert (
        bool(rules(heroes)[0]) == ("hp" in stored(heroes).tables["heroes"].column_by_name) == (keeping is Side.THEIRS)
    )


def test_a_failed_check_stops_validate_release_and_the_staging_channel(client, ruled, command):
    def served_price():
        answer = client.get(bundle_url(ruled, "staging"), headers={"Authorization": token})
        return answer.json()["ACADEMY_GOLD_BASIC_PRICES"]["dagger.basic"]

    token = bearer(ruled, "staging")
    set_price(ruled, 901)
    ran = command("validate", "--json")
    first = ran.json["findings"][0]
    assert (ran.code, first["code"], first["key"], first["column"]) == (1, "cheap", "dagger.basic", "price")
    with pytest.raises(ExportBlocked, match="901 is too much"):
        release(ruled)
    assert served_price() == 220
    save(ruled, change("checks", "cheap", severity="warning"))
    assert served_price() == 901 and "cheap" in [code for code, _ in release(ruled).warnings]


def test_review_and_the_diff_command_put_the_rules_first(signed_in, ruled, command):
    copy = fork(ruled)
    set_price(copy, 250)
    assert 'id="rule-changes"' not in signed_in.get(copy.url("review")).text
    save(copy, delete("checks", "cheap"), add("rule_levels", code="resale-profit", level="off"))
    for url in (copy.url("review"), ruled.url("merge", **{"from": copy.name})):
        page = signed_in.get(url).text
        panel = page[page.index('id="rule-changes"') : page.index('id="differences"')]
        assert "The rule resale-profit goes from Error to Off." in panel and "The check “cheap” is removed." in panel
    assert [each["loosens"] for each in command("diff", "main", copy.name, "--json").json["rules"]] == [True, True]


def test_the_export_has_the_rules_only_when_there_are_any(draft):
    plain = export_files(snapshot_of(draft))
    save(draft, CHEAP, LOWERED)
    data = json.loads(export_files(stored(draft))["shop-data.json"])
    assert data.pop("RULE_LEVELS") == [{"code": "gold-offer-not-basic", "level": "warning"}]
    assert [tuple(each.values()) for each in data.pop("CHECKS")] == rules(draft)[0]
    assert data == json.loads(plain["shop-data.json"])
    save(draft, delete("checks", "cheap"), delete("rule_levels", "gold-offer-not-basic"))
    assert export_files(stored(draft)) == plain


def test_an_export_is_read_back_with_the_checks_that_can_be_worked_out(ruled, other_draft, command, tmp_path):
    exported = rules(ruled)
    capped = add("checks", id="capped", table="tiers", condition="price < cap")
    save(ruled, add("constants", name="cap", value=99), capped)
    (path := tmp_path / "shop-data.json").write_bytes(export_files(stored(ruled))["shop-data.json"])
    ran = command("import_tables", path, "--game", "other")
    assert ran.code == 0 and rules(other_draft) == exported
    assert "The check “capped” cannot be worked out." in ran.out
    assert command("import_tables", path, "--game", "academy", "--replace").code == 0 and len(rules(ruled)[0]) == 2
