"""A sheet's columns, each with a name and a type."""

from collections.abc import Sequence
from dataclasses import replace

from economy.tables.column_types import TYPE_BY_NAME, ColumnType, TypeDefinition
from economy.text.messages import Message, excerpt, listing
from economy.text.numbers import DecimalMark
from shop.sheets.cells import NONE_MARKS, Sheet, WrongOption
from shop.sheets.column_cells import ColumnCells
from shop.sheets.guessing import Guess, guess_type, typed_as
from shop.sheets.moving_in.proposed import ProposedColumn
from shop.sheets.naming import own_column_names
from shop.sheets.options import NewColumnCorrections, NewTableCorrections
from shop.sheets.outline import Outline


def columns_of(
    sheet: Sheet, outline: Outline, mark: DecimalMark, text: TypeDefinition, given: NewTableCorrections
) -> list[ProposedColumn]:
    """Raises WrongOption for a type that does not exist."""
    # A loader counts a text file's columns, so there an empty one holds a place.
    indexes = [index for index in range(outline.width) if sheet.encoding or outline.uses(index)]
    headers = [outline.header_text(index) for index in indexes]
    columns = []
    for index, header, name in zip(indexes, headers, own_column_names(headers, indexes=indexes), strict=True):
        corrections = given.columns.get(index, NewColumnCorrections())
        marks = NONE_MARKS if corrections.none_mark is None else frozenset({corrections.none_mark.strip()})
        cells = ColumnCells(outline.columns[index], mark, marks)
        guess = _as_corrected(cells, text, corrections, outline.types.get(index))
        column = ProposedColumn(index, header, name, cells, guess.definition, corrections, outline.help_for(index))
        column.doubts += filter(None, [guess.why_text, _unnamed(outline, column)])
        columns.append(column)
    return columns


def with_none_mark(definition: TypeDefinition, mark: str) -> TypeDefinition:
    return replace(definition, spelling=replace(definition.spelling, none_mark=mark))


def _as_corrected(
    cells: ColumnCells, text: TypeDefinition, given: NewColumnCorrections, declared: type[ColumnType] | None
) -> Guess:
    if given.type or given.entry_type:
        cell, entry = _types_named([given.type or "list", given.entry_type])
        assert cell
        guess = Guess(typed_as(cells, text, cell, entry))
    else:
        guess = guess_type(cells, text, declared)
    if given.none_mark is None:
        return guess
    return replace(guess, definition=with_none_mark(guess.definition, given.none_mark.strip()))


def _types_named(names: Sequence[str | None]) -> list[type[ColumnType] | None]:
    for name in names:
        if name and name not in TYPE_BY_NAME:
            known = listing(TYPE_BY_NAME, most=len(TYPE_BY_NAME))
            raise WrongOption(Message("“{value}” is not one of: {allowed}.", value=excerpt(name), allowed=known))
    return [TYPE_BY_NAME.get(name or "") for name in names]


def _unnamed(outline: Outline, column: ProposedColumn) -> Message | None:
    if not outline.header or column.index < len(outline.header) or not column.cells.counts:
        return None
    number = next(line[0] for line, text in zip(outline.rows, column.cells.as_written, strict=True) if text.strip())
    return Message("Row {row} has more cells than the header. A value with a comma may lack its quotes.", row=number)
