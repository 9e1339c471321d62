"""Which columns hold a row's name, and the name that they give it."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from economy.tables.columns import Column, squash
from economy.tables.own_tables import OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value
from economy.text.messages import Name

_NAME = "(?:name|title|이름|명칭|제목|名前|名称|名字|名稱)"
_KOREAN, _ENGLISH = "(?:ko|kr|kor|korean|한글|한국어)", "(?:en|eng|enus|english|영문|영어)"
# Headers, the best first. Words for people come before words for programs, and both before another thing's name.
_OWN_HEADERS = (
    f"{_NAME}{_KOREAN}|{_KOREAN}{_NAME}",
    f"(?:display|표시){_NAME}",
    "name|이름|名前|名称|名字|名稱",
    _NAME,
    "identifier|slug|codename|alias",
    f"(?!.*(?:file|icon|image|sprite|asset|prefab|sound|파일|아이콘|{_ENGLISH}{_NAME})).+{_NAME}|.+(?<!설)명",
    f"{_NAME}(?!column).+",
    "code|key|코드",
)
_ENGLISH_HEADERS = (f"{_NAME}{_ENGLISH}|{_ENGLISH}(?:{_NAME}|명)",)


class NameColumns(NamedTuple):
    own: Column | None
    english: Column | None

    @property
    def present(self) -> list[Column]:
        return [column for column in self if column]


# An entry goes with its table, and so with the snapshots that hold that.
_NAME_COLUMNS: WeakKeyDictionary[Table[Row], NameColumns] = WeakKeyDictionary()


def name_columns(table: Table[Row]) -> NameColumns:
    return _NAME_COLUMNS.get(table) or _NAME_COLUMNS.setdefault(table, _find_name_columns(table))


def _find_name_columns(table: Table[Row]) -> NameColumns:
    """The key is never the name, as it is shown in any case."""
    texts = [
        column
        for column in table.data_columns
        if column.type.takes_any_text and not (column.type.is_list or table.key_columns == (column,))
    ]
    english = _best(texts, _ENGLISH_HEADERS)
    return NameColumns(_best([column for column in texts if column is not english], _OWN_HEADERS), english)


def _best(columns: list[Column], patterns: tuple[str, ...]) -> Column | None:
    # A label that is a message is ours, and would depend on the reader's language.
    headers = [
        (column, re.sub(r"[\W_]", "", squash(header)))
        for column in columns
        for header in (column.name, column.label)
        if isinstance(header, str)
    ]
    return next((column for pattern in patterns for column, header in headers if re.fullmatch(pattern, header)), None)


def row_name(table: Table[Row], row: Row, shown_key: str = "") -> Name | None:
    own, english = (str(column.of(row) or "") if column else "" for column in name_columns(table))
    return Name(own or english, english, shown_key) if own or english else None


def name_behind(snapshot: Snapshot, table_name: str, key: Value, shown_key: str = "") -> Name | None:
    """That of the row with this key."""
    for table in tables_naming(snapshot, table_name):
        if (row := snapshot[table].find(key)) is None:
            break
        if name := row_name(table, row, shown_key):
            return name
    return None


def tables_naming(snapshot: Snapshot, table_name: str) -> Iterator[Table[Row]]:
    """A row that has no name, and whose key is a reference, goes by its target's."""
    passed = set()
    while table_name not in passed and (table := snapshot.tables.get(table_name)) and table.can_be_referred_to:
        passed.add(table_name)
        yield table
        table_name = table.key_columns[0].refers_to or ""


def spelt_names(snapshot: Snapshot, table_name: str, key: Value) -> list[str]:
    """The name of the row with this key, in each language that it has one in."""
    name = name_behind(snapshot, table_name, key)
    return [*dict.fromkeys(filter(None, (str(name.own), name.english)))] if name else []


def built_in_table_behind(snapshot: Snapshot, table_name: str, key: Value) -> Table[Row] | None:
    """A column that names a table refers to the own ones, and may name a built-in one too, which has no row there."""
    return snapshot.declared.tables.get(str(key)) if table_name == OWN_TABLES.name else None
