"""Which sheets of a whole game's file go to which tables, and which could become new ones."""

from collections.abc import Collection, Iterable

from economy.formulas.tables import CONSTANTS, FORMULAS
from economy.tables.columns import squash
from economy.tables.game_settings import GAME_SETTINGS
from economy.tables.module import ALWAYS, MODULE_SWITCHES
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.sheets.cells import Book
from shop.sheets.choosing import headers_of, sheet_for
from shop.sheets.headers import Header
from shop.sheets.options import ImportOptions
from shop.sheets.vocabulary import table_named, word_of

# Our own downloads say how the game is set up, and name their sheets as the tables are named.
_SETTING_UP = (MODULE_SWITCHES, OWN_TABLES, OWN_COLUMNS)


class Assigning:
    def __init__(self, book: Book, snapshot: Snapshot, options: ImportOptions) -> None:
        self._book, self._snapshot, self._options = book, snapshot, options
        # A sheet with a title of its own is meant as a new table, whatever it is called.
        given = options.new_table_corrections if options.new_tables else {}
        self._sheets = [
            name for name in book.visible if name not in given or not (given[name].skip or given[name].title)
        ]
        self.is_ours = bool(book.origin) or book.is_export or any(map(self._fitting, _SETTING_UP))
        # Among a team's own files, `items.csv` is not the built-in table just because of its name.
        has_own = options.new_tables or any(table.own for table in snapshot.tables.values())
        self._is_wary = has_own and not self.is_ours

    def sheets_for(self, tables: Iterable[Table[Row]], taken: Collection[str] = ()) -> dict[str, str]:
        """By table. Raises UnreadableFile where several sheets could be one, and WrongOption."""
        tables, chosen = list(tables), dict[str, str]()
        for table in tables:
            if self._options.given_for(table).sheet is not None:
                chosen[table.name] = sheet_for(self._book, table, self._options)
        free = [name for name in self._sheets if name not in taken and name not in chosen.values()]
        own = [table for table in tables if table.own and table.name not in chosen]
        chosen |= own_sheets(free, own, by_title=not self.is_ours)
        built_in = [table for table in tables if not table.own and table.name not in chosen]
        free = [name for name in free if name not in chosen.values()]
        named = {table_named(name.rpartition("/")[2]) for name in free}
        for table in (table for table in built_in if table.name in named):
            if not self._is_wary:
                chosen[table.name] = sheet_for(self._book, table, self._options)
            elif table.name in self._snapshot.active_tables:
                fitting = [name for name in self._fitting(table, free) if self._is_meant(table, name)]
                if fitting:
                    chosen[table.name] = fitting[0]
        if self._is_wary:
            return chosen
        unnamed = [name for name in free if not table_named(name) and name not in chosen.values()]
        return chosen | self._by_headers([table for table in built_in if table.name not in chosen], unnamed)

    def _fitting(self, table: Table[Row], among: Iterable[str] | None = None) -> list[str]:
        named = [name for name in (self._sheets if among is None else among) if table_named(name) == table.name]
        return [name for name, header in headers_of(self._book, named, table, self._options).items() if _fits(header)]

    def _is_meant(self, table: Table[Row], sheet: str) -> bool:
        """Many games have settings or constants as `name,value`, which their loader must get back."""
        if not self._options.new_tables:
            return True
        if table.name == CONSTANTS.name:
            has_formulas = any(self._snapshot.rows(each.name) for each in (FORMULAS, table)) or self._fitting(FORMULAS)
            # A workbook's own formulas may use them.
            is_workbook = self._book.sheet(sheet).encoding is None
            return bool(has_formulas) or is_workbook or self._snapshot.modules != {ALWAYS}
        if table.name == GAME_SETTINGS.name:
            names = {word_of(each) for choice in table.key_columns[0].choices for each in (choice.value, choice.label)}
            return all(names & {*map(word_of, cells)} for _, cells in self._book.sheet(sheet).lines[1:])
        return True

    def _by_headers(self, tables: Iterable[Table[Row]], sheets: list[str]) -> dict[str, str]:
        """A sheet under another name counts when its headers are one table's and nothing else."""
        pairs = [
            (table.name, sheet)
            for table in tables
            for sheet, header in headers_of(self._book, sheets, table, self._options).items()
            if _is_complete(header) and _has_nothing_foreign(header)
        ]
        return {
            table: sheet
            for table, sheet in pairs
            if sum(table == other_table or sheet == other_sheet for other_table, other_sheet in pairs) == 1
        }


def own_sheets(sheets: Iterable[str], tables: Iterable[Table[Row]], *, by_title: bool = True) -> dict[str, str]:
    """By table. A sheet has its table's title or name, as it is written or else loosely."""
    free, waiting, chosen = dict.fromkeys(sheets), list(tables), {}
    words = (lambda table: str(table.title), lambda table: table.name)
    for spell in (str, squash):
        for word in words if by_title else words[::-1]:
            by_word = {spell(sheet): sheet for sheet in reversed(free)}
            for table in waiting:
                if (sheet := by_word.pop(spell(word(table)), None)) is not None:
                    chosen[table.name] = sheet
                    del free[sheet]
            waiting = [table for table in waiting if table.name not in chosen]
    return chosen


def _fits(header: Header) -> bool:
    """It could add rows, or else it holds only columns that update them."""
    return header.fits and (_is_complete(header) or _has_nothing_foreign(header))


def _is_complete(header: Header) -> bool:
    return not any(column.required for column in header.missing)


def _has_nothing_foreign(header: Header) -> bool:
    return all(heading.columns or heading.chosen for heading in header.named)
