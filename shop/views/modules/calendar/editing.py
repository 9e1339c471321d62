"""What the calendar's forms and its dragged bars save. Each is named by the field `do`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from itertools import count

from django.core.exceptions import BadRequest
from django.utils.translation import gettext, ngettext

from economy.changes import Add, Delete, Edit, Update
from economy.modules.calendar.as_of import belongs_to
from economy.modules.calendar.copying import copying_edits, repeating_edits
from economy.modules.calendar.effects import limited_rows
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, Event
from economy.tables import new_uid
from economy.tables.snapshot import Snapshot
from economy.text.dates import read_moment
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue, read_within
from shop import history
from shop.actions import undo
from shop.actions.edit import apply_edits, locked
from shop.actions.guards import refusal
from shop.actions.permissions import require_editor
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request
from shop.views.modules.calendar.times import on_the_clock

FIELDS = ("name", "name_en", "id", "starts", "ends", "share")
_LONGEST_MADE_ID = 40
_MOST_DAYS = 3660


@dataclass(frozen=True)
class Done:
    notice: str
    # The event to show next.
    uid: str = ""


@dataclass(frozen=True)
class _Form:
    request: Request
    draft: Draft
    usual: Snapshot
    token: str

    def __getitem__(self, name: str) -> str:
        return self.request.POST.get(name, "")

    @property
    def event(self) -> Event:
        if (event := self.usual[EVENTS].by_uid.get(self["uid"])) is None:
            raise refusal(Message("Someone has deleted this row."), conflict=True)
        return event

    def save(self, edits: Sequence[Edit]) -> bool:
        return bool(apply_edits(self.draft, edits, author=self.request.user, door=Door.PAGE, token=self.token))


def submit(request: Request, draft: Draft) -> Done:
    """Raises Refused. A form that is sent again as it was does nothing more."""
    require_editor(request.user, draft)
    sent = ascii(list(request.POST.lists())).encode()
    token = sha256(sent).hexdigest()[:16] if "token" in request.POST else new_uid()
    if (act := _ACTS.get(request.POST.get("do", ""))) is None:
        raise BadRequest
    with locked(draft) as usual:
        try:
            return act(_Form(request, draft, usual, token))
        except BadValue as bad:
            raise refusal(bad.message) from None


def _add(form: _Form) -> Done:
    values = {name: form[name] for name in FIELDS if form[name].strip()}
    values.setdefault("id", _free_id(form.usual, form["name_en"] or form["name"]))
    form.save([Add(EVENTS.name, values, form.token)])
    return Done(gettext("The event is on the calendar. What you now edit in a table becomes its changes."), form.token)


def _free_id(usual: Snapshot, name: str) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", name.lower()))[:_LONGEST_MADE_ID] or "event"
    ids = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(each for each in ids if not usual[EVENTS].find(each))


def _change(form: _Form) -> Done:
    """Only what was typed over, so that a colleague's edit of another field stays."""
    seen = {name: form[f"seen_{name}"] for name in FIELDS if name in form.request.POST}
    typed = {name: form[name] for name in seen if form[name] != seen[name]}
    saved = form.save([Update(EVENTS.name, form.event.uid, typed, seen)])
    return Done(gettext("Saved.") if saved else gettext("Nothing was changed"), form.event.uid)


def _move(form: _Form) -> Done:
    """By whole days on the game's clocks, so that midnight stays midnight when the clocks change."""
    event, values = form.event, {}
    for name, time in (("starts", event.start), ("ends", event.end)):
        days = int(read_within(form[f"{name}_by"] or 0, -_MOST_DAYS, _MOST_DAYS))
        if days and time:
            try:
                values[name] = on_the_clock(time, form.usual.time_zone) + timedelta(days=days)
            except OverflowError:
                raise BadValue(Message("“{value}” is outside the years 1 to 9999.", value=days)) from None
    form.save([Update(EVENTS.name, event.uid, values, {name: form[f"seen_{name}"] for name in values})])
    return Done(gettext("Moved. Ctrl+Z takes it back."), event.uid)


def _copy(form: _Form) -> Done:
    edits = copying_edits(form.usual, form.event, read_moment(form["copy_starts"], form.usual.time_zone))
    form.save(edits)
    return Done(gettext("Copied, with all its changes."), edits[0].uid)


def _repeat(form: _Form) -> Done:
    zone = form.usual.time_zone
    edits = repeating_edits(form.usual, form.event, read_moment(form["until"], zone).astimezone(zone).date())
    form.save(edits)
    copies = sum(edit.table == EVENTS.name for edit in edits)
    added = ngettext("%(count)s copy is added.", "%(count)s copies are added.", copies) % {"count": copies}
    return Done(added if copies else gettext("Each of those weeks has its copy already."), form.event.uid)


def _delete(form: _Form) -> Done:
    """The rows that exist only during it go too. They would otherwise exist all the time."""
    usual, event = form.usual, form.event
    own_rows = [(name, uid) for name, uid in limited_rows(usual) if belongs_to(usual, event, usual.tables[name], uid)]
    changes = [(EVENT_CHANGES.name, change.uid) for change in usual[EVENT_CHANGES] if change.event == event.id]
    form.save([Delete(*each) for each in (*changes, *own_rows, (EVENTS.name, event.uid))])
    return Done(gettext("Deleted %(item)s. Undo brings it back.") % {"item": excerpt(event.name)})


def _undo(form: _Form) -> Done:
    if not (done := undo.undo(form.draft, author=form.request.user, door=Door.PAGE)):
        return Done(gettext("Nothing was changed"))
    return Done(gettext("Undone: %(what)s") % {"what": history.headline(snapshot_of(form.draft), done)})


def _redo(form: _Form) -> Done:
    if not (done := undo.redo(form.draft, author=form.request.user, door=Door.PAGE)):
        return Done(gettext("Nothing was changed"))
    return Done(gettext("Redone: %(what)s") % {"what": history.headline(snapshot_of(form.draft), done)})


_ACTS: dict[str, Callable[[_Form], Done]] = {
    "add": _add,
    "change": _change,
    "move": _move,
    "copy": _copy,
    "repeat": _repeat,
    "delete": _delete,
    "undo": _undo,
    "redo": _redo,
}
