"""What a rule reports."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import wraps
from hashlib import sha256
from itertools import chain

from economy.changes import Delete, Edit, Update
from economy.tables.row_caching import PerRow
from economy.tables.snapshot import Snapshot
from economy.tables.table import R, Row, Table
from economy.text.messages import Message, Wording

# From a time up to another. None is no limit.
Span = tuple[datetime | None, datetime | None]


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True, slots=True)
class Place:
    """A cell to mark or to link to, or else a whole table."""

    table: Table[Row]
    row: Row | None = None
    column: str | None = None
    # Where the row is missing, the key that it should have.
    key: str | None = None


@dataclass(frozen=True, slots=True)
class Mend:
    """The obvious way out, which the pages offer as one click."""

    label: Message
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    severity: Severity
    place: Place
    problem: Message
    effect: Message
    advice: Message
    # The values that it rests on: an accepted warning comes back when they change.
    evidence: tuple[object, ...] = ()
    mend: Mend | None = None
    # Tells apart several findings of one code on one cell.
    variant: str = ""
    accepted_because: str | None = None
    # Where it holds only at times: the ids of what brings it about, and when.
    events: tuple[str, ...] = ()
    spans: tuple[Span, ...] = ()

    @property
    def table(self) -> Table[Row]:
        return self.place.table

    @property
    def about(self) -> Row | None:
        return self.place.row

    @property
    def column(self) -> str | None:
        return self.place.column

    @property
    def key(self) -> str | None:
        return self.table.key_text(self.about) if self.about else self.place.key

    @property
    def uid(self) -> str | None:
        return self.about.uid if self.about else None

    @property
    def column_label(self) -> Wording:
        return self.table.label_of(self.column or "")

    @property
    def name(self) -> str:
        """Stays the same from one revision to the next."""
        return " ".join(filter(None, (self.code, self.table.name, self.key, self.column, self.variant)))

    @property
    def fingerprint(self) -> str:
        return sha256(json.dumps(self.evidence).encode()).hexdigest()[:16]

    @property
    def accepted(self) -> bool:
        return self.accepted_because is not None

    @property
    def message(self) -> str:
        return f"{self.problem} {self.effect} {self.advice}"


Rule = Callable[[Snapshot], Iterable[Finding]]


def row_rule(table: Table[R]) -> Callable[[Callable[[Snapshot, R], Iterable[Finding]]], Rule]:
    """Makes a rule from a check of one row. Like `per_row`, it runs again only for rows that a change touches."""

    def rule_of(check: Callable[[Snapshot, R], Iterable[Finding]]) -> Rule:
        found = PerRow(table.name, lambda snapshot, row: tuple(check(snapshot, row)) or None)
        return wraps(check)(lambda snapshot: chain.from_iterable(found.in_order(snapshot)))

    return rule_of


def set_cell(label: Message, table: Table[Row], row: Row, column: str, value: object) -> Mend:
    return Mend(label, (Update(table.name, row.uid, {column: value}),))


def delete_row(label: Message, table: Table[Row], row: Row) -> Mend:
    return Mend(label, (Delete(table.name, row.uid),))
