from economy.modules.academy.charts import ladder_chart
from economy.modules.academy.derived import materials_to_buy
from tests.building import change, edited, row_of


def test_materials_of_another_star(sample):
    assert materials_to_buy(3).figures(sample)[row_of(sample, "gold_prices", "dagger.basic").uid] == 10


def test_the_ladder_chart_counts_only_the_steps_on_sale(sample):
    early_access = edited(sample, change("settings", "walletMaxStep", value=6))
    assert "2,460 Ochl" in str(ladder_chart(early_access).caption)
