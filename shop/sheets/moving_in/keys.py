"""The key of a sheet that becomes a table."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from economy.tables.column_types import Spelling, TextType
from economy.tables.table import fold_key
from economy.text.messages import Message, excerpt, listing
from economy.text.numbers import BadValue
from shop.sheets.cells import WrongOption
from shop.sheets.moving_in.proposed import ProposedColumn, ProposedTable
from shop.sheets.vocabulary import word_of

# A longer key is more likely unique by chance.
_USUAL_LENGTH = 3


def choose_key(table: ProposedTable, asked: Sequence[int | str] | None) -> None:
    """Raises WrongOption for a column that the sheet lacks."""
    if asked is not None:
        table.key = [*dict.fromkeys(_column(table, each).index for each in asked)]
    elif candidates := [column for column in table.kept_columns if not _is_margin(table, column)]:
        table.key = _leading_key(candidates)
        table.doubts += _doubts(table, candidates[0])
    for column in table.key_columns:
        # A row is found by its key, which a list would not show as the file has it.
        if column.definition.column_type().is_list and not column.corrections.type:
            text = TextType.called.value
            column.definition = replace(column.definition, type=text, entry_type=None, spelling=Spelling())


def _leading_key(columns: Iterable[ProposedColumn]) -> list[int]:
    """The first column if it is unique, else the fewest leading ones that are, else none."""
    key: list[int] = []
    groups: Sequence[Hashable] = ()
    for column in columns:
        if None in (values := _meanings(column)):
            break
        keys = list(zip(groups, values, strict=True)) if key else values
        key.append(column.index)
        numbers = {each: number for number, each in enumerate(keys)}
        if len(numbers) == len(keys):
            return key
        groups = [numbers[each] for each in keys]
    return []


def _meanings(column: ProposedColumn) -> list[Hashable]:
    """Row by row, as keys are compared. None is an empty cell, which no key has."""
    folded = {
        text: text if isinstance(value, BadValue) else fold_key(value)[0] if text.strip() and value != () else None
        for text, value in column.values.items()
    }
    return [*map(folded.__getitem__, column.cells.as_written)]


def _is_margin(table: ProposedTable, column: ProposedColumn) -> bool:
    """Left empty, or kept for marks such as `##var`."""
    is_empty = not column.cells.counts and (bool(table.rows) or not column.header.strip())
    return is_empty or column.header.startswith("##")


def _doubts(table: ProposedTable, first: ProposedColumn) -> list[Message]:
    doubts = []
    if not table.key:
        doubts.append(Message("No leading columns tell the rows apart, so there is no key. A file replaces the table."))
    elif len(table.key) > _USUAL_LENGTH:
        doubts.append(Message("The key has {count} columns. They may be unique only by chance.", count=len(table.key)))
    if len(table.key) != 1:
        meanings = _meanings(first)
        counts = Counter(meanings)
        odd = [line[0] for line, each in zip(table.rows, meanings, strict=True) if each is None or counts[each] > 1]
        if len(odd) * 5 <= len(table.rows):
            message = Message(
                "“{header}” would be the key, but it is empty or repeated in rows {rows}.",
                header=excerpt(first.title),
                rows=listing(odd),
            )
            doubts.append(message)
    return doubts


def _column(table: ProposedTable, asked: int | str) -> ProposedColumn:
    columns = table.kept_columns
    exact = (each for each in columns if asked in (each.index, each.header, each.name))
    alike = (each for each in columns if isinstance(asked, str) and word_of(asked) == word_of(each.title))
    if column := next(exact, None) or next(alike, None):
        return column
    message = Message(
        "“{table}” has no column “{name}” for its key. Columns: {columns}.",
        table=excerpt(table.title),
        name=excerpt(asked),
        columns=listing((excerpt(each.title, 30) for each in columns), most=50),
    )
    raise WrongOption(message)
