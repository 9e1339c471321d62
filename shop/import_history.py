"""Reads from a draft's history what an import needs to know. A file's name plays no part in it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import cast

from django.contrib.auth.models import User

from economy.changes.diff import RowChange, rewind
from economy.changes.reshaping import Reshaping
from economy.tables.defined_columns import ColumnsOf
from economy.tables.definitions import ColumnDefinition
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.messages import Message
from shop.models import Change, ChangeKind, ChangeSet, Draft
from shop.sheets.cells import Origin
from shop.sheets.past import FormerColumn, Past
from shop.snapshots import snapshot_at, snapshot_of


def download_mark(origin: Origin) -> str:
    """What a change set keeps of the workbook that it came from."""
    return f"{origin.stamp}:{origin.download}"


def as_exported(draft: Draft, origin: Origin | None) -> Snapshot | None:
    """The stamp proves that the workbook is this draft's, and not another installation's of the same name."""
    if origin and draft.change_sets.filter(revision=origin.revision, stamp=origin.stamp).exists():
        return snapshot_at(draft, origin.revision)
    return None


def past_of(draft: Draft, origin: Origin | None, author: User | None) -> Past:
    """`origin` is None unless the file is read as a download of this draft."""
    present = snapshot_of(draft)
    changes = Change.objects.filter(change_set__draft=draft, change_set__revision__lte=draft.revision)
    reshapings = list(changes.filter(table__in=present.schema.defining).select_related("change_set"))
    own: list[RowChange] = []
    same: list[RowChange] = []
    if origin:
        for change_set in _own_imports(draft, origin, author):
            imported = list(_in_present_names(change_set, reshapings, present))
            own += imported
            same += imported if _is_from(change_set, origin) else ()
    return Past(own, same, _former_columns(reshapings, present))


def _own_imports(draft: Draft, origin: Origin, author: User | None) -> list[ChangeSet]:
    """Those that stand, oldest first."""
    since = draft.change_sets.filter(revision__range=(origin.revision + 1, draft.revision))
    undone = set()
    # Newest first, because an undo can itself be taken back.
    for pk, target in since.filter(reverts__isnull=False).values_list("pk", "reverts"):
        if pk not in undone:
            undone.add(target)
    imports = since.exclude(workbook="").filter(author=author).order_by("revision")
    standing = [each for each in imports if each.pk not in undone]
    if author:
        return standing
    # The command line may be several people, each with a download of their own. A deleted account leaves its name.
    return [each for each in standing if not each.author_name and _is_from(each, origin)]


def _is_from(change_set: ChangeSet, origin: Origin) -> bool:
    # Version 1.0.0 kept only a digest, which could be of any download.
    from_first_version = ":" not in change_set.workbook and not origin.download
    return from_first_version or change_set.workbook == download_mark(origin)


def _in_present_names(change_set: ChangeSet, reshapings: Sequence[Change], present: Snapshot) -> Iterator[RowChange]:
    later = (each.as_row_change() for each in reversed(reshapings) if each.change_set.revision > change_set.revision)
    since = Reshaping(rewind(present, later), present)

    @cache
    def new_names(table: str) -> dict[str, str]:
        return {old: new.name for old, new in since.columns(table).items() if new} if table in since.tables else {}

    def renamed(table: str, row: Row | None) -> Row | None:
        if row is None or not row.extra:
            return row
        extra = {new_names(table).get(name, name): value for name, value in row.extra.items()}
        return replace(row, extra=extra, overrides=tuple(sorted(new_names(table).get(n, n) for n in row.overrides)))

    for stored in change_set.changes.iterator():
        change = stored.as_row_change()
        table = since.tables.get(change.table)
        yield RowChange(
            table.name if table else change.table,
            renamed(change.table, change.before),
            renamed(change.table, change.after),
        )


def _former_columns(reshapings: Sequence[Change], present: Snapshot) -> dict[str, dict[str, FormerColumn]]:
    """By table and old name."""
    last_changed_in = {each.uid: each.change_set for each in reshapings}
    former: dict[str, dict[str, FormerColumn]] = defaultdict(dict)
    for stored in reshapings:
        holder, old = present.tables[stored.table], stored.as_row_change().before if stored.before else None
        if not (isinstance(holder.defines, ColumnsOf) and isinstance(old, ColumnDefinition)):
            continue
        now = cast("ColumnDefinition | None", present[holder].by_uid.get(old.uid))
        table = present.tables.get(holder.defines.owner(now or old))
        if table and old.name.lower() not in map(str.lower, table.column_by_name):
            last = last_changed_in[old.uid]
            who = last.author_name or Message("the command line")
            undone = last.kind in (ChangeKind.UNDO, ChangeKind.REVERT)
            former[table.name][old.name] = FormerColumn(old.name, now.name if now else None, last.revision, who, undone)
    return dict(former)
