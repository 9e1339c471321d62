"""A whole ladder's costs for wanted totals: what stays, what is fitted, and how the later steps follow."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from economy.modules.academy.simulate.cost_curve import growth_of, ideal_costs
from economy.modules.academy.simulate.cost_limits import Limit, highest_cost, is_rising, lowest_first_cost
from economy.modules.academy.simulate.rising_costs import Room, round_numbers_near
from economy.modules.academy.tables import WALLET_LADDER
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

# By step, the lowest and highest sum of the costs up to it.
Totals = Mapping[int, tuple[int, int]]


@dataclass(frozen=True)
class Impasse:
    """The first step whose total no rising costs give, once the steps before it have theirs."""

    step: int
    # The ladder that comes nearest; None if costs cannot rise at all.
    nearest: list[int] | None
    why: Message


class Fitting:
    """For a ladder without a gap up to `last`, the highest step asked for. A list of costs begins with step 1's."""

    def __init__(self, snapshot: Snapshot, last: int, rounding: int, allow_warnings: bool) -> None:
        self.rows = [row for row in snapshot[WALLET_LADDER] if row.step]
        self._last, self._rounding = last, rounding
        self._present = [row.cost for row in self.rows]
        self._growth = growth_of(self._present)
        self._least = lowest_first_cost(snapshot, self._present, allow_warnings)
        self._limits = [highest_cost(snapshot, row, last, allow_warnings) for row in self.rows]
        self._most = list(self._limits)
        # Costs rise, so each limit holds the steps before it down too.
        for place, row in reversed(list(enumerate(self.rows))):
            limit = min([self._most[place], *map(_below, self._most[place + 1 : place + 2])], key=lambda it: it.cost)
            may_stay = row.cost if row.step > last and row.cost <= limit.cost else 0
            self._most[place] = replace(limit, cost=max(limit.cost // rounding * rounding, may_stay))

    def costs(self, totals: Totals, on_time: int, tried: list[int] | None = None) -> list[int] | Impasse:
        """The steps up to `on_time` keep their costs if the later ones can do without them.

        Costs that were `tried` and just missed are changed as little as may be.
        """
        for kept in (self._present[:on_time], []):
            if is_rising(kept) and (room := self._room(totals, kept)).dearest():
                count = len(kept)
                first = round(kept[-1] * self._growth[count]) if kept else max(self._present[0], room.least)
                ideal = ideal_costs(room, first, self._growth[count:])
                return self._with_later_steps(kept + room.nearest(ideal, (tried or self._present)[count:]))
        return self._impasse(totals)

    def _room(self, totals: Totals, kept: list[int]) -> Room:
        count, spent = len(kept), sum(kept)
        return Room(
            self._rounding,
            kept[-1] + 1 if kept else self._least.cost if self._least else 1,
            [limit.cost for limit in self._most[count : self._last]],
            {step - 1 - count: (low - spent, high - spent) for step, (low, high) in totals.items() if step > count},
        )

    def _with_later_steps(self, fitted: list[int]) -> list[int]:
        """They keep their costs, except where that would leave a cliff or a dip after the step before."""
        costs = list(fitted)
        for place in range(len(fitted), len(self.rows)):
            before, cost, growth = costs[-1], self._present[place], self._growth[place]
            gentlest, steepest = before * growth**0.5, before * growth**2
            undisturbed = before == self._present[place - 1] < cost
            if not (undisturbed or gentlest <= cost <= steepest):
                cost = next(round_numbers_near(min(max(cost, gentlest), steepest), self._rounding))
            if cost <= before:
                cost = (before // self._rounding + 1) * self._rounding
            costs.append(min(cost, self._most[place].cost))
        return costs

    def _impasse(self, totals: Totals) -> Impasse:
        settled: dict[int, tuple[int, int]] = {}
        for step in sorted(totals):
            if not self._room(settled | {step: totals[step]}, []).dearest():
                break
            settled[step] = totals[step]
        room = self._room(settled, [])
        dearest, cheapest = room.dearest(), room.cheapest_up_to(step - 1)
        if not dearest or not cheapest:
            return Impasse(step, None, self._first_without_room(room.least).why)
        if sum(dearest[:step]) < totals[step][0]:
            return Impasse(step, self._with_later_steps(dearest[:step]), self._most[step - 1].why)
        if sum(cheapest[:step]) > totals[step][1]:
            return Impasse(step, self._with_later_steps(cheapest[:step]), self._why_no_cheaper(max(settled, default=0)))
        just_below = self._room(settled | {step: (0, totals[step][1])}, []).dearest() or cheapest
        why = Message("No total of round costs is reached in just that run.")
        return Impasse(step, self._with_later_steps(just_below[:step]), why)

    def _first_without_room(self, least: int) -> Limit:
        first = -(-least // self._rounding) * self._rounding
        tight = (limit for place, limit in enumerate(self._limits) if limit.cost < first + place * self._rounding)
        return next(tight)

    def _why_no_cheaper(self, settled_step: int) -> Message:
        if settled_step:
            return Message(
                "Costs rise, so they cannot be lower after the runs wanted for step {step}.", step=settled_step
            )
        if self._least:
            return Message("{why} Each later step costs more.", why=self._least.why)
        return Message("Each step has to cost more than the one before.")


def _below(limit: Limit) -> Limit:
    return replace(limit, cost=limit.cost - 1)
