"""The faces beside a grid's rows, and beside the names in its reference cells."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from economy.tables.faces import face_behind, face_of, has_faces
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table

# In a longer table they would slow every first load, for a picture that is in the image column anyway.
_MOST_ROWS = 5000


def shows_faces(snapshot: Snapshot, table_name: str) -> bool:
    return has_faces(snapshot, table_name) and len(snapshot.rows(table_name)) <= _MOST_ROWS


def faces_for_grid(
    snapshot: Snapshot, table: Table[Row], sent: Collection[Row], names: Mapping[str, Sequence[tuple[Any, object]]]
) -> dict[str, Any]:
    """For the rows and the names that are sent."""
    shown = sent if shows_faces(snapshot, table.name) else ()
    return {
        "faces": {row.uid: face_of(snapshot, table.name, row) for row in shown},
        "targetFaces": {
            target: [(key, face_behind(snapshot, target, key)) for key, _ in named]
            for target, named in names.items()
            if shows_faces(snapshot, target)
        },
    }
