"""What a token opens. The database is asked at every poll, and its last answer stands in while it is away."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache, partial
from time import perf_counter

from django.db import connection

from config.background import read_within
from config.outages import outage_behind
from economy.text.messages import Message
from shop.models import ChannelToken

# How long a token opens its channel after the database last vouched for it. docs/staging.md states it.
TRUST_SECONDS = 15 * 60
# The fields of a channel that change with what it serves.
POINTER = ("release__number", "release__sha256", "draft__name", "draft__stamp")

_PATIENCE_SECONDS = 1
# With no earlier answer to go by.
_LONG_PATIENCE_SECONDS = 5


@dataclass(frozen=True)
class Grant:
    token_id: int
    last_used_at: datetime | None
    revoked: bool
    for_client: bool
    game: str
    channel: str
    channel_id: int
    pointer: tuple[object, ...]
    # By `perf_counter`, just before the database was asked.
    read_at: float
    # Why this is an earlier answer, if it is.
    outage: Message | None = None


_last_grants: dict[str, Grant] = {}


def grant_of(digest: str) -> Grant | None:
    last = _last_grants.get(digest)
    try:
        grant = read_within(_PATIENCE_SECONDS if last else _LONG_PATIENCE_SECONDS, partial(_read, digest))
    except Exception as error:
        if (outage := outage_behind(error)) and last and perf_counter() - last.read_at < TRUST_SECONDS:
            return replace(last, outage=outage[0])
        raise
    if grant:
        _last_grants[digest] = grant
    else:
        _last_grants.pop(digest, None)
    return grant


def _read(digest: str) -> Grant | None:
    read_at = perf_counter()
    with connection.cursor() as cursor:
        cursor.execute(_query(), [digest])
        if (row := cursor.fetchone()) is None:
            return None
    token_id, used, revoked_at, for_client, game, channel, channel_id, *pointer = row
    # Stored in UTC, which SQLite's driver does not say.
    used = used and used.replace(tzinfo=UTC)
    revoked = revoked_at is not None
    return Grant(token_id, used, revoked, bool(for_client), game, channel, channel_id, tuple(pointer), read_at)


@cache
def _query() -> str:
    """All that a poll needs. Compiled once, because compiling it takes longer than the whole rest of a 304."""
    of_channel = (f"channel__{field}" for field in ("game__slug", "name", "id", *POINTER))
    tokens = ChannelToken.objects.filter(digest="the one parameter").order_by()
    return tokens.values_list("pk", "last_used_at", "revoked_at", "for_client", *of_channel).query.sql_with_params()[0]
