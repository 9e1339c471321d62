"""One sheet, read as a table that exists."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from economy.tables.columns import Column
from economy.tables.snapshot import Rows
from economy.tables.table import Row, Table
from economy.tables.values import Value, show_value
from economy.tables.wording import quoted
from economy.text.messages import Message, excerpt, listing
from shop.sheets.cautions import cautions, respelt_ids
from shop.sheets.cells import Sheet
from shop.sheets.comparing import Comparison
from shop.sheets.headers import Header, Heading
from shop.sheets.naming import column_name_for
from shop.sheets.options import Corrections
from shop.sheets.past import Past
from shop.sheets.reading import Body
from shop.sheets.shaping import Shaping
from shop.sheets.vocabulary import word_of

_MOST_CELLS = 10


@dataclass(frozen=True, slots=True)
class ComputedCell:
    row: int
    column: Column
    in_file: object
    in_draft: Value

    @property
    def described(self) -> Message:
        return Message(
            "{cell} (file: {in_file}, formula: {in_draft})",
            cell=_cell_name(self.row, self.column),
            in_file=excerpt(show_value(self.in_file)),
            in_draft=quoted(self.in_draft, self.column),
        )


@dataclass
class Part:
    """One sheet, read as one table."""

    sheet: Sheet
    header: Header
    body: Body
    # The columns and choices that the sheet adds.
    shaping: Shaping
    # The table's rows before the import.
    stored: Rows[Row]
    comparison: Comparison
    past: Past
    # How the game's last file with these headers was read.
    last_time: Corrections | None
    # The computed cells in which the file differs from the formula, and is not followed.
    ignored_cells: list[ComputedCell] = field(default_factory=list)
    # (row, column) of those that followed their formulas, and would no longer.
    overridden_cells: list[tuple[int, Column]] = field(default_factory=list)
    # What the count of updated rows lacks: a row may change only in that, or not at all once its formulas have run.
    more_updated: int = 0

    @property
    def table(self) -> Table[Row]:
        return self.header.table

    @property
    def ignored(self) -> list[Heading]:
        return self.body.ignored(self.header)

    @property
    def unknown(self) -> list[Heading]:
        return self.body.unknown(self.header)

    @cached_property
    def cautions(self) -> list[Message]:
        respelt = respelt_ids(self.header, self.body, self.stored)
        return [*self.shaping.notes, *cautions(self.sheet, self.header, self.body), *respelt]

    @property
    def notes(self) -> Iterator[Message]:
        yield from filter(None, [self.sheet.encoding_note])
        if not self.body.rows and self.header.has_key:
            yield Message("There are no data rows under the header in row {row}.", row=self.header.row)
        for number in self.body.doubtful:
            yield Message(
                "Row {row} looks like types but is valid data, so it is read. If it is not, skip it.", row=number
            )
        yield from self.cautions
        if kept := len(self.comparison.kept):
            yield Message("Rows in which work done in the draft since the export stays: {count:,}.", count=kept)
        yield from self.warnings

    @cached_property
    def warnings(self) -> list[Message]:
        """The notes on what would be lost or assumed, which a page shows beside its button."""
        return [*self._former_columns(), *self._values_of_last_time(), *self._computed_cells()]

    def _computed_cells(self) -> Iterator[Message]:
        if cells := self.ignored_cells:
            yield Message(
                "Computed cells that differ from their formula and are ignored: {cells}.",
                cells=listing((cell.described for cell in cells), _MOST_CELLS),
            )
            if heading := self.header.overrides:
                yield Message("To keep such a value, write its column’s name under “{header}”.", header=heading.title)
        if self.overridden_cells:
            yield Message(
                "Cells that override their formula from now on: {cells}.",
                cells=listing((_cell_name(*cell) for cell in self.overridden_cells), _MOST_CELLS),
            )

    def _former_columns(self) -> Iterator[Message]:
        if self.table.customisable:
            former = {word_of(name): each for name, each in self.past.former_columns.get(self.table.name, {}).items()}
            mapped = dict(self.last_time.columns) if self.last_time else {}
            for heading in self.ignored:
                name = mapped.get(heading.title) or column_name_for(heading.title)
                if not heading.chosen and word_of(name) in former:
                    yield former[word_of(name)].message

    def _values_of_last_time(self) -> Iterator[Message]:
        if self.last_time and self.comparison.created:
            for name, text in self.header.corrections.constants.items():
                if self.last_time.constants.get(name) == text and (column := self.table.column_by_name.get(name)):
                    yield Message(
                        "As last time, the new rows get “{value}” for {column}. Check that it is right for this file.",
                        value=quoted(text, column),
                        column=column.label,
                    )


def _cell_name(row: int, column: Column) -> Message:
    return Message("{column} in row {row}", column=column.label, row=row)
