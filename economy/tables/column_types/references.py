"""The key of a row in another table, or in the same one."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from economy.tables.column_types.base import ColumnType, Ids
from economy.tables.column_types.numbers import WholeType
from economy.tables.column_types.texts import without_end_marks
from economy.tables.data_types import DataType
from economy.tables.values import LARGEST_EXACT_WHOLE, Choice, Value, clean_text
from economy.text.messages import Message
from economy.text.numbers import DecimalMark

if TYPE_CHECKING:
    from economy.tables.column_types.definition import TypeDefinition

_WHOLE_KEY = WholeType(-LARGEST_EXACT_WHOLE, LARGEST_EXACT_WHOLE)


@dataclass(frozen=True)
class ReferenceType(ColumnType):
    refers_to: str
    # Otherwise the key is text.
    whole_key: bool = False
    called = Choice("reference", Message("Reference"), ("참조", "아이템 참조", "item reference"))
    type_words = "ref"
    reads = ("references",)

    @classmethod
    def from_definition(cls, definition: "TypeDefinition") -> Self:
        return cls(definition.references, definition.whole_key, spelling=definition.spelling)

    def parse(self, raw: object, mark: DecimalMark) -> Value:
        if self.whole_key:
            return int(_WHOLE_KEY.parse(raw, mark))
        return without_end_marks(clean_text(raw))

    def folded(self, value: Value) -> Value:
        return value.lower() if isinstance(value, str) else value

    def data_type(self, ids: Ids) -> DataType:
        return ids(self.refers_to)
