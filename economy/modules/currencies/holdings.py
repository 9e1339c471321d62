"""What a player holds, against a price of several goods. The exported runtimes repeat it."""

from collections.abc import Mapping

from economy.maths.amounts import exceeds, subtract_amounts
from economy.modules.currencies.goods import Good

# What is left out counts as none.
Holdings = Mapping[Good, float]


def lacking(price: Mapping[Good, float], held: Holdings) -> dict[Good, float]:
    """How much more of each good it would take."""
    short = (good for good, amount in price.items() if exceeds(amount, held.get(good, 0)))
    return {good: subtract_amounts(price[good], held.get(good, 0)) for good in short}
