"""A row's cells as a form. Only what was typed over is saved, so a colleague's edit of another cell stays."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import BadRequest
from django.http import QueryDict

from economy.changes import Problem
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Choice
from economy.text.messages import Wording
from shop.views.rows.cells import Cell, cell_of

_PREFIX = "cell."
_MOST_TARGETS = 20
_LONGEST_LINE = 60


@dataclass(frozen=True)
class Field:
    cell: Cell
    text: str
    problems: list[Wording]

    @property
    def name(self) -> str:
        return _PREFIX + self.cell.column.name

    @property
    def options(self) -> list[Choice]:
        """With what the cell holds, even if that is none of them."""
        column = self.cell.column
        offered = [] if column.type.is_list else list(column.type.options)
        spare = dict.fromkeys([self.text, *([""] if column.default is None and not column.required else [])])
        listed = {choice.value for choice in offered}
        return offered and [*(Choice(text, text or "—") for text in spare if text not in listed), *offered]

    @property
    def is_long(self) -> bool:
        column = self.cell.column
        is_wordy = column.prose or (len(self.text) > _LONGEST_LINE and not column.type.suggests)
        return is_wordy or not self.text.isprintable()


class RowForm:
    def __init__(self, snapshot: Snapshot, table: Table[Row], posted: QueryDict | None = None) -> None:
        self.snapshot, self.table = snapshot, table
        # By column name, the text that the form was drawn with.
        self.drawn = _read_texts(posted.get("drawn", "{}")) if posted else {}
        sent = {name: posted.get(_PREFIX + name) for name in self.drawn} if posted else {}
        texts = {name: _with_plain_line_ends(text) for name, text in sent.items() if text is not None}
        self.typed = {name: text for name, text in texts.items() if text != _with_plain_line_ends(self.drawn[name])}

    @property
    def columns(self) -> list[Column]:
        return [column for column in self.table.columns if column.name != "unconfirmed"]

    def context(self, row: Row, problems: Sequence[Problem] = ()) -> dict[str, object]:
        """What was typed stands over the row as it is now. A conflict is told once: saving again overrules it."""
        own = [each for each in problems if each.uid == row.uid and each.column in self.table.column_by_name]
        told = {each.column for each in own if each.conflict}
        texts = {column.name: column.type.show(column.of(row)) for column in self.columns}
        fields = [
            Field(
                cell_of(self.snapshot, self.table, row, column, _MOST_TARGETS),
                self.typed.get(column.name, texts[column.name]),
                [each.message for each in own if each.column == column.name],
            )
            for column in self.columns
        ]
        drawn = texts | {name: self.drawn[name] for name in self.typed.keys() - told if name in texts}
        return {"fields": fields, "drawn": json.dumps(drawn), "holds_typing": bool(self.typed), "conflicts": told}


def _with_plain_line_ends(text: str) -> str:
    """A browser sends every line end as CRLF, whatever the cell has."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_texts(text: str) -> dict[str, str]:
    try:
        texts = json.loads(text)
    except (ValueError, RecursionError):
        texts = None
    if not isinstance(texts, dict) or not all(isinstance(each, str) for each in texts.values()):
        raise BadRequest
    return texts
