"""Reading change sets for people: who changed which cells, from what, to what."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import starmap
from operator import or_

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext, ngettext

from economy.changes.carrying import carried_row
from economy.changes.causes import MOST_CAUSES
from economy.changes.overriding import override_note
from economy.changes.reverting import reverts_alone
from economy.formulas.order import computed_columns
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import BOOKKEEPING, Row, Table
from economy.tables.wording import gists, row_summary, worded
from economy.text.messages import Message, Wording, excerpt
from shop.models import Change, ChangeSet, Draft
from shop.models.history import MOVED
from shop.past_definitions import PastDefinitions, names_of
from shop.snapshots import snapshot_of

# By change set, table and uid.
_CausingRows = Mapping[tuple[int, str, str], Change]


@dataclass(frozen=True)
class Scope:
    """The draft, a table, a row or a cell. A row is followed by its uid, through renames."""

    table: str = ""
    uid: str = ""
    column: str = ""

    def changes(self, draft: Draft) -> QuerySet[Change]:
        """Under every name that the table and the column have had."""
        changes = Change.objects.exclude(columns=MOVED)
        table = snapshot_of(draft).tables.get(self.table)
        if self.table:
            changes = changes.filter(table__in=_names(draft, self.table, table.definition if table else None))
        if self.uid:
            changes = changes.filter(uid=self.uid)
        if self.column:
            column = table.column_by_name.get(self.column) if table else None
            names = _names(draft, self.column, column.definition if column else None)
            changes = changes.filter(reduce(or_, (Q(columns__contains=f",{name},") for name in names), Q(columns="")))
        return changes

    def change_sets(self, draft: Draft) -> QuerySet[ChangeSet]:
        change_sets = draft.change_sets.select_related("reverts")
        if self.uid:
            return change_sets.filter(pk__in=self.changes(draft).values("change_set"))
        if self.table or self.column:
            return change_sets.filter(Exists(self.changes(draft).filter(change_set=OuterRef("pk"))))
        return change_sets


def _names(draft: Draft, name: str, definition: Row | None) -> set[str]:
    return names_of(draft, definition) if definition else {name}


@dataclass(frozen=True)
class Line:
    """One changed cell, or one whole row that came or went."""

    table: Table[Row]
    row: Row
    title: Wording
    column: str | None
    label: Wording
    before: Wording
    after: Wording
    added: bool = False
    deleted: bool = False
    # The draft no longer has this row, so the grid cannot show it.
    gone: bool = False
    # The cell as its change names it: table, uid and column.
    recorded_as: str = ""
    # For a cell that a formula moved, the edits that led to it.
    causes: Sequence[Wording] = ()
    # Where the cell began or ceased to override its formula.
    override_note: Wording = ""

    @property
    def reverts_alone(self) -> bool:
        return not (self.added or self.deleted or self.gone or self.causes) and reverts_alone(self.table, self.column)

    @property
    def summary(self) -> str:
        """Such as “Gold prices › Dagger (dagger.basic) › Price: 220 → 250”."""
        place = f"{self.table.title} › {self.title}"
        if self.column is None:
            return place
        return f"{place} › {self.label}: {excerpt(self.before, 30) or '—'} → {excerpt(self.after, 30) or '—'}"


@dataclass(frozen=True)
class Entry:
    change_set: ChangeSet
    lines: list[Line]
    rows_not_shown: int


def entries(snapshot: Snapshot, change_sets: Iterable[ChangeSet], scope: Scope, most_rows: int) -> list[Entry]:
    """Each with its first rows. The queries are as many for one change set as for a page of them."""
    if not (listed := list(change_sets)):
        return []
    draft = listed[0].draft
    in_scope = scope.changes(draft)
    # A row's changes are found by its uid. Given a plain column, SQLite would rather walk the whole of an import.
    changes = in_scope.alias(set_id=F("change_set") + 0 if scope.uid else F("change_set"))
    firsts = (Q(pk__in=changes.filter(set_id=each.pk).values("pk")[:most_rows]) for each in listed)
    shown = defaultdict(list)
    for change in Change.objects.filter(reduce(or_, firsts)):
        shown[change.change_set_id].append(change)
    full = [pk for pk, changes in shown.items() if len(changes) == most_rows and not scope.uid]
    counts = dict(in_scope.filter(change_set__in=full).order_by().values_list("change_set").annotate(Count("pk")))
    past = PastDefinitions(draft, snapshot, min(each.revision for each in listed) - 1)
    causes = _causing_rows(change for changes in shown.values() for change in changes)
    return [
        Entry(
            each,
            [line for change in shown[each.pk] for line in _traced_lines(past, each, change, causes, scope.column)],
            counts.get(each.pk, most_rows) - most_rows,
        )
        for each in listed
    ]


def shown_changes(change_set: ChangeSet) -> QuerySet[Change]:
    return change_set.changes.exclude(columns=MOVED)


def lines(snapshot: Snapshot, change_set: ChangeSet, changes: Iterable[Change]) -> Iterator[Line]:
    past = PastDefinitions(change_set.draft, snapshot, change_set.revision - 1)
    causes = _causing_rows(changes := list(changes))
    for change in changes:
        yield from _traced_lines(past, change_set, change, causes)


def _causing_rows(changes: Iterable[Change]) -> _CausingRows:
    wanted = {
        (each.change_set_id, uid) for each in changes for cell in (each.causes or {}).values() for _, uid, _ in cell
    }
    # By uid alone, for the reason given in `entries`.
    found = Change.objects.alias(set_id=F("change_set") + 0).filter(
        set_id__in={pk for pk, _ in wanted}, uid__in={uid for _, uid in wanted}
    )
    return {(each.change_set_id, each.table, each.uid): each for each in found}


def _traced_lines(
    past: PastDefinitions, change_set: ChangeSet, stored: Change, causing: _CausingRows, only_column: str = ""
) -> list[Line]:
    """What was entered in the row, then what followed."""

    def described(table: str, uid: str, column: str) -> Wording:
        found = _row_lines(past, change_set, causing[change_set.pk, table, uid])
        line = next(each for each in found if not column or each.recorded_as == f"{table}/{uid}/{column}")
        if line.column:
            return line.summary
        return (
            Message("{row} was added", row=line.summary)
            if line.added
            else Message("{row} was deleted", row=line.summary)
        )

    def traced(line: Line) -> Line:
        causes = (stored.causes or {}).get(line.recorded_as.rpartition("/")[2], ())
        more = [Message("and other edits")] if causes[MOST_CAUSES:] else []
        return replace(line, causes=[*starmap(described, causes[:MOST_CAUSES]), *more]) if causes else line

    return sorted(map(traced, _row_lines(past, change_set, stored, only_column)), key=lambda line: bool(line.causes))


def _row_lines(past: PastDefinitions, change_set: ChangeSet, stored: Change, only_column: str = "") -> Iterator[Line]:
    """Values read as they were then. Tables and columns go by today's names, or else by the ones that they had."""
    change = stored.as_row_change()
    added, deleted = change.before is None, change.after is None
    since = past.leading_here_from(change_set.revision - deleted)
    then, now = since.before.tables[change.table], since.tables[change.table]
    table, row = (now, carried_row(since, change.table, change.row)) if now else (then, change.row)
    title = row_title(since.after if now else since.before, table, row)
    gone = not now or row.uid not in since.after[now].by_uid
    if (added or deleted) and not only_column:
        summary = row_summary(then, change.row)
        old, new = (summary, "") if deleted else ("", summary)
        yield Line(table, row, title, None, "", old, new, added, deleted, gone)
        return
    if not (cells := change.cells()):
        yield Line(table, row, title, None, Message("Moved to another place"), "", "", gone=gone)
        return
    renamed = {was: column.name for was, column in since.columns(change.table).items() if column}
    if only_column:
        names = [next((was for was, name in renamed.items() if name == only_column), only_column)]
    else:
        names = [name for name in cells if name not in BOOKKEEPING] or list(cells)
    for was in names:
        name, recorded_as = renamed.get(was, was), f"{change.table}/{row.uid}/{was}"
        column, values = then.column_by_name.get(was), cells.get(was, (None, None))
        before, after = gists(column, change.before, change.after) or (worded(each, column, then) for each in values)
        line = Line(table, row, title, name, table.label_of(name), before, after, added, deleted, gone, recorded_as)
        note = override_note(change.before, change.after, was, computed_columns(since.before).get(change.table, ()))
        yield replace(line, override_note=note) if note else line


def headline(snapshot: Snapshot, change_set: ChangeSet) -> str:
    """A change set in a few words."""
    count = shown_changes(change_set).count()
    if not count:
        return gettext("no cell had to change")
    first = next(lines(snapshot, change_set, shown_changes(change_set)[:1]))
    if count == 1:
        return first.summary
    if shown_changes(change_set)[1].causes and not shown_changes(change_set).filter(causes__isnull=True)[1:].exists():
        text = ngettext(
            "%(edit)s, and %(count)d row that follows", "%(edit)s, and %(count)d rows that follow", count - 1
        )
        return text % {"edit": first.summary, "count": count - 1}
    return ngettext("%(count)d row", "%(count)d rows", count) % {"count": count}
