"""What a change does to players, in plain sentences. A section is a function of (before, after) that yields them.

Where a sentence compares two wordings, both take their names from one snapshot, `names`, so that a new name does not
read as a new price.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from economy.tables.caching import cached_comparison
from economy.tables.module import MODULE_SWITCHES
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

Describe = Callable[[Snapshot, Snapshot], Iterable[Message]]


@dataclass(frozen=True)
class Impact:
    """A module's part: its sections by title. They are told while it is on on both sides."""

    sections: Mapping[Message, Describe]
    # Lower stands first. What players meet is 0, and what that is made of comes after it.
    rank: int = 0
    # Whether they are told too when the module is on on one side only.
    also_when_switched: bool = False


_MOST_SENTENCES = 40


@dataclass(frozen=True)
class Section:
    title: Message
    sentences: list[Message]


@dataclass(frozen=True)
class Scene:
    """The game at one time, such as during a sale, without a change and with it."""

    title: Message
    before: Snapshot
    after: Snapshot


@dataclass(frozen=True)
class TimedImpact:
    """A module's part, beside its `Timing`: sections for the game at other times. It is told while it is on after."""

    sections: Callable[[Snapshot, Snapshot], Iterable[Section]]
    # Those whose curves Review draws.
    scenes: Callable[[Snapshot, Snapshot], Iterable[Scene]]


def unbuilt(snapshot: Snapshot) -> Snapshot:
    """The same game, with only the rows that every game has."""
    kept = [table for table in snapshot.tables.values() if table.permanent_rows or table.name == MODULE_SWITCHES.name]
    return Snapshot.of(snapshot.declared, {table.name: snapshot[table] for table in kept})


def impact(before: Snapshot | None, after: Snapshot) -> list[Section]:
    """The sections that have something to say. A first release has no `before`: everything in it is new."""
    if before is None:
        before = unbuilt(after)
    timed = (section for part in after.parts(TimedImpact) for section in part.sections(before, after))
    return [*sections_of(before, after), *(section for section in timed if section.sentences)]


def sections_of(before: Snapshot, after: Snapshot) -> list[Section]:
    """For the tables as they stand."""
    on_both_sides = after.declared.parts(Impact, before.modules & after.modules)
    on_either = after.declared.parts(Impact, before.modules | after.modules)
    told = (part for part in on_either if part.also_when_switched or part in on_both_sides)
    parts = sorted(told, key=lambda part: part.rank)
    described = (section for part in parts for section in part.sections.items())
    sections = (Section(title, cached_comparison(_sentences, before, after, describe)) for title, describe in described)
    return [section for section in sections if section.sentences]


def _sentences(before: Snapshot, after: Snapshot, describe: Describe) -> list[Message]:
    return shortened(describe(before, after))


def shortened(told: Iterable[Message], most: int = _MOST_SENTENCES) -> list[Message]:
    sentences = list(told)
    if more := len(sentences[most:]):
        sentences[most:] = [Message("And {count:,} more.", count=more)]
    return sentences
