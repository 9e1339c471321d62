"""The menu that chooses a time or an event, and the bar that says which one a page shows."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from django.http import HttpResponse
from django.utils.encoding import escape_uri_path

from economy.modules.calendar.periods import periods
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS
from economy.modules.calendar.viewpoints import AsOfEvent, AtTime, read_viewpoint
from economy.tables import timing
from economy.tables.row_caching import rows_by_value
from economy.tables.snapshot import Snapshot
from economy.text.numbers import BadValue
from shop.models import Draft
from shop.snapshots import usual_snapshot
from shop.views.base import Context, Request, draft_view, leave_for, render_fragment
from shop.views.modules.calendar.times import ShownEvent, with_weekday
from shop.views.viewpoints import split_draft_name, time_address, with_address

_MOST_IN_MENU = 12
_MOST_IN_BAR = 5


def page_from(draft: Draft, url: str) -> Callable[[str], str]:
    """Gives that page of the draft from any viewpoint. What is no such page stands for the calendar."""
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    steps = unquote(parts.path).split("/")
    is_ours = len(steps) > 4 and [*steps[:3], split_draft_name(steps[3])[0]] == [
        "",
        "games",
        draft.game.slug,
        draft.name,
    ]
    path = "/".join(steps) if is_ours else unquote(draft.url("calendar"))
    query = f"?{parts.query}" if is_ours and parts.query else ""
    return lambda address: with_address(path, draft, address) + query


def _open_page(request: Request, draft: Draft) -> Callable[[str], str]:
    return page_from(draft, request.htmx.current_url or "")


@draft_view
def menu(request: Request, draft: Draft) -> HttpResponse:
    usual, page, now = usual_snapshot(draft), _open_page(request, draft), timing.now()
    zone, chosen, problems = usual.time_zone, draft.chosen_viewpoint, []
    if typed := request.GET.get("time", "").strip():
        try:
            address = read_viewpoint(usual, time_address(typed, request.GET.getlist("test")), False).address
            return leave_for(request, page(address))
        except BadValue as bad:
            problems = [bad.message]
    events = sorted(usual[EVENTS], key=lambda each: (each.is_over(now), abs(each.start - now)))
    listed = [ShownEvent(event, zone) for event in sorted(events[:_MOST_IN_MENU], key=lambda each: each.start)]
    present = AtTime(now.replace(second=0, microsecond=0), zone)
    context = {
        "usual_url": page(""),
        "events": [(each, page(each.address), page(AtTime.in_event(each.row, zone).address)) for each in listed],
        "has_more": len(events) > len(listed),
        "tests": [each for each in listed if each.row.is_test],
        "chosen_tests": request.GET.getlist("test") if typed else chosen.tests if isinstance(chosen, AtTime) else (),
        "typed": typed or (chosen.title if isinstance(chosen, AtTime) else ""),
        "now": present.title,
        "now_url": page(present.address),
        "zone": zone,
        "problems": problems,
    }
    return render_fragment(request, draft, "shop/modules/calendar/menu.html", context, 400 if problems else 200)


@draft_view
def bar(request: Request, draft: Draft) -> HttpResponse:
    """Only what a change to the draft can alter."""
    context = _bar(draft, _open_page(request, draft))
    return render_fragment(request, draft, "shop/modules/calendar/bar.html#facts", context)


def bar_of_page(snapshot: Snapshot, draft: Draft, request: Request) -> Context:
    return _bar(draft, page_from(draft, escape_uri_path(request.path))) if draft.chosen_viewpoint else {}


def _bar(draft: Draft, page: Callable[[str], str]) -> Context:
    usual, chosen = usual_snapshot(draft), draft.chosen_viewpoint
    zone = usual.time_zone
    context: Context = {"usual_url": page(""), "zone": zone}
    if isinstance(chosen, AsOfEvent):
        event = usual[EVENTS].by_uid.get(chosen.event.uid, chosen.event)
        changes = rows_by_value(usual, EVENT_CHANGES, "event").get(event.id.lower(), ())
        at_start = page(AtTime.in_event(event, zone).address)
        context |= {"edited_event": ShownEvent(event, zone), "change_count": len(changes), "start_url": at_start}
    elif isinstance(chosen, AtTime):
        on = [ShownEvent(event, zone) for event in usual[EVENTS] if event.is_on(chosen.time)]
        on.sort(key=lambda each: not each.row.is_test)
        turns = [period.start for period in periods(usual) if period.start]
        earlier = max((time for time in turns if time < chosen.time), default=None)
        later = min((time for time in turns if time > chosen.time), default=None)

        def other_arm(event_id: str) -> str:
            return page(replace(chosen, tests=tuple(sorted({*chosen.tests} ^ {event_id}))).address)

        context |= {
            "shown_time": with_weekday(chosen.time, zone),
            "on": [
                (each, each.row.id in chosen.tests, other_arm(each.row.id) if each.row.is_test else page(each.address))
                for each in on[:_MOST_IN_BAR]
            ],
            "more_on": len(on[_MOST_IN_BAR:]),
            "earlier_url": earlier and page(replace(chosen, time=earlier).address),
            "later_url": later and page(replace(chosen, time=later).address),
        }
    return context
