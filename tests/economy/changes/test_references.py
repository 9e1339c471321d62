"""References to any table, from a cell or from a list, in modules that only these tests declare."""

import json
from dataclasses import dataclass
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy.changes import Put, Refused, plan_edits
from economy.changes.dependents import dependents
from economy.changes.merge import Side, merge
from economy.checks.validation import validate
from economy.export.files import export_files
from economy.export.rows import cell_type
from economy.modules import team
from economy.tables import data_types
from economy.tables.columns import identifier, list_of, reference, text, whole
from economy.tables.module import Module
from economy.tables.schema import Schema
from economy.tables.search import search_table
from economy.tables.snapshot import Snapshot
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from economy.tables.table import Row, Table
from economy.text.messages import Message
from tests.building import add, change, delete, edited, row_of


@dataclass(frozen=True, slots=True, kw_only=True)
class Gem(Row):
    id: Annotated[str, identifier("Id")]
    name: Annotated[str, text("Name")] = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Cut(Row):
    gem: Annotated[str, reference("Gem", "gems", key=True)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rank(Row):
    rank: Annotated[int, whole("Rank", key=True)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Crown(Row):
    id: Annotated[str, identifier("Id")]
    gems: Annotated[tuple[str, ...], list_of(reference("Gems", "gems"))] = ()
    ranks: Annotated[tuple[int, ...], list_of(whole("Ranks", refers_to="ranks"), distinct=True)] = ()
    cut: Annotated[str | None, reference("Cut", "cuts")] = None
    lowest: Annotated[int | None, whole("Lowest", refers_to="ranks")] = None


GEMS = Table("gems", Gem, "Gems", module="mine", constant="GEMS")
CUTS = Table("cuts", Cut, "Cuts", module="mine")
RANKS = Table("ranks", Rank, "Ranks", module="court")
CROWNS = Table("crowns", Crown, "Crowns", module="court", constant="CROWNS")
DECLARED = Schema.of(
    [
        Module("mine", Message("Mine"), Message("Mine"), (CUTS, GEMS), on_by_default=True),
        Module("court", Message("Court"), Message("Court"), (CROWNS, RANKS), on_by_default=True),
        team.MODULE,
    ]
)
GEM_IDS = ("Ruby", "Opal", "Jade", "Onyx", "Pearl", "Topaz")
BASE = edited(
    Snapshot.of(DECLARED),
    *(add("gems", id=each, name=f"Royal {each}") for each in GEM_IDS),
    *(add("ranks", rank=each) for each in (0, 1, 2)),
    add("crowns", id="king", gems="ruby | OPAL | ruby", ranks="1, 0, 01"),
)


def crown(snapshot, key="king"):
    return row_of(snapshot, "crowns", key)


def refusals(*steps):
    with pytest.raises(Refused) as refusal:
        edited(BASE, *steps)
    return [(problem.column, str(problem.message)) for problem in refusal.value.problems]


def test_each_entry_is_read_by_its_type_and_spelt_as_its_target():
    assert (crown(BASE).gems, crown(BASE).ranks) == (("Ruby", "Opal", "Ruby"), (1, 0))
    assert crown(edited(BASE, change("crowns", "king", gems="-"))).gems == ()
    assert [column for column, _ in refusals(change("crowns", "king", ranks="1, high"))] == ["ranks"]
    assert from_bytes(DECLARED, to_bytes(BASE)) == BASE


def test_retyping_a_list_in_another_case_changes_nothing():
    doubted = edited(BASE, change("crowns", "king", source="placeholder"))
    assert edited(doubted, change("crowns", "king", gems="RUBY, opal, ruby")) == doubted


def test_every_entry_that_names_no_row_is_refused():
    assert refusals(change("crowns", "king", gems="Rubby, Opal, Glass", ranks="1, 7", lowest=8)) == [
        ("gems", "Gems has no “Rubby”. Did you mean “Ruby”?"),
        ("gems", "Gems has no “Glass”."),
        ("ranks", "Ranks has no “7”."),
        ("lowest", "Ranks has no “8”."),
    ]


@pytest.mark.parametrize("table, key", [("gems", "Ruby"), ("ranks", 0)])
def test_a_row_that_a_list_names_has_a_dependent_and_cannot_be_deleted(table, key):
    found = dependents(BASE, BASE.tables[table], row_of(BASE, table, key))
    assert [(each.row.id, each.column.name) for each in found] == [("king", table)]
    assert refusals(delete(table, key)) == [
        (None, f"“{key}” is still used by Crowns › king. Delete or change those rows first.")
    ]
    assert row_of(edited(BASE, delete(table, key), change("crowns", "king", **{table: ""})), table, key) is None


def test_entries_follow_renames_and_swaps():
    after = edited(
        BASE, change("gems", "Ruby", id="Opal"), change("gems", "Opal", id="Ruby"), change("ranks", 0, rank=9)
    )
    assert (crown(after).gems, crown(after).ranks) == (("Opal", "Ruby", "Opal"), (1, 9))


def test_a_rename_reaches_through_a_key_that_is_a_reference():
    before = edited(BASE, add("cuts", gem="Jade"), change("crowns", "king", cut="Jade"))
    assert crown(edited(before, change("gems", "Jade", id="Nephrite"))).cut == "Nephrite"


def test_a_rename_in_one_draft_meets_a_longer_list_in_the_other():
    renamed = edited(BASE, change("gems", "Ruby", id="Garnet"), change("ranks", 1, rank=5))
    longer = edited(BASE, change("crowns", "king", gems="Jade, Ruby", ranks="2, 1", lowest=1))
    for pair in ((renamed, longer), (longer, renamed)):
        merged = merge(BASE, *pair)
        king = crown(merged.plan.after)
        assert (merged.conflicts, king.gems, king.ranks, king.lowest) == ([], ("Jade", "Garnet"), (2, 5), 5)


def test_all_that_a_list_lost_to_the_other_draft_is_one_conflict():
    deleted = edited(BASE, *(delete("gems", each) for each in GEM_IDS[2:]))
    longer = edited(BASE, change("crowns", "king", gems=GEM_IDS))
    for pair in ((deleted, longer), (longer, deleted)):
        (conflict,) = merge(BASE, *pair).open_conflicts
        assert str(conflict.message) == "It refers to Gems › Jade, Onyx, Pearl, Topaz, which the other draft deleted."
        assert [merge(BASE, *pair, otherwise=side).plan.after for side in Side] == list(pair)


gem_ids, ranks = st.sampled_from(GEM_IDS[1:5]), st.integers(0, 3)
steps = st.one_of(
    st.builds(lambda key: add("gems", id=key), gem_ids),
    st.builds(lambda key, to: change("gems", key, id=to), gem_ids, gem_ids),
    st.builds(lambda key, to: change("ranks", key, rank=to), ranks, ranks),
    st.builds(delete, st.just("gems"), gem_ids),
    st.builds(delete, st.just("ranks"), ranks),
    st.builds(lambda keys: change("crowns", "king", gems=keys), st.lists(gem_ids, max_size=3)),
    st.builds(lambda keys: add("crowns", id="queen", ranks=keys), st.lists(ranks, max_size=3)),
)


@given(left=st.lists(steps, min_size=2), right=st.lists(steps, min_size=2), side=st.sampled_from(Side))
def test_a_settled_merge_of_lists_is_whole(left, right, side):
    drafts = [BASE, BASE]
    for index, own in enumerate((left, right)):
        for step in own:
            try:
                drafts[index] = edited(drafts[index], step)
            except (Refused, AttributeError):  # The row is not there.
                continue
    merged = merge(BASE, *drafts, otherwise=side)
    after = merged.plan.after
    assert merged.open_conflicts == []
    puts = [Put(name, row) for name in after.tables for row in after.rows(name)]
    assert plan_edits(Snapshot.of(DECLARED), puts).after == after


def test_a_list_that_names_rows_of_a_module_that_is_off_is_one_error():
    off = edited(BASE, add("crowns", id="plain"), add("modules", module="mine", on=False))
    (error,) = validate(off).errors
    assert (error.code, error.uid, error.column) == ("module-off", crown(off).uid, "gems")
    assert "(Ruby), Royal Opal (Opal), Royal Ruby (Ruby), but the module “Mine” is off" in str(error.message)
    assert validate(plan_edits(off, error.mend.edits).after).errors == []


def test_the_export_types_a_list_by_its_target():
    gem_id = data_types.Named("GemId", data_types.Id(tuple(sorted(GEM_IDS))))
    assert cell_type(BASE, CROWNS, CROWNS.column_by_name["gems"]) == data_types.ListOf(gem_id)
    assert cell_type(BASE, CROWNS, CROWNS.column_by_name["ranks"]) == data_types.ListOf(data_types.Number(0, 2**31 - 1))
    (king,) = json.loads(export_files(BASE)["shop-data.json"])["CROWNS"]
    assert (king["gems"], king["ranks"]) == (["Ruby", "Opal", "Ruby"], [1, 0])


def test_a_search_finds_a_row_by_the_names_behind_its_list():
    assert [hit.row.id for hit in search_table(BASE, CROWNS, (), ["royal"], 5).hits] == ["king"]
