"""Lines that both sides have added to one row. Each side took the next free number, which does not make them one."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from economy.changes.pairing import Pairing, Pointer
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table

_BASE, _OURS, _THEIRS = range(3)


def with_lines_apart(base: Snapshot, ours: Snapshot, theirs: Snapshot) -> Snapshot:
    """Theirs, numbered so that a new line shares its number with one of ours only if both name the same thing."""
    pairing = Pairing(base, ours, theirs)
    moved = {name: dict(_renumbered(pairing, table)) for name, table in theirs.tables.items() if table.line_number}
    return theirs.with_rows(moved) if any(moved.values()) else theirs


def _renumbered(pairing: Pairing, table: Table[Row]) -> Iterator[tuple[str, Row | None]]:
    stored, number = [each.by_uid(table.name) for each in pairing.snapshots], table.column_by_name[table.line_number]
    if stored[_BASE] is stored[_OURS] or stored[_BASE] is stored[_THEIRS]:
        return

    def named(index: int, row: Row) -> Hashable:
        return tuple(pairing.cell(index, each, row) for each in table.data_columns if each.refers_to and not each.key)

    for sides in _by_owner(pairing, table):
        old, mine, other = sides
        last = max(each for side in sides for each in side)
        # Ours that theirs does not know, under a number that was free.
        added = {named(_OURS, row): at for at, row in mine.items() if at not in old and row.uid not in stored[_THEIRS]}
        for at, row in sorted(other.items()):
            held = mine.get(at)
            if at in old or (held and held.uid == row.uid):
                continue
            alike = None if row.uid in stored[_OURS] else added.pop(named(_THEIRS, row), None)
            place = alike if alike is not None else (last := last + 1) if held else at
            if place != at:
                yield row.uid, table.make_row({number.name: place}, base=row)


def _by_owner(pairing: Pairing, table: Table[Row]) -> Iterator[list[dict[int, Row]]]:
    """Each side's lines by number. An owner that both have added is in dispute as a whole, so it is left out."""
    columns = [each for each in table.key_columns if each.name != table.line_number]
    lines: dict[Hashable, list[dict[int, Row]]] = defaultdict(lambda: [{}, {}, {}])
    owners = pairing.rows(columns[0].refers_to or "")[_BASE]
    for index, snapshot in enumerate(pairing.snapshots):
        for row in snapshot.by_uid(table.name).values():
            owner, *rest = (pairing.cell(index, each, row) for each in columns)
            if isinstance(owner, Pointer) and owner.identity in owners:
                lines[owner, *rest][index][getattr(row, table.line_number)] = row
    return iter(lines.values())
