"""The types of columns. All that differs from one to another is here, so other code asks the type."""

from economy.tables.column_types.amounts import AmountType, DecimalAmountType, WeightType
from economy.tables.column_types.base import ColumnType, Ids, Spelling
from economy.tables.column_types.choices import ChoiceType, YesNoType
from economy.tables.column_types.dates import DatetimeType
from economy.tables.column_types.definition import TYPE_BY_NAME, TypeDefinition
from economy.tables.column_types.lists import ListType
from economy.tables.column_types.numbers import BigType, DecimalType, NumberType, WholeType
from economy.tables.column_types.references import ReferenceType
from economy.tables.column_types.texts import IdType, TagType, TextType

__all__ = [
    "TYPE_BY_NAME",
    "AmountType",
    "BigType",
    "ChoiceType",
    "ColumnType",
    "DatetimeType",
    "DecimalAmountType",
    "DecimalType",
    "IdType",
    "Ids",
    "ListType",
    "NumberType",
    "ReferenceType",
    "Spelling",
    "TagType",
    "TextType",
    "TypeDefinition",
    "WeightType",
    "WholeType",
    "YesNoType",
]
