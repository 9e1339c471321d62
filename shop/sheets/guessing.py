"""The type for a column that a file brings: the narrowest that changes no cell. In doubt it is text, and says why."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

from economy.tables import column_types as types
from economy.tables.column_types import ColumnType, Spelling, TypeDefinition
from economy.tables.snapshot import Snapshot
from economy.tables.values import DASHES, clean_text
from economy.text.dates import date_parts
from economy.text.messages import Message, excerpt
from economy.text.number_forms import NumberForm
from economy.text.numbers import BadValue
from shop.sheets.column_cells import ColumnCells
from shop.sheets.number_guesses import could_be_a_number, number_or_list, number_type, why_no_numbers
from shop.sheets.row_kinds import SPREADSHEET_ERROR
from shop.sheets.spelling_guesses import entries_of, list_form_of, spelling_of, yes_and_no

Type = type[ColumnType]

_MOST_CHOICES = 12
_LONGEST_WORD = 60
_NOT_AN_ENTRY = re.compile(r'[\s"\[\](){}<>|;,!?。]')
_DAY_OR_FRACTION = re.compile(r"\d\d?/\d\d?(/\d{4})?")


@dataclass(frozen=True)
class Guess:
    definition: TypeDefinition
    # Why it stays text.
    doubt: Message | None = None

    @property
    def why_text(self) -> Message | None:
        return self.doubt and Message("It stays text. {why} Choose another type if that is meant.", why=self.doubt)


def text_of_table(snapshot: Snapshot, *, own: bool) -> TypeDefinition:
    """What a guess starts from. An own table gives every cell back as it came."""
    return TypeDefinition(types.TextType.called.value, zone=snapshot.time_zone, exact=own)


def definition_fields(own: TypeDefinition) -> dict[str, object]:
    """For the row that defines the column. The choices that a file brings are open."""
    fields = {"type": own.type, "entry_type": own.entry_type, "references": own.references, **asdict(own.spelling)}
    return fields | {"choices": own.choices, "open_choices": bool(own.choices)}


def guess_type(column: ColumnCells, base: TypeDefinition, declared: Type | None = None) -> Guess:
    """`declared` is from a row of types."""
    doubt = None
    for candidate in (*_as_declared(column, declared), *_candidates(column)):
        if isinstance(candidate, Message):
            doubt = doubt or candidate
            break
        definition = typed_as(column, base, candidate)
        if (change := _harm(column, definition)) is None:
            return Guess(definition)
        if not definition.single_type.needs_choices and candidate != declared:
            doubt = doubt or change
    return Guess(base, doubt)


def typed_as(column: ColumnCells, base: TypeDefinition, cell: Type, entry: Type | None = None) -> TypeDefinition:
    """With the spelling and the choices that the cells show. Nothing says that they fit."""
    if cell.is_list and entry is None:
        entry = _entry_type(column)
    single = entry if cell.is_list and entry else cell
    spelling = spelling_of(column, cell, single)
    choices: Sequence[str] = ()
    if single.needs_choices:
        words = entries_of(column.words, spelling.list_form) if spelling.list_form else [*column.counts]
        if not cell.is_list:
            spelling = replace(spelling, none_mark=next((each for each in column.none_marks if each in DASHES), ""))
        choices = sorted(words_beyond((), words))
    entry_name = single.called.value if cell.is_list and single is not types.TextType else None
    spelling = spelling if base.exact else _needed_to_read(spelling)
    return replace(base, type=cell.called.value, entry_type=entry_name, choices=tuple(choices), spelling=spelling)


def words_beyond(choices: Sequence[str], cells: Sequence[object]) -> list[str]:
    """In the file's order, each in its first spelling. A cell that can be no choice is left to be refused."""
    known = {choice.lower() for choice in choices}
    words = []
    for _, cell in dict.fromkeys((type(cell), cell) for cell in cells):
        try:
            word = clean_text(cell)
        except BadValue:
            continue
        if word and word.lower() not in known and word not in DASHES and not SPREADSHEET_ERROR.fullmatch(word):
            known.add(word.lower())
            words.append(word)
    return words


def _needed_to_read(spelling: Spelling) -> Spelling:
    """A built-in table is written in shopsmith's own way, so its columns take every usual spelling."""
    form = NumberForm.shown_by(spelling.number_form)
    return Spelling(
        none_mark="" if spelling.none_mark in DASHES else spelling.none_mark,
        number_form=spelling.number_form if form and (form.prefix or form.suffix) else "",
        list_form="" if spelling.list_form.replace(" ", "") in ("a,b", "a|b") else spelling.list_form,
        date_form=spelling.date_form,
    )


def _harm(column: ColumnCells, definition: TypeDefinition) -> Message | None:
    """What the type would do to a cell, beyond respelling a number."""
    if problem := next(definition.problems(), None):
        return problem[1]
    own = definition.column_type()
    if definition.exact:
        return column.first_change(own, respelt_numbers=isinstance(own, types.NumberType))
    values = column.read_as(own)
    if refusal := next((value for value in values.values() if isinstance(value, BadValue)), None):
        return refusal.message
    if isinstance(own, types.DecimalType):
        unrounded = column.read_as(replace(own, exact=True))
        if rounded := next((text for text, value in values.items() if value != unrounded[text]), None):
            return Message("“{value}” has more digits than a number keeps.", value=excerpt(rounded))
    return None


def _as_declared(column: ColumnCells, declared: Type | None) -> Iterator[Type]:
    """Its `ref` may lead to any table, and an enum of numbers is numbers."""
    if declared and declared is not types.ReferenceType:
        is_number = bool(column.words) and isinstance(number_type(column.words, column.mark), type)
        spelt_otherwise = issubclass(declared, types.NumberType) and why_no_numbers(column.counts) and not is_number
        if not (declared.needs_choices and is_number) and not spelt_otherwise:
            yield declared


def _candidates(column: ColumnCells) -> Iterator[Type | Message]:
    """From the narrowest on. A message ends the search: it says why the column stays text."""
    words = column.words
    if not words:
        return
    if all(isinstance(cell, tuple) or cell in (None, "") for cell in column.distinct.values()):
        yield types.ListType
    if (number := number_type(words, column.mark)) is not None:
        yield number
        yield types.BigType
        return
    if yes_and_no(words):
        yield types.YesNoType
    elif all(map(date_parts, words)):
        yield types.DatetimeType
    elif found := _as_list(words):
        yield found
    elif doubt := why_no_numbers(column.counts):
        yield doubt
    elif found := _as_choice(column):
        yield found


def _as_list(words: Sequence[str]) -> Type | Message | None:
    if not (form := list_form_of(words)):
        return None
    several = [word for word in words if "," in word or "/" in word]
    numbers = [word for word in several if re.search(r"\d,\d", word)]
    if form == "a,b" and numbers and all(map(could_be_a_number, numbers)):
        return number_or_list(numbers[0])
    if form == "a/b" and all(map(_DAY_OR_FRACTION.fullmatch, several)):
        return Message("“{value}” could be a date, a fraction or a list.", value=excerpt(several[0]))
    # A second separator makes a list of lists, an empty entry holds a place, and several words are prose.
    entries = entries_of(words, form)
    if not entries or any(len(entry) > _LONGEST_WORD or _NOT_AN_ENTRY.search(entry) for entry in entries):
        return None
    if re.search(r"(^|[,|;/])\s*[,|;/]", "\n".join(words), re.MULTILINE):
        return None
    is_path = "/" in form and not isinstance(number_type(entries, "."), type)
    return None if is_path else types.ListType


def _entry_type(column: ColumnCells) -> Type:
    """Numbers only where every entry keeps its spelling."""
    form = list_form_of(column.words)
    entries = ColumnCells(entries_of(column.words, form) if form else column.words)
    number = number_type(entries.words, ".") if entries.words and not entries.none_marks else None
    if isinstance(number, type):
        definition = TypeDefinition(number.called.value, spelling=spelling_of(entries, number, number), exact=True)
        if entries.first_change(definition.column_type()) is None:
            return number
    return types.TextType


def _as_choice(column: ColumnCells) -> Type | Message | None:
    counts = column.counts
    repeats = len(counts) <= _MOST_CHOICES and counts.total() >= 3 * len(counts) > 3
    if not repeats or any(len(text) > _LONGEST_WORD or "\n" in text for text in counts):
        return None
    if "+" in counts and not DASHES.isdisjoint(counts):
        return None  # In a choice column, the minus would mean none.
    spellings: dict[str, str] = {}
    for text in counts:
        if (first := spellings.setdefault(text.lower(), text)) != text:
            return Message("“{first}” and “{second}” would be one choice.", first=first, second=text)
    return types.ChoiceType
