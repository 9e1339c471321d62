"""A script's edits, which name rows by key, as the edits that the write path takes."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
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

    @cache
    def uids_by_key(table: str) -> dict[str, list[str]]:
        found = defaultdict(list)
        for row in snapshot.rows(table):
            found[snapshot.tables[table].key_text(row).lower()].append(row.uid)
        return found

    @cache
    def names_by_title(table: str) -> dict[str, str]:
        """A name wins, and a title that two columns share names neither."""
        columns = snapshot.tables[table].columns
        titles = [column_title(snapshot.tables[table], column) for column in columns]
        own = {title: column.name for title, column in zip(titles, columns, strict=True) if titles.count(title) == 1}
        return own | {column.name: column.name for column in columns}

    def edit_of(asked: shapes.Edit) -> Edit:
        table = find_table(snapshot, asked.table)
        names = names_by_title(table.name)
        values = {names.get(normalize("NFC", given), given): value for given, value in asked.values.items()}
        if len(values) < len(asked.values):
            raise WrongCall("A column stands twice among the values, by its name and by its title.")
        named = [each for each in (asked.key, asked.uid) if each is not None]
        if asked.op == "add":
            if named:
                raise WrongCall("A new row has its key among its values, and takes neither key nor uid.")
            return Add(table.name, values)
        if len(named) != 1:
            raise WrongCall("Name the row by either its key or its uid.")
        if asked.uid is not None:
            uids = [asked.uid] if asked.uid in snapshot.by_uid(table.name) else []
        else:
            uids = uids_by_key(table.name).get(str(asked.key).lower(), [])
        if not uids:
            raise WrongCall(f"{table.name} has no row “{excerpt(named[0])}”.")
        if len(uids) > 1:
            raise WrongCall(f"Several rows of {table.name} go by “{excerpt(named[0])}”. Name one by its uid.")
        if bool(values) != (asked.op == "update"):
            raise WrongCall("An update needs values, and a delete takes none.")
        return Update(table.name, uids[0], values) if values else Delete(table.name, uids[0])

    edits, problems = [], []
    for place, asked in enumerate(sent):
        try:
            edits.append(edit_of(asked))
        except WrongCall as wrong:
            problems.append({"edit": place, "table": excerpt(asked.table), "column": None, "message": str(wrong)})
    if problems:
        raise _declined(problems)
    return edits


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
