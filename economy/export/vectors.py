"""shop-vectors.json: calls of the runtime's functions, with the answers that the designer's previews rest on."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from economy.export.exported_part import exported_part
from economy.export.json_data import data_hash
from economy.export.json_text import EncodedRows, laid_out, literal
from economy.export.left_out import cut_tables, left_out_functions
from economy.export.target import Export, File
from economy.maths.amounts import in_digits, needs_digits
from economy.maths.rng import Generator
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

T = TypeVar("T")
VECTORS_FILE = "shop-vectors.json"
_ROUNDS = 50


class Case(NamedTuple):
    # As TypeScript names and takes them.
    function: str
    arguments: Sequence[object]
    answer: object


class Dice(Generator):
    """Not `random`, whose choices may differ from one Python to the next."""

    def between(self, low: int, high: int) -> int:
        return low + self.next_word() * (high - low + 1) // 2**32

    def pick(self, among: Iterable[T]) -> T:
        listed = among if isinstance(among, Sequence) else list(among)
        return listed[self.between(0, len(listed) - 1)]

    def flip(self) -> bool:
        return self.next_word() % 2 == 1


@dataclass(frozen=True)
class Vectors:
    """A module's part. `cases` gives one round: a call or two of each function, on rows that the dice pick.

    It gives none for an empty table. The tests make many rounds, and require each answer of TypeScript and of C#.
    """

    cases: Callable[[Snapshot, Dice], Iterable[Case]]


def cases_of(snapshot: Snapshot, rounds: int, seed: int = 0) -> Iterator[Case]:
    """No call comes twice. Each part has dice of its own, so that a change to one module leaves the others' cases."""
    seen = set()
    for part in snapshot.parts(Vectors):
        for number in range(rounds):
            for case in part.cases(snapshot, Dice([seed, number])):
                written = Case(case.function, [*map(_in_json, case.arguments)], _in_json(case.answer))
                if (call := literal(written[:2])) not in seen:
                    seen.add(call)
                    yield written


def offered_cases(snapshot: Snapshot, rounds: int) -> Iterator[Case]:
    """Those of the functions that this view has."""
    gone = left_out_functions(snapshot)
    # Without the server-only cells, so that not even the choice of calls tells of them.
    known = exported_part(snapshot) if cut_tables(snapshot) else snapshot
    return (case for case in cases_of(known, rounds) if case.function not in gone)


def _in_json(value: object) -> object:
    """What JSON lacks is spelt as JavaScript does, such as "Infinity". An amount that it would round is text."""
    if needs_digits(value):
        return in_digits(value)
    if isinstance(value, dict):
        return {name: _in_json(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_in_json, value)]
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    return value


def _write(export: Export) -> str:
    cases = sorted(offered_cases(export.snapshot, _ROUNDS), key=lambda case: case.function)
    lines = b"".join(laid_out(EncodedRows(literal(case._asdict()).encode() for case in cases), b"  ")).decode()
    return f'{{\n  "dataSha256": "{data_hash(export.snapshot)}",\n  "cases": {lines}\n}}\n'


FILES = (File(VECTORS_FILE, Message("Calls of the shop’s functions, each with its right answer."), _write),)
