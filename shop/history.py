"""Reading change sets for people: who changed which cells, from what, to what."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext, ngettext

from economy.editing.reverting import reverts_alone
from economy.messages import Wording, excerpt
from economy.snapshot import Snapshot
from economy.tables import Row, Table
from shop.models import Change, ChangeSet, Draft
from shop.wording import row_summary, worded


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
    column: str | None
    label: Wording
    before: str
    after: str
    added: bool = False
    deleted: bool = False

    @property
    def key(self) -> str:
        return self.table.row_title(self.row)

    @property
    def reverts_alone(self) -> bool:
        return not self.added and not self.deleted and reverts_alone(self.table, self.column)


@dataclass(frozen=True)
class Entry:
    change_set: ChangeSet
    lines: list[Line]
    rows_not_shown: int


def entries(snapshot: Snapshot, change_sets: Iterable[ChangeSet], scope: Scope, most_rows: int) -> list[Entry]:
    found = []
    for change_set in change_sets:
        changes = scope.changes().filter(change_set=change_set)
        shown = list(changes[:most_rows])
        not_shown = changes.count() - most_rows if len(shown) == most_rows and not scope.uid else 0
        found.append(Entry(change_set, list(lines(snapshot, shown, scope.column)), not_shown))
    return found


def lines(snapshot: Snapshot, changes: Iterable[Change], only_column: str = "") -> Iterator[Line]:
    for stored in changes:
        change = stored.as_row_change()
        table = snapshot.tables[change.table]
        cells = change.cells()
        added, deleted = change.before is None, change.after is None
        if (added or deleted) and not only_column:
            summary = row_summary(table, change.row)
            yield Line(
                table, change.row, None, "", summary if deleted else "", summary if added else "", added, deleted
            )
            continue
        # Source and unconfirmed follow from a change of data, and would only double its lines.
        telling = [name for name in cells if name not in ("source", "unconfirmed")] or list(cells)
        for name in [only_column] if only_column else telling:
            before, after = cells.get(name, (None, None))
            column = table.column_by_name.get(name)
            label = column.label if column else name
            yield Line(table, change.row, name, label, worded(before, column), worded(after, column), added, deleted)


def headline(snapshot: Snapshot, change_set: ChangeSet) -> str:
    """A change set in a few words, such as “Gold prices › dagger.basic › Price: 220 → 250”."""
    count = change_set.changes.count()
    if not count:
        return gettext("the cells had those values already")
    first = next(lines(snapshot, change_set.changes.all()[:1]))
    if count > 1:
        return ngettext("%(count)d row", "%(count)d rows", count) % {"count": count}
    place = f"{first.table.title} › {first.key}"
    if first.column is None:
        return place
    return f"{place} › {first.label}: {excerpt(first.before, 30) or '—'} → {excerpt(first.after, 30) or '—'}"
