"""What the actions share: one lock for the game, and how they refuse a request or its text."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from economy.changes import Problem, Refused
from economy.tables.values import clean_text
from economy.text.messages import Message
from economy.text.numbers import BadValue
from shop.models import Game


@contextmanager
def game_locked(game: Game) -> Iterator[None]:
    """One transaction, in which nobody else forks, merges, releases or promotes. Take it before a draft's lock."""
    with transaction.atomic():
        # no_key, or a save that holds a draft and merely refers to the game would deadlock with us.
        game.needs_approval = (
            Game.objects.select_for_update(no_key=True).values_list("needs_approval", flat=True).get(pk=game.pk)
        )
        yield


def refusal(message: Message, *, conflict: bool = False) -> Refused:
    return Refused([Problem("", None, None, message, conflict=conflict)])


def cleaned(text: str) -> str:
    try:
        return clean_text(text)
    except BadValue as bad:
        raise refusal(bad.message) from None


def clean_reason(reason: str) -> str:
    try:
        return clean_text(reason)
    except BadValue as bad:
        raise refusal(Message("Reason: {problem}", problem=bad.message)) from None
