"""The calendar: events as bars, with their overlaps and findings, and the promotions beside them."""

from datetime import date, datetime, timedelta

from django.contrib import messages
from django.http import HttpResponse
from django_htmx.http import replace_url, trigger_client_event

from economy.changes import Problem, Refused
from economy.modules.calendar.tables import EVENTS, Event
from economy.modules.calendar.viewpoints import AsOfEvent, AtTime
from economy.tables import new_uid, timing
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording, excerpt, joined
from shop.models import Draft
from shop.promotion_log import promotions_between
from shop.snapshots import snapshot_of
from shop.versions import draft_findings
from shop.views.base import Context, Request, draft_view, leave_for, render_page
from shop.views.modules.calendar import chart, event_panel
from shop.views.modules.calendar.editing import Done, submit
from shop.views.modules.calendar.picker import page_from
from shop.views.modules.calendar.times import on_the_clock, with_weekday
from shop.views.paging import page_of

_ZOOMS = {2: Message("2 weeks"), 6: Message("6 weeks"), 26: Message("Half a year"), 53: Message("A year")}
_USUAL_WEEKS = 6
_EVENTS_A_PAGE = 100
_MOST_PROMOTIONS = 30
_MOST_PROBLEMS = 10
# Far enough from the ends of time for any step or zoom.
_EARLIEST, _LATEST = date(10, 1, 1), date(9990, 1, 1)


@draft_view
def calendar_page(request: Request, draft: Draft) -> HttpResponse:
    usual = snapshot_of(draft)
    event = _asked_event(request, draft, usual)
    window = _window(request, draft, usual, event)
    if request.method != "POST":
        return _page(request, draft, event, window)
    try:
        done = submit(request, draft)
    except Refused as refusal:
        problems = [_worded(each) for each in refusal.problems[:_MOST_PROBLEMS]]
        status = 409 if any(each.conflict for each in refusal.problems) else 422
        return _page(request, draft, event, window, problems, status)
    return _after(request, draft, done, event, window)


def _after(request: Request, draft: Draft, done: Done, shown: Event | None, window: chart.Window) -> HttpResponse:
    """The page is redrawn in place, unless its address has to name another event or none."""
    events, chosen, action = snapshot_of(draft)[EVENTS], draft.chosen_viewpoint, request.POST["do"]
    event = events.by_uid.get(done.uid or (shown.uid if shown else ""))
    address = draft.viewpoint_address
    if isinstance(chosen, AsOfEvent):
        address = AsOfEvent(edited).address if (edited := events.by_uid.get(chosen.event.uid)) else ""
    elif isinstance(chosen, AtTime):
        address = AtTime(chosen.time, chosen.zone, tuple(filter(events.find, chosen.tests))).address
    if event and action == "add":
        address = AsOfEvent(event).address
    if event and action != "move" and not window.shows(event.start, event.end):
        window = _around(event.start, window.weeks, snapshot_of(draft))
    url = draft.url_from(address, "calendar", **_query(window, event))
    if action == "add" and request.GET.get("back"):
        url = page_from(draft, request.GET["back"])(address)
    if not request.htmx or address != draft.viewpoint_address:
        messages.success(request, done.notice)
        return leave_for(request, url)
    response = replace_url(_page(request, draft, event, window), url)
    # A redraw may have taken the form out of the page meanwhile.
    return trigger_client_event(response, "draft-saved", {"notice": done.notice, "target": "body"})


def _worded(problem: Problem) -> Wording:
    is_field = problem.table == EVENTS.name and problem.column
    return joined(EVENTS.label_of(problem.column or ""), problem.message, by=": ") if is_field else problem.message


def _asked_event(request: Request, draft: Draft, usual: Snapshot) -> Event | None:
    if "new" in request.GET:
        return None
    chosen = draft.chosen_viewpoint
    asked = request.GET.get("event") or (chosen.event.id if isinstance(chosen, AsOfEvent) else "")
    return usual[EVENTS].find(asked)


def _window(request: Request, draft: Draft, usual: Snapshot, event: Event | None) -> chart.Window:
    weeks = next((each for each in _ZOOMS if str(each) == request.GET.get("weeks")), _USUAL_WEEKS)
    try:
        return chart.Window(_monday(date.fromisoformat(request.GET.get("from", ""))), weeks, usual.time_zone)
    except ValueError:
        chosen = draft.chosen_viewpoint
        present = _around(timing.now(), weeks, usual)
        if event:
            return present if present.shows(event.start, event.end) else _around(event.start, weeks, usual)
        if isinstance(chosen, AtTime) and not present.start <= chosen.time < present.end:
            return _around(chosen.time, weeks, usual)
        return present


def _around(time: datetime, weeks: int, usual: Snapshot) -> chart.Window:
    return chart.Window(_monday(on_the_clock(time, usual.time_zone).date()), weeks, usual.time_zone)


def _monday(day: date) -> date:
    day = min(max(day, _EARLIEST), _LATEST)
    return day - timedelta(days=day.weekday())


def _query(window: chart.Window, event: Event | None) -> dict[str, object]:
    weeks = None if window.weeks == _USUAL_WEEKS else window.weeks
    return {"from": window.first.isoformat(), "weeks": weeks, "event": event and event.id}


def _page(
    request: Request,
    draft: Draft,
    event: Event | None,
    window: chart.Window,
    problems: list[Wording] | None = None,
    status: int = 200,
) -> HttpResponse:
    usual, found, now = snapshot_of(draft), draft_findings(draft), timing.now()
    event, findings = event and usual[EVENTS].by_uid.get(event.uid), [*found.errors, *found.warnings]
    query, chosen = _query(window, event), draft.chosen_viewpoint
    events = sorted(usual[EVENTS], key=lambda each: each.start)
    listed = page_of(request, [each for each in events if window.shows(each.start, each.end)], _EVENTS_A_PAGE)
    step = timedelta(weeks=max(window.weeks // 2, 1))
    is_read = request.method == "GET"
    if is_read and not event and (asked := request.GET.get("event")):
        problems = [Message("There is no event “{name}”. It may have been renamed or deleted.", name=excerpt(asked))]
    kept = {name: request.GET.get(name) for name in ("page", "changes", "back", "new") if is_read or problems}

    def url(**changed: object) -> str:
        return draft.url("calendar", **(query | changed))

    context: Context = {
        "window": window,
        "address": url(**kept),
        "without_event": url(event=None),
        "window_query": url().partition("?")[2],
        "earlier": (url(**{"from": window.first - step}), sum(each.is_over(window.start) for each in events)),
        "later": (url(**{"from": window.first + step}), sum(each.start >= window.end for each in events)),
        "today_url": url(**{"from": _around(now, window.weeks, usual).first}),
        "zooms": [(label, url(weeks=weeks), weeks == window.weeks) for weeks, label in _ZOOMS.items()],
        "listed": listed,
        "lanes": chart.lanes(window, listed, findings),
        "overlaps": chart.overlaps(window, usual),
        "troubles": chart.troubles(window, findings),
        "is_checking": found.checking,
        "promotions": [
            (each, window.span(each.at, each.at), with_weekday(each.at, window.zone))
            for each in promotions_between(draft.game, window.start, window.end, _MOST_PROMOTIONS)
        ],
        "now": with_weekday(now, window.zone),
        "now_span": window.span(now, now),
        "chosen_span": window.span(chosen.time, chosen.time) if isinstance(chosen, AtTime) else None,
        "problems": problems,
        "token": new_uid(),
        "shows_every_viewpoint": True,
    }
    if event:
        context |= event_panel.chosen_event(request, draft, usual, event, findings)
    else:
        context |= event_panel.new_event(request, usual)
    return render_page(
        request, draft, "shop/modules/calendar/calendar.html", context, partial="calendar", status=status
    )
