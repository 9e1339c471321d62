"""Rows that refer to one which does not exist at the time."""

from collections import defaultdict
from collections.abc import Mapping

from economy.changes.diff import diff
from economy.changes.references import users_of
from economy.checks import Finding
from economy.modules.calendar.faults import missing_row
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table


def without_orphans(
    usual: Snapshot, after: Snapshot, limited: Mapping[tuple[str, str], tuple[str, ...]]
) -> tuple[Snapshot, list[Finding]]:
    """A built-in table's references are always whole, so such rows go too. Each that the game would get is a fault."""
    faults: list[Finding] = []
    gone = [(each.table, each.row, limited.get((each.table, each.row.uid), ())) for each in diff(usual, after)]
    gone = [each for each in gone if each[1].uid not in after.by_uid(each[0])]
    while gone:
        orphans: dict[str, dict[str, None]] = defaultdict(dict)
        onward = []
        users = {name: users_of(after, name) for name in {name for name, _, _ in gone}}
        for name, missing, events in gone:
            target = after.tables[name]
            key = target.key_of(missing)
            for table, column, row in () if key in after[target].by_key else users[name][key[0]]:
                if _reaches_the_game(after, table):
                    faults.append(missing_row(usual, table, row, column, target, missing, events))
                if not column.may_dangle and row.uid not in orphans[table.name]:
                    orphans[table.name][row.uid] = None
                    onward.append((table.name, row, events))
        after, gone = after.with_rows(orphans), onward
    return after, faults


def _reaches_the_game(snapshot: Snapshot, table: Table[Row]) -> bool:
    return table.name in snapshot.active_tables and (table.ships if table.own else bool(table.constant))
