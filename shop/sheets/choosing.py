"""Which of a file's sheets is which table. Where that is not plain, the designer is asked."""

from collections.abc import Mapping
from contextlib import suppress

from economy.tables.table import Row, Table
from economy.text.messages import Message, excerpt, in_files, listing
from shop.sheets.cells import Book, UnreadableFile, WrongOption
from shop.sheets.headers import Header, find_header
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.vocabulary import column_words, table_named, word_of

Tables = Mapping[str, Table[Row]]


def recognise_table(book: Book, tables: Tables, options: ImportOptions) -> str:
    """A table's name, or WHOLE_GAME."""
    named = {table for table in map(table_named, book.visible) if table}
    if named:
        return named.pop() if len(named) == 1 else WHOLE_GAME
    ranks: dict[str, tuple[bool, int, bool, int, int]] = {}
    for table in tables.values():
        for header in _headers(book, book.visible, table, options).values():
            if header.fits:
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
        for name in [asked] if asked in book.readers else book.readers:
            if word_of(name) == word_of(asked):
                return name
        message = Message("There is no sheet “{name}”. Sheets: {sheets}.", name=excerpt(asked), sheets=_listed(book))
        raise WrongOption(message)
    # A CSV file's name says less than a sheet's.
    if len(book.readers) == 1 and book.sheet(only := next(iter(book.readers))).encoding:
        return only
    candidates = [name for name in book.visible if table_named(name) == table.name]
    if not candidates:
        headers = _headers(book, [name for name in book.visible if not table_named(name)], table, options)
        fitting = [name for name, header in headers.items() if header.fits]
        candidates = fitting or [name for name, header in headers.items() if header.has_key or len(headers) == 1]
        if not candidates:
            raise UnreadableFile(_none_fits(book, table, headers), option="--sheet NAME")
    if len(candidates) > 1:
        raise UnreadableFile(
            Message(
                "Several sheets could be {table}: {sheets}. Choose the sheet.",
                table=table.title,
                sheets=listing(candidates, most=20),
            ),
            option="--sheet NAME",
        )
    return candidates[0]


def sheets_of_game(book: Book, tables: Tables, options: ImportOptions) -> dict[str, str]:
    """By table. A sheet under another name counts when its headers are one table's and nothing else."""
    named = {table_named(name) for name in book.visible}
    named |= {name for name, corrections in options.corrections.items() if corrections.sheet is not None}
    chosen = {name: sheet_for(book, table, options) for name, table in tables.items() if name in named}
    unnamed = [name for name in book.visible if not table_named(name) and name not in chosen.values()]
    pairs = [
        (table.name, sheet)
        for table in tables.values()
        if table.name not in chosen
        for sheet, header in _headers(book, unnamed, table, options).items()
        if not any(column.required for column in header.missing)
        and all(heading.columns or heading.chosen for heading in header.named)
    ]
    for table_name, sheet in pairs:
        if sum(table_name == other_table or sheet == other_sheet for other_table, other_sheet in pairs) == 1:
            chosen[table_name] = sheet
    if not chosen:
        message = Message(
            "No sheet is named after a table, such as “items” or “gold_prices”. Sheets: {sheets}.", sheets=_listed(book)
        )
        raise UnreadableFile(message)
    return chosen


def _headers(book: Book, names: list[str], table: Table[Row], options: ImportOptions) -> dict[str, Header]:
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
