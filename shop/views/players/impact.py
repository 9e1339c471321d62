"""What shop/players/impact.html shows, on the review, merge, release and promotion pages."""

from typing import Any

from economy.impact import impact
from economy.impact.markdown import as_markdown
from economy.schema.shop import SETTINGS
from economy.schema.team import MODULE_SWITCHES
from economy.snapshot import Snapshot

_SHOWN_AT_FIRST = 5


def impact_context(before: Snapshot | None, after: Snapshot) -> dict[str, Any]:
    """A first release has no `before`: everything in it is new."""
    if before is None:
        before = Snapshot.of({name: after.rows(name) for name in (SETTINGS.name, MODULE_SWITCHES.name)})
    sections = impact(before, after)
    return {
        "impact": [
            (each.title, each.sentences[:_SHOWN_AT_FIRST], each.sentences[_SHOWN_AT_FIRST:]) for each in sections
        ],
        "impact_markdown": as_markdown(sections),
    }
