"""Which of the game's languages the shop previews are in. It is the reader's own until they choose another."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.http import HttpRequest
from django.utils.translation import get_language

from economy.languages.tables import LANGUAGES
from economy.tables.snapshot import Snapshot

_SESSION_KEY = "preview_language"
_chosen: ContextVar[str] = ContextVar(_SESSION_KEY, default="")


def choose_preview_language(request: HttpRequest, code: str) -> None:
    request.session[_SESSION_KEY] = code


@contextmanager
def previews_for(request: HttpRequest) -> Iterator[None]:
    before = _chosen.set(request.session.get(_SESSION_KEY, ""))
    try:
        yield
    finally:
        _chosen.reset(before)


def preview_language(snapshot: Snapshot) -> str:
    """The choice may have been made in a game with other languages."""
    language = snapshot[LANGUAGES].find(_chosen.get())
    return language.code if language else get_language() or ""
