"""What one persona meets in one draft, worked out once before anybody plays."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from economy.modules.academy.catalog import catalog_of, is_material, sell_gold
from economy.modules.academy.hub import HOUR, Hub, Refusal, next_step, shelf, upgrade_wallet
from economy.modules.academy.hub.state import LARGEST_BALANCE
from economy.modules.academy.hub.warehouse import stack_limit
from economy.modules.academy.simulate.luck import Counts, count_by_roll, ochl_by_roll
from economy.modules.academy.simulate.purchases import round_of
from economy.modules.academy.simulate.tables import Persona
from economy.modules.academy.tables import CARRIAGE_PASSES, GOLD_PRICES, LadderStep, setting
from economy.modules.academy.wallet import capacity_at, steps_on_sale
from economy.modules.items.tables import ITEMS, Item
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.text.messages import Explained, Message


class CannotSimulate(Explained):
    """A persona, a size or a goal that the simulator cannot play."""


@dataclass(frozen=True)
class Climb:
    """The steps that a player with Ochl enough can buy, and the hub's reason if they end before the top."""

    steps: list[LadderStep]
    wall: Message | None


@cached
def climb_of(snapshot: Snapshot) -> Climb:
    steps: list[LadderStep] = []
    while len(steps) < setting(snapshot, "walletMaxStep"):
        try:
            row = next_step(snapshot, len(steps))
            rich = Hub(vault=row.cost, wallet=capacity_at(snapshot, len(steps)), step=len(steps))
            upgrade_wallet(snapshot, rich, "wallet" if row.pay_source == "wallet" else "vault")
        except Refusal as refusal:
            return Climb(steps, refusal.message)
        steps.append(row)
    return Climb(steps, None)


@cached
def material_by_star(snapshot: Snapshot) -> dict[int, Item]:
    """One material stands for all of its star."""
    catalog, found = catalog_of(snapshot), dict[int, Item]()
    for item in snapshot[ITEMS]:
        is_loot = not catalog.is_wallet(item) and not snapshot[GOLD_PRICES].find(item.id)
        if is_loot and is_material(item):
            found.setdefault(item.tier, item)
    return found


@dataclass(frozen=True)
class Material:
    item: Item
    count_by_roll: Counts
    stack: int
    gold: int
    # 0 for a material that has no sell price.
    sold_percent: int


class Pace:
    """A persona's runs as time. Fractions, because 0.1 runs a day must make exactly 10 days a run."""

    def __init__(self, persona: Persona) -> None:
        self._runs_per_day = Fraction(str(persona.runs_per_day))
        self._passes = Fraction(str(persona.passes_per_week)) / 7 / self._runs_per_day

    def day_of(self, run: int) -> int:
        return ceil(run / self._runs_per_day)

    def runs_within(self, days: int) -> int:
        return floor(days * self._runs_per_day)

    def clock_after(self, run: int) -> int:
        return run * 24 * HOUR * self._runs_per_day.denominator // self._runs_per_day.numerator

    def passes_wanted_after(self, run: int) -> int:
        passes, runs = self._passes.numerator, self._passes.denominator
        return run * passes // runs - (run - 1) * passes // runs


class Plan:
    def __init__(self, snapshot: Snapshot, persona: Persona, circle_from: Snapshot | None = None) -> None:
        """`circle_from` is a snapshot with the same circle, whose shops are drawn already."""
        self.persona = persona
        self.pace = Pace(persona)
        self.ochl_by_roll = ochl_by_roll(persona.ochl_per_clear, persona.ochl_spread, persona.clear_percent)
        self.climb = climb_of(snapshot)
        self.steps_on_sale = steps_on_sale(snapshot)
        self.basics = sorted(shelf(snapshot), key=lambda offer: offer[1])
        self.slots = setting(snapshot, "warehouseSlots")
        self.most_passes = setting(snapshot, "maxCarriages")
        self.carriage_pass = snapshot[CARRIAGE_PASSES].find(persona.pass_hours)
        # At step 0 a pass is paid from the vault.
        self.pass_fits_step = [True, *(self._holds_pass(row) for row in self.climb.steps)]
        circle = round_of(circle_from or snapshot) if persona.circle_percent else None
        self.circle = circle if circle and circle.purchases else None
        self.materials = [
            self._material(snapshot, item, mean)
            for star, mean in persona.materials_per_run.items()
            if mean and (item := material_by_star(snapshot).get(star))
        ]

    @property
    def terms(self) -> tuple[object, ...]:
        """All that a persona's play depends on. On equal terms it need not be simulated twice."""
        return (
            [row.cost for row in self.climb.steps],
            [(item.id, price) for item, price in self.basics],
            [(each.item.tier, each.stack, each.gold, each.sold_percent) for each in self.materials],
            [(each.price, each.resale) for each in self.circle.purchases] if self.circle else None,
            self.carriage_pass and self.carriage_pass.price,
            self.pass_fits_step,
            self.most_passes,
            self.slots,
        )

    def _holds_pass(self, row: LadderStep) -> bool:
        return self.carriage_pass is not None and self.carriage_pass.price <= row.capacity

    def _material(self, snapshot: Snapshot, item: Item, mean: float) -> Material:
        gold = sell_gold(snapshot, item)
        sold_percent = 0 if gold is None else self.persona.sold_percent
        return Material(item, count_by_roll(mean), stack_limit(item), gold or 0, sold_percent)

    def require_countable(self, runs: int) -> None:
        """Ochl cannot overflow within a persona's limits, but gold can, at absurd sell prices."""
        gold = runs * sum(int(each.count_by_roll[-1]) * each.gold for each in self.materials)
        if self.circle:
            gold += (runs * int(self.ochl_by_roll[-1]) // self.circle.length + 2) * int(self.circle.gold[-1])
        if gold > LARGEST_BALANCE:
            raise CannotSimulate(
                Message("At these sell prices a player’s gold could pass {limit:,}.", limit=LARGEST_BALANCE)
            )
