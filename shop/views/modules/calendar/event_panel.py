"""Under the calendar: one event's form and what it changes, or the form for a new one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import partial

from economy.checks import Finding
from economy.modules.calendar.cell_notes import caution_for, how_it_changes, stood_for
from economy.modules.calendar.effects import Effect, effects
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, ONLY, PERCENT, Event, EventChange
from economy.modules.calendar.viewpoints import AsOfEvent, AtTime
from economy.tables import timing
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.dates import show_moment
from economy.text.messages import Message, Wording
from shop.models import Draft
from shop.views.base import Context, Request
from shop.views.formulas.moves import as_in_grid
from shop.views.modules.calendar.chart import findings_of
from shop.views.modules.calendar.editing import FIELDS
from shop.views.modules.calendar.times import ShownEvent, on_the_clock
from shop.views.paging import page_of

_CHANGES_A_PAGE = 30
_MOST_LISTED = 8
_MOST_TABLES = 40


@dataclass(frozen=True)
class Line:
    change: EventChange
    table: Wording
    row: Wording
    url: str
    how: Wording
    column: Wording = ""
    usual: Wording = ""
    during: Wording = ""
    caution: Wording = ""
    changed_row: Row | None = None
    is_broken: bool = False


def new_event(request: Request, usual: Snapshot) -> Context:
    now = on_the_clock(timing.now(), usual.time_zone)
    today = datetime.combine(now.date(), time())

    def day(days: int) -> str:
        return (today + timedelta(days=days)).isoformat(" ", "minutes")

    saturday, monday = (5 - today.weekday()) % 7 or 7, 7 - today.weekday()
    presets = [
        (Message("Next weekend"), day(saturday), day(saturday + 2)),
        (Message("The weekend after"), day(saturday + 7), day(saturday + 9)),
        (Message("Next week"), day(monday), day(monday + 7)),
        (Message("From now on"), now.isoformat(" ", "minutes"), ""),
    ]
    given = {"starts": presets[0][1], "ends": presets[0][2], "share": "100", **request.GET.dict()}
    given |= request.POST.dict() if request.POST.get("do") == "add" else {}
    return {"presets": presets, "fields": {name: given.get(name, "") for name in FIELDS}}


def chosen_event(request: Request, draft: Draft, usual: Snapshot, event: Event, findings: Sequence[Finding]) -> Context:
    zone, viewpoint = usual.time_zone, AsOfEvent(event, has_every_row=True)
    columns = usual.tables[EVENTS.name].column_by_name
    changes = [change for change in usual[EVENT_CHANGES] if change.event == event.id]
    page = page_of(request, changes, _CHANGES_A_PAGE, "changes")
    changed = {change.table for change in changes}
    tables = sorted(filter(viewpoint.covers, usual.active_tables.values()), key=lambda each: each.name not in changed)
    others = [
        each for each in usual[EVENTS] if each is not event and (each.is_on(event.start) or event.is_on(each.start))
    ]
    own_findings = findings_of(event, findings)
    lines = [_line(draft, usual, viewpoint, change) for change in page]
    url = partial(draft.url_from, viewpoint.address, "table")
    return {
        "event": ShownEvent(event, zone),
        "fields": {name: columns[name].type.show(columns[name].of(event)) for name in FIELDS},
        "page": page,
        "lines": lines,
        "cautions": list(dict.fromkeys(str(line.caution) for line in lines if line.caution)),
        "tables": [(table.title, url(table.name), table.name in changed) for table in tables[:_MOST_TABLES]],
        "start_address": AtTime.in_event(event, zone).address,
        "overlapping": [ShownEvent(each, zone) for each in sorted(others, key=lambda each: each.start)[:_MOST_LISTED]],
        "more_overlapping": len(others[_MOST_LISTED:]),
        "event_findings": own_findings[:_MOST_LISTED],
        "more_findings": len(own_findings[_MOST_LISTED:]),
        "example": show_moment(timing.now().replace(minute=0, second=0, microsecond=0), zone),
    }


def _line(draft: Draft, usual: Snapshot, viewpoint: AsOfEvent, change: EventChange) -> Line:
    if not isinstance(effect := effects(usual)[change.uid], Effect):
        url = draft.url("table", EVENT_CHANGES.name, row=change.uid, column=effect.column)
        return Line(change, change.table, change.key, url, effect.why, change.column, is_broken=True)
    table = usual.tables[effect.table]
    row, how = usual[table].by_uid[effect.uid], how_it_changes(usual, effect)
    url = draft.url_from(viewpoint.address, "table", table.name, row=row.uid, column=effect.column or None)
    place = change, table.title, row_title(usual, table, row), url
    if effect.how == ONLY:
        return Line(*place, how, changed_row=row)
    column, during = table.column_by_name[effect.column], viewpoint.seen(usual)[table].by_uid.get(row.uid, row)
    before, after = (as_in_grid(column, column.of(each)) or "—" for each in (row, during))
    by_default = stood_for(usual, table, row, column)
    caution = caution_for(usual, table, row, column) if by_default or effect.how == PERCENT else ""
    return Line(*place, how, column.label, by_default or before, after, caution, changed_row=row)
