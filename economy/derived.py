"""A read-only column of a grid, worked out from the snapshot. Each module's are in its `consequences.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from economy.messages import Message, Wording
from economy.snapshot import Snapshot, once_per_snapshot

Figure = int | float | Wording | None
# By row uid.
Figures = Mapping[str, Figure]


@dataclass(frozen=True)
class Derived:
    label: Message
    figures: Callable[[Snapshot], Figures]
    # Digits after the point; None for text.
    decimals: int | None = 0
    suffix: str = ""
    # For figures of very different sizes: each is shown with the digits that it has.
    ready_rounded: bool = False


def derived(
    label: Message, decimals: int | None = 0, suffix: str = ""
) -> Callable[[Callable[[Snapshot], Figures]], Derived]:
    return lambda compute: Derived(label, once_per_snapshot(compute), decimals, suffix)
