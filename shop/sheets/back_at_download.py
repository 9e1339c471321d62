"""What an earlier import changed, and a file has as it was downloaded. The draft stays unless it is chosen."""

from collections.abc import Collection
from dataclasses import dataclass

from economy.tables.columns import Column
from economy.tables.table import Row, Table
from economy.tables.values import Value
from economy.tables.wording import quoted
from economy.text.messages import Message, Wording

# Among the names to put back, all that nobody has changed since their import.
ALL = "all"


@dataclass(frozen=True)
class BackAtDownload:
    """A cell or a row. It may have been typed back, or this may be an older copy: only the importer knows."""

    table: Table[Row]
    key: str
    # None for a whole row. The two values then say whether it is there.
    column: Column | None
    in_draft: Value
    in_file: Value
    # The draft no longer holds what the import brought.
    changed_since: bool = False

    @property
    def name(self) -> str:
        return ":".join([self.table.name, self.key, *([self.column.name] if self.column else ())])

    @property
    def shown(self) -> list[Wording]:
        """What the draft has, and what the file has."""
        sides = (self.in_draft, self.in_file)
        if self.column is None:
            return [Message("the row") if side else Message("no row") for side in sides]
        return [quoted(side, self.column) or "—" for side in sides]

    def is_among(self, names: Collection[str]) -> bool:
        return self.name in names or (ALL in names and not self.changed_since)
