"""What has been typed in What if goes along to the lab's other tabs and to Preview. Most of them answer with it."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from economy.changes import Refused, plan_edits
from economy.modules.academy.circle.subjects import Subject, find_subject
from economy.modules.academy.circle.weights import NoOdds
from economy.modules.academy.circle.what_if import is_dial_name, turned_dials
from economy.modules.items.tables import ITEMS, Item
from economy.tables.snapshot import Snapshot
from shop.views.base import Context

_MOST_LISTED = 6


def tried_values(query: Mapping[str, Any]) -> dict[str, str]:
    return {name: typed for name, typed in query.items() if is_dial_name(name) and typed}


def with_query(address: str, query: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}{query}" if query else address


def tried_notice(query: QueryDict, what_if_url: str) -> Context:
    """For the line above an answer, which leads back to What if or drops the values."""
    tried = tried_values(query)
    others = {key: values for key, values in query.lists() if key not in tried}
    return {"what_if_url": what_if_url, "untried_url": f"?{urlencode(others, doseq=True)}"}


def answering_with(tried: Mapping[str, str], answer: Callable[..., Context]) -> Callable[..., Context]:
    """With a value that cannot be tried, the answer is that of the saved data, and the page says so."""

    def tried_answer(snapshot: Snapshot, **asked: Any) -> Context:
        try:
            turned = turned_dials(snapshot, tried)
            after = plan_edits(snapshot, [dial.turned_to(typed) for dial, typed in turned]).after
        except (NoOdds, Refused):
            return answer(snapshot, **asked)
        asked = {name: _same_in(after, value) for name, value in asked.items()}
        listed = [(dial, dial.value_in(after)) for dial, _typed in turned[:_MOST_LISTED]]
        return answer(after, **asked) | {"tried_dials": listed, "more_tried": len(turned[_MOST_LISTED:])}

    return tried_answer


def _same_in(snapshot: Snapshot, asked: object) -> object:
    if isinstance(asked, Item):
        return snapshot[ITEMS].by_uid[asked.uid]
    return find_subject(snapshot, asked.key) if isinstance(asked, Subject) else asked
