"""What is worked out again after a change, and what is not."""

import gc
import random
import weakref

import pytest

from economy.modules.academy.tables import GOLD_PRICES, TIERS
from economy.modules.items.tables import ITEMS
from economy.tables.caching import cached, cached_comparison
from economy.tables.patches import Patched, changed_keys, patched
from economy.tables.row_caching import grouped, per_row, rows_by_value
from tests.building import add, change, delete, edited, row_of, sample_snapshot

HEAVIER = change("items", "bow.basic", weight=77)
DEARER = change("tiers", 1, price=999)


@pytest.fixture
def sample():
    return sample_snapshot()


def counted(compute):
    runs = []
    return cached(lambda snapshot, *arguments: (runs.append(1), compute(snapshot, *arguments))[1]), runs


def test_a_result_lasts_until_a_table_that_it_read_changes(sample):
    weight, runs = counted(lambda snapshot, key: snapshot[ITEMS].find(key).weight)
    was = weight(sample, "bow.basic")
    assert (weight(edited(sample, DEARER), "bow.basic"), len(runs)) == (was, 1)
    assert (weight(edited(sample, HEAVIER), "bow.basic"), len(runs)) == (77, 2)
    assert (weight(edited(sample, DEARER), "bow.basic"), len(runs)) == (was, 2)


def test_what_an_inner_result_read_counts_even_if_it_was_cached(sample):
    inner = cached(lambda snapshot: snapshot[TIERS].find(1).price)
    outer = cached(lambda snapshot: inner(snapshot) + 1)
    inner(sample), outer(sample)
    assert outer(edited(sample, DEARER)) == 1000


def test_what_an_inner_result_read_counts_even_if_it_raised(sample):
    inner = cached(lambda snapshot: snapshot[ITEMS].find("new").weight)

    @cached
    def outer(snapshot):
        try:
            return inner(snapshot)
        except AttributeError:
            return None

    assert outer(sample) is None
    assert outer(edited(sample, add("items", id="new", name="x", category="weapon", weight=3))) == 3


@pytest.mark.parametrize(
    ("read", "step"),
    [
        (lambda snapshot: len(snapshot.tables["items"].columns), add("custom_columns", name="a", type="text")),
        (lambda snapshot: snapshot.modules, add("modules", module="loot")),
        (lambda snapshot: list(snapshot.active_tables), add("modules", module="loot")),
        (lambda snapshot: len(snapshot.shipped[TIERS]), add("modules", module="shop", on=False)),
        (lambda snapshot: snapshot.with_rows({"gold_prices": {"x": None}})[TIERS].find(1).price, DEARER),
    ],
)
def test_every_way_of_reading_is_recorded(sample, read, step):
    result, after = cached(read), edited(sample, step)
    assert result(sample) != result(after) == read(after)


def test_a_result_cannot_answer_later_for_its_snapshot(sample):
    later = cached(lambda snapshot: lambda: snapshot[ITEMS])(sample)
    with pytest.raises(RuntimeError, match="kept its snapshot"):
        later()


def test_results_keep_no_revision_alive(sample):
    names = per_row(GOLD_PRICES)(lambda snapshot, row: snapshot[ITEMS].find(row.item).name)
    count = cached(lambda snapshot: len(names(snapshot.shipped)))
    revision = edited(sample, HEAVIER)
    count(revision)
    gc.collect()
    gone = weakref.ref(revision)
    del revision
    assert gone() is None


def test_a_comparison_lasts_while_both_sides_do(sample):
    runs = []

    def rise(before, after):
        runs.append(1)
        return after[TIERS].find(1).price - before[TIERS].find(1).price

    dearer = edited(sample, DEARER)
    assert cached_comparison(rise, sample, dearer) == cached_comparison(rise, sample, edited(dearer, HEAVIER)) > 0
    assert (len(runs), cached_comparison(rise, dearer, dearer)) == (1, 0)


def test_a_row_runs_again_when_it_or_a_row_that_it_looked_up_changes(sample):
    ran = []

    @per_row(GOLD_PRICES)
    def weights(snapshot, row):
        ran.append(row.item)
        return snapshot[ITEMS].find(row.item).weight

    def rerun(snapshot):
        ran.clear()
        weights(snapshot)
        return ran

    assert len(rerun(sample)) == len(sample[GOLD_PRICES])
    assert rerun(heavier := edited(sample, HEAVIER)) == ["bow.basic"]
    assert weights(heavier)[row_of(sample, "gold_prices", "bow.basic").uid] == 77
    assert rerun(dearer := edited(heavier, change("gold_prices", "bow.basic", price=5))) == ["bow.basic"]
    # What reads these results need not run again either.
    assert weights(dearer) is weights(heavier)
    assert rerun(fewer := edited(dearer, delete("gold_prices", "bow.basic"))) == []
    assert len(weights(fewer)) == len(sample[GOLD_PRICES]) - 1


def test_a_row_that_found_nothing_runs_again_when_that_comes(sample):
    priced = per_row(ITEMS)(lambda snapshot, item: item.id if snapshot[TIERS].find(item.tier + 10) else None)
    assert not priced(sample)
    after = edited(sample, add("tiers", tier=11, price=1))
    assert priced.in_order(after) == [item.id for item in after[ITEMS] if item.tier == 1]


@pytest.mark.parametrize("count", [len, lambda rows: len(list(rows)), lambda rows: len(rows.by_uid.values())])
def test_all_rows_run_again_when_a_table_that_was_read_whole_changes(sample, count):
    tiers = per_row(GOLD_PRICES)(lambda snapshot, row: count(snapshot[TIERS]))
    [was] = set(tiers(sample).values())
    assert set(tiers(edited(sample, add("tiers", tier=11, price=1))).values()) == {was + 1}


def test_only_the_groups_of_a_changed_row_change(sample):
    by_tier, ran = grouped(ITEMS)(lambda snapshot, item: [item.tier]), []
    sizes = per_row(TIERS)(lambda snapshot, row: (ran.append(row.tier), len(by_tier(snapshot).get(row.tier, ())))[1])
    sizes(sample), ran.clear()
    after = edited(sample, change("items", "bow.basic", tier=9))
    assert (sizes.in_order(after)[0], ran) == (sizes.in_order(sample)[0] - 1, [1])
    assert by_tier(after)[2] is by_tier(sample)[2]
    assert [item.id for item in by_tier(after)[9]] == ["bow.basic"]
    assert 9 not in by_tier(edited(after, change("items", "bow.basic", tier=1)))


def test_rows_are_found_by_each_entry_of_a_list_in_any_case(sample):
    after = edited(sample, change("items", "bow.basic", tags="Odd, Even"))
    assert [item.id for item in rows_by_value(after, ITEMS, "tags")["odd"]] == ["bow.basic"]


def test_patched_mappings_behave_as_dicts():
    pick = random.Random(1)
    versions = [(dict.fromkeys(range(400), "first"),) * 2]
    for step in range(300):
        mapping, plain = pick.choice(versions[-3:])
        changes = {pick.randrange(440): pick.choice([None, f"v{step}"]) for _ in range(pick.randint(1, 4))}
        mapping, plain = patched(mapping, changes), {key: value for key, value in (plain | changes).items() if value}
        assert (dict(mapping.items()), len(mapping)) == (plain, len(plain))
        assert all((mapping.get(key), key in mapping) == (plain.get(key), key in plain) for key in changes)
        other, other_plain = pick.choice(versions[-12:])
        differing = {key for key, _ in plain.items() ^ other_plain.items()}
        assert sorted(changed_keys(other, mapping)) == sorted(differing)
        versions.append((mapping, plain))
    assert {type(mapping) for mapping, _ in versions[1:]} == {Patched}
    assert len({id(mapping.base) for mapping, _ in versions[1:]}) > 1
