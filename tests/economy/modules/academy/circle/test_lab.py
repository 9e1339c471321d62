"""Why, goal seek, the climb, the seed finder and the published table."""

from math import prod

import pytest

from economy.maths.rng import LARGEST_SEED
from economy.modules.academy.circle.cell import cell_odds
from economy.modules.academy.circle.climb import Leg, climb, even_route
from economy.modules.academy.circle.goal import seek_goal
from economy.modules.academy.circle.offers import circle_of
from economy.modules.academy.circle.publishing import sections_of
from economy.modules.academy.circle.seeds import find_seeds
from economy.modules.academy.circle.subjects import find_subject
from economy.modules.academy.circle.weights import NoOdds
from economy.modules.academy.circle.why import factors_of, obstacles_to, place_that_offers, running_weights
from economy.modules.academy.tables import BIOMES
from economy.modules.items.tables import ITEMS
from economy.tables.values import LARGEST_WHOLE
from tests.building import add, change, edited, empty_snapshot, row_of, sample_snapshot
from tests.odd_data import odd_snapshot


def game(weights, slots):
    """One biome, and the items a, b, c… of these weights."""
    return edited(
        empty_snapshot(),
        change("settings", "shopSlots", value=slots),
        add("biomes", id="cave", name="Cave"),
        add("floor_weights", from_floor=1, tier=1, weight=1),
        *(
            add("items", id=name, name=name, category="weapon", shop_pool=True, weight=weight)
            for name, weight in zip("abcdefgh", weights, strict=False)
        ),
    )


def goal(snapshot, item, wanted, floor=1, biome="cave"):
    found = seek_goal(
        snapshot, row_of(snapshot, "items", item), floor, row_of(snapshot, "biomes", biome), False, wanted
    )
    return found.weight, " ".join(str(obstacle.reason) for obstacle in found.obstacles)


@pytest.mark.parametrize("snapshot_of", [sample_snapshot, odd_snapshot])
@pytest.mark.parametrize(("floor", "arcane"), [(1, False), (13, True), (30, False)])
def test_why_gives_every_item_its_weight_or_a_reason(snapshot_of, floor, arcane):
    snapshot = snapshot_of()
    for biome in snapshot[BIOMES]:
        pool = circle_of(snapshot).pool(floor, biome.id, arcane)
        explained = {
            item.id: running_weights(list(factors_of(snapshot, item, floor, biome, arcane)))[-1]
            for item in snapshot[ITEMS]
            if not list(obstacles_to(snapshot, item, floor, biome, arcane))
        }
        assert explained == {item.id: weight for item, weight in zip(pool.items, pool.weights, strict=True)}


def test_a_reason_leads_to_its_cell(sample):
    spear, forge = row_of(sample, "items", "spear.icicle"), row_of(sample, "biomes", "forge")
    [obstacle] = obstacles_to(sample, spear, 1, forge, False)
    assert (obstacle.source.row, obstacle.source.column) == (
        row_of(sample, "biome_weights", ("forge", "frost")),
        "percent",
    )
    assert place_that_offers(sample, spear, 9, forge) == (9, row_of(sample, "biomes", "forest"))
    assert place_that_offers(sample, row_of(sample, "items", "dagger.basic"), 30, forge) == (12, forge)


@pytest.mark.parametrize("wanted", [0.005, 0.1, 0.5, 0.99])
def test_no_other_weight_comes_nearer_to_the_goal(sample, wanted):
    def miss(weight):
        tried = edited(sample, change("items", "mace.cinder", weight=weight))
        return abs(cell_odds(tried, 5, "forest").chance_of_item(row_of(tried, "items", "mace.cinder")) - wanted)

    weight, why_not = goal(sample, "mace.cinder", wanted, 5, "forest")
    assert why_not == ""
    assert miss(weight) < min(miss(weight - 1), miss(weight + 1))


def test_goals_with_known_answers():
    assert goal(game([10, 10, 5, 5, 2], 3), "e", 0.551356) == (6, "")
    assert goal(game([10, 10, 5, 5, 0], 3), "e", 0.255731) == (2, "")
    assert goal(game([5, 9], 1), "a", 0.1) == (1, "")
    assert goal(game([5, 9], 1), "a", 0) == (0, "")
    assert goal(game([0, 9], 2), "a", 1) == (1, "")


def test_a_goal_out_of_reach_says_why(sample):
    for (weight, why_not), expected, reason in [
        (goal(game([5, 9], 1), "a", 0.01), 1, "The smallest weight, 1, already gives 10.00%."),
        (goal(game([5, LARGEST_WHOLE], 1), "a", 0.9), LARGEST_WHOLE, "The largest weight gives only 50.00%."),
        (goal(game([5, 9], 1), "a", 1), None, "No weight makes it certain"),
        (goal(game([5, 9], 2), "a", 0.5), None, "every shop holds it at any weight"),
        (goal(sample, "spear.icicle", 0.1, 5, "forge"), None, "“frost” in the biome Ember Forge"),
        (goal(sample, "dagger.basic", 0.1, 13, "forge"), None, "Its last floor is 12."),
    ]:
        assert weight == expected
        assert reason in why_not


def test_a_climb_multiplies_the_misses_of_every_shop(sample):
    forest, glacier = row_of(sample, "biomes", "forest"), row_of(sample, "biomes", "glacier")
    spear = find_subject(sample, "spear.icicle")
    stops = climb(sample, spear, [Leg(range(9, 12), glacier, 2, True), Leg(range(3, 6), forest)])
    shops = [(floor, "forest", False) for floor in (3, 4, 5)] + [(floor, "glacier", True) for floor in (9, 10, 11)] * 3
    assert stops[-1].so_far == pytest.approx(
        1 - prod(1 - cell_odds(sample, *at).chance_of_item(spear.item) for at in shops)
    )
    assert ([stop.floor for stop in stops], stops[-1].ochl_so_far) == ([3, 4, 5, 9, 10, 11], 39)
    assert [floor for leg in even_route(sample) for floor in leg.floors] == list(range(1, 31))
    with pytest.raises(NoOdds, match="Floor 4 is in two legs"):
        climb(sample, spear, [Leg(range(1, 5), forest), Leg(range(4, 6), glacier)])


@pytest.mark.parametrize(
    ("snapshot", "biome", "wanted"),
    [
        (sample_snapshot(), "forest", {"dagger.basic", "bow.basic"}),
        (game([9, 1, 5, 5, 2, 30, 1, 7], 6), "cave", {"b", "g", "e"}),
        (game([1, LARGEST_WHOLE, 2, LARGEST_WHOLE, 1, 3], 4), "cave", {"a", "e"}),
        (game([1, 2], 4), "cave", {"a"}),
    ],
)
def test_the_seed_finder_misses_no_seed(snapshot, biome, wanted):
    circle, start = circle_of(snapshot), LARGEST_SEED - 2999
    pool = circle.pool(3, biome, True)
    search = find_seeds(
        circle, pool, [row_of(snapshot, "items", each) for each in wanted], reroll=2, start=start, most=9999
    )
    shops = [(seed, circle.draw(pool, seed, 2)) for seed in range(start, LARGEST_SEED + 1)]
    assert search.found == [(seed, offers) for seed, offers in shops if wanted <= {offer.item.id for offer in offers}]
    assert search.found
    assert search.searched == range(start, LARGEST_SEED + 1)


def test_the_seed_finder_is_exact_where_one_weight_drowns_the_others():
    snapshot = edited(
        game([1, 2, 3, 4, LARGEST_WHOLE], 2),
        change("items", "e", tags="big"),
        change("items", "e", id="a0"),
        add("biome_weights", biome="cave", tag="big", percent=LARGEST_WHOLE),
    )
    circle = circle_of(snapshot)
    pool, wanted = circle.pool(1, "cave"), row_of(snapshot, "items", "c")
    search = find_seeds(circle, pool, [wanted])
    holding = [seed for seed in search.searched if any(offer.item is wanted for offer in circle.draw(pool, seed))]
    assert [seed for seed, _ in search.found] == holding
    assert len(holding) == 10


def test_the_seed_finder_stops():
    snapshot = game([1, LARGEST_WHOLE], 1)
    circle = circle_of(snapshot)
    search = find_seeds(circle, circle.pool(1, "cave"), [row_of(snapshot, "items", "a")])
    assert (search.found, search.searched) == ([], range(1_000_000))


def test_floors_with_the_same_odds_are_folded_even_across_bands():
    snapshot = edited(
        game([10, 10, 5, 5, 2], 3),
        add("floor_weights", from_floor=8, tier=1, weight=7),
        change("items", "e", max_floor=20),
    )
    assert [(section.cell.arcane, section.floors) for section in sections_of(snapshot)] == [
        (arcane, floors) for arcane in (False, True) for floors in (range(1, 21), range(21, 31))
    ]
