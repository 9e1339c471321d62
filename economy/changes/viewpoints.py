"""The game as it is at a time, or as of an event. Pages see it as just another snapshot."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Protocol

from economy.changes.edits import Edit
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Wording


class Viewpoint(Protocol):
    """Each `usual` is the draft's snapshot as it is stored, at any revision."""

    @property
    def address(self) -> str:
        """What follows the draft's name in a URL."""

    @property
    def title(self) -> Wording: ...

    @property
    def takes_edits(self) -> bool: ...

    def covers(self, table: Table[Row]) -> bool:
        """Otherwise the table is the same from every viewpoint, and is edited as usual."""

    def meets(self, events: Sequence[str], spans: Sequence[tuple[datetime | None, datetime | None]]) -> bool:
        """Whether what holds only during those events, at those times, belongs to what is seen."""

    def seen(self, usual: Snapshot) -> Snapshot: ...

    def usual_edits(self, usual: Snapshot, edits: Sequence[Edit]) -> list[Edit]:
        """What to store for edits of what is seen. Raises Refused for those that would change the usual data."""

    def own_cells(self, usual: Snapshot, table: Table[Row]) -> Mapping[tuple[str, str], Wording]:
        """By uid and column, how it changes a cell. Others may differ too, by following a formula."""

    def scaling(self, usual: Snapshot, table: Table[Row], row: Row, column: Column, factor: Decimal) -> str | None:
        """What to enter in a cell to multiply it, where that is kept as a percentage and not as its result."""

    def published(self, usual: Snapshot, tables: Sequence[Table[Row]]) -> tuple[Snapshot, Wording]:
        """What players really meet, with all else that holds then, and for how long these tables stay so."""
