"""Exact chances for draws by weight without replacement.

Such a draw is a race of exponential clocks, one for each item, ringing at the rate of its weight. An item is drawn if
fewer than `slots` other clocks ring first, so its chance is the integral over t of

    w·exp(-w·t) · P(fewer than `slots` others have rung by t).

With r = exp(w·t) - 1, the odds that a clock has rung, P(exactly m have rung) is P(none has) times the coefficient of
z^m in the product of all (1 + r·z).

Prefix and suffix products leave one item out of that product without ever subtracting, so they keep their digits for
any weights. In a crowd, where no clock stands out, subtracting is safe, and power sums are several times faster.
"""

from collections.abc import Iterator
from itertools import accumulate
from math import log, nextafter

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Rounding never makes a certainty of what can fail.
NEARLY_CERTAIN = nextafter(1.0, 0.0)
# A clock whose w·t is past this has rung, to 13 digits. Stopping there keeps 20 slots' products within a double.
_RUNG = 30.0
# An item this much heavier than those that compete for the last slot is certain; more would only lengthen the integral.
_CERTAIN = 1e18
# Times are taken in blocks of about this many values, which stay in the processor's cache.
_BLOCK = 12_000


def item_chances(weights: Floats, slots: int) -> Floats:
    """Each item's chance of being among `slots` draws. Items of weight 0 take no part."""
    chances = np.zeros(len(weights))
    present = weights > 0
    if np.count_nonzero(present) <= slots:
        return chances + present
    distinct, sizes = np.unique(weights[present], return_counts=True)
    counts = sizes.astype(np.float64)
    rates = _rates(distinct, _contested_weight(distinct, counts, slots))
    integrals = np.zeros(len(rates))
    for times, steps in _time_blocks(float(rates @ counts), slots, len(rates)):
        exposure = np.multiply.outer(times, rates)
        capped = np.minimum(exposure, _RUNG)
        odds, none_rung = np.expm1(capped), steps * np.exp(-capped @ counts)
        if _is_crowded(odds, counts, slots):
            integrals += _crowd_integrals(odds, counts, slots, none_rung)
        else:
            # An item's own clock is not capped: its rate multiplies what is left of it.
            integrals += none_rung @ (_ways_without_one(odds, counts, slots) * np.exp(capped - exposure))
    chances[present] = np.minimum(rates * integrals, NEARLY_CERTAIN)[np.searchsorted(distinct, weights[present])]
    return chances


def chance_of_any(weight: float, others: Floats, slots: int) -> float:
    """The chance that `slots` draws hold at least one of some items, which weigh `weight` together.

    The first of their clocks to ring is itself a clock of that weight.
    """
    others = others[others > 0]
    if weight <= 0 or len(others) < slots:
        return float(weight > 0)
    distinct, sizes = np.unique(others, return_counts=True)
    counts = sizes.astype(np.float64)
    unit = _contested_weight(distinct, counts, slots) + weight
    rates, rate = _rates(distinct, unit), weight / unit
    integral = 0.0
    for times, steps in _time_blocks(float(rates @ counts) + rate, slots, len(rates)):
        capped = np.minimum(np.multiply.outer(times, rates), _RUNG)
        odds = np.expm1(capped)
        if _is_crowded(odds, counts, slots):
            ways = _crowd_product(_powers(odds, slots), counts, len(times)).sum(axis=0)
        else:
            ways = _prefix_products(_binomials(odds, counts, slots), slots)[:, :, -1].sum(axis=0)
        integral += (steps * np.exp(-capped @ counts - rate * times)) @ ways
    return min(float(rate * integral), NEARLY_CERTAIN)


def _contested_weight(ascending: Floats, counts: Floats, slots: int) -> float:
    """All but the `slots - 1` heaviest items: until the shop is full, clocks ring at this rate at least."""
    from_the_top = np.cumsum(counts[::-1])[::-1]
    return float(ascending @ np.clip(from_the_top - (slots - 1), 0, counts))


def _rates(weights: Floats, unit: float) -> Floats:
    return np.minimum(weights, unit * _CERTAIN) / unit


def _time_blocks(total_rate: float, slots: int, width: int) -> Iterator[tuple[Floats, Floats]]:
    """(t, dt) of the trapezoid rule in s, where t = exp(s - exp(-s)) / total_rate."""
    # More slots fill at a more predictable time, and that sharper edge needs a finer step: 0.25 for four slots.
    step = 1 / (3.3 + 0.175 * slots)
    # At a rate of 1 or more, the chance that the shop is not yet full by then is below 1e-13.
    end = 30 + 2.5 * slots
    s = np.arange(-3.4, log(end * total_rate) + step, step)
    times = np.exp(s - np.exp(-s)) / total_rate
    steps = step * times * (1 + np.exp(-s))
    size = max(1, _BLOCK // width)
    for start in range(0, len(s), size):
        yield times[start : start + size], steps[start : start + size]


def _binomials(odds: Floats, counts: Floats, slots: int) -> Floats:
    """The coefficients of z, z², … in (1 + odds·z)^count, by [degree - 1, time, group], as far as they matter."""
    terms = np.empty((min(slots - 1, int(counts.max())), *odds.shape))
    for index, term in enumerate(terms):
        np.multiply(odds, (counts - index) / (index + 1), out=term)
        if index:
            term *= terms[index - 1]
    return terms


def _raised(terms: Floats, products: Floats, degree: int) -> Floats:
    """What multiplying `products` by 1 + `terms` adds to its coefficient of this degree."""
    reach = min(degree, len(terms))
    added: Floats = np.einsum("dtg,dtg->tg", terms[:reach], products[degree - reach : degree][::-1])
    return added


def _prefix_products(terms: Floats, slots: int) -> Floats:
    """[degree, time, g]: the product of the first g groups' polynomials, cut off below z^slots."""
    products = np.empty((slots, terms.shape[1], terms.shape[2] + 1))
    products[0], products[1:, :, 0] = 1, 0
    for degree in range(1, slots):
        np.cumsum(_raised(terms, products[:, :, :-1], degree), axis=1, out=products[degree, :, 1:])
    return products


def _ways_without_one(odds: Floats, counts: Floats, slots: int) -> Floats:
    """[time, group]: the sum of the coefficients below z^slots, in the product that leaves one of the group out."""
    terms = _binomials(odds, counts, slots)
    before = _prefix_products(terms, slots)[:, :, :-1]
    after = _prefix_products(terms[:, :, ::-1], slots)[:, :, -2::-1]
    siblings = _binomials(odds, counts - 1, slots)
    ways, at_most = np.zeros(odds.shape), np.zeros(odds.shape)
    for degree in reversed(range(slots)):
        at_most += after[slots - 1 - degree]
        ways += (before[degree] + _raised(siblings, before, degree)) * at_most
    return ways


def _is_crowded(odds: Floats, counts: Floats, slots: int) -> bool:
    """Whether each term of the alternating sums below is under half of the one before it, so that no digit is lost."""
    # The heaviest clock stands out most at the latest time.
    return bool(3 * slots * odds[-1, -1] <= odds[-1] @ counts)


def _powers(odds: Floats, slots: int) -> list[Floats]:
    """odds, odds², … below the degree `slots`."""
    return list(accumulate([odds] * (slots - 1), np.multiply))


def _crowd_product(powers: list[Floats], counts: Floats, times: int) -> Floats:
    """[degree, time]: the whole product, by Newton's identities."""
    sums = np.array([(-1) ** index * (power @ counts) for index, power in enumerate(powers)])
    product = np.ones((len(powers) + 1, times))
    for degree in range(1, len(product)):
        product[degree] = (sums[:degree] * product[:degree][::-1]).sum(axis=0) / degree
    return product


def _crowd_integrals(odds: Floats, counts: Floats, slots: int, none_rung: Floats) -> Floats:
    """Leaves each item out by multiplying with 1 / (1 + r·z) = 1 - r·z + r²·z² - …, and sums over the times."""
    powers = _powers(odds, slots)
    at_most = _crowd_product(powers, counts, len(odds)).cumsum(axis=0) * none_rung
    integrals = np.full(len(counts), at_most[-1].sum())
    for degree, power in enumerate(powers, 1):
        integrals += (-1) ** degree * at_most[-1 - degree] @ power
    return integrals
