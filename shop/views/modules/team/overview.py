"""What the Overview says of a team's own tables."""

from economy.tables.snapshot import Snapshot

_MOST_NAMED = 30


def tables_at_a_glance(snapshot: Snapshot) -> dict[str, object]:
    sizes = [(table, len(snapshot[table])) for table in snapshot.tables.values() if table.own]
    return {
        "own_count": len(sizes),
        "own_rows": sum(rows for _, rows in sizes),
        "largest_own": sorted(sizes, key=lambda each: -each[1])[:_MOST_NAMED],
    }
