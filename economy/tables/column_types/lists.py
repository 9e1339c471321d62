"""Several values of one type in a cell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from economy.tables import data_types
from economy.tables.column_types.base import ColumnType, Ids
from economy.tables.column_types.texts import TextType
from economy.tables.data_types import DataType
from economy.tables.values import LONGEST_TEXT, Choice, Value, clean_text, show_value, unchanged_text
from economy.text.lists import SEPARATOR, ListForm, join_entries, split_entries
from economy.text.messages import Message, Wording, excerpt
from economy.text.numbers import BadValue, DecimalMark

if TYPE_CHECKING:
    from economy.tables.column_types.definition import TypeDefinition


@dataclass(frozen=True)
class ListType(ColumnType):
    entry: ColumnType = field(default_factory=TextType)
    # A list of labels, in which each counts once. Any other list keeps its repeats.
    distinct: bool = False
    # Of an own table, whose text is kept as it was written.
    exact: bool = False
    most_entries: int | None = None
    called = Choice("list", Message("List"), ("목록",))
    type_words = "list|array"
    reads = ("entry_type", "longest", "list_form")
    empty = ()
    is_list = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "refers_to", self.entry.refers_to)

    @classmethod
    def from_definition(cls, definition: "TypeDefinition") -> Self:
        # The mark for none and the length are of the whole cell.
        entry = definition.single_type.from_definition(
            replace(definition, longest=None, spelling=replace(definition.spelling, none_mark=""))
        )
        return cls(entry, exact=definition.exact, most_entries=definition.longest, spelling=definition.spelling)

    @cached_property
    def list_form(self) -> ListForm | None:
        return ListForm.shown_by(self.spelling.list_form)

    @property
    def single(self) -> ColumnType:
        return self.entry

    @property
    def takes_any_text(self) -> bool:
        return self.entry.takes_any_text

    @property
    def takes_dates(self) -> bool:  # type: ignore[override]
        return self.entry.takes_dates

    def is_empty(self, raw: object) -> bool:
        """A dash may be one of the entries' choices."""
        return self.is_none_mark(raw) or (super().is_empty(raw) and self.entry.is_empty(raw))

    def parse(self, raw: object, mark: DecimalMark) -> Value:
        words: Sequence[Any]
        if isinstance(raw, list | tuple) and self.list_form:
            words = [each.strip() if isinstance(each, str) else each for each in raw if each not in ("", None)]
        elif isinstance(raw, str | list | tuple) or not self.takes_dates:
            words = self.split(self._text(show_value(raw) if isinstance(raw, list | tuple) else raw))
        else:
            words = [raw]
        if self.most_entries and len(words) > self.most_entries:
            raise BadValue(Message("The list is longer than its limit of {limit:,}.", limit=self.most_entries))
        value = self.map_entries(lambda word: self.entry.parse(word, mark), tuple(words))
        # As written out it must still fit and part in the same places, or it could not come back in.
        if self.list_form or len(words) > 20 or len(str(raw)) > LONGEST_TEXT // 10:
            text = self._text(self.show(value))
            if self.list_form and len(self.split(text)) != len(value):
                separator = self.list_form.separator
                raise BadValue(Message("An entry of “{value}” holds “{mark}”.", value=excerpt(text), mark=separator))
        return value or None

    def _text(self, raw: object) -> str:
        return unchanged_text(raw).strip() if self.exact else clean_text(raw)

    def split(self, text: str) -> list[str]:
        if self.list_form and (words := self.list_form.split(text, commas=not self.entry.holds_commas)) is not None:
            return words
        words = split_entries(text)
        if self.distinct:
            first: dict[str, str] = {}
            if '"' in text:  # Quotes do not hold a tag together: no biome could weigh it.
                words = list(filter(None, map(str.strip, SEPARATOR.split("|".join(words)))))
            words = [*dict.fromkeys([first.setdefault(word.lower(), word) for word in words])]
        return words

    def show(self, value: Any) -> str:
        return self._joined(self.entry.show, value)

    def _spell(self, value: Any) -> str:
        return self._joined(lambda entry: self.entry.write(entry) or self.entry.show(entry), value)

    def _joined(self, text_of: Callable[[Any], str], value: Any) -> str:
        texts = [*map(text_of, self.entries(value))]
        return self.list_form.joined(texts) if self.list_form and texts else join_entries(texts)

    def worded(self, value: object) -> Wording:
        return self.show(value) if isinstance(value, tuple) else super().worded(value)

    def operand(self, value: Any) -> str | None:
        return self.show(value) or None

    def sort_key(self, value: Any) -> Any:
        return tuple(map(self.entry.sort_key, value))

    def folded(self, value: Value) -> Any:
        return self.map_entries(self.entry.folded, value)

    def entries(self, value: Value) -> tuple[Any, ...]:
        return value if isinstance(value, tuple) else super().entries(value)

    def map_entries(self, change: Callable[[Any], Any], value: Value) -> Any:
        if not isinstance(value, tuple):
            return super().map_entries(change, value)
        return tuple(dict.fromkeys(map(change, value)) if self.distinct else map(change, value))

    def data_type(self, ids: Ids) -> DataType:
        return data_types.ListOf(self.entry.data_type(ids))
