"""From sheets to proposed tables."""

from collections.abc import Iterator, Mapping, Sequence
from secrets import token_hex

from economy.changes.definition_integrity import too_many_tables
from economy.tables.column_types import NumberType, TypeDefinition
from economy.tables.own_tables import MOST_OWN_TABLES, OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, excerpt, listing
from shop.sheets import row_kinds as kinds
from shop.sheets.cautions import hidden_and_struck
from shop.sheets.cells import (
    MOST_COLUMNS,
    MOST_ROWS,
    Book,
    Sheet,
    UnreadableFile,
    is_blank,
    too_many_columns,
    too_many_rows,
)
from shop.sheets.column_cells import under
from shop.sheets.decimal_marks import notation_of_unknown
from shop.sheets.guessing import text_of_table
from shop.sheets.moving_in.columns import columns_of
from shop.sheets.moving_in.groups import proposed_groups
from shop.sheets.moving_in.keys import choose_key
from shop.sheets.moving_in.proposed import ProposedTable
from shop.sheets.moving_in.references import add_references
from shop.sheets.naming import table_names
from shop.sheets.options import NewColumnCorrections, NewTableCorrections
from shop.sheets.outlining import outline_of
from shop.sheets.problems import FileProblem


def propose_tables(
    book: Book, sheets: Sequence[str], snapshot: Snapshot, corrections: Mapping[str, NewTableCorrections]
) -> tuple[list[ProposedTable], list[FileProblem]]:
    """Raises WrongOption for a correction that names what does not exist."""
    if len(sheets) + len(snapshot[OWN_TABLES]) > MOST_OWN_TABLES:
        return [], [FileProblem(too_many_tables())]
    given = [corrections.get(sheet, NewTableCorrections()) for sheet in sheets]
    titles = [_printable(each.title or "") or _printable(sheet) for sheet, each in zip(sheets, given, strict=True)]
    names = table_names(titles, snapshot)
    tables, problems, text = [], [], text_of_table(snapshot, own=True)
    for sheet, title, name, each in zip(sheets, titles, names, given, strict=True):
        try:
            if book.sheet(sheet).lines:
                tables.append(_proposed(book.sheet(sheet).as_written, title, name, text, each))
        except UnreadableFile as unreadable:
            problems.append(FileProblem.of(unreadable, sheet))
    add_references(tables, snapshot)
    homes = [_printable(book.homes.get(table.sheet.name, "")) for table in tables]
    for table, group in zip(tables, proposed_groups([table.title for table in tables], homes), strict=True):
        table.group = group
        table.notes += _respellings(table)
    return tables, problems


def _printable(title: str) -> str:
    return "".join(filter(str.isprintable, excerpt(title, 200))).strip()


def _proposed(sheet: Sheet, title: str, name: str, text: TypeDefinition, given: NewTableCorrections) -> ProposedTable:
    outline = outline_of(sheet, given.header_row, given.skip_rows, keep_comments=given.keep_comments)
    if len(outline.rows) > MOST_ROWS:
        raise too_many_rows()
    if outline.width > MOST_COLUMNS:
        raise too_many_columns(outline.header_row)
    notation = notation_of_unknown(sheet, outline.columns)
    columns = columns_of(sheet, outline, notation.mark, text, given)
    table = ProposedTable(sheet, title, name, outline, columns, uid_prefix=token_hex(5))
    if not outline.header and given.header_row is None:
        table.doubts.append(Message("The first row looks like data, so the sheet is read without a header."))
    choose_key(table, given.key)
    table.doubts += _comments_like_data(table)
    numbers, indexes = [number for number, _ in outline.rows], [column.index for column in table.kept_columns]
    table.notes += filter(None, (sheet.encoding_note, notation.note, *hidden_and_struck(sheet, numbers, indexes)))
    if lost := [number for number in outline.lost_rows if outline.skipped[number] != kinds.ASKED]:
        message = Plural(
            "Row {rows} is not data, and the target csv does not write it back.",
            "Rows {rows} are not data, and the target csv does not write them back.",
            count=len(lost),
            rows=listing(lost),
        )
        table.notes.append(message)
    return table


def _comments_like_data(table: ProposedTable) -> Iterator[Message]:
    comments = table.outline.comments
    if full := [number for number, cells in comments if sum(not is_blank(cell) for cell in cells) > 2]:
        yield Plural(
            "Row {rows} starts like a comment and is skipped, but may be data. If so, keep such rows.",
            "Rows {rows} start like comments and are skipped, but may be data. If so, keep such rows.",
            count=len(full),
            rows=listing(full),
        )


def _respellings(table: ProposedTable) -> Iterator[Message]:
    for column in table.kept_columns:
        own = column.definition.column_type()
        # A guess has changed no cell, but for a number's spelling.
        may_respell = isinstance(own, NumberType) or column.corrections != NewColumnCorrections()
        if may_respell and (note := column.cells.respelling(own)):
            yield under(column.title, note)
