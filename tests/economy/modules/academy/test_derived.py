"""The figures beside the grid, against the design's own arithmetic."""

import pytest

from economy.modules.academy import derived as consequences
from tests.building import change, edited, row_of


@pytest.mark.parametrize(
    ("derived", "table", "key", "figure"),
    [
        (consequences.ladder_totals, "wallet_ladder", 15, 43_860),
        (consequences.ladder_clears, "wallet_ladder", 1, pytest.approx(1.23, abs=0.005)),
        (consequences.ladder_total_clears, "wallet_ladder", 7, 26),
        (consequences.materials_to_buy(1), "gold_prices", "dagger.basic", 55),
        (consequences.materials_to_buy(3), "gold_prices", "dagger.basic", 10),
        (consequences.shelf_resale, "gold_prices", "dagger.basic", 5),
        (consequences.item_sell_gold, "items", "mat.ink", 10),
        (consequences.item_sell_gold, "items", "item.wallet.ochl.s", None),
        (consequences.item_circle_prices, "items", "tome.founder", "180"),
        (consequences.item_circle_prices, "items", "dagger.basic", "19–30"),
        (consequences.migrated_capacity, "wallet_migrations", "m", 1150),
        (consequences.band_floors, "floor_weights", (24, 1), "24–30"),
    ],
)
def test_a_derived_column(sample, derived, table, key, figure):
    assert derived.figures(sample)[row_of(sample, table, key).uid] == figure


def test_the_ladder_chart_counts_only_the_steps_on_sale(sample):
    early_access = edited(sample, change("settings", "walletMaxStep", value=6))
    assert "2,460 Ochl" in str(consequences.ladder_chart(early_access).caption)
