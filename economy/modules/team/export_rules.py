"""Rules on how own tables reach the game: in their shapes in JSON, and as CSV files that somebody may open."""

import re
from collections.abc import Iterator

from economy.checks import Finding, Place, Rules, Severity
from economy.checks.finding import set_cell
from economy.export.own.layout import LIST, NESTED, layouts_of
from economy.tables.game_settings import CSV, targets_of
from economy.tables.own_tables import OWN_TABLES
from economy.tables.row_caching import PerRow
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.messages import Message, Plural, excerpt

# A sign alone, or before a plain number, is harmless.
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![\d.,]*%?\s*$))\s*\S")


def shapes_that_do_not_fit(snapshot: Snapshot) -> Iterator[Finding]:
    for layout in layouts_of(snapshot).values():
        if layout.misfit and (definition := layout.table.definition):
            yield Finding(
                "shape-unfit",
                Severity.ERROR,
                Place(OWN_TABLES, definition, "shape"),
                Message("{table} does not fit its shape in JSON. {why}", table=layout.table.title, why=layout.misfit),
                Message("The game would not find its rows where it expects them."),
                Message("Choose another shape, or change the table's columns."),
                mend=set_cell(Message("Make it a list"), OWN_TABLES, definition, "shape", LIST),
            )


def rows_without_a_parent(snapshot: Snapshot) -> Iterator[Finding]:
    for name, layout in layouts_of(snapshot).items():
        if layout.shape == NESTED:
            yield from PerRow(name, _without_a_parent, (name,)).in_order(snapshot)


def _without_a_parent(snapshot: Snapshot, row: Row, name: str) -> Finding | None:
    layout = layouts_of(snapshot)[name]
    if snapshot.rows(layout.parent).find(*layout.parent_key(row)):
        return None
    return Finding(
        "parent-missing",
        Severity.ERROR,
        Place(layout.table, row, layout.link[0].name),
        Message(
            "{row} is to be nested in a row of {table}, and names none.",
            row=row_title(snapshot, layout.table, row),
            table=snapshot.tables[layout.parent].title,
        ),
        Message("The game would not get this row."),
        Message("Name its parent, or delete it."),
    )


def formulas_in_csv(snapshot: Snapshot) -> Iterator[Finding]:
    return text_like_formulas(snapshot) if CSV in targets_of(snapshot) else iter(())


def text_like_formulas(snapshot: Snapshot) -> Iterator[Finding]:
    """One for each column, since a column of texts such as “+5 attack” is accepted as a whole."""
    for name, layout in layouts_of(snapshot).items():
        by_uid = PerRow(name, _formula_columns)(snapshot)
        for column in layout.table.shipped_columns if by_uid else ():
            if rows := [snapshot.rows(name).by_uid[uid] for uid, names in by_uid.items() if column.name in names]:
                first = min(rows, key=layout.table.order_of)
                yield Finding(
                    "formula-text",
                    Severity.WARNING,
                    Place(layout.table, first, column.name),
                    Plural(
                        "In {table}, {column} holds “{value}”, which starts like a formula.",
                        "In {table}, {column} holds {count:,} texts that start like a formula, such as “{value}”.",
                        table=layout.table.title,
                        column=column.label,
                        value=excerpt(column.type.write(column.of(first))),
                        count=len(rows),
                    ),
                    Message("The game reads it as it is, but a spreadsheet that opens the exported CSV file runs it."),
                    Message("Start the text another way, or accept this if only the game reads the file."),
                    evidence=tuple(sorted({column.type.write(column.of(row)) for row in rows})),
                )


def _formula_columns(snapshot: Snapshot, row: Row) -> frozenset[str] | None:
    texts = [cell for cell, value in row.extra.items() if _starts_like_a_formula(value)]
    return frozenset(texts) if texts else None


def _starts_like_a_formula(value: object) -> bool:
    first = value[0] if isinstance(value, tuple) and value else value
    return isinstance(first, str) and bool(_FORMULA.match(first))


RULES = Rules((shapes_that_do_not_fit, rows_without_a_parent, formulas_in_csv))
