"""Questions about the wallet ladder that rules and pages share."""

from collections.abc import Iterable

from economy.schema.shop import WALLET_LADDER, LadderStep
from economy.snapshot import Snapshot


def steps_on_sale(snapshot: Snapshot) -> list[LadderStep]:
    return [row for row in snapshot[WALLET_LADDER] if 1 <= row.step <= snapshot.setting("walletMaxStep")]


def first_step_holding(steps: Iterable[LadderStep], ochl: int) -> LadderStep | None:
    return next((row for row in steps if row.capacity >= ochl), None)


def capacity_at(snapshot: Snapshot, step: int) -> int:
    """A save may be at a step that the ladder has lost. It then holds what the nearest step below holds."""
    ladder = snapshot[WALLET_LADDER]
    row = ladder.find(step) or next((row for row in reversed(list(ladder)) if row.step < step), None)
    return row.capacity if row else 0
