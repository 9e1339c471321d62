"""The one form in which a module says what players pay and get."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NamedTuple

from economy.flows.goods import Good
from economy.tables.snapshot import Snapshot
from economy.tables.table import Table
from economy.text.messages import Message

Amount = int | Fraction
# No amount is 0.
Amounts = Mapping[Good, Amount]

# For estimates. The game resets limits by its own calendar.
RESET_DAYS = {"daily": 1, "weekly": 7, "monthly": 30}


class Role(Enum):
    # Paid for at will, with goods. Only steps make loops.
    STEP = auto()
    # Earned by playing or waiting: a drop, a mission, a gift.
    REWARD = auto()
    # Sold for real money.
    MONEY = auto()
    # Paid for something that is no good, such as a level.
    COST = auto()


@dataclass(frozen=True, eq=False)
class Kind:
    """Flows of one kind share a box on the map."""

    name: str
    title: Message
    role: Role
    # Where its numbers are edited.
    table: Table[Any]
    # Taking a step, with holes for {name} and {times}. Without it, what changes hands decides the verb.
    action: Message | None = None

    @property
    def is_step(self) -> bool:
        return self.role is Role.STEP


class Cell(NamedTuple):
    """Not the row itself, so that a flow stays the same while the row's other cells change."""

    table: str
    uid: str
    column: str


# The key in lower case, and the kind's name.
FlowId = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Flow:
    """Once: one purchase, one try, one clear, or a track from end to end."""

    kind: Kind
    # No other flow of its kind has it.
    key: str
    # What a finding marks and a page links to.
    cell: Cell
    pay: Amounts = field(default_factory=dict)
    # What is certain.
    get: Amounts = field(default_factory=dict)
    # What it gives on average, `get` included. None where luck plays no part.
    mean: Amounts | None = None
    # For each player, until it resets: "never" or one of RESET_DAYS.
    limit: int | None = None
    reset: str = "never"
    # How often a player earns a reward. None where it comes only once, or the tables do not say.
    per_day: Amount | None = None
    # What the cell holds a price in, if a higher number there makes this flow alone dearer.
    priced_in: Good | None = None
    id: FlowId = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", (self.key.lower(), self.kind.name))
        # Equal flows must read alike, whichever of them a cache has kept.
        for name in ("pay", "get", "mean"):
            if len(amounts := getattr(self, name) or ()) > 1:
                object.__setattr__(self, name, {good: amounts[good] for good in sorted(amounts)})

    @property
    def expected(self) -> Amounts:
        return self.get if self.mean is None else self.mean

    @property
    def is_swap(self) -> bool:
        """One good for one good, with no luck."""
        return len(self.pay) == 1 == len(self.get) and self.mean is None

    @property
    def is_sale(self) -> bool:
        """One kind of item, for currencies."""
        paid = list(self.pay)
        only_currencies = all(good.is_currency for good in self.expected)
        return self.kind.is_step and len(paid) == 1 and not paid[0].is_currency and only_currencies


@dataclass(frozen=True)
class Flows:
    """A module's part."""

    # For each table, the flows of one of its rows. As with `per_row`, only rows that a change touches are asked again.
    of_rows: Mapping[Table[Any], Callable[[Snapshot, Any], Iterable[Flow]]]
    # Whether one of its own rules already reports the loop of these steps, and under which code.
    reports_loop: Callable[[Snapshot, Sequence[Flow]], bool] = lambda snapshot, steps: False
    loop_code: str | None = None
    # The same for one offer that is worse than another.
    reports_worse: Callable[[Flow, Flow], bool] = lambda worse, better: False


class Haul(NamedTuple):
    """What one roll gives."""

    certain: Amounts
    mean: Amounts


@dataclass(frozen=True)
class Rolls:
    """A module's part: the haul of a loot table, by its id, for the modules whose flows give rolls."""

    of: Callable[[Snapshot, str], Haul]


def haul_of(snapshot: Snapshot, rolls: Mapping[str, int], beside: Amounts | None = None) -> Haul:
    """Of so many rolls of each loot table, with the goods that come `beside` them."""
    certain, mean = dict(beside or {}), dict(beside or {})
    for name, times in rolls.items():
        for part in snapshot.parts(Rolls):
            for total, amounts in zip((certain, mean), part.of(snapshot, name), strict=True):
                for good, amount in amounts.items():
                    total[good] = total.get(good, 0) + times * amount
    return Haul(certain, mean)
