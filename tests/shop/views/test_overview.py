from datetime import timedelta

import pytest
from django.utils import timezone

from economy.tables.module import ALWAYS
from shop.actions.channels import point_channel
from shop.actions.drafts import fork_draft
from shop.actions.promotions import schedule_promotion
from shop.actions.releases import release_draft
from shop.actions.reviews import approve, ask_for_approval
from shop.actions.samples import load_sample_with_icons
from shop.models import Game
from tests.building import add, change, delete, save, stored

PRICE = change("gold_prices", "dagger.basic", price=240)


def seen(client, draft):
    return client.get(draft.url("overview")).context


def go_live(draft):
    release = release_draft(draft, author=None)
    point_channel(draft.game.channels.get(name="production"), release, author=None)
    return release


def event(name, days):
    return add("events", id=name, name=name, starts=(timezone.now() + timedelta(days)).isoformat(timespec="seconds"))


def test_it_tells_what_players_have_from_what_is_not_released(signed_in, draft):
    first = go_live(draft)
    assert seen(signed_in, draft)["unreleased"].count == 0
    save(draft, PRICE)
    second = release_draft(draft, author=None)
    save(draft, change("items", "bow.basic", weight=12, tier=2))
    page = seen(signed_in, draft)
    assert [(each.name, each.release) for each in page["channels"]] == [("production", first), ("staging", None)]
    [(table, count, address)] = page["unreleased"].largest
    assert (table.name, count, page["unreleased"].unpromoted) == ("items", 2, second)
    assert signed_in.get(address).context["difference_count"] == 2


def test_the_pulse_tells_an_open_overview_of_what_leaves_the_draft_as_it_is(signed_in, draft, publisher):
    def pulse():
        return signed_in.get(draft.url("pulse", shipping=1)).json()["shipping"]

    production, stamps = draft.game.channels.get(name="production"), [pulse()]
    for step in (
        lambda: ask_for_approval(draft, draft.revision, author=publisher),
        lambda: release_draft(draft, author=None),
        lambda: schedule_promotion(production, draft.game.releases.get(), timezone.now() + timedelta(1), author=None),
        lambda: point_channel(production, draft.game.releases.get(), author=None),
    ):
        step()
        stamps.append(pulse())
    assert len(set(stamps)) == len(stamps)
    assert seen(signed_in, draft)["shipping_stamp"] == stamps[-1]


def test_it_pictures_the_changed_rows_that_are_still_there(admin_client):
    draft = load_sample_with_icons("academy")
    assert len(seen(admin_client, draft)["unreleased"].pictured) == 7
    go_live(draft)
    save(draft, PRICE, change("items", "bow.basic", weight=12, tier=2), delete("items", "amulet.ember"))
    pictured = seen(admin_client, draft)["unreleased"].pictured
    assert [table.key_text(row) for table, row in pictured] == ["bow.basic", "dagger.basic"]


def test_a_fork_counts_only_its_own_changes(signed_in, draft):
    fork = fork_draft(draft, "try", author=None)
    save(fork, PRICE)
    save(draft, change("items", "bow.basic", weight=12))
    page = seen(signed_in, fork)
    assert (page["unreleased"].count, page["steps"]) == (1, None)


def test_events_and_promotions_come_in_order_and_say_whether_players_have_them(signed_in, draft):
    save(draft, add("modules", module="calendar", on=True), event("past", -1), event("live", 1), event("dropped", 4))
    go_live(draft)
    save(draft, event("new", 3), delete("events", "dropped"), event("far", 9))
    production, due = draft.game.channels.get(name="production"), timezone.now() + timedelta(2)
    schedule_promotion(production, release_draft(draft, author=None), due, author=None)
    assert [(str(each.text), str(each.caveat)) for each in seen(signed_in, draft)["upcoming"]] == [
        ("live starts", ""),
        ("Release 2 goes to production", ""),
        ("new starts", "Not live yet"),
        ("dropped starts", "Only in the live release"),
    ]


def test_a_request_for_approval_needs_the_others_until_one_approves(client, draft, designer, publisher):
    ask_for_approval(draft, draft.revision, author=publisher)
    client.force_login(publisher)
    assert not seen(client, draft)["approvals"]
    client.force_login(designer)
    assert f"{publisher.username} asks you to approve main." in client.get(draft.url("overview")).text
    approve(draft, draft.revision, author=designer)
    assert not seen(client, draft)["approvals"]


def test_a_rule_is_one_line_and_its_findings_are_fetched_a_page_at_a_time(signed_in, draft):
    save(draft, add("checks", id="heavy", table="items", condition="weight < 0", severity="error"))
    page = signed_in.get(draft.url("overview"))
    [group], count = page.context["errors"], len(stored(draft).rows("items"))
    assert (len(group.findings), str(group.where)) == (count, "Items") and 'data-code="heavy"' not in page.text
    pages = [draft.url("findings_of_rule", kind="errors", code="heavy", page=number) for number in (1, 2, 3, 4)]
    assert [signed_in.get(each).text.count('data-code="heavy"') for each in pages] == [20, 20, 20, count - 60]
    assert signed_in.get(draft.url("findings_of_rule", kind="checking")).status_code == 404


def test_the_steps_lead_to_a_first_release_and_then_go(signed_in, draft):
    def next_step():
        return str(seen(signed_in, draft)["steps"].next.title)

    save(draft, change("items", "mat.iron", shop_pool=True))
    assert next_step() == "Mend the errors"
    save(draft, change("items", "mat.iron", shop_pool=False))
    assert next_step() == "Make a release"
    release_draft(draft, author=None)
    assert next_step() == "Give it to players"
    go_live(draft)
    assert "steps" not in seen(signed_in, draft)


@pytest.mark.parametrize(("way", "page"), [("folder", "import_file"), ("table", "new_table")])
def test_beginning_switches_the_empty_shop_off_and_never_a_filled_one(admin_client, draft, other_draft, way, page):
    modules = stored(draft).modules
    for each in (draft, other_draft, other_draft):
        assert admin_client.post(each.url("begin"), {"way": way}).url == each.url(page)
    assert (stored(draft).modules, stored(other_draft).modules) == (modules, {ALWAYS})


def test_a_sample_opens_once_as_a_game_of_its_own(admin_client, other_draft):
    Game.objects.create(slug="delivery", name="Ours")
    for _ in range(2):
        assert (
            admin_client.post(other_draft.url("open_sample"), {"sample": "delivery"}).url == "/games/delivery-2/main/"
        )
    assert seen(admin_client, other_draft)["is_empty"]


def test_who_may_not_make_a_game_is_offered_only_the_samples_that_are_loaded(signed_in, designer, draft, other_draft):
    designer.user_permissions.clear()
    assert [name for name, *_ in seen(signed_in, other_draft)["samples"]] == ["academy"]
    assert signed_in.post(other_draft.url("open_sample"), {"sample": "delivery"}).status_code == 403
