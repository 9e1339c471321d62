"""A colleague's request ends between this one's reading and its writing."""

import pytest
from django.core.exceptions import ValidationError

from shop import snapshots
from shop.actions import channels
from shop.actions.games import create_game
from shop.models import Channel, Draft, Game
from tests.shop.shipping.steps import fork


def before(monkeypatch, owner, name, overtake):
    """`overtake()` runs just ahead of the next call of `owner.name`."""
    original = getattr(owner, name)

    def overtaken(*args, **options):
        monkeypatch.setattr(owner, name, original)
        overtake()
        return original(*args, **options)

    monkeypatch.setattr(owner, name, overtaken)


def test_a_save_to_a_draft_that_has_just_been_deleted_is_told_so(signed_in, draft, monkeypatch):
    copy = fork(draft)
    before(monkeypatch, snapshots, "snapshot_of", Draft.objects.filter(pk=copy.pk).delete)
    response = signed_in.post(
        copy.url("table_edits", "items"), {"edits": []}, "application/json", headers={"Accept": "application/json"}
    )
    assert (response.status_code, response.json()["error"]) == (
        404,
        "The draft “try” has been deleted, or never existed.",
    )


@pytest.mark.parametrize(
    "gone", [Channel.objects.filter(name="qa"), Draft.objects.filter(name="try")], ids=["channel", "draft"]
)
def test_a_move_whose_channel_or_draft_has_just_been_deleted_is_not_found(client, publisher, draft, monkeypatch, gone):
    fork(draft)
    channels.create_channel(draft.game, "qa", author=None)
    before(monkeypatch, channels, "game_locked", gone.delete)
    client.force_login(publisher)
    assert client.post(draft.url("move_channel", "qa"), {"to": "draft:try", "seen": 0}).status_code == 404


def test_of_two_new_games_with_one_name_the_second_is_refused(db, monkeypatch):
    """On PostgreSQL the first is unseen until all of its rows are in, which can take seconds."""
    checked = Game.full_clean

    def overtaken(game):
        checked(game)
        Game.objects.create(slug="twin", name="First")

    monkeypatch.setattr(Game, "full_clean", overtaken)
    with pytest.raises(ValidationError, match="already exists"):
        create_game("twin", "Second", author=None)
