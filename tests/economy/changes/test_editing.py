import pytest

from economy.changes import Delete, Refused, Update, plan_edits
from economy.changes.diff import diff
from economy.changes.reverting import reverting_edits
from economy.tables.provenance import doubtful_columns
from tests.building import add, change, delete, edited, row_of


def problems_of(snapshot, *steps):
    with pytest.raises(Refused) as refusal:
        edited(snapshot, *steps)
    return [(problem.column, str(problem.message)) for problem in refusal.value.problems]


@pytest.mark.parametrize(
    ("step", "column", "cause"),
    [
        (change("gold_prices", "dagger.basic", price="abc"), "price", "abc"),
        (change("gold_prices", "dagger.basic", price="0"), "price", "the least is 1"),
        (change("gold_prices", "dagger.basic", price=2**31), "price", "too large"),
        (change("gold_prices", "dagger.basic", price=""), "price", "needs a value"),
        (change("items", "rope.silk", category="hat"), "category", "weapon, armor"),
        (change("items", "rope.silk", id=".rope"), "id", "not an id"),
        (change("items", "rope.silk", id="DAGGER.basic"), "id", "already has “dagger.basic”"),
        (change("items", "rope.silk", name="a\x07"), "name", "U+0007"),
        (change("items", "rope.silk", colour="red"), "colour", "no column"),
        (add("items", id="x", category="weapon"), "name", "needs a value"),
        (add("gold_prices", item="rope.slik", price=5), "item", "Did you mean “rope.silk”?"),
        (change("wallet_migrations", "s", step=99), "step", "has no “99”"),
        (change("settings", "shopSlots", value=21), "value", "1 to 20"),
        (change("settings", "floorCount", value=1001), "value", "1 to 1,000"),
        (delete("settings", "shopSlots"), None, "must always exist"),
        (delete("items", "dagger.basic"), None, "Gold prices › dagger.basic"),
        (delete("wallet_ladder", 3), None, "Wallet migrations › s"),
    ],
)
def test_a_bad_edit_is_refused_at_its_cell_with_the_cause(sample, step, column, cause):
    [(refused_column, message)] = problems_of(sample, step)
    assert refused_column == column
    assert cause in message


def test_every_problem_of_a_batch_is_reported(sample):
    steps = change("tiers", 1, price="x", arcane_percent="y"), change("tiers", 2, price=1), add("biomes", id="a")
    assert [column for column, _ in problems_of(sample, *steps)] == ["price", "arcane_percent", "name"]


def test_text_is_stored_trimmed_in_nfc_with_lf_and_ids_stay_text(sample):
    after = edited(sample, add("items", id=" 007 ", name=" \u1100\u1161 ", category="무기", description="a\r\nb\r"))
    row = row_of(after, "items", "007")
    assert (row.id, row.name, row.category, row.description) == ("007", "가", "weapon", "a\nb")


def test_rows_are_ordered_by_lower_cased_code_point_and_by_value(sample):
    after = edited(
        sample, *(add("biomes", id=id, name="x") for id in ("가", "Zone", "10", "9")), add("tiers", tier=10, price=1)
    )
    assert [row.id for row in after.rows("biomes")] == [
        "10",
        "9",
        "forest",
        "forge",
        "glacier",
        "library",
        "Zone",
        "가",
    ]
    assert [row.tier for row in after.rows("tiers")] == [1, 2, 3, 10]


def test_a_rename_carries_every_reference_along(sample):
    after = edited(sample, change("biomes", "forest", id="Woods"), change("wallet_ladder", 3, step=30))
    assert [row.tag for row in after.rows("biome_weights") if row.biome == "Woods"] == [
        "fire",
        "metal",
        "nature",
        "poison",
    ]
    assert row_of(after, "wallet_migrations", "s").step == 30


def test_references_follow_their_rows_when_two_ids_are_swapped(sample):
    after = edited(
        sample, change("items", "dagger.basic", id="bow.basic"), change("items", "bow.basic", id="dagger.basic")
    )
    assert row_of(after, "gold_prices", "bow.basic").price == 220


def test_a_reference_takes_its_target_s_spelling_whatever_the_order_of_edits(sample):
    after = edited(sample, add("gold_prices", item="NEW", price=9), add("items", id="New", name="새", category="armor"))
    assert (row_of(after, "gold_prices", "new").item, row_of(after, "gold_prices", "new").position) == ("New", 10)


def test_a_stale_cell_is_a_conflict_unless_both_want_the_same(sample):
    uid = row_of(sample, "gold_prices", "dagger.basic").uid
    for edit in (Update("gold_prices", uid, {"price": 5}, {"price": 200}), Delete("gold_prices", uid, {"price": 200})):
        with pytest.raises(Refused) as refusal:
            plan_edits(sample, [edit])
        [problem] = refusal.value.problems
        assert (problem.conflict, problem.current) == (True, 220)
    assert plan_edits(sample, [Update("gold_prices", uid, {"price": 220}, {"price": 200})]).changes == []


def provenance(snapshot, table, key):
    row = row_of(snapshot, table, key)
    return row.source, doubtful_columns(snapshot.tables[table], row)


def test_changing_cells_settles_them_one_by_one(sample):
    assert provenance(sample, "tiers", 1) == ("placeholder", ("price", "arcane_percent"))
    once = edited(sample, change("tiers", 1, price=19))
    assert provenance(once, "tiers", 1) == ("placeholder", ("arcane_percent",))
    assert provenance(edited(once, change("tiers", 1, arcane_percent=60)), "tiers", 1) == ("designed", ())


def test_a_stated_row_becomes_designed_at_a_change_of_its_data_only(sample):
    assert provenance(edited(sample, change("gear_prices", 1, note="x", gold=5)), "gear_prices", 1)[0] == "stated"
    assert provenance(edited(sample, change("gear_prices", 1, gold=6)), "gear_prices", 1)[0] == "designed"


def test_reverting_keeps_later_edits_to_other_cells_and_brings_the_doubt_back(sample):
    first = edited(sample, change("tiers", 1, price=19))
    later = edited(first, change("tiers", 1, arcane_percent=60))
    reverted = plan_edits(later, reverting_edits(later, diff(sample, first))).after
    row = row_of(reverted, "tiers", 1)
    assert (row.price, row.arcane_percent) == (18, 60)
    assert provenance(reverted, "tiers", 1) == ("placeholder", ("price",))


@pytest.mark.parametrize(
    ("first", "later", "cause"),
    [
        (change("tiers", 1, price=19), change("tiers", 1, price=20), "from “19” to “20”"),
        (change("tiers", 1, price=19), delete("tiers", 1), "deleted since"),
        (add("tiers", tier=4, price=1), change("tiers", 4, arcane_percent=7), "from “100%” to “7%”"),
    ],
)
def test_reverting_overwrites_nothing_that_was_changed_since(sample, first, later, cause):
    changed = edited(sample, first)
    with pytest.raises(Refused) as refusal:
        reverting_edits(edited(changed, later), diff(sample, changed))
    assert cause in str(refusal.value.problems[0].message)


def test_a_label_names_a_column_in_doubt_only_while_no_other_column_has_it(sample):
    doubt = change("items", "rope.silk", source="placeholder", unconfirmed="Power")
    one = edited(sample, add("custom_columns", name="attack", type="whole", label="Power"))
    assert row_of(edited(one, doubt), "items", "rope.silk").unconfirmed == ("attack",)
    two = edited(one, add("custom_columns", name="magic", type="whole", label="Power"))
    assert [column for column, _ in problems_of(two, doubt)] == ["unconfirmed"]
