"""A script's edits, which name rows by key, as the edits that the write path takes."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from unicodedata import normalize

from economy.changes import Add, Delete, Edit, Problem, Update
from economy.export.table_outlines import column_title
from economy.tables.snapshot import Snapshot
from economy.text.messages import excerpt
from shop.management.base import WrongCall
from shop.management.tables import find_table
from shop.script_api import shapes
from shop.script_api.refusals import Declined


def edits_of(snapshot: Snapshot, sent: Sequence[shapes.Edit]) -> list[Edit]:
    """One for each, in order. Raises Declined with every edit that names no row."""
    reader = _EditReader(snapshot)
    edits, problems = [], []
    for place, asked in enumerate(sent):
        try:
            edits.append(reader.edit(asked))
        except WrongCall as wrong:
            problems.append({"edit": place, "table": excerpt(asked.table), "column": None, "message": str(wrong)})
    if problems:
        raise _declined(problems)
    return edits


class _EditReader:
    """It indexes each table once, however many edits name it. Its methods raise WrongCall."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._uids_by_key = cache(partial(_uids_by_key, snapshot))
        self._names_by_title = cache(partial(_names_by_title, snapshot))

    def edit(self, asked: shapes.Edit) -> Edit:
        table = find_table(self._snapshot, asked.table).name
        values = self._values(table, asked)
        if asked.op == "add":
            if asked.key is not None or asked.uid is not None:
                raise WrongCall("A new row has its key among its values, and takes neither key nor uid.")
            return Add(table, values)
        uid = self._uid(table, asked)
        if bool(values) != (asked.op == "update"):
            raise WrongCall("An update needs values, and a delete takes none.")
        return Update(table, uid, values) if values else Delete(table, uid)

    def _values(self, table: str, asked: shapes.Edit) -> dict[str, object]:
        names = self._names_by_title(table)
        values = {names.get(normalize("NFC", given), given): value for given, value in asked.values.items()}
        if len(values) < len(asked.values):
            raise WrongCall("A column stands twice among the values, by its name and by its title.")
        return values

    def _uid(self, table: str, asked: shapes.Edit) -> str:
        if (asked.key is None) == (asked.uid is None):
            raise WrongCall("Name the row by either its key or its uid.")
        if asked.uid is not None:
            uids = [asked.uid] if asked.uid in self._snapshot.by_uid(table) else []
        else:
            uids = self._uids_by_key(table).get(str(asked.key).lower(), [])
        if len(uids) == 1:
            return uids[0]
        named = excerpt(asked.key if asked.uid is None else asked.uid)
        if uids:
            raise WrongCall(f"Several rows of {table} go by “{named}”. Name one by its uid.")
        raise WrongCall(f"{table} has no row “{named}”.")


def _uids_by_key(snapshot: Snapshot, table: str) -> dict[str, list[str]]:
    found = defaultdict(list)
    for row in snapshot.rows(table):
        found[snapshot.tables[table].key_text(row).lower()].append(row.uid)
    return found


def _names_by_title(snapshot: Snapshot, table: str) -> dict[str, str]:
    """A name wins, and a title that two columns share names neither."""
    columns = snapshot.tables[table].columns
    titles = [column_title(snapshot.tables[table], column) for column in columns]
    own = {title: column.name for title, column in zip(titles, columns, strict=True) if titles.count(title) == 1}
    return own | {column.name: column.name for column in columns}


def refusal_of(edits: Sequence[Edit], problems: Sequence[Problem]) -> Declined:
    """Each problem leads back to its edit, unless it is in a row that no edit names."""
    places = {(edit.table, edit.uid): place for place, edit in enumerate(edits)}
    return _declined(
        [
            {
                "edit": places.get((each.table, each.uid or "")),
                "table": each.table or None,
                "column": each.column and excerpt(each.column, 200),
                "message": str(each.message),
            }
            for each in problems[: shapes.MOST_LISTED]
        ]
    )


def _declined(problems: Sequence[dict[str, object]]) -> Declined:
    return Declined(422, f"Nothing was saved. {problems[0]['message']}", problems=problems[: shapes.MOST_LISTED])
