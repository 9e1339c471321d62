import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy.changes import Put, Refused, plan_edits
from economy.changes.comparison import compare
from economy.changes.merge import Side, Typed, merge
from economy.modules import built_in_schema
from economy.tables.definitions import MOST_CUSTOM_COLUMNS
from economy.tables.snapshot import Snapshot
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from economy.tables.table import Row
from tests.building import add, change, delete, edited, row_of, sample_snapshot

ITEM = {"name": "새 검", "category": "weapon"}
ATTACK = add("custom_columns", name="attack", type="text")


def summary(merged):
    return [(each.kind.value, each.table.name, each.key, each.column) for each in merged.open_conflicts]


def result(base, ours, theirs, **options):
    merged = merge(base, ours, theirs, **options)
    assert summary(merged) == []
    return merged.plan.after


def assert_the_write_path_accepts(snapshot):
    puts = [Put(name, row) for name in snapshot.tables for row in snapshot.rows(name).by_uid.values()]
    assert plan_edits(Snapshot.of(built_in_schema()), puts).after == snapshot


CELLS = [
    (name, tuple(column.of(row) for column in table.key_columns), column.name)
    for name, table in sample_snapshot().tables.items()
    if table.row_type.problems is Row.problems  # Any value goes with any other.
    for row in list(sample_snapshot().rows(name))[:3]
    for column in table.data_columns
    if column.numeric and not column.key and not column.refers_to
]
cell_edits = st.dictionaries(st.sampled_from(CELLS), st.integers(1, 20), max_size=12)


def with_cells(snapshot, cells):
    return edited(snapshot, *(change(table, key, **{column: value}) for (table, key, column), value in cells.items()))


ids = st.sampled_from(["dagger.basic", "sword.short", "a", "b"])
names = st.sampled_from(["attack", "speed"])
any_step = st.one_of(
    st.builds(lambda key: add("items", id=key, **ITEM), ids),
    st.builds(lambda key, to: change("items", key, id=to), ids, ids),
    st.builds(lambda key, weight: change("items", key, weight=weight), ids, st.integers(1, 3)),
    st.builds(lambda key, name, value: change("items", key, **{name: value}), ids, names, st.sampled_from(["1", "a"])),
    st.builds(lambda key: change("items", key, category="relic"), ids),
    st.builds(delete, st.sampled_from(["items", "gold_prices"]), ids),
    st.builds(lambda key, price: add("gold_prices", item=key, price=price), ids, st.integers(1, 2)),
    st.builds(lambda key, to: change("gold_prices", key, item=to), ids, ids),
    st.builds(lambda name: add("custom_columns", name=name, type="whole"), names),
    st.builds(lambda name, to: change("custom_columns", name, name=to), names, names),
    st.builds(lambda name, to: change("custom_columns", name, type=to), names, st.sampled_from(["whole", "reference"])),
    st.builds(delete, st.just("custom_columns"), names),
    st.just(delete("custom_categories", "relic")),
    st.just(change("custom_categories", "relic", name="idol")),
)
any_steps = st.lists(any_step, min_size=3, max_size=14)


@pytest.fixture(scope="module")
def small():
    """Few rows, so that random edits meet."""
    return edited(
        Snapshot.of(built_in_schema()),
        *(add("items", id=key, **ITEM) for key in ("dagger.basic", "sword.short", "a")),
        add("gold_prices", item="dagger.basic", price=1),
        ATTACK,
        add("custom_categories", name="relic", counts_as="weapon"),
    )


def after_those_that_apply(snapshot, steps):
    for step in steps:
        try:
            snapshot = edited(snapshot, step)
        except (Refused, AttributeError):  # The row is not there.
            continue
    return snapshot


@given(steps=any_steps)
def test_merging_an_untouched_fork_changes_nothing(small, steps):
    main = after_those_that_apply(small, steps)
    for fork in (small, from_bytes(built_in_schema(), to_bytes(small)), main):
        merged = merge(small, main, fork)
        assert (merged.plan.changes, merged.conflicts) == ([], [])


@given(steps=any_steps)
def test_an_untouched_main_becomes_the_fork(small, steps):
    fork = after_those_that_apply(small, steps)
    assert compare(result(small, small, fork), fork) == []
    # An equal copy of main takes the long way.
    assert result(small, small.with_rows({}), fork) == result(small, small, fork)


@given(left=cell_edits, right=cell_edits)
def test_edits_to_different_cells_all_survive_in_either_order(left, right):
    base, right = sample_snapshot(), {cell: value for cell, value in right.items() if cell not in left}
    one, two = with_cells(base, left), with_cells(base, right)
    assert result(base, one, two) == result(base, two, one) == with_cells(base, left | right)


@given(left=any_steps, right=any_steps, side=st.sampled_from(Side), picks=st.randoms(use_true_random=False))
def test_whatever_is_answered_a_merge_is_whole_or_still_has_a_conflict(small, left, right, side, picks):
    ours, theirs = after_those_that_apply(small, left), after_those_that_apply(small, right)
    assert_the_write_path_accepts(result(small, ours, theirs, otherwise=side))
    answers = {}
    while unasked := [each for each in merge(small, ours, theirs, answers).conflicts if each.name not in answers]:
        answers |= {each.name: picks.choice(list(Side)) for each in unasked}
    merged = merge(small, ours, theirs, answers)
    if not merged.open_conflicts:
        assert_the_write_path_accepts(merged.plan.after)


def test_a_cell_changed_on_both_sides_takes_either_or_a_third_value(sample):
    ours, theirs = (edited(sample, change("gold_prices", "dagger.basic", price=price)) for price in (250, 300))
    [conflict] = merge(sample, ours, theirs).conflicts
    assert (conflict.key, conflict.column, conflict.values()) == ("dagger.basic", "price", [220, 250, 300])
    for answer, price in ((Side.OURS, 250), (Side.THEIRS, 300), (Typed("1,275"), 1275)):
        after = result(sample, ours, theirs, answers={conflict.name: answer})
        assert row_of(after, "gold_prices", "dagger.basic").price == price
    [still_open] = merge(sample, ours, theirs, {conflict.name: Typed("0")}).open_conflicts
    assert "too small" in str(still_open.objection)


def test_a_row_deleted_on_one_side_conflicts_with_a_change_but_not_with_a_note(sample):
    ours = edited(sample, delete("carriage_passes", 6))
    changed = edited(sample, change("carriage_passes", 6, price=1))
    for pair in ((ours, changed), (changed, ours)):
        assert summary(merge(sample, *pair)) == [("deleted-and-changed", "carriage_passes", "6", None)]
    assert result(sample, ours, changed, otherwise=Side.THEIRS) == changed
    assert result(sample, ours, edited(sample, change("carriage_passes", 6, note="hm"))) == ours


def test_a_key_added_on_both_sides_is_one_row_and_stays_one(sample):
    ours, same = (edited(sample, add("items", id="new", **ITEM)) for _ in range(2))
    assert result(sample, ours, same) == ours
    other = edited(sample, add("items", id="new", weight=3, **ITEM))
    assert summary(merge(sample, ours, other)) == [("both-added", "items", "new", "weight")]
    again = result(same, edited(ours, change("items", "new", weight=7)), edited(same, change("items", "new", id="n")))
    assert (row_of(again, "items", "new"), row_of(again, "items", "n").weight) == (None, 7)


def test_a_rename_on_one_side_meets_the_other_sides_edits_and_references(sample):
    base = edited(sample, add("items", id="old", **ITEM))
    renamed = edited(base, change("items", "old", id="new"), change("items", "dagger.basic", id="knife"))
    priced = edited(base, add("gold_prices", item="old", price=9), change("gold_prices", "dagger.basic", price=1))
    for after in (result(base, renamed, priced), result(base, priced, renamed)):
        assert [row_of(after, "gold_prices", key).price for key in ("new", "knife")] == [9, 1]


def test_a_dangling_reference_is_a_conflict_with_a_way_out_on_each_side(sample):
    base = edited(sample, add("items", id="old", **ITEM))
    deleted, priced = edited(base, delete("items", "old")), edited(base, add("gold_prices", item="old", price=9))
    for pair in ((deleted, priced), (priced, deleted)):
        assert summary(merge(base, *pair)) == [("dangling-reference", "gold_prices", "old", "item")]
        assert [result(base, *pair, otherwise=side) for side in Side] == list(pair)


def test_two_rows_cannot_get_one_key(sample):
    ours = edited(sample, change("items", "dagger.basic", id="knife"))
    theirs = edited(sample, add("items", id="Knife", **ITEM))
    assert [kind for kind, *_ in summary(merge(sample, ours, theirs))] == ["duplicate-key"]
    assert [result(sample, ours, theirs, otherwise=side) for side in Side] == [ours, theirs]


def test_provenance_is_carried_along_and_never_conflicts(sample):
    base = edited(sample, add("items", id="x", source="placeholder", unconfirmed="tier, weight, min_floor", **ITEM))
    ours = edited(base, change("items", "x", tier=2, note="mine"))
    theirs = edited(base, change("items", "x", weight=2, note="yours"))
    row = row_of(result(base, ours, theirs), "items", "x")
    assert (row.source, row.unconfirmed, row.note) == ("placeholder", ("min_floor",), "mine\nyours")
    assert (
        row_of(result(base, edited(ours, change("items", "x", min_floor=2)), theirs), "items", "x").source == "designed"
    )


def test_a_custom_column_renamed_and_retyped_keeps_the_other_sides_values(sample):
    base = edited(sample, ATTACK, change("items", "dagger.basic", attack="5"))
    ours = edited(base, change("custom_columns", "attack", name="power", type="whole"))
    theirs = edited(base, change("items", "dagger.basic", attack="7"))
    assert row_of(result(base, ours, theirs), "items", "dagger.basic").extra == {"power": 7}
    unfit = edited(base, change("items", "bow.basic", attack="high"))
    [conflict] = merge(base, ours, unfit).conflicts
    assert (conflict.kind, conflict.key, conflict.column) == ("unfit-value", "bow.basic", "power")
    typed = result(base, ours, unfit, answers={conflict.name: Typed("9")})
    assert row_of(typed, "items", "bow.basic").extra == {"power": 9}
    assert result(base, ours, unfit, otherwise=Side.THEIRS) == unfit


def test_deleting_a_custom_column_does_not_swallow_the_other_sides_values(sample):
    base = edited(sample, ATTACK, change("items", "dagger.basic", attack="5"))
    ours, theirs = (
        edited(base, delete("custom_columns", "attack")),
        edited(base, change("items", "bow.basic", attack="7")),
    )
    assert summary(merge(base, ours, theirs)) == [("deleted-and-changed", "custom_columns", "attack", None)]
    assert [result(base, ours, theirs, otherwise=side) for side in Side] == [ours, theirs]
    assert result(base, ours, base) == ours


def test_words_that_each_side_added_to_an_open_choice_are_all_kept(small):
    column = {"name": "element", "type": "choice", "open_choices": True}
    base = edited(small, add("custom_columns", **column, choices="fire"))
    ours = edited(base, change("custom_columns", "element", choices="fire, Ice"), change("items", "a", element="Ice"))
    theirs = edited(
        base,
        change("custom_columns", "element", choices="fire, ice, wind"),
        change("items", "dagger.basic", element="ice"),
        change("items", "sword.short", element="wind"),
    )
    for start in (base, small):  # From `small`, each side has made the column.
        after = result(start, ours, theirs)
        assert row_of(after, "custom_columns", "element").choices == ("fire", "Ice", "wind")
        assert [row.extra["element"] for row in after.rows("items")] == ["Ice", "Ice", "wind"]


@pytest.mark.parametrize(
    "is_open, words",
    [(False, "fire, wind"), (True, "wind"), (True, "fire, " + "w" * 9_990)],
    ids=["closed", "one dropped", "too long together"],
)
def test_other_changes_to_choices_on_both_sides_conflict(small, is_open, words):
    base = edited(small, add("custom_columns", name="element", type="choice", choices="fire", open_choices=is_open))
    sides = (edited(base, change("custom_columns", "element", choices=each)) for each in ("fire, ice", words))
    assert summary(merge(base, *sides)) == [("both-changed", "custom_columns", "element", "choices")]


def test_cells_that_are_each_fine_but_do_not_go_together_conflict(sample):
    base = edited(sample, add("custom_columns", name="attack", type="whole"))
    ours, theirs = (
        edited(base, change("custom_columns", "attack", **cell)) for cell in ({"minimum": 9}, {"maximum": 1})
    )
    assert summary(merge(base, ours, theirs)) == [("unfit-value", "custom_columns", "attack", None)]


def test_a_comparison_is_cell_by_cell_with_percentages(sample):
    steps = (
        change("gold_prices", "dagger.basic", price=275),
        delete("carriage_passes", 6),
        add("tiers", tier=9, price=1),
    )
    price, gone, new = compare(sample, edited(sample, *steps))
    assert (price.key, price.column.name, price.before, price.after, price.percent) == (
        "dagger.basic",
        "price",
        220,
        275,
        25,
    )
    assert (gone.deleted, gone.before["hours"], gone.percent) == (True, 6, None)
    assert (new.added, new.after) == (True, {"tier": 9, "price": 1, "arcane_percent": 100})


def test_a_row_that_was_deleted_and_entered_again_is_compared_with_itself(sample):
    again = edited(
        edited(sample, delete("carriage_passes", 6)),
        add("carriage_passes", hours=6, price=1, note=row_of(sample, "carriage_passes", 6).note),
    )
    assert [(each.column.name, each.after) for each in compare(sample, again)] == [("price", 1)]


def test_a_text_column_becomes_a_reference_only_if_its_values_are_items(sample):
    retype = change("custom_columns", "attack", type="reference")
    with pytest.raises(Refused, match="no “nothing”"):
        edited(edited(sample, ATTACK, change("items", "bow.basic", attack="nothing")), retype)
    retyped = edited(edited(sample, ATTACK, change("items", "bow.basic", attack="DAGGER.basic")), retype)
    assert row_of(retyped, "items", "bow.basic").extra == {"attack": "dagger.basic"}


def test_a_merge_cannot_pass_the_limit_on_custom_columns(small):
    half = MOST_CUSTOM_COLUMNS // 2
    ours, theirs = (
        edited(small, *(add("custom_columns", name=f"{side}{n}", type="text") for n in range(half))) for side in "ab"
    )
    [conflict] = merge(small, ours, theirs).open_conflicts
    assert "at most" in str(conflict.message)
    assert_the_write_path_accepts(result(small, ours, theirs, otherwise=Side.OURS))
