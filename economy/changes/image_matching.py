"""Which rows some image files are for, going by the files' names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from economy.changes.edits import Add, Edit, Update
from economy.tables.column_types.images import ImageType
from economy.tables.columns import Column, squash
from economy.tables.defined_columns import ColumnsOf
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import show_value

_ENDING = re.compile(r"\.(png|jpe?g|webp)$")
_SEPARATORS = re.compile(r"[\s._\-/]+")


def is_named_as_image(path: str) -> bool:
    return bool(_ENDING.search(path.lower()))


@dataclass(frozen=True)
class Match:
    row: Row
    file: str
    image: str


@dataclass(frozen=True)
class Matching:
    # The column whose cells name the files. None is the key.
    by: Column | None
    matches: list[Match] = field(default_factory=list)
    # Rows whose name fits several files that differ. None of those is taken.
    ambiguous: list[tuple[Row, list[str]]] = field(default_factory=list)
    # Files.
    unmatched: list[str] = field(default_factory=list)


def naming_columns(table: Table[Row]) -> list[Column]:
    """Those beside the key that could hold a file's name or number."""
    return [
        column
        for column in table.data_columns
        if column.type.stored_as in (str, int)
        and not (column.prose or column.type.is_image or column.type.takes_dates or table.key_columns == (column,))
    ]


def best_matching(snapshot: Snapshot, table: Table[Row], files: Mapping[str, str]) -> Matching:
    """By the key, unless a column of text finds a row for more of the files."""
    best = matching(snapshot, table, files, None)
    for column in naming_columns(table):
        if best.unmatched and column.type.takes_any_text:
            best = min(best, matching(snapshot, table, files, column), key=lambda each: len(each.unmatched))
    return best


def matching(snapshot: Snapshot, table: Table[Row], files: Mapping[str, str], by: Column | None) -> Matching:
    """`files` gives each file's image, by the file's path. One file may serve many rows."""
    texts = [(row, show_value(by.of(row)) if by else table.key_text(row)) for row in snapshot[table]]
    by_spelling: dict[tuple[str, str], list[str]] = defaultdict(list)
    for path in sorted(files):
        for spelling in _spellings_of_file(path):
            by_spelling[spelling].append(path)
    exact = {row.uid: _first_found(by_spelling, _spellings_of_cell(text, is_path=bool(by))) for row, text in texts}
    claimed = {path for paths in exact.values() for path in paths}
    result, used = Matching(by), set()
    for row, text in texts:
        loose = (path for path in by_spelling.get(("loose", _loose(text)), ()) if path not in claimed)
        paths = exact[row.uid] or list(loose)
        used.update(paths)
        if len({files[path] for path in paths}) > 1:
            result.ambiguous.append((row, paths))
        elif paths:
            result.matches.append(Match(row, paths[0], files[paths[0]]))
    result.unmatched.extend(sorted(files.keys() - used))
    return result


def _first_found(by_spelling: Mapping[tuple[str, str], list[str]], spellings: Iterator[str]) -> list[str]:
    return next(filter(None, (by_spelling.get(("exact", each)) for each in spellings)), [])


def _spellings_of_file(path: str) -> set[tuple[str, str]]:
    parts = PurePosixPath(_folded(path)).parts
    tails = ["/".join(parts[at:]) for at in range(len(parts))]
    exact = {("exact", each) for tail in tails for each in (tail, _ENDING.sub("", tail))}
    return exact | {("loose", loose) for tail in tails[-1:] if (loose := _loose(tail))}


def _spellings_of_cell(text: str, *, is_path: bool) -> Iterator[str]:
    """The most telling first. A cell may hold a whole path in the game's project, or another ending."""
    parts = _folded(text).split("/") if is_path else [_folded(text)]
    for at in range(len(parts)):
        yield (tail := "/".join(parts[at:]))
        yield _ENDING.sub("", tail)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().replace("\\", "/").casefold()


def _loose(text: str) -> str:
    """`Sword Iron.png` is for `sword.iron`, while `11.png` is not for `1.1`."""
    return _SEPARATORS.sub("_", _ENDING.sub("", _folded(text)))


def columns_for_images(table: Table[Row]) -> list[Column]:
    return [column for column in table.image_columns if not column.type.is_list]


def new_image_column(table: Table[Row]) -> str:
    """A name that the table does not have yet."""
    taken = {squash(column.name) for column in table.columns}
    names = ("image", "picture", *(f"image_{number}" for number in range(2, len(taken) + 3)))
    return next(name for name in names if squash(name) not in taken)


def image_edits(
    snapshot: Snapshot, table: Table[Row], column: str, images: Mapping[str, str], *, designers_only: bool = False
) -> list[Edit]:
    """Puts the images, by uid, in this column. If the table has none of that name, it gets one."""
    edits: list[Edit] = [Update(table.name, uid, {column: image}) for uid, image in images.items()]
    holder = snapshot.schema.column_definitions(table.name)
    if edits and holder and column not in table.column_by_name:
        values = {"name": column, "type": ImageType.called.value, "designers_only": designers_only}
        is_shared = isinstance(holder.defines, ColumnsOf) and holder.defines.table is None
        edits.insert(0, Add(holder.name, values | ({"table": table.name} if is_shared else {})))
    return edits
