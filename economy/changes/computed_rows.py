"""Rows that follow from other rows. They are written in the same change set, so all else sees plain values."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from economy.changes.edits import Problem
from economy.changes.references import follow_references
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row


@dataclass
class Computed:
    # By table and uid, as `Snapshot.with_rows` takes them.
    rows: Mapping[str, Mapping[str, Row | None]] = field(default_factory=dict)
    # Cells from which nothing can be computed.
    problems: list[Problem] = field(default_factory=list)
    # Computed cells that were given another value, which `rows` puts right.
    overruled: list[Problem] = field(default_factory=list)


@dataclass(frozen=True)
class ComputedRows:
    """A module's part: from the snapshots before and after some edits to what follows. It runs while it is off too."""

    compute: Callable[[Snapshot, Snapshot], Computed]


def with_computed_rows(before: Snapshot, after: Snapshot) -> tuple[Snapshot, list[Computed]]:
    results = []
    for part in after.declared.parts(ComputedRows):
        results.append(part.compute(before, after))
        if (written := after.with_rows(results[-1].rows)) is not after:
            after = follow_references(after, written)
    return after, results
