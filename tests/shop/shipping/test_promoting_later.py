import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Barrier

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.utils import timezone

from economy.changes import Refused
from shop import clock as server_clock
from shop.actions import promotions
from shop.actions.channels import create_channel, delete_channel, last_move_id, point_channel
from shop.actions.game_settings import set_game_setting
from shop.actions.members import set_role
from shop.actions.promotions import cancel_promotion, make_due_promotions, schedule_promotion
from shop.models import Role, ScheduledPromotion
from shop.promotion_log import promotions_between
from tests.building import add, delete, save
from tests.server import environment, eventually, get, real_server
from tests.shop.shipping.steps import bearer, bundle_url, channel, go_live, release, set_price
from tests.shop.test_outages import failing


@pytest.fixture
def production(draft):
    """Serves release 1. Releases 2 and 3 change a price."""
    go_live(draft)
    for price in (250, 260):
        set_price(draft, price)
        release(draft)
    return channel(draft, "production")


def later(production, number, at, author=None, **options):
    return schedule_promotion(production, production.game.releases.get(number=number), at, author=author, **options)


def log(production):
    return list(production.moves.reverse().values_list("release__number", flat=True))


def states():
    return list(ScheduledPromotion.objects.values_list("state", flat=True))


def release_with_a_new_item(draft):
    """Release 4, whose players would lose that item by going to any other."""
    save(draft, add("items", id="charm.new", name="부적", category="material", tier=1, weight=0))
    made = release(draft)
    save(draft, delete("items", "charm.new"))
    return made


def test_it_is_made_at_its_time_and_once(clock, production, publisher):
    due = later(production, 2, clock.after(seconds=90), publisher).due_at
    clock.now = due - timedelta(milliseconds=250)
    assert (server_clock._promote(), log(production)) == (0.25, [1])
    clock.now = due
    for _ in range(2):
        server_clock._promote()
    assert (log(production), states(), production.moves.first().signature) == ([1, 2], ["made"], "publisher")
    with pytest.raises(Refused, match="too late"):
        cancel_promotion(ScheduledPromotion.objects.get(), author=publisher)


def test_it_waits_out_the_database(clock, production):
    later(production, 2, clock.after(hours=1))
    clock.wait(hours=1)
    with failing("57P01"):
        assert server_clock._guarded(server_clock._promote) == 1
    server_clock._promote()
    assert log(production) == [1, 2]


def test_those_that_were_missed_are_made_in_order_before_any_other_move(clock, production, command):
    later(production, 3, clock.after(hours=2))
    later(production, 2, clock.after(hours=1))
    clock.wait(days=3)
    assert command("rollback", "production", "--json").json["release"] == 2
    assert log(production) == [1, 2, 3, 2]


def test_the_command_reads_the_games_zone_and_lists_and_cancels(clock, draft, production, command):
    set_game_setting(draft, "time_zone", "Europe/Berlin", author=None)
    said = command("promote", "production", 2, "--at", "2041-07-01T09:00", "--json").json
    waiting = {"id": said["scheduled"]["id"], "channel": "production", "release": 2, "at": "2041-07-01T07:00:00Z"}
    assert said == {"channel": "production", "release": 1, "draft": None, "scheduled": waiting, "waiting": [waiting]}
    assert command("promote", "production", 2, "--at", "2041-07-01T07:00Z", "--json").json == said
    assert "release 2 to production at 2041-07-01 09:00 (Europe/Berlin)" in command("promotions").out
    listed = promotions_between(draft.game, clock.now, clock.after(days=365))
    assert [(each.release, each.waiting) for each in listed] == [(1, False), (2, True)]
    assert command("promotions", "--cancel", "9" * 30).code == 2
    assert command("promotions", "--cancel", waiting["id"], "--json").json == {"waiting": [], "cancelled": [waiting]}
    clock.wait(days=365)
    make_due_promotions(draft.game)
    assert log(production) == [1]


def test_a_time_that_will_not_do_names_the_cause(clock, draft, production, command, client, publisher, monkeypatch):
    set_game_setting(draft, "time_zone", "Europe/Berlin", author=None)
    later(production, 3, clock.after(hours=8))
    monkeypatch.setattr(promotions, "MOST_WAITING", 1)
    client.force_login(publisher)
    for typed, code, cause in [
        ("2041-03-31 02:30", 2, "the clocks skip it"),
        ("2041-10-27 02:30", 2, "comes twice"),
        ("tomorrow", 2, "is not a date"),
        ("", 2, "is not a date"),
        ("2041-03-01 04:00", 1, "has passed"),
        ("2041-03-01 12:00", 1, "Release 3 is scheduled for production at that very time"),
        ("2041-10-27 02:30+01:00", 1, "At most 1 "),
    ]:
        ran = command("promote", "production", 2, "--at", typed)
        page = client.post(draft.url("schedule_promotion", "production"), {"release": 2, "when": typed})
        assert (ran.code, page.status_code) == (code, 409) and cause in ran.error and cause in page.text, typed
        assert f'value="{typed}"' in page.text
    assert states() == ["waiting"]


@pytest.mark.parametrize("gone", ["role", "account", "inactive"])
def test_its_author_must_still_be_a_publisher(clock, draft, production, publisher, signed_in, gone):
    later(production, 2, clock.after(hours=1), publisher)
    if gone == "role":
        set_role(draft.game, publisher, Role.DESIGNER, author=None)
    elif gone == "account":
        publisher.delete()
    else:
        publisher.is_active = False
        publisher.save()
    assert "It will not be made" in signed_in.get(draft.url("channels")).text
    clock.wait(hours=1)
    make_due_promotions(draft.game)
    assert (log(production), states()) == ([1], ["no_role"])
    assert "Not made: its author" in signed_in.get(draft.url("channels")).text


def test_losses_need_a_yes_for_the_release_that_will_be_live(clock, draft, production, publisher, client, command):
    release_with_a_new_item(draft)
    later(production, 4, clock.after(hours=1))
    assert command("promote", "production", 2, "--at", "2041-03-02 09:00").code == 1
    client.force_login(publisher)
    url, form = draft.url("schedule_promotion", "production"), {"release": 2, "when": "2041-03-02 09:00"}
    for accepted in ("", "2 for 1", "3 for 4"):
        refused = client.post(url, form | {"accepted": accepted})
        assert (refused.status_code, "charm.new" in refused.text) == (409, True)
    assert client.post(url, form | {"accepted": "2 for 4"}).status_code == 302
    clock.wait(days=1)
    make_due_promotions(draft.game)
    assert (log(production), production.moves.first().losses) == ([1, 4, 2], 1)


@pytest.mark.parametrize(("force", "expected"), [(False, ([1, 4], ["new_losses"])), (True, ([1, 4, 2], ["made"]))])
def test_a_loss_that_comes_up_later_stops_it_unless_it_was_forced(clock, draft, production, force, expected):
    later(production, 2, clock.after(hours=1), force=force)
    point_channel(production, release_with_a_new_item(draft), author=None)
    clock.wait(hours=1)
    make_due_promotions(draft.game)
    assert (log(production), states()) == expected


def test_the_page_asks_about_each_before_a_rollback_and_the_answers_outlive_the_yes(
    clock, draft, production, publisher, client
):
    point_channel(production, release_with_a_new_item(draft), author=None)
    first, second = (later(production, number, clock.after(hours=number), force=True) for number in (2, 3))
    client.force_login(publisher)
    url, form = draft.url("rollback", "production"), {"seen": last_move_id(production)}
    for answers in ({}, {f"waiting-{first.pk}": "cancel"}):
        assert "would undo this rollback" in client.post(url, form | answers).text
    form |= {f"waiting-{first.pk}": "cancel", f"waiting-{second.pk}": "keep"}
    assert f'name="waiting-{second.pk}" value="keep" checked' in client.post(url, form).text
    assert states() == ["waiting", "waiting"]
    client.post(url, form | {"force": "on"})
    assert (log(production), states()) == ([1, 4, 1], ["cancelled", "waiting"])


@pytest.mark.parametrize(("options", "state"), [((), "cancelled"), (("--waiting", "keep"), "waiting")])
def test_a_scripts_rollback_goes_through_and_says_what_it_did(clock, draft, production, command, options, state):
    command("promote", "production", 2)
    later(production, 3, clock.after(hours=1))
    said = command("rollback", "production", "--json", *options).json
    assert (said["release"], [each["release"] for each in said[state]], states()) == (1, [3], [state])


def test_a_rollback_at_a_terminal_asks(clock, production, command, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    command("promote", "production", 2)
    later(production, 3, clock.after(hours=1))
    monkeypatch.setattr("sys.stdin", Terminal("hm\nkeep\n"))
    with pytest.raises(CommandError, match="Nothing was rolled back"):
        call_command("rollback", "production", stdout=Terminal())
    call_command("rollback", "production", stdout=Terminal())
    assert (log(production), states()) == ([1, 2, 1], ["waiting"])


def test_they_go_with_their_channel_and_their_game(clock, draft, production):
    qa = create_channel(draft.game, "qa", author=None)
    for each in (qa, production):
        later(each, 2, clock.after(hours=1))
    delete_channel(qa, author=None)
    assert states() == ["waiting"]
    draft.game.delete()
    assert states() == []


@pytest.mark.django_db(transaction=True)
def test_many_processes_make_it_once(clock, draft, production):
    for number in (2, 3):
        later(production, number, clock.after(hours=number))
    clock.wait(days=1)
    together = Barrier(6)

    def worker(_):
        with closing(connections["default"]):
            together.wait()
            server_clock.make_due_promotions(draft.game)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(worker, range(6)))
    assert log(production) == [1, 2, 3]


@pytest.mark.django_db(transaction=True)
def test_a_real_server_catches_up_before_its_first_poll_and_then_keeps_time(draft, production):
    token, url = bearer(draft, "production"), bundle_url(draft, "production")
    later(production, 2, timezone.now() + timedelta(days=1))
    ScheduledPromotion.objects.update(due_at=timezone.now() - timedelta(days=1))
    connection.close()
    with real_server() as server:

        def served():
            return get(server.address, url, Authorization=token)[0].headers["X-Shopsmith-Release"]

        assert served() == "2"
        later(production, 3, timezone.now() + timedelta(days=1))
        due = timezone.now() + timedelta(seconds=2)
        ScheduledPromotion.objects.filter(state="waiting").update(due_at=due)
        eventually(lambda: served() == "3")
    assert log(production) == [1, 2, 3] and production.moves.first().created_at >= due


_ONE_POLL = """
import sys
from wsgiref.util import setup_testing_defaults
from config.wsgi import application
setup_testing_defaults(request := {"PATH_INFO": sys.argv[1], "HTTP_AUTHORIZATION": sys.argv[2]})
application(request, lambda status, headers: print(dict(headers)["X-Shopsmith-Release"]))
"""


@pytest.mark.django_db(transaction=True)
def test_under_another_wsgi_server_the_first_request_catches_up(draft, production):
    later(production, 2, timezone.now() + timedelta(days=1))
    ScheduledPromotion.objects.update(due_at=timezone.now())
    poll = [sys.executable, "-c", _ONE_POLL, bundle_url(draft, "production"), bearer(draft, "production")]
    assert subprocess.check_output(poll, cwd=settings.ROOT, env=environment(), text=True) == "2\n"
