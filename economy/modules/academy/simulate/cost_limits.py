"""What the ladder's rules let a step cost without a new finding."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from economy.modules.academy.tables import WALLET_LADDER, LadderStep, setting
from economy.tables.snapshot import Snapshot
from economy.tables.values import LARGEST_WHOLE
from economy.text.messages import Message


@dataclass(frozen=True)
class Limit:
    cost: int
    why: Message


def is_rising(costs: Sequence[int]) -> bool:
    return all(before < cost for before, cost in pairwise([0, *costs]))


def lowest_first_cost(snapshot: Snapshot, costs: Sequence[int], allow_warnings: bool) -> Limit | None:
    """A cheap step 1 is taken as meant, unless the costs are still unfinished."""
    spill = setting(snapshot, "firstChapterSpill")
    if allow_warnings or (costs[0] <= spill and is_rising(costs)):
        return None
    return Limit(spill + 1, Message("Step 1 has to cost more than a Chapter I clear yields ({spill:,}).", spill=spill))


def highest_cost(snapshot: Snapshot, row: LadderStep, last_asked: int, allow_warnings: bool) -> Limit:
    """A limit that the cost is past already does not count, unless it keeps players from the steps asked for."""
    limits = [Limit(LARGEST_WHOLE, Message("No cost can pass {limit:,}.", limit=LARGEST_WHOLE))]
    twice = 2 * setting(snapshot, "firstChapterSpill")
    if row.step == 1 and twice and row.cost <= twice and not allow_warnings:
        limits.append(Limit(twice, Message("Step 1 may cost at most two Chapter I clears ({twice:,}).", twice=twice)))
    before = snapshot[WALLET_LADDER].find(row.step - 1)
    if before and row.step <= setting(snapshot, "walletMaxStep"):
        payable = row.cost <= before.capacity
        must_fit = row.pay_source == "wallet" and (payable or row.step <= last_asked)
        if must_fit or (row.pay_source == "either" and payable and not allow_warnings):
            why = Message(
                "Step {step} may cost at most {capacity:,}, which the wallet before it holds. "
                "Raise the capacities, or pay from the vault.",
                step=row.step,
                capacity=before.capacity,
            )
            limits.append(Limit(before.capacity, why))
    return min(limits, key=lambda limit: limit.cost)
