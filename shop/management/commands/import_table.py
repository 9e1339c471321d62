import unicodedata
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.lists import split_entries
from economy.text.messages import excerpt, listing
from shop.management.base import WrongCall
from shop.management.imports import ImportCommand
from shop.management.tables import find_table
from shop.sheets.naming import column_name_for
from shop.sheets.options import WHOLE_GAME, Corrections, ImportOptions, NewTableCorrections, row_numbers
from shop.sheets.proposal import Proposal
from shop.sheets.vocabulary import column_words, word_of


class Command(ImportCommand):
    help = "Imports a CSV, TSV or XLSX file into one table: all of it or, on any problem, nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table")
        parser.add_argument("file")
        super().add_arguments(parser)
        parser.add_argument("--sheet", help="default: the one named after the table, else the only one that fits")
        parser.add_argument("--header-row", type=int, help="default: the first row that looks like the header")
        parser.add_argument("--skip-rows", action="append", default=[], metavar="2,3", help="as the sheet numbers them")
        for option, shape, meaning in (
            ("--map", "HEADER=COLUMN", "read a header as a column; HEADER= ignores it"),
            ("--set", "COLUMN=VALUE", "give a column one value in every row"),
            ("--word", "COLUMN:WORD=CHOICE", "read one of the file's words as a choice"),
            ("--add-column", "HEADER=TYPE", "make a custom column of a header"),
        ):
            parser.add_argument(option, action="append", default=[], metavar=shape, help=meaning)
        parser.add_argument("--new-table", action="store_true", help="make the table, with the columns of the file")
        parser.add_argument("--key", metavar="HEADER,…", help="the new table's key; an empty one says that it has none")
        parser.add_argument(
            "--keep-comments", action="store_true", help="in the new table, read # // and _ rows as data"
        )

    def import_options(self, snapshot: Snapshot, /, **options: Any) -> ImportOptions:
        if options["new_table"]:
            return _new_table_options(**options)
        if options["key"] is not None or options["keep_comments"]:
            raise WrongCall("--key and --keep-comments go with --new-table.")
        table = find_table(snapshot, options["table"])
        if options["add_column"] and not snapshot.schema.column_definitions(table.name):
            raise WrongCall(f"{table.name} cannot have custom columns.")
        maps = [_split(pair, "=", "--map HEADER=COLUMN", last=True) for pair in options["map"]]
        sets = [_split(pair, "=", "--set COLUMN=VALUE") for pair in options["set"]]
        new_columns = dict(_split(pair, "=", "--add-column HEADER=TYPE", last=True) for pair in options["add_column"])
        words: dict[str, dict[str, str]] = defaultdict(dict)
        for given in options["word"]:
            name, pair = _split(given, ":", "--word COLUMN:WORD=CHOICE")
            words[_new_header(new_columns, name) or _column_name(table, name)].update(
                [_split(pair, "=", "--word COLUMN:WORD=CHOICE", last=True)]
            )
        corrections = Corrections(
            sheet=options["sheet"],
            header_row=options["header_row"],
            columns=[(header, name and _column_name(table, name)) for header, name in maps],
            constants={_column_name(table, name): value for name, value in sets},
            words=words,
            skip_rows=row_numbers(",".join(options["skip_rows"])),
            new_columns=new_columns,
        )
        return ImportOptions(table.name, corrections={table.name: corrections})

    def check_call(self, proposal: Proposal) -> None:
        for header in (part.header for part in proposal.parts):
            given = proposal.options.given_for(header.table)
            for title in (*(title for title, _ in given.columns), *given.new_columns):
                if header.heading(title) is None:
                    known = listing((heading.title for heading in header.named), most=50)
                    raise WrongCall(f"Row {header.row} has no header “{excerpt(title)}”. Headers: {known}.")


def _new_table_options(**options: Any) -> ImportOptions:
    if any(options[name] for name in ("map", "set", "word", "add_column")):
        raise WrongCall("--new-table takes every column as it is, without --map, --set, --word or --add-column.")
    if not (title := unicodedata.normalize("NFC", options["table"]).strip()) or title == WHOLE_GAME:
        raise WrongCall("The new table needs a name.")
    key, skip_rows = options["key"], row_numbers(",".join(options["skip_rows"]))
    given = NewTableCorrections(
        header_row=options["header_row"],
        skip_rows=skip_rows,
        keep_comments=options["keep_comments"],
        key=None if key is None else split_entries(key),
    )
    read = Corrections(options["sheet"], options["header_row"], skip_rows=skip_rows)
    return ImportOptions(title, corrections={title: read}, new_tables=True, new_table_corrections={title: given})


def _split(pair: str, separator: str, shape: str, *, last: bool = False) -> tuple[str, str]:
    left, found, right = pair.rpartition(separator) if last else pair.partition(separator)
    if not found or not left:
        raise WrongCall(f"“{excerpt(pair)}” is not of the form {shape}.")
    return left, right


def _new_header(headers: Collection[str], word: str) -> str | None:
    """Of a column that this import adds, which has no name yet."""
    alike = (each for each in headers if word_of(word) in (word_of(each), word_of(column_name_for(each))))
    return word if word in headers else next(alike, None)


def _column_name(table: Table[Row], word: str) -> str:
    if column := column_words(table).column(word):
        return column.name
    raise WrongCall(f"{table.name} has no column “{excerpt(word)}”. Columns: {listing(table.column_by_name, most=50)}.")
