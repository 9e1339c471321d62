from fractions import Fraction

import pytest

from economy.modules.academy.catalog import sell_gold
from economy.modules.academy.circle.offers import circle_of
from economy.modules.academy.exchange import best_exchanges
from economy.modules.academy.flow_map import flow_map
from economy.modules.academy.tables import BIOMES
from tests.building import change, delete, edited, empty_snapshot
from tests.economy.modules.academy.simulate.test_outcome import WALLET_ONLY


def flows(snapshot):
    return {(flow.start, flow.end): str(flow.label) for flow in flow_map(snapshot).flows}


@pytest.mark.parametrize(
    ("edits", "best"),
    [
        ((), Fraction(30, 95)),
        ((change("floor_weights", (5, 3), weight=0),), Fraction(30, 100)),
        ((change("items", "armor.dragon", circle_price=10),), 3),
        ((change("items", "armor.dragon", circle_price=10, weight=0),), Fraction(30, 95)),
    ],
)
def test_the_best_rate_is_the_best_of_every_pool(sample, edits, best):
    snapshot = edited(sample, *edits)
    circle = circle_of(snapshot)
    rates = [
        Fraction(sell_gold(snapshot, item) or 0, circle.price(item, floor))
        for floor in range(1, 31)
        for biome in snapshot[BIOMES]
        for arcane in (False, True)
        for item in circle.pool(floor, biome.id, arcane).items
    ]
    assert best_exchanges(snapshot)[0].rate == max(rates) == best


def test_free_gear_is_an_unlimited_rate(sample):
    best = best_exchanges(edited(sample, change("items", "bow.basic", circle_price=0)))[0]
    assert (best.item.id, str(best.rate_text)) == ("bow.basic", "unlimited")


def test_the_map_follows_the_tables(sample):
    assert flows(sample)["wallet", "ladder"] == "6 of 15 steps"
    assert flows(edited(sample, *WALLET_ONLY))["vault", "ladder"] == "1 of 15 steps"
    bare = edited(
        sample, *(delete("carriage_passes", n) for n in (6, 12, 24)), *(delete("gear_prices", n) for n in (1, 2, 3))
    )
    assert "passes" not in {node.name for node in flow_map(bare).nodes}
    assert not any(flow.exchanges for flow in flow_map(bare).flows)
    assert list(flows(empty_snapshot())) == [("clears", "reserve"), ("reserve", "vault")]


def test_the_map_draws_only_what_flows(sample):
    assert next(str(node.detail) for node in flow_map(sample).nodes if node.name == "loot") == "10 kinds"
    free = [change("carriage_passes", hours, price=0) for hours in (6, 12, 24)]
    drawn = flows(edited(sample, *free, change("settings", "firstChapterSpill", value=0)))
    assert not {"passes", "clears"} & {name for ends in drawn for name in ends}
