"""Why a file is refused, in terms of its own rows, and cut down to what can be read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from economy.tables.values import show_value
from economy.text.messages import Message, excerpt
from shop.sheets.cells import UnreadableFile


@dataclass(frozen=True, slots=True)
class FileProblem:
    message: Message
    table: str | None = None
    # As the spreadsheet shows it. None for the whole file, and for a row that only the draft has.
    row: int | None = None
    column: str | None = None
    value: object = None
    # What mends it on the command line. A page has a field for that, and does not name it.
    option: str | None = None

    @classmethod
    def of(cls, unreadable: UnreadableFile, table: str | None = None) -> Self:
        return cls(unreadable.message, table, unreadable.row, option=unreadable.option)

    @property
    def shown_value(self) -> str | None:
        return None if self.value is None else excerpt(show_value(self.value), 200)


def by_cause(problems: Iterable[FileProblem]) -> list[list[FileProblem]]:
    """The same complaint about the same column, together, so that a thousand of one kind hide no other kind."""
    groups = defaultdict(list)
    for problem in problems:
        groups[problem.table, problem.column, problem.message.template].append(problem)
    return list(groups.values())


def first_of_each_cause(problems: list[FileProblem], most: int) -> list[FileProblem]:
    """In their own order."""
    kept = {id(problem) for group in by_cause(problems) for problem in group[:most]}
    return [problem for problem in problems if id(problem) in kept]
