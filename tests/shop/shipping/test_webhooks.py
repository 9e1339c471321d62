import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone

from economy.changes import Refused
from shop.actions import news
from shop.actions.channels import point_channel, roll_back
from shop.actions.posting import notice_held_back_channels, send_posts, webhooks_with_posts_due
from shop.actions.promotions import cancel_promotion, make_due_promotions, schedule_promotion
from shop.actions.reviews import ask_for_approval
from shop.actions.webhooks import add_webhook, post_a_test, post_again
from shop.models import Post, Role, ScheduledPromotion, Service, Topic, Webhook
from tests.receiver import SECRET_PATH, receiving
from tests.server import eventually, real_server
from tests.shop.shipping.steps import channel, fork, go_live, release, set_price


@pytest.fixture
def hook(draft, receiver):
    def add(service=Service.PLAIN, topics=Topic.values, address=receiver.address, **options):
        options = {"site_url": "https://shop.example.com"} | options
        return add_webhook(draft.game, service, address, topics, author=None, **options)

    return add


def deliver():
    for webhook in webhooks_with_posts_due():
        send_posts(webhook)


def heard(receiver):
    deliver()
    return [each.json["type"] for each in receiver.received]


def outcome():
    return Post.objects.values_list("state", "tries", "status", "fault").get()


def test_each_kind_of_news_arrives_once_in_order_and_signed(clock, draft, hook, receiver, designer, publisher):
    secret, production = hook().secret, channel(draft, "production")
    for _ in range(2):
        ask_for_approval(draft, draft.revision, author=designer)
    go_live(draft)
    second = release(draft, publisher, note="Winter", token="clicked twice")
    release(draft, publisher, note="Winter", token="clicked twice")
    cancel_promotion(schedule_promotion(production, second, clock.after(hours=2), author=publisher), author=None)
    schedule_promotion(production, second, clock.after(hours=1), author=publisher)
    clock.wait(hours=1)
    make_due_promotions(draft.game)
    roll_back(production, author=None)
    point_channel(channel(draft, "staging"), fork(draft), author=None)
    assert receiver.received == []

    scheduling = ["promotion.scheduled", "promotion.cancelled", "promotion.scheduled"]
    assert heard(receiver) == [
        "approval.requested",
        "release",
        "promotion",
        "release",
        *scheduling,
        "promotion",
        "rollback",
    ]
    promoted = receiver.received[-2]
    assert promoted.json == {
        "type": "promotion",
        "timestamp": "2041-03-01T04:00:00Z",
        "text": f"{draft.game.name}: Release 2 was promoted to production at 2041-03-01 13:00 (Asia/Seoul), "
        "as scheduled by publisher. “Winter”",
        "url": "https://shop.example.com/games/academy/main/channels/",
        "data": {"game": "academy", "channel": "production", "release": 2, "draft": None, "by": "publisher"}
        | {"scheduled": True},
    }
    documented = {}
    exec(
        re.search("```python(.*?)```", (settings.ROOT / "docs/webhooks.md").read_text("utf-8"), re.DOTALL)[1],
        documented,
    )
    documented["time"] = SimpleNamespace(time=clock.now.timestamp)
    bodies = (promoted.body, promoted.body.replace(b"2", b"3"))
    assert [documented["is_genuine"](secret, promoted.headers, body) for body in bodies] == [True, False]


def test_a_webhook_gets_only_its_topics_of_its_game(draft, hook, receiver):
    hook(topics=[Topic.PROMOTION])
    go_live(draft)
    assert heard(receiver) == ["promotion"]


def test_a_channel_that_stays_held_back_is_told_of_once_each_time(clock, draft, hook, receiver):
    hook()

    def after(**length):
        clock.wait(**length)
        notice_held_back_channels()
        return len(heard(receiver))

    good = set_price(draft, 250).revision
    set_price(draft, 1)
    assert [after(seconds=59), after(seconds=1)] == [0, 1]
    facts = {"game": "academy", "channel": "staging", "draft": "main", "revision": good, "errors": 1}
    assert receiver.received[0].json["data"] == facts
    set_price(draft, 2)
    assert after(hours=1) == 1
    set_price(draft, 250)
    assert after(hours=1) == 1
    set_price(draft, 1)
    assert after(minutes=1) == 2


NOTE = "@everyone <!channel> <@U1> <@&2> [pay](https://example.com) *a* _b_ `c` ||d||\n# e \\"


def test_slack_gets_users_text_as_text(draft, hook, receiver):
    hook(Service.SLACK)
    release(draft, note=NOTE)
    deliver()
    sent = receiver.received[0].json
    assert sent["mrkdwn"] is False and "&lt;!channel&gt;" in sent["text"] and sent["text"].count("\n") == 1
    assert not re.search(r"[<>]|@\w|&(?!lt;|gt;|amp;)", sent["text"])


def test_discord_gets_users_text_as_text_and_within_its_limit(draft, hook, receiver):
    draft.game.name = "# " + "*" * 190
    draft.game.save()
    hook(Service.DISCORD)
    for note in (NOTE, "_" * 5000):
        release(draft, note=note)
    deliver()
    for sent in (each.json for each in receiver.received):
        text, _link = sent["content"].split("\n")
        assert sent["allowed_mentions"] == {"parse": []} and len(sent["content"]) <= 2000
        assert not re.search(r"[\\*_`|<>\[\]]|@\w|://|^#", re.sub(r"\\.", " ", text))
    assert " ".join(NOTE.split()) in re.sub(r"\\(.)|\u200b", r"\1", receiver.received[0].json["content"])


def test_a_post_is_tried_again_later_under_one_id(clock, hook, receiver, monkeypatch):
    monkeypatch.setattr("shop.webhooks.sending.TIMEOUT_SECONDS", 1)
    receiver.answers += [503, "silence", "nonsense", 429]
    post_a_test(hook(), author=None)
    failures = [(503, "refused", 5), (None, "timeout", 30), (None, "connection", 120), (429, "refused", 900)]
    for tries, (status, fault, pause) in enumerate(failures, 1):
        deliver()
        clock.wait(seconds=pause - 1)
        deliver()
        assert outcome() == ("waiting", tries, status, fault)
        clock.wait(seconds=1)
    deliver()
    assert outcome() == ("delivered", 5, 200, "")
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 1


def test_new_news_does_not_overtake_a_retry(clock, draft, hook, receiver):
    receiver.answers.append(500)
    post_a_test(hook(), author=None)
    deliver()
    release(draft)
    assert heard(receiver) == ["test", "test", "release"]


@pytest.mark.parametrize(("status", "fault"), [(302, "redirected"), (307, "redirected"), (404, "refused")])
def test_a_redirect_or_a_refusal_ends_it_until_it_is_sent_again(clock, hook, receiver, status, fault):
    receiver.answers.append(status)
    post_a_test(hook(), author=None)
    for _ in range(2):
        deliver()
        clock.wait(hours=1)
    assert (outcome(), [each.path for each in receiver.received]) == (("failed", 1, status, fault), [SECRET_PATH])
    post_again(Post.objects.get(), author=None)
    deliver()
    assert outcome() == ("delivered", 1, 200, "")


def test_a_receiver_without_tls_is_given_up_after_a_day(clock, hook, receiver):
    post_a_test(hook(address=receiver.address.replace("http:", "https:")), author=None)
    for _ in range(3):
        deliver()
        clock.wait(hours=13)
    assert outcome() == ("failed", 2, None, "certificate")


def test_old_news_is_not_sent_and_is_forgotten_in_the_end(clock, hook, receiver):
    webhook = hook()
    post_a_test(webhook, author=None)
    clock.wait(days=2)
    assert (heard(receiver), outcome()) == ([], ("failed", 0, None, "too_old"))
    clock.wait(days=30)
    post_a_test(webhook, author=None)
    assert (heard(receiver), outcome()) == (["test"], ("delivered", 1, 200, ""))


def test_one_process_posts_at_a_time_and_a_dead_one_is_relieved(clock, hook, receiver):
    webhook = hook()
    post_a_test(webhook, author=None)
    Webhook.objects.update(claimed_until=clock.after(minutes=2))
    send_posts(webhook.pk)
    assert receiver.received == []
    clock.wait(minutes=2)
    assert heard(receiver) == ["test"]


def test_a_fault_in_the_news_fails_no_action(draft, hook, monkeypatch, caplog):
    hook()
    monkeypatch.setattr(news, "queue", lambda webhook, _: Post.objects.create(webhook=webhook, news=None))
    assert go_live(draft) == channel(draft, "production").release
    assert "The webhooks were not told" in caplog.text


@pytest.mark.parametrize(
    "address",
    [
        "",
        "s3cr3t",
        "ftp://127.0.0.1/s3cr3t",
        "http:///s3cr3t",
        "http://127.0.0.1:99999/s3cr3t",
        "http://[/s3cr3t",
        "http://a..b/s3cr3t",
        "http://127.0.0.1/s3cr3t\nX: 1",
        "http://me:s3cr3t@127.0.0.1/",
        "http://127.0.0.1/비밀",
    ],
)
def test_a_bad_address_is_refused_without_being_quoted(hook, address):
    with pytest.raises(Refused, match="The address") as refused:
        hook(address=address)
    assert "s3cr3t" not in str(refused.value)


def test_only_the_sites_administrator_sets_them_and_no_page_shows_an_address(client, draft, member, receiver):
    page, change = draft.url("webhooks"), draft.url("change_webhook")
    form = {"service": "plain", "address-as-password": receiver.address, "topics": ["release"], "language": "ko"}
    root = User.objects.create_superuser("root")
    assert "s3cr3t" not in client.post(page, form).text
    client.force_login(root)
    assert client.post(page, form).status_code == 302
    again = client.post(page, form)
    assert "posts to that address already" in again.text and "s3cr3t" not in again.text
    webhook = Webhook.objects.get()
    receiver.answers.append(404)
    release(draft)
    deliver()
    assert "릴리스" in receiver.received[0].json["text"] and receiver.received[0].json["url"].startswith("http://test")
    assert webhook.secret in client.get(page).text

    client.force_login(member("lead", Role.ADMIN))
    shown = client.get(page).text
    assert "HTTP 404" in shown and "s3cr3t" not in shown and webhook.secret not in shown
    assert client.post(page, form).status_code == 403
    for asked in ({"remove": ""}, {"test": ""}, {"again": Post.objects.get().pk}, {"topics": ["rollback"]}):
        assert client.post(change, {"webhook": webhook.pk, **asked}).status_code == 403
    draft.game.delete()
    assert not Post.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_restored_backup_posts_no_old_news(clock, draft, hook, receiver, command, tmp_path):
    hook()
    schedule_promotion(channel(draft, "production"), release(draft), clock.after(minutes=5), author=None)
    set_price(draft, 1)
    command("backup", tmp_path / "backup")
    clock.wait(hours=1)
    assert command("restore", tmp_path / "backup").code == 0
    make_due_promotions(draft.game)
    notice_held_back_channels()
    assert (heard(receiver), ScheduledPromotion.objects.get().state) == ([], "made")
    assert set(Post.objects.values_list("fault", flat=True)) == {"restored"}
    ask_for_approval(draft, draft.revision, author=None)
    assert heard(receiver) == ["approval.requested"]


@pytest.mark.django_db(transaction=True)
def test_a_real_server_posts_while_another_receiver_hangs(draft, hook, receiver):
    with receiving() as silent:
        silent.answers.append("silence")
        hook(address=silent.address)
        hook()
        made = release(draft)
        with real_server():
            eventually(lambda: silent.received and receiver.received)
            schedule_promotion(channel(draft, "production"), made, timezone.now() + timedelta(days=1), author=None)
            eventually(lambda: len(receiver.received) == 2)
    assert [each.json["type"] for each in receiver.received] == ["release", "promotion.scheduled"]
