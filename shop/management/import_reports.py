"""What an import command prints, for a person and for a program."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from economy.tables.values import show_value
from economy.text.messages import Message, listing
from shop.management.formula_reports import formula_lines, formula_records
from shop.management.putting_back import back_at_download_lines, back_at_download_records
from shop.management.tables import type_in_words
from shop.older_values import OlderValue
from shop.sheets.cells import Sheet
from shop.sheets.moving_in.proposed import ProposedTable
from shop.sheets.options import WHOLE_GAME
from shop.sheets.part import Part
from shop.sheets.problems import FileProblem, by_cause, first_of_each_cause
from shop.sheets.proposal import Proposal

_OLDER_VALUES_IN_TEXT = 10


def import_document(proposal: Proposal, older: Sequence[OlderValue], most: int) -> dict[str, Any]:
    parts = {part.table.name: _part_document(part) for part in proposal.parts}
    parts |= {table.name: _new_table_document(table) for table in proposal.new_tables}
    notes = [proposal.origin_note, *(note for part in proposal.parts for note in part.notes)]
    notes += (note for table in proposal.new_tables for note in table.remarks)
    unread: dict[str, Any] = {
        "encoding": None,
        "ignored_columns": [],
        "skipped_rows": [],
        "new_columns": [],
        "new_choices": {},
    }
    return {
        **proposal.counts,
        **({"tables": parts} if proposal.table == WHOLE_GAME else next(iter(parts.values()), unread)),
        "ignored_sheets": proposal.ignored_sheets,
        "ignored_files": list(proposal.book.left_out),
        "new_tables": [] if proposal.problems else [table.name for table in proposal.new_tables],
        "notes": [str(note) for note in notes if note],
        "older_values": [{"table": each.table, "key": each.key, "column": each.column} for each in older],
        "back_at_download": back_at_download_records(proposal),
        "formulas": formula_records(proposal),
        "ignored_cells": [
            {"table": part.table.name, "row": each.row, "column": each.column.name, "value": show_value(each.in_file)}
            | {"result": show_value(each.in_draft)}
            for part in proposal.parts
            for each in part.ignored_cells
        ],
        "new_overrides": [
            {"table": part.table.name, "row": row, "column": column.name}
            for part in proposal.parts
            for row, column in part.overridden_cells
        ],
        "problem_count": len(proposal.problems),
        "problems": [
            {
                **({"table": problem.table} if proposal.table == WHOLE_GAME else {}),
                "row": problem.row,
                "column": problem.column,
                "value": problem.shown_value,
                "message": _explanation(problem),
            }
            for problem in first_of_each_cause(proposal.problems, most)
        ],
    }


def _part_document(part: Part) -> dict[str, Any]:
    return {
        "sheet": part.sheet.name,
        "header_row": part.header.row,
        "encoding": part.sheet.encoding,
        "ignored_columns": [heading.title for heading in part.ignored],
        "skipped_rows": list(part.body.skipped),
        "new_columns": [
            {"header": each.header, "name": each.name, "type": each.type, "doubt": each.doubt and str(each.doubt)}
            for each in part.shaping.columns
        ],
        "new_choices": part.shaping.new_words,
    }


def _new_table_document(table: ProposedTable) -> dict[str, Any]:
    return {
        "sheet": table.sheet.name,
        "header_row": table.header_row,
        "encoding": table.sheet.encoding,
        "ignored_columns": [],
        "skipped_rows": list(table.skipped),
        "new_columns": [
            {
                "header": each.header,
                "name": each.name,
                "type": each.type,
                "doubt": " ".join(map(str, each.doubts)) or None,
                "references": each.references or None,
                "suggested_references": each.suggested,
            }
            for each in table.kept_columns
        ],
        "new_choices": {},
        "title": table.title,
        "key": [each.name for each in table.key_columns],
        "doubtful": table.is_doubtful,
    }


def _sheet_lines(name: str, sheet: Sheet, header_row: int, skipped: Mapping[int, Message]) -> Iterator[str]:
    encoding = f" in {sheet.encoding}" if sheet.encoding else ""
    header = f"with the header in row {header_row}" if header_row else "without a header row"
    yield f"{name}: read “{sheet.name}”{encoding}, {header}."
    if skipped:
        yield f"  Skipped rows: {listing((f'{number} ({why})' for number, why in skipped.items()), most=30)}."


def _new_table_lines(table: ProposedTable) -> Iterator[str]:
    yield from _sheet_lines(table.name, table.sheet, table.header_row, table.skipped)
    key = ", ".join(each.name for each in table.key_columns) or "none"
    yield f"  New table. Rows: {len(table.rows):,}. Key: {key}."
    described = (type_in_words(each.type, each.entry_type, each.references) for each in table.kept_columns)
    typed = (f"{each.name} ({words})" for each, words in zip(table.kept_columns, described, strict=True))
    yield f"  Columns: {', '.join(typed)}."
    yield from (f"  {note}" for note in table.remarks)


def import_lines(proposal: Proposal, older: Sequence[OlderValue], most: int, dry_run: bool) -> Iterator[str]:
    for part in proposal.parts:
        yield from _sheet_lines(part.table.name, part.sheet, part.header.row, part.body.skipped)
        if ignored := part.ignored:
            yield f"  Ignored columns: {listing((heading.title for heading in ignored), most=200)}."
        if part.table.own and part.unknown:
            yield "  --new-columns adds them to the table."
        yield from (f"  {note}" for note in part.notes)
    for table in proposal.new_tables:
        yield from _new_table_lines(table)
    yield from formula_lines(proposal)
    if proposal.ignored_sheets:
        yield f"Sheets not read: {listing(proposal.ignored_sheets, most=20)}."
        if proposal.table == WHOLE_GAME and not proposal.options.new_tables:
            yield "  --new-tables makes a table of each."
    if left_out := proposal.book.left_out:
        yield f"Files not read: {listing((f'{path} ({why})' for path, why in left_out.items()), most=20)}."
    if proposal.book.image_count:
        yield "  import_images TABLE FOLDER gives the images to a table's rows."
    if proposal.origin_note:
        yield str(proposal.origin_note)
    yield from back_at_download_lines(proposal)
    for group in by_cause(proposal.problems):
        yield from (_problem_line(problem, proposal) for problem in group[:most])
        if len(group) > most:
            yield f"  … and {len(group) - most:,} more like these (--all-problems lists them)."
    for each in older[:_OLDER_VALUES_IN_TEXT]:
        yield f"{' '.join(filter(None, (each.table, each.key, each.column)))}: {each.message}"
    if len(older) > _OLDER_VALUES_IN_TEXT:
        yield f"  More older values: {len(older) - _OLDER_VALUES_IN_TEXT:,} (--json lists them)."
    if not proposal.problems:
        counts = " ".join(f"{name.capitalize()}: {count:,}." for name, count in proposal.counts.items())
        yield f"{counts} This was a dry run: nothing was written." if dry_run else counts


def _problem_line(problem: FileProblem, proposal: Proposal) -> str:
    table = problem.table if proposal.table == WHOLE_GAME else None
    place = ", ".join(filter(None, (table, f"row {problem.row}" if problem.row else None, problem.column)))
    return f"{place}: {_explanation(problem)}" if place else _explanation(problem)


def _explanation(problem: FileProblem) -> str:
    # `import_tables` has no option for choosing a sheet.
    has_option = problem.option and not (problem.table == WHOLE_GAME and "--sheet" in problem.option)
    return f"{problem.message} Option: {problem.option}" if has_option else str(problem.message)
