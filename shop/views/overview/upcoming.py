"""What happens next: what the tables have planned, and the promotions that wait."""

from dataclasses import dataclass
from datetime import datetime
from heapq import nsmallest

from django.utils import timezone

from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording
from shop.models import Draft, PromotionState, Release
from shop.pages import Happening, pages_in
from shop.snapshots import snapshot_of
from shop.versions import release_snapshot
from shop.views.shipping.promotions import Listed


@dataclass(frozen=True)
class Next:
    time: datetime
    text: Wording
    url: str
    # Why it will not go as the draft says.
    caveat: Wording = ""


def upcoming(draft: Draft, live: Release | None, promotions: list[Listed], most: int) -> list[Next]:
    planned, released = _to_come(snapshot_of(draft)), _to_come(release_snapshot(live)) if live else {}
    coming = [_promotion(draft, each) for each in promotions if each.promotion.state == PromotionState.WAITING]
    for key, each in nsmallest(most, (released | planned).items(), key=lambda pair: pair[1].time):
        if key not in planned:
            coming.append(Next(each.time, each.text, draft.url("review"), Message("Only in the live release")))
        else:
            caveat = "" if key in released else Message("Not live yet")
            coming.append(Next(each.time, each.text, draft.url(each.view, **dict(each.query)), caveat))
    return nsmallest(most, coming, key=lambda each: each.time)


def _to_come(snapshot: Snapshot) -> dict[object, Happening]:
    """By all but their text, so that one with a new name is still the same."""
    now = timezone.now()
    planned = (each for pages in pages_in(snapshot) for each in pages.happenings(snapshot))
    return {(each.time, each.view, each.query): each for each in planned if each.time > now}


def _promotion(draft: Draft, listed: Listed) -> Next:
    promotion = listed.promotion
    text = Message(
        "Release {number} goes to {channel}", number=promotion.release.number, channel=promotion.channel.name
    )
    return Next(promotion.due_at, text, draft.url("channels"), Message("Will not be made") if listed.obstacle else "")
