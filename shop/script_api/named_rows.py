"""A script's edits, which name rows by key, as the edits that the write path takes."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from economy.changes import Add, Delete, Edit, Problem, Update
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

    def edit_of(asked: shapes.Edit) -> Edit:
        table = find_table(snapshot, asked.table)
        named = [each for each in (asked.key, asked.uid) if each is not None]
        if asked.op == "add":
            if named:
                raise WrongCall("A new row has its key among its values, and takes neither key nor uid.")
            return Add(table.name, asked.values)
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
        if bool(asked.values) != (asked.op == "update"):
            raise WrongCall("An update needs values, and a delete takes none.")
        return Update(table.name, uids[0], asked.values) if asked.values else Delete(table.name, uids[0])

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
