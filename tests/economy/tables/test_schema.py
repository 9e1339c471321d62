"""The schema is a value: a draft's own rows can define a table that no module declares."""

from dataclasses import dataclass
from typing import Annotated

from economy.changes import Add, plan_edits
from economy.changes.comparison import compare
from economy.changes.diff import diff, rewind
from economy.changes.merge import merge
from economy.tables.columns import identifier, whole
from economy.tables.module import Module
from economy.tables.schema import Schema
from economy.tables.snapshot import Snapshot
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from economy.tables.table import Row, Table
from economy.text.messages import Message


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry(Row):
    name: Annotated[str, identifier("Name")]
    count: Annotated[int, whole("Count")] = 0


class OneTableEach:
    def applied(self, tables, rows):
        return (Table(row.name, Entry, row.name, module="own") for row in rows)


LISTS = Table("lists", Entry, "Lists", defines=OneTableEach())
DECLARED = Schema.of([Module("own", Message("Own"), Message("Own"), (LISTS,), on_by_default=True)])
EMPTY = Snapshot.of(DECLARED)
WITH_HEROES = plan_edits(EMPTY, [Add("heroes", {"name": "Ari", "count": "1,200"}), Add("lists", {"name": "heroes"})])


def test_only_the_draft_that_defines_a_table_has_it():
    assert [row.count for row in WITH_HEROES.after.rows("heroes")] == [1200]
    assert ("heroes" in WITH_HEROES.after.active_tables, "heroes" in EMPTY.tables) == (True, False)


def test_a_snapshot_that_is_stored_and_read_back_keeps_every_table():
    back = from_bytes(DECLARED, to_bytes(WITH_HEROES.after))
    assert back == WITH_HEROES.after != EMPTY
    assert back.rows("heroes").find("ari").count == 1200


def test_a_defined_table_is_compared_and_taken_back_like_any_other():
    changes = diff(EMPTY, WITH_HEROES.after)
    assert [(change.table, change.key) for change in changes] == [("lists", "heroes"), ("heroes", "Ari")]
    assert rewind(WITH_HEROES.after, changes) == EMPTY


def test_revisions_share_a_schema_until_a_definition_changes():
    before = WITH_HEROES.after
    assert plan_edits(before, [Add("heroes", {"name": "Bo"})]).after.schema is before.schema
    assert plan_edits(before, [Add("lists", {"name": "cards"})]).after.schema is not before.schema


def test_the_rows_of_a_table_that_one_side_defines_are_compared_as_added_or_deleted():
    there, back = compare(EMPTY, WITH_HEROES.after), compare(WITH_HEROES.after, EMPTY)
    assert [(each.key, each.added) for each in there] == [("heroes", True), ("Ari", True)]
    assert [(each.key, each.deleted) for each in back] == [("heroes", True), ("Ari", True)]


def test_a_merge_keeps_the_tables_of_both_sides():
    ours = plan_edits(EMPTY, [Add("lists", {"name": "cards"}), Add("cards", {"name": "Ace"})]).after
    after = merge(EMPTY, ours, WITH_HEROES.after).plan.after
    assert [row.name for table in ("cards", "heroes") for row in after.rows(table)] == ["Ace", "Ari"]
