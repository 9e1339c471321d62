"""Questions about the wallet ladder that rules and pages share."""

from collections.abc import Iterable
from itertools import accumulate

from economy.modules.academy.tables import WALLET_LADDER, LadderStep, setting
from economy.tables.snapshot import Snapshot


def steps_on_sale(snapshot: Snapshot) -> list[LadderStep]:
    return [row for row in snapshot[WALLET_LADDER] if 1 <= row.step <= setting(snapshot, "walletMaxStep")]


def first_step_holding(steps: Iterable[LadderStep], ochl: int) -> LadderStep | None:
    return next((row for row in steps if row.capacity >= ochl), None)


def capacity_at(snapshot: Snapshot, step: int) -> int:
    """A save may be at a step that the ladder has lost. It then holds what the nearest step below holds."""
    ladder = snapshot[WALLET_LADDER]
    row = ladder.find(step) or next((row for row in reversed(list(ladder)) if row.step < step), None)
    return row.capacity if row else 0


def running_totals(snapshot: Snapshot) -> dict[str, int]:
    ladder = snapshot[WALLET_LADDER]
    return dict(zip((row.uid for row in ladder), accumulate(row.cost for row in ladder), strict=True))


def clears_to_reach(snapshot: Snapshot) -> dict[str, int]:
    """By each step's uid."""
    spill = setting(snapshot, "firstChapterSpill")
    return {uid: -(-total // spill) for uid, total in running_totals(snapshot).items() if spill}
