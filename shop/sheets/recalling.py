"""Corrections that were made earlier, fitted to the draft as it is now and to the file at hand."""

from collections.abc import Mapping
from dataclasses import replace

from economy.tables.columns import Column
from economy.tables.snapshot import Rows
from economy.tables.table import Row, Table
from shop.sheets.cells import Sheet
from shop.sheets.headers import Header
from shop.sheets.naming import column_name_for
from shop.sheets.options import Corrections
from shop.sheets.past import FormerColumn
from shop.sheets.reading import Body
from shop.sheets.vocabulary import column_words, word_of

Former = Mapping[str, FormerColumn]


def with_present_columns(given: Corrections, table: Table[Row], former: Former) -> Corrections:
    """Follows renames. A header that is mapped to a column which is gone counts as unknown, and is pointed out."""
    mapped = [(title, _present(name, former)) for title, name in given.columns]
    return replace(given, columns=[(title, name) for title, name in mapped if not name or name in table.column_by_name])


def recalled(known: Corrections, table: Table[Row], sheet: Sheet, former: Former, *, is_download: bool) -> Corrections:
    """What is remembered, less what no longer holds. What the last import made is made again if it was undone."""
    columns, new_columns = [], {}
    for title, old_name in known.columns:
        name, names_a_column = _present(old_name, former), column_words(table).column(title)
        if is_download and names_a_column:
            continue  # We wrote that header, and the column under it is there to be edited.
        if not name or name in table.column_by_name:
            columns.append((title, name))
        elif table.customisable and not names_a_column:
            was_made = title in known.new_columns or name == column_name_for(title)
            if was_made and (name not in former or former[name].undone):
                new_columns[title] = known.new_columns.get(title, "")
    words: dict[str, dict[str, str]] = {}
    new_choices: dict[str, dict[str, str]] = {}
    for old_name, meanings in known.words.items():
        if column := table.column_by_name.get(_present(old_name, former)):
            added = known.new_choices.get(old_name, {})
            words[column.name], lost = _meanings_that_hold(column, meanings)
            if again := {word: added[word] for word in lost if word in added and _has_word(sheet, word)}:
                new_choices[column.name] = again
    return replace(
        known,
        columns=columns,
        new_columns=new_columns,
        words=words,
        new_choices=new_choices,
        copies={_present(name, former): title for name, title in known.copies.items()},
        constants={_present(name, former): text for name, text in known.constants.items()},
    )


def without_harmful_values(header: Header, body: Body, current: Rows[Row]) -> Corrections:
    """A value for a column that the last file lacked was about that file's rows. It never changes a row that exists."""
    given = header.corrections
    matched = [(row, stored) for row in body.rows if row.key and (stored := current.by_key.get(row.key))]

    def harms(name: str) -> bool:
        if (column := header.table.column_by_name.get(name)) is None:
            return False
        if column.key:
            return name in given.constants and bool(matched)
        return any(name in row.values and row.values[name] != column.of(stored) for row, stored in matched)

    return replace(
        given,
        constants={name: text for name, text in given.constants.items() if not harms(name)},
        copies={name: title for name, title in given.copies.items() if not harms(name)},
    )


def _present(name: str, former: Former) -> str:
    return (name in former and former[name].renamed_to) or name


def _meanings_that_hold(column: Column, meanings: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """And the words whose choice is gone. A word that has become a choice means itself."""
    choices = {choice.value.casefold() for choice in column.choices}
    foreign = {word: meaning for word, meaning in meanings.items() if word.casefold() not in choices}
    lost = [word for word, meaning in foreign.items() if choices and meaning.casefold() not in choices]
    return {word: meaning for word, meaning in foreign.items() if word not in lost}, lost


def _has_word(sheet: Sheet, word: str) -> bool:
    return word_of(word) in map(word_of, {cell for _, cells in sheet.lines for cell in cells})
