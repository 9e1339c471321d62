"""A person may type a row's name where a reference holds its key. Files may not: a name can change, or come twice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from economy.changes.edits import Add, Edit, Problem, Refused, Update
from economy.tables.columns import Column
from economy.tables.row_lookup import keys_called
from economy.tables.row_names import built_in_table_behind
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from economy.tables.values import Value, show_value
from economy.text.messages import Message, excerpt, listing
from economy.text.numbers import BadValue


def with_keys_for_names(snapshot: Snapshot, edits: Sequence[Edit]) -> list[Edit]:
    """A key wins over a name. Raises Refused for a name that several rows have."""
    reader = _NameReader(snapshot, edits)
    read = [reader.edit(edit) if isinstance(edit, Add | Update) else edit for edit in edits]
    if reader.problems:
        raise Refused(reader.problems)
    return read


def key_typed(column: Column, word: str) -> Value:
    """One entry of a reference cell as a key, or None where it cannot be one."""
    try:
        return column.type.single.parse(word, ".")
    except BadValue:
        return None


class _NameReader:
    def __init__(self, snapshot: Snapshot, edits: Sequence[Edit]) -> None:
        self.snapshot = snapshot
        self.problems: list[Problem] = []
        # By table, the keys that these very edits bring.
        self.new_keys = defaultdict(set)
        for edit in edits:
            if isinstance(edit, Add | Update):
                for column in snapshot.tables[edit.table].key_columns[:1]:
                    self.new_keys[edit.table].add(folded(str(edit.values.get(column.name, ""))))

    def edit(self, edit: Add | Update) -> Edit:
        columns, values = self.snapshot.tables[edit.table].column_by_name, dict(edit.values)
        for name, raw in edit.values.items():
            if (column := columns.get(name)) and column.refers_to and isinstance(raw, str):
                try:
                    values[name] = self._cell(column, raw)
                except BadValue as bad:
                    self.problems.append(Problem(edit.table, edit.uid, name, bad.message, raw))
        return replace(edit, values=values)

    def _cell(self, column: Column, text: str) -> object:
        words = [] if column.type.is_empty(text) else column.type.split(text)
        keys = [self._entry(column, word) for word in words]
        return text if keys == words else keys if column.type.is_list else keys[0]

    def _entry(self, column: Column, word: str) -> str:
        target, key = self.snapshot.tables[column.refers_to or ""], key_typed(column, word)
        is_key = self.snapshot[target].find(key) or built_in_table_behind(self.snapshot, target.name, key)
        if is_key or folded(word) in self.new_keys[target.name]:
            return word
        called = [*map(show_value, keys_called(self.snapshot, target.name, word))]
        if len(called) > 1:
            message = Message(
                "Several rows of {table} are called “{name}”. Choose one from the list, or write its key: {keys}.",
                table=target.title,
                name=excerpt(word),
                keys=listing(called),
            )
            raise BadValue(message)
        if not called and key is None:
            raise BadValue(Message("{table} has no “{key}”.", table=target.title, key=excerpt(word)))
        return called[0] if called else word
