from collections import Counter
from math import sqrt

import pytest

from economy.modules.academy.circle.cell import cell_odds, chance_within, ochl_to_find
from economy.modules.academy.circle.offers import NoSuchShop, circle_of
from economy.modules.academy.circle.subjects import find_subject, tier_subjects
from economy.modules.academy.circle.tower import heat_map, odds_map, tier_mix_chart
from economy.modules.academy.circle.weights import NoOdds
from economy.text.chances import five_digits, percent
from tests.building import add, change, delete, edited, empty_snapshot, row_of, sample_snapshot
from tests.odd_data import odd_snapshot

SHOPS = 20_000


def assert_as_often_as(count, chance):
    assert abs(count - SHOPS * chance) <= 4 * sqrt(SHOPS * chance * (1 - chance)) + 1


@pytest.mark.parametrize("snapshot_of", [sample_snapshot, odd_snapshot])
@pytest.mark.parametrize("arcane", [False, True])
def test_the_map_has_the_generators_own_pool_on_every_floor(snapshot_of, arcane):
    circle, floors = circle_of(snapshot_of()), []
    for span, cells in odds_map(snapshot_of(), arcane):
        floors += span
        for cell in cells:
            for floor in span:
                pool = circle.pool(floor, cell.biome.id, arcane)
                assert [(odds.item, odds.weight) for odds in cell.items] == [
                    *zip(pool.items, pool.weights, strict=True)
                ]
    assert floors == list(range(1, circle.floor_count + 1))


def test_consecutive_seeds_come_as_often_as_the_odds_say(sample):
    circle, cell = circle_of(sample), cell_odds(sample, 7, "forge", True)
    pool = circle.pool(7, "forge", True)
    shops = [circle.draw(pool, seed) for seed in range(SHOPS)]
    seen = Counter(offer.item.id for shop in shops for offer in shop)
    for odds in cell.items:
        assert_as_often_as(seen[odds.item.id], odds.probability)
    for tier, subject in enumerate(tier_subjects(sample), 1):
        with_tier = sum(any(offer.item.tier == tier for offer in shop) for shop in shops)
        assert_as_often_as(with_tier, cell.chance_of_any(subject))
    paid = sum(offer.price for shop in shops for offer in shop) / SHOPS
    assert paid == pytest.approx(cell.expected_price(), rel=0.005)


def test_a_reroll_is_independent_of_the_shop_before_it(sample):
    circle, likeliest = circle_of(sample), cell_odds(sample, 1, "forest").likeliest(8)
    pool = circle.pool(1, "forest")
    pairs = [
        [{offer.item.id for offer in circle.draw(pool, seed, reroll)} for reroll in (0, 1)] for seed in range(SHOPS)
    ]
    for first in likeliest:
        for second in likeliest:
            both = sum(first.item.id in before and second.item.id in after for before, after in pairs)
            assert_as_often_as(both, first.probability * second.probability)


def test_rerolls_and_their_cost(sample):
    circle = circle_of(sample)
    assert [chance_within(0.5, 2), chance_within(1, 0), chance_within(0, 9)] == pytest.approx([0.875, 1, 0])
    assert percent(chance_within(0.999, 50)) == ">99.99%"
    by_series = sum(0.9**rerolls * 0.1 * circle.rerolls_cost(rerolls) for rerolls in range(1000))
    assert ochl_to_find(circle, 0.1) == pytest.approx(by_series) == 288
    assert [ochl_to_find(circle, chance) for chance in (1, 0, 1e-300)] == [0, None, None]


def test_a_missing_price_leaves_no_expected_price(sample):
    unpriced = edited(sample, delete("tiers", 3))
    assert cell_odds(unpriced, 1, "forest").expected_price() > 0
    assert cell_odds(unpriced, 30, "forest").expected_price() is None


def test_the_heat_map_marks_empty_and_short_cells(sample):
    rows = heat_map(sample, find_subject(sample, "Icicle Spear"))
    assert {cell.biome.id for _, cells in rows for cell in cells if cell.chance == 0} == {"forge"}
    spear = row_of(sample, "items", "spear.icicle")
    assert rows[-1][1][2].chance == pytest.approx(cell_odds(sample, 30, "glacier").chance_of_item(spear))
    bare = edited(sample, add("floor_weights", from_floor=29, tier=1, weight=0))
    floors, cells = heat_map(bare, find_subject(bare, "tag:FIRE"))[-1]
    assert (floors, cells[0].size, cells[0].is_short, cells[0].is_thin) == (range(29, 31), 0, True, True)


def test_the_tier_mix_fills_every_floor(sample):
    chart = tier_mix_chart(sample, row_of(sample, "biomes", "forest"))
    totals = [sum(shares) for shares in zip(*(series.values for series in chart.series), strict=True)]
    assert totals == pytest.approx([100] * 30, abs=0.03)
    assert max(totals) <= 100
    assert chart.series[2].values[3] == 0 < chart.series[2].values[4]


def test_what_has_no_odds_is_refused(sample):
    assert [cells for _, cells in odds_map(empty_snapshot())] == [[]]
    with pytest.raises(NoSuchShop, match="from 1 to 30"):
        cell_odds(sample, 31, "forest")
    tags = [f"t{number}" for number in range(50)]
    rows = [add("biome_weights", biome="forest", tag=tag, percent=2**31 - 1) for tag in tags]
    with pytest.raises(NoOdds, match="more than a number can hold"):
        cell_odds(edited(sample, change("items", "potion.basic", tags=tags), *rows), 1, "forest")
    bands = [add("floor_weights", from_floor=floor, tier=1, weight=floor) for floor in range(31, 1001)]
    tall = edited(
        sample, change("settings", "floorCount", value=1000), change("settings", "shopSlots", value=20), *bands
    )
    with pytest.raises(NoOdds, match="Choose fewer floors"):
        odds_map(tall)
    assert len(list(odds_map(tall, floors=range(500, 510)))) == 10


def test_chances_as_text():
    assert [five_digits(chance) for chance in (0.811277, 1, 0.999999, 0.05, 1.234e-9)] == [
        *("81.128", "100.00", "100.00", "5.0000", "0.00000012340")
    ]
    assert [percent(chance) for chance in (0, 1e-12, 0.00001234, 0.5, 0.999999, 1)] == [
        *("0%", "<0.000001%", "0.0012%", "50.00%", ">99.99%", "100%")
    ]
