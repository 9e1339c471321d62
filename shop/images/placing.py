"""What some images would do to a table: the preview of the page and the report of the command."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from economy.changes import Edit
from economy.changes.image_matching import (
    Match,
    Matching,
    best_matching,
    columns_for_images,
    image_edits,
    matching,
    naming_columns,
    new_image_column,
)
from economy.tables.column_types.images import IMAGE_PATH
from economy.tables.faces import images_in_cells
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Explained, Message, excerpt, listing

# In place of a column's name, which cannot start so.
BY_KEY = "-"


class WrongPlace(Explained):
    """The table or a column that was asked for will not do."""


@dataclass(frozen=True)
class Placing:
    snapshot: Snapshot
    table: Table[Row]
    # Its name. The table may not have it yet.
    column: str
    found: Matching
    # By file, images from an export, which cells name already.
    returned: Mapping[str, str]
    designers_only: bool = False

    @property
    def adds_column(self) -> bool:
        return self.column not in self.table.column_by_name

    def present(self, row: Row) -> str:
        return str(row.extra.get(self.column) or "")

    @cached_property
    def changing(self) -> list[Match]:
        return [match for match in self.found.matches if self.present(match.row) != match.image]

    @cached_property
    def left_bare(self) -> list[Row]:
        matched = {match.row.uid for match in self.found.matches}
        return [row for row in self.snapshot[self.table] if row.uid not in matched and not self.present(row)]

    @property
    def images(self) -> set[str]:
        """Those to keep."""
        return {*(match.image for match in self.found.matches), *self.returned.values()}

    @property
    def edits(self) -> list[Edit]:
        images = {match.row.uid: match.image for match in self.changing}
        return image_edits(self.snapshot, self.table, self.column, images, designers_only=self.designers_only)


def image_column(table: Table[Row], asked: str = "") -> str:
    """The name of the one that was asked for, else of the table's first, else of a new one. Raises WrongPlace."""
    if not table.customisable:
        raise WrongPlace(Message("{table} sets the game up, and cannot have images.", table=table.title))
    fit = columns_for_images(table)
    if not asked:
        return fit[0].name if fit else new_image_column(table)
    named = table.column_by_name.get(asked) or next((each for each in table.columns if each.label == asked), None)
    if named and named not in fit:
        raise WrongPlace(Message("{column} is not an image column.", column=named.label))
    return named.name if named else asked


def placing(
    snapshot: Snapshot,
    table: Table[Row],
    files: Mapping[str, str],
    *,
    column: str = "",
    by: str = "",
    designers_only: bool = False,
) -> Placing:
    """`files` gives each file's image. Without `by`, what fits best names the files. Raises WrongPlace."""
    column = image_column(table, column)
    exported = {file: image for file, image in files.items() if IMAGE_PATH.fullmatch(f"images/{file.split('/')[-1]}")}
    in_cells = images_in_cells(snapshot) if exported else set()
    returned = {file: image for file, image in exported.items() if image in in_cells}
    others = {file: image for file, image in files.items() if file not in returned}
    return Placing(snapshot, table, column, _matching(snapshot, table, others, by), returned, designers_only)


def _matching(snapshot: Snapshot, table: Table[Row], files: Mapping[str, str], by: str) -> Matching:
    if not by:
        return best_matching(snapshot, table, files)
    if by == BY_KEY or [by] == [each.name for each in table.key_columns]:
        return matching(snapshot, table, files, None)
    columns = naming_columns(table)
    if named := [each for each in columns if each.name == by] or [each for each in columns if each.label == by]:
        return matching(snapshot, table, files, named[0])
    allowed = listing([each.name for each in columns], most=30)
    raise WrongPlace(Message("“{value}” is not one of: {allowed}.", value=excerpt(by), allowed=allowed))
