"""What a cell says in a language, and whether that is missing or stale."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from economy.languages.columns import TextColumn, text_columns, translated_columns
from economy.languages.listed import fallbacks_of, language_for
from economy.languages.tables import TRANSLATIONS, Language, Translation
from economy.tables.row_names import name_columns
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row

MISSING, STALE, DONE = "missing", "stale", "ok"


@dataclass(frozen=True, slots=True)
class Text:
    """One cell of a translated column."""

    of: TextColumn
    row: Row

    @property
    def key(self) -> str:
        return self.of.table.key_text(self.row)

    @property
    def identity(self) -> str:
        """It outlives every rename."""
        definition = self.of.column.definition
        return f"{self.row.uid}:{definition.uid if definition else self.of.column.name}"

    def address(self, language: Language) -> dict[str, str]:
        """The key of its row in `translations`."""
        return {"language": language.code, "table": self.of.table.name, "key": self.key, "column": self.of.column.name}

    @property
    def source(self) -> str:
        twin = self.of.source_twin
        return str((twin and twin.of(self.row)) or self.of.column.of(self.row) or "")

    def record(self, snapshot: Snapshot, language: Language) -> Translation | None:
        return snapshot[TRANSLATIONS].find(language.code, self.of.table.name, self.key, self.of.column.name)

    def translation(self, snapshot: Snapshot, language: Language) -> str:
        """Empty where it is missing."""
        if twin := self.of.twins.get(language.code):
            return str(twin.of(self.row) or "")
        record = self.record(snapshot, language)
        return record.text if record else ""

    def state(self, snapshot: Snapshot, language: Language) -> str:
        if not self.translation(snapshot, language).strip():
            return MISSING
        record = self.record(snapshot, language)
        return STALE if record and record.translated_from not in ("", self.source) else DONE

    def read_in(self, snapshot: Snapshot, language: Language, *, shipped: bool = False) -> str:
        """With the fallbacks. With `shipped`, a column that the game does not get holds no translation."""
        source = self.source
        if shipped and (twin := self.of.source_twin) and twin.designers_only:
            source = str(self.of.column.of(self.row) or "")
        # The last of them is the source. An emptied source is empty in every language.
        for each in (language, *fallbacks_of(snapshot, language.code))[:-1] if source.strip() else ():
            is_kept_back = shipped and (twin := self.of.twins.get(each.code)) and twin.designers_only
            if not is_kept_back and (text := self.translation(snapshot, each)).strip():
                return text
        return source


def texts_of(snapshot: Snapshot, table_name: str = "") -> Iterator[Text]:
    """Every cell that has something to translate, row by row."""
    by_table = defaultdict(list)
    for each in translated_columns(snapshot):
        by_table[each.table.name].append(each)
    for name in (name for name in by_table if table_name in ("", name)):
        texts = (Text(each, row) for row in snapshot.rows(name) for each in by_table[name])
        yield from (text for text in texts if text.source.strip())


def text_in(snapshot: Snapshot, table_name: str, row: Row, column_name: str, code: str) -> str:
    """A cell for a reader of this language. It is the cell itself where the game has no translation of it."""
    table = snapshot.tables[table_name]
    column, (own, english) = table.column_by_name[column_name], name_columns(table)
    language = language_for(snapshot, code)
    if language and (of := text_columns(snapshot, table_name).get(column_name)) and of.translated:
        return Text(of, row).read_in(snapshot, language)
    return str((code == "en" and column is own and english and english.of(row)) or column.of(row) or "")


def in_language(snapshot: Snapshot, code: str) -> Snapshot:
    """The game with each translated cell as a reader of this language has it. It is for showing, never for saving."""
    if (language := language_for(snapshot, code)) is None:
        return snapshot
    rows: Mapping[str, dict[str, Row]] = defaultdict(dict)
    for text in texts_of(snapshot):
        table, (own, english) = text.of.table, name_columns(text.of.table)
        columns = (text.of.column, english) if english and text.of.column is own else (text.of.column,)
        cells = dict.fromkeys((each.name for each in columns), text.read_in(snapshot, language))
        rows[table.name][text.row.uid] = table.make_row(cells, base=rows[table.name].get(text.row.uid, text.row))
    return snapshot.apart().with_rows(rows)
