"""Reading change sets for people: who changed which cells, from what, to what."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext, ngettext

from economy.changes.reverting import reverts_alone
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import BOOKKEEPING, Row, Table
from economy.tables.wording import row_summary, worded
from economy.text.messages import Wording, excerpt
from shop.models import Change, ChangeSet, Draft


@dataclass(frozen=True)
class Scope:
    """The draft, a table, a row or a cell. A row is followed by its uid, through renames."""

    table: str = ""
    uid: str = ""
    column: str = ""

    def changes(self) -> QuerySet[Change]:
        changes = Change.objects.all()
        if self.table:
            changes = changes.filter(table=self.table)
        if self.uid:
            changes = changes.filter(uid=self.uid)
        if self.column:
            changes = changes.filter(Q(columns="") | Q(columns__contains=f",{self.column},"))
        return changes

    def change_sets(self, draft: Draft) -> QuerySet[ChangeSet]:
        change_sets = draft.change_sets.select_related("reverts")
        if self.uid:
            return change_sets.filter(pk__in=self.changes().values("change_set"))
        if self.table or self.column:
            return change_sets.filter(Exists(self.changes().filter(change_set=OuterRef("pk"))))
        return change_sets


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

    @property
    def reverts_alone(self) -> bool:
        return not (self.added or self.deleted or self.gone) and reverts_alone(self.table, self.column)


@dataclass(frozen=True)
class Entry:
    change_set: ChangeSet
    lines: list[Line]
    rows_not_shown: int


def entries(snapshot: Snapshot, change_sets: Iterable[ChangeSet], scope: Scope, most_rows: int) -> list[Entry]:
    """Each with its first rows. Two queries, however many change sets there are."""
    if not (listed := list(change_sets)):
        return []
    # A row's changes are found by its uid. Given a plain column, SQLite would rather walk the whole of an import.
    changes = scope.changes().alias(set_id=F("change_set") + 0 if scope.uid else F("change_set"))
    firsts = (Q(pk__in=changes.filter(set_id=each.pk).values("pk")[:most_rows]) for each in listed)
    shown = defaultdict(list)
    for change in Change.objects.filter(reduce(or_, firsts)):
        shown[change.change_set_id].append(change)
    full = [pk for pk, changes in shown.items() if len(changes) == most_rows and not scope.uid]
    counts = dict(
        scope.changes().filter(change_set__in=full).order_by().values_list("change_set").annotate(Count("pk"))
    )
    return [
        Entry(each, list(lines(snapshot, shown[each.pk], scope.column)), counts.get(each.pk, most_rows) - most_rows)
        for each in listed
    ]


def lines(snapshot: Snapshot, changes: Iterable[Change], only_column: str = "") -> Iterator[Line]:
    for stored in changes:
        change = stored.as_row_change()
        table = snapshot.tables[change.table]
        cells, title = change.cells(), row_title(snapshot, table, change.row)
        added, deleted = change.before is None, change.after is None
        gone = change.row.uid not in snapshot[table].by_uid
        if (added or deleted) and not only_column:
            summary = row_summary(table, change.row)
            old, new = (summary, "") if deleted else ("", summary)
            yield Line(table, change.row, title, None, "", old, new, added, deleted, gone)
            continue
        telling = [name for name in cells if name not in BOOKKEEPING] or list(cells)
        for name in [only_column] if only_column else telling:
            column = table.column_by_name.get(name)
            before, after = (worded(value, column, table) for value in cells.get(name, (None, None)))
            yield Line(table, change.row, title, name, table.label_of(name), before, after, added, deleted, gone)


def headline(snapshot: Snapshot, change_set: ChangeSet) -> str:
    """A change set in a few words, such as “Gold prices › Dagger (dagger.basic) › Price: 220 → 250”."""
    count = change_set.changes.count()
    if not count:
        return gettext("no cell had to change")
    first = next(lines(snapshot, change_set.changes.all()[:1]))
    if count > 1:
        return ngettext("%(count)d row", "%(count)d rows", count) % {"count": count}
    place = f"{first.table.title} › {first.title}"
    if first.column is None:
        return place
    return f"{place} › {first.label}: {excerpt(first.before, 30) or '—'} → {excerpt(first.after, 30) or '—'}"
