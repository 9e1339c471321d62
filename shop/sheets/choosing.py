"""Which of a file's sheets is which table. Where that is not plain, the designer is asked."""

from collections.abc import Mapping
from contextlib import suppress

from economy.tables.table import Row, Table
from economy.text.messages import Message, Wording, excerpt, in_files, listing
from shop.sheets.cells import Book, Sheet, UnreadableFile, WrongOption, is_blank
from shop.sheets.headers import Header, find_header
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.vocabulary import column_words, table_named, word_of

Tables = Mapping[str, Table[Row]]


def recognise_table(book: Book, tables: Tables, options: ImportOptions) -> str:
    """A table's name, or WHOLE_GAME."""
    own = {
        name: table.name for table in tables.values() if table.own for name in book.visible if _named_after(name, table)
    }
    named = {each for name in book.visible if (each := own.get(name) or table_named(name))}
    if own and len(book.visible) > 1:
        return WHOLE_GAME
    if named:
        return named.pop() if len(named) == 1 else WHOLE_GAME
    ranks: dict[str, tuple[bool, int, bool, int, int]] = {}
    for table in tables.values():
        for header in headers_of(book, book.visible, table, options).values():
            # Any file has the key of a table that has none.
            if header.fits and (table.key_columns or not any(column.custom for column in header.missing)):
                rank = (
                    header.corrections.remembered,
                    len(header.sources),
                    word_of(table.name) in word_of(book.name),
                    # `tier, price` could be gear prices, but is the very header of tiers.
                    -sum(found[0] for cell in header.cells if (found := column_words(table).ranked(cell))),
                    -len(header.missing) if not any(column.required for column in header.missing) else -1000,
                )
                ranks[table.name] = max(rank, ranks.get(table.name, rank))
    best = [name for name, rank in ranks.items() if rank == max(ranks.values())]
    if len(best) != 1:
        raise UnreadableFile(Message("The headers do not tell which table this is. Choose the table."))
    return best[0]


def sheet_for(book: Book, table: Table[Row], options: ImportOptions) -> str:
    """The sheet that was asked for, else the one named after the table, else the only one whose header fits."""
    if (asked := options.given_for(table).sheet) is not None:
        return _asked_sheet(book, asked)
    # A CSV file's name says less than a sheet's.
    if len(book.readers) == 1 and book.sheet(only := next(iter(book.readers))).encoding:
        return only
    candidates = [name for name in book.visible if _named_after(name, table)]
    if not candidates:
        headers = headers_of(book, [name for name in book.visible if not table_named(name)], table, options)
        fitting = [name for name, header in headers.items() if header.fits]
        candidates = fitting or [name for name, header in headers.items() if header.has_key or len(headers) == 1]
        if not candidates:
            raise UnreadableFile(_none_fits(book, table, headers), option="--sheet NAME")
    if len(candidates) > 1:
        raise _several(table.title, candidates)
    return candidates[0]


def only_sheet(book: Book, title: str, asked: str | None) -> str:
    """For a new table: the sheet that was asked for, else the one named after it, else the only one."""
    if asked is not None:
        return _asked_sheet(book, asked)
    candidates = [name for name in book.visible if word_of(name) == word_of(title)] or book.filled or book.visible
    if len(candidates) > 1:  # A sheet of notes has one cell in a row.
        candidates = [name for name in candidates if _has_columns(book.sheet(name))] or candidates
    if len(candidates) != 1:
        raise _several(title, candidates)
    return candidates[0]


def no_sheet_is_a_table(book: Book) -> UnreadableFile:
    message = Message(
        "No sheet is named after a table, such as “items” or “gold_prices”. Sheets: {sheets}.", sheets=_listed(book)
    )
    return UnreadableFile(message, option="--new-tables")


def _has_columns(sheet: Sheet) -> bool:
    return any(sum(not is_blank(cell) for cell in cells) > 1 for _, cells in sheet.lines)


def _asked_sheet(book: Book, asked: str) -> str:
    for name in [asked] if asked in book.readers else book.readers:
        if word_of(name) == word_of(asked):
            return name
    message = Message("There is no sheet “{name}”. Sheets: {sheets}.", name=excerpt(asked), sheets=_listed(book))
    raise WrongOption(message)


def _several(table: Wording, sheets: list[str]) -> UnreadableFile:
    message = Message(
        "Several sheets could be {table}: {sheets}. Choose the sheet.", table=table, sheets=listing(sheets, most=20)
    )
    return UnreadableFile(message, option="--sheet NAME")


def _named_after(sheet: str, table: Table[Row]) -> bool:
    if table.own:
        return word_of(sheet) in (word_of(table.name), word_of(table.title))
    return table_named(sheet.rpartition("/")[2]) == table.name


def headers_of(book: Book, names: list[str], table: Table[Row], options: ImportOptions) -> dict[str, Header]:
    headers = {}
    for name in names:
        sheet = book.sheet(name)
        # A header row that was asked for may be empty on this sheet.
        with suppress(WrongOption):
            if sheet.lines:
                headers[name] = find_header(table, sheet, options.corrections_for(table, sheet))
    return headers


def _none_fits(book: Book, table: Table[Row], headers: Mapping[str, Header]) -> Message:
    described = [
        f"{name} ({listing(excerpt(each.title, 30) for each in headers[name].named)})" if name in headers else name
        for name in book.visible
    ]
    return Message(
        "No sheet is named “{table}” or has a header with the key column {key}. "
        "Choose the sheet and map its headers. Sheets: {sheets}.",
        table=in_files(table.title, table.name),
        key=listing(f"“{in_files(column.label, column.name)}”" for column in table.key_columns),
        sheets=listing(described, most=10),
    )


def _listed(book: Book) -> object:
    return listing(book.visible, most=20)
