"""Where a snapshot keeps what has been worked out from it, and finds what its relatives have worked out."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from threading import Lock
from typing import Any, Protocol


class Source(Protocol):
    def __call__(self, snapshot: Any, /) -> Any:
        """A part of the snapshot, such as a table's rows or a cached result. Unchanged, it is the very same object."""


# By source, in the order of reading, what it gave.
Reads = Mapping[Source, object]

# A draft as it is and as players get it, and a preview of each.
_RECENT_PER_QUESTION = 4
_MOST_QUESTIONS = 4000


@dataclass(eq=False, slots=True)
class Result:
    value: Any
    # For each snapshot that it was worked out from.
    reads: tuple[Reads, ...]
    # What the next result needs in order to start from this one.
    workings: Any = None
    # In its value, or in what it read.
    may_hold_snapshots: bool = False


class RecentResults:
    """Shared by a snapshot and all that are made from it."""

    def __init__(self, by_question: Mapping[Hashable, tuple[Result, ...]] | None = None) -> None:
        self._by_question = dict(by_question or {})
        self._lock = Lock()

    def note(self, question: Hashable, result: Result) -> None:
        with self._lock:
            others = [each for each in self._by_question.pop(question, ()) if each is not result]
            self._by_question[question] = (result, *others[: _RECENT_PER_QUESTION - 1])
            if len(self._by_question) > _MOST_QUESTIONS:
                del self._by_question[next(iter(self._by_question))]

    def to(self, question: Hashable) -> tuple[Result, ...]:
        """The last used first."""
        with self._lock:
            return self._by_question.get(question, ())

    def all(self) -> list[Result]:
        with self._lock:
            return [result for results in self._by_question.values() for result in results]

    def copy(self) -> "RecentResults":
        """Without results that hold snapshots. Those have copies of their own, so no revision would ever be freed."""
        with self._lock:
            noted = list(self._by_question.items())
        return RecentResults({key: kept for key, kept in noted if not any(each.may_hold_snapshots for each in kept)})
