"""The page of a card: it shows what saving would do, follows colleagues' changes, saves and undoes."""

from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import islice

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext

from economy.changes import Edit, Plan, Refused, plan_edits
from economy.tables import new_uid
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording, excerpt, joined
from economy.text.numbers import BadValue
from shop.actions.edit import apply_edits, locked
from shop.actions.permissions import require_editor
from shop.actions.undo import undo, undo_stack
from shop.models import Door, Draft
from shop.snapshots import snapshot_of, usual_snapshot
from shop.versions import findings_changed, findings_so_far
from shop.views.base import Context, Request, leave_for, render_fragment, render_page
from shop.views.cards.card import MOST_LINES, Card
from shop.views.cards.entries import Entry, entries_sent

_MOST_FINDINGS = 10


@dataclass
class _Attempt:
    entries: list[Entry]
    edits: list[Edit] = field(default_factory=list)
    # None when it cannot be saved.
    plan: Plan | None = None
    # Each with the name of its entry, if it has one.
    problems: list[tuple[str, Wording]] = field(default_factory=list)
    # What colleagues have changed of what saving would write over.
    clashes: list[Wording] = field(default_factory=list)

    @property
    def overruling(self) -> str:
        """The tick that saves over colleagues holds only for the changes that it was shown with."""
        return _digest([str(clash) for clash in self.clashes])


def card_page(request: Request, draft: Draft, card: Card) -> HttpResponse:
    snapshot, form = snapshot_of(draft), request.POST
    if request.method != "POST":
        return _draw(request, draft, card, snapshot, _opened(card, snapshot))
    require_editor(request.user, draft)
    if "undo" in form:
        return _undo(request, draft, card)
    if (doing := form.get("doing", "save")) not in ("save", "delete"):
        return _draw(request, draft, card, snapshot, _attempt(request, draft, card, snapshot))
    with locked(draft) as snapshot:
        attempt, token = _attempt(request, draft, card, snapshot), _digest(list(form.lists()))
        saved = draft.change_sets.filter(token=token).first()
        if not saved:
            if not attempt.plan or (attempt.clashes and form.get("overruled") != attempt.overruling):
                return _draw(request, draft, card, snapshot, attempt, status=422)
            try:
                saved = apply_edits(draft, attempt.edits, author=request.user, door=Door.PAGE, token=token)
            except Refused as refused:  # Such as what an event cannot change.
                attempt.plan, attempt.problems = None, [("", problem.message) for problem in refused.problems]
                return _draw(request, draft, card, snapshot, attempt, status=422)
    if doing == "delete":
        messages.success(request, gettext("It is deleted, with its lines. History can bring it back."))
    elif not saved:
        messages.info(request, gettext("Nothing was changed"))
    return leave_for(request, card.address(snapshot_of(draft), saved=saved and saved.revision))


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:32]


def _opened(card: Card, snapshot: Snapshot) -> _Attempt:
    if (current := card.entries(snapshot)) is not None:
        return _Attempt(
            [Entry(name, now, now, now) for name, now in current.items()], plan=Plan(snapshot, snapshot, [])
        )
    if (first := card.first_entries(snapshot)) is None:
        raise Http404
    return _Attempt([Entry(name, (), typed, ()) for name, typed in first.items()])


def _attempt(request: Request, draft: Draft, card: Card, snapshot: Snapshot) -> _Attempt:
    current, deleting = card.entries(snapshot), request.POST.get("doing") == "delete"
    sent = entries_sent(request.POST, current or {})
    sent = [replace(entry, typed=()) if entry.name == request.POST.get("remove") else entry for entry in sent]
    if current is None and any(entry.shown for entry in sent):
        attempt = _Attempt(sent, clashes=[Message("Someone has deleted this. Saving adds it again.")])
        wanted = [replace(entry, shown=()) for entry in sent]
    else:
        contested = [each for each in sent if (each.shown != each.current if deleting else each.is_contested)]
        wanted = [entry.caught_up() for entry in sent]
        attempt = _Attempt(wanted, clashes=[_clash(card, snapshot, entry) for entry in contested])
    editing = card.editing(snapshot, [] if deleting else wanted)
    attempt.edits, problems = card.deletion(snapshot) if deleting else editing.edits, editing.problems
    try:
        plan = plan_edits(snapshot, attempt.edits)
        if draft.viewpoint:
            draft.viewpoint.usual_edits(usual_snapshot(draft), attempt.edits)  # An event refuses more.
        attempt.plan = None if problems else plan
    except Refused as refused:
        problems = [*problems, *refused.problems]
    attempt.problems = [(editing.origin_of(problem), problem.message) for problem in problems]
    return attempt


def _clash(card: Card, snapshot: Snapshot, entry: Entry) -> Message:
    seen, current = (excerpt(" ".join(each), 120) for each in (entry.shown, entry.current))
    problem = Message(
        "Someone has changed this from “{seen}” to “{current}” since it was shown.", seen=seen, current=current
    )
    if entry.key and not entry.current:
        problem = Message("Someone has removed “{seen}” since it was shown.", seen=seen)
    elif entry.key and not entry.shown:
        problem = Message("Someone has added “{current}” since it was shown.", current=current)
    return Message("{item}: {problem}", item=_label(card, snapshot, entry.name), problem=problem)


def _label(card: Card, snapshot: Snapshot, name: str) -> Wording:
    column = card.fields(snapshot).get(name)
    return column.label if column else card.groups.get(name.partition(":")[0], "")


def _undo(request: Request, draft: Draft, card: Card) -> HttpResponse:
    try:
        with locked(draft):
            if _can_undo(request, draft, request.POST["undo"]):
                undo(draft, author=request.user, door=Door.PAGE)
                messages.success(request, gettext("The change is undone."))
            else:
                messages.error(request, gettext("That is no longer your latest change. Revert it in History."))
    except Refused as refused:
        messages.error(request, str(refused.problems[0].message))
    return leave_for(request, card.address(snapshot_of(draft)))


def _can_undo(request: Request, draft: Draft, revision: str) -> bool:
    return bool(revision) and revision == str(
        undo_stack(draft, request.user).values_list("revision", flat=True).first()
    )


def _draw(
    request: Request, draft: Draft, card: Card, snapshot: Snapshot, attempt: _Attempt, status: int = 200
) -> HttpResponse:
    form, after = request.POST, attempt.plan.after if attempt.plan else None
    faults = dict(reversed(attempt.problems))
    lines = {group: _lines(attempt.entries, group, form.get("add"), form.get("remove")) for group in card.groups}
    by_name = {entry.name: entry for entry in attempt.entries}
    context = card.context(snapshot) | {
        "fields": {
            name: {"column": column, "entry": by_name.get(name, Entry(name, (), (), ()))}
            for name, column in card.fields(snapshot).items()
        },
        "groups": {
            group: {
                "name": group,
                "title": card.groups[group],
                "is_full": len(entries) >= MOST_LINES,
                "lines": [
                    {
                        "entry": entry,
                        "fault": faults.get(entry.name),
                        "note": _note(card, after or snapshot, entry),
                        "is_drawn": f"shown:{entry.name}" in form and entry.name in form,
                        "is_added": form.get("add") == group and entry is entries[-1],
                    }
                    for entry in entries
                ],
            }
            for group, entries in lines.items()
        },
        "fields_template": card.fields_template,
        "attempt": attempt,
        "is_refused": status != 200,
        "is_overruled": form.get("overruled") == attempt.overruling,
        "is_changed": any(entry.is_changed for entry in attempt.entries),
        "problems": _told(card, snapshot, attempt, is_refused=status != 200),
    }
    if after:
        context |= card.outcome(after) | _findings(draft, card, snapshot, after)
    if request.htmx and not request.htmx.history_restore_request:
        if form.get("doing", "redraw") != "redraw":
            return render_fragment(request, draft, "shop/cards/outcome.html", context | {"renews_notes": True}, status)
        return render_fragment(request, draft, "shop/cards/body.html", context)
    saved = request.GET.get("saved", "")
    context |= {
        "is_opened_new": not form and card.entries(snapshot) is None,
        "opening": new_uid(),
        "undoable": _can_undo(request, draft, saved) and saved,
    }
    return render_page(request, draft, card.template, context, status=status)


def _note(card: Card, snapshot: Snapshot, entry: Entry) -> Wording:
    try:
        return card.note(snapshot, entry) if entry.typed else ""
    except BadValue:
        return ""


def _lines(entries: list[Entry], group: str, added: str | None, removed: str | None) -> list[Entry]:
    """A line that was never saved is gone once it is removed. A group always has a line to type in."""
    lines = [each for each in entries if each.key and each.group == group and (each.shown or each.name != removed)]
    lines = [each for each in lines if each.typed or each.shown or each.key.startswith("new")]
    if (added == group or all(each.is_removed for each in lines)) and len(lines) < MOST_LINES:
        lines.append(Entry(f"{group}:new{new_uid()}", (), (), ()))
    return lines


def _told(card: Card, snapshot: Snapshot, attempt: _Attempt, *, is_refused: bool) -> list[Wording]:
    """A field that is still empty is no mistake until the card is saved."""
    empty = set() if is_refused else {entry.name for entry in attempt.entries if not (entry.typed or entry.shown)}
    labelled = ((_label(card, snapshot, name), problem) for name, problem in attempt.problems if name not in empty)
    return [joined(label, problem, by=": ") if label else problem for label, problem in labelled]


def _findings(draft: Draft, card: Card, before: Snapshot, after: Snapshot) -> Context:
    """The card's own, and those that saving it would raise elsewhere."""
    raised = findings_changed(draft.game, before, after)[0]
    own = (each for each in findings_so_far(draft.game, after) if not each.accepted and card.concerns(after, each))
    told = {finding.name: finding for finding in (*islice(own, _MOST_FINDINGS), *raised[:_MOST_FINDINGS])}
    return {"card_findings": list(told.values())}
