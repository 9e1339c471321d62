"""What stands for a row on a page: its image, or else a placeholder."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from economy.tables.row_names import row_name
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value

# An offer looks like its item, and that like the row which supplies it. References may also go in a ring.
_MOST_STEPS = 3


class Face(NamedTuple):
    # A cell of an image column.
    image: str = ""
    # Without an image, the name of a drawing in faces.svg, and without that a letter.
    sign: str = ""
    letter: str = ""
    # A built-in rarity, which colours the frame.
    rarity: str = ""


UNKNOWN = Face(sign="unknown")


@dataclass(frozen=True)
class Faces:
    """A module's part: how the rows of one of its tables look while they have no image of their own."""

    table: str
    # Gets the key, and the row if there is one.
    of: Callable[[Snapshot, Any, Any], Face]


@dataclass(frozen=True)
class NamedImages:
    """A module's part: the images that its rows name outside image columns. They count while it is off too."""

    of: Callable[[Snapshot], Iterable[str]]


def own_image(table: Table[Row], row: Row) -> str:
    return next((image for column in table.image_columns for image in column.entries(row) if image), "")


def images_in_cells(snapshot: Snapshot) -> set[str]:
    columns = ((table, column) for table in snapshot.tables.values() for column in table.image_columns)
    images = {image for table, column in columns for row in snapshot[table] for image in column.entries(row)}
    return images.union(*(part.of(snapshot) for part in snapshot.declared.parts(NamedImages)))


def has_faces(snapshot: Snapshot, table_name: str) -> bool:
    """Whether its rows are things to look at, so that a list of them should show their faces."""
    table = snapshot.tables.get(table_name)
    return table is not None and bool(table.image_columns or table_name in _parts(snapshot))


def face_behind(snapshot: Snapshot, table_name: str, key: Value, steps: int = _MOST_STEPS) -> Face:
    """That of the row with this key."""
    if table_name not in snapshot.tables or key is None:
        return UNKNOWN
    if row := snapshot.rows(table_name).find(key):
        return face_of(snapshot, table_name, row, steps)
    part = _parts(snapshot).get(table_name)
    return part.of(snapshot, key, None) if part else UNKNOWN


def face_of(snapshot: Snapshot, table_name: str, row: Row, steps: int = _MOST_STEPS) -> Face:
    table = snapshot.tables[table_name]
    image = own_image(table, row)
    if part := _parts(snapshot).get(table_name):
        face = part.of(snapshot, table.key_text(row), row)
    else:
        name = str(row_name(table, row) or table.key_text(row))
        face = Face(letter=next(filter(str.isalnum, name), "").upper())
        if steps and (subject := next(_subjects(snapshot, table, row), None)):
            face = face_behind(snapshot, *subject, steps - 1)
    return face._replace(image=image) if image else face


def _subjects(snapshot: Snapshot, table: Table[Row], row: Row) -> Iterator[tuple[str, Value]]:
    """What the row is about. A hero with a favourite sword is no sword, so a team's references count only as keys."""
    parts = _parts(snapshot)
    for column in table.reference_columns:
        is_about = table.key_columns == (column,) or (column.refers_to in parts and not column.custom)
        if is_about and not column.name.startswith("price_"):
            yield from ((str(column.refers_to), key) for key in column.entries(row))


def _parts(snapshot: Snapshot) -> dict[str, Faces]:
    return {part.table: part for part in snapshot.declared.parts(Faces)}
