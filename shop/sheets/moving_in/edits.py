"""The edits that make a proposed table, its columns and its rows."""

from collections.abc import Iterator, Sequence

from economy.changes import Add, Problem
from economy.tables.own_tables import DELIMITER_BY_NAME, LINE_END_BY_NAME, OWN_COLUMNS, OWN_TABLES
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue
from shop.sheets.guessing import definition_fields
from shop.sheets.moving_in.proposed import ProposedColumn, ProposedTable
from shop.sheets.problems import FileProblem

_DELIMITERS = {sign: name for name, sign in DELIMITER_BY_NAME.items()}
_LINE_ENDS = {signs: name for name, signs in LINE_END_BY_NAME.items()}
# In the uid of a definition, where a row has its number.
_DEFINITION = "z"


def definition_edits(table: ProposedTable) -> Iterator[Add]:
    sheet, form, outline = table.sheet, table.sheet.form, table.outline
    above, below = outline.numbers_around
    fields = {
        "name": table.name,
        "title": table.title,
        "group": table.group,
        "delimiter": _DELIMITERS[sheet.separator or ","],
        "bom": form.bom,
        "line_end": _LINE_ENDS[form.line_end],
        "last_line_end": form.last_line_end,
        "quote_all": form.quote_all,
        "plain_quotes": form.plain_quotes,
        "space_after": form.space_after,
        "short_titles": form.has_short_row(above, outline.width),
        "has_header": bool(outline.header),
        "rows_above": len(above),
        "rows_below": len(below),
        "empty_columns": outline.empty_columns if sheet.encoding else 0,
    }
    yield Add(OWN_TABLES.name, fields, f"{table.uid_prefix}{_DEFINITION}")
    for position, column in enumerate(table.kept_columns, 1):
        fields = {"table": table.name, "name": column.name, "label": column.header, "help": column.help}
        fields |= {"position": position, **definition_fields(column.definition), **outline.fields_around(column.index)}
        if column.index in table.key:
            fields["key_position"] = table.key.index(column.index) + 1
        yield Add(OWN_COLUMNS.name, fields, f"{table.uid_prefix}{_DEFINITION}{column.index:03}")


def row_edits(table: ProposedTable) -> tuple[list[Add], list[FileProblem]]:
    """No edits when a cell is refused."""
    columns = table.kept_columns
    if not columns:
        return [], [FileProblem(Message("Every column is left out. Leave out the table instead."), table.name)]
    if problems := [problem for column in columns for problem in _refused_cells(table, column)]:
        return [], problems
    names = [column.name for column in columns]
    cells = zip(*(map(column.values.__getitem__, column.cells.as_written) for column in columns), strict=True)
    return [
        Add(table.name, dict(zip(names, values, strict=True)), table.uid_of(number))
        for (number, _), values in zip(table.rows, cells, strict=True)
    ], []


def _refused_cells(table: ProposedTable, column: ProposedColumn) -> Iterator[FileProblem]:
    if refused := {text: value for text, value in column.values.items() if isinstance(value, BadValue)}:
        for (number, _), text in zip(table.rows, column.cells.as_written, strict=True):
            if text in refused:
                yield FileProblem(refused[text].message, table.name, number, column.name, text)


def in_terms_of_the_sheet(refusal: Problem, tables: Sequence[ProposedTable]) -> FileProblem | None:
    """None when the refusal is about none of these tables."""
    uid = refusal.uid or ""
    if (table := next((each for each in tables if uid.startswith(each.uid_prefix)), None)) is None:
        return None
    place = uid.removeprefix(table.uid_prefix)
    if place.startswith(_DEFINITION):
        column = next((each.name for each in table.columns if place == f"{_DEFINITION}{each.index:03}"), None)
        return FileProblem(refusal.message, table.name, None, column, refusal.value)
    message = refusal.message
    if refusal.other_uid:
        first = int(refusal.other_uid.removeprefix(table.uid_prefix), 16)
        message = Message(
            "“{key}” stands in rows {first} and {second}.",
            key=excerpt(refusal.value),
            first=first,
            second=int(place, 16),
        )
    return FileProblem(message, table.name, int(place, 16), refusal.column, refusal.value)
