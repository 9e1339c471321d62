"""What players' saves hold of the live release: balances and levels."""

import math
from collections.abc import Iterator

from economy.growth.curves import curves_of
from economy.growth.figures import amount
from economy.messages import Message
from economy.naming import mention
from economy.rules.finding import Finding, Severity, set_cell
from economy.schema.currencies import CURRENCIES
from economy.schema.upgrades import UPGRADE_TRACKS
from economy.snapshot import Snapshot

_AS_LIVE = Message("Set it as it is live")


def lowered_maximums(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    for row in snapshot[CURRENCIES]:
        was = live[CURRENCIES].find(row.id)
        if was and row.maximum is not None and row.maximum < (limit := was.maximum or math.inf):
            yield Finding(
                "maximum-below-live",
                Severity.WARNING,
                CURRENCIES,
                row,
                "maximum",
                Message(
                    "{currency} holds {now}, but {live} is live.",
                    currency=mention(row),
                    now=amount(row.maximum),
                    live=amount(limit),
                ),
                Message("Players who hold more would gain none until they have spent it."),
                Message("Keep the maximum, or tell players first."),
                evidence=(row.maximum, was.maximum),
                mend=set_cell(_AS_LIVE, CURRENCIES, row, "maximum", was.maximum),
            )


def lost_levels(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    for track in snapshot[UPGRADE_TRACKS]:
        now, was = curves_of(snapshot)[track.id], curves_of(live).get(track.id)
        if was is None:
            continue
        above = now.top is not None and was.has(now.top + 1)
        for column, level in (
            ("top_level", (now.top or 0) + 1 if above else None),
            ("start_level", was.start if now.start > was.start else None),
        ):
            if level is not None:
                yield Finding(
                    "level-below-live",
                    Severity.WARNING,
                    UPGRADE_TRACKS,
                    track,
                    column,
                    Message("Level {level:,} of {track} is live, but is gone.", track=mention(track), level=level),
                    Message("Players' saves would hold a level that the game does not know."),
                    Message("Keep the level, or migrate the saves first."),
                    evidence=(now.start, now.top, was.start, was.top),
                )
