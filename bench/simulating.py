"""The simulator against a plain Python loop over the same model."""

import random
import tracemalloc
from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from bench.harness import report, seconds
from economy.modules.academy.hub import HOUR
from economy.modules.academy.simulate.outcome import PERCENTILES, Balances, Outcome, rank
from economy.modules.academy.simulate.plan import Plan
from economy.modules.academy.simulate.running import find_persona, runs_between_balances, simulate
from shop.actions.samples import load_sample
from shop.snapshots import snapshot_of

PLAYERS, RUNS = 10_000, 365
MEMORY_TARGET_MB = 500


def plain_simulation(plan: Plan, players: int, runs: int, luck_of: Callable[[int], Iterator[int]]) -> Outcome:
    """One player after another, in local variables and lists. `luck_of(player)` yields 64 random bits a run.

    It has the simulator's look-up tables and skips whatever a player need not do. Given the simulator's random
    numbers it gives the simulator's outcome, which a test holds it to.
    """
    outcome, persona, slots = Outcome(plan, players, runs, 0), plan.persona, plan.slots
    ochl_by_roll = plan.ochl_by_roll.tolist()
    materials = [
        (index, 16 * each.item.tier, each.count_by_roll.tolist(), each.stack, each.sold_percent, each.gold)
        for index, each in enumerate(plan.materials)
    ]
    offers = [(each.price, each.resale) for each in plan.circle.purchases] if plan.circle else []
    costs = [*(row.cost for row in plan.climb.steps), float("inf")]
    prices = [*(price for _, price in plan.basics), float("inf")]
    step_arrivals, affordable_arrivals, owned_arrivals = (
        [milestone.arrivals for milestone in each.values()]
        for each in (outcome.steps, outcome.affordable, outcome.owned)
    )
    offer = plan.carriage_pass
    interval, circle_percent = runs_between_balances(runs), persona.circle_percent
    schedule = [
        (run, plan.pace.passes_wanted_after(run) if offer else 0, run % interval == 0 or run == runs)
        for run in range(1, runs + 1)
    ]
    balances: dict[int, list[tuple[int, int, int]]] = {run: [] for run, _, noted in schedule if noted}
    free_steps = bisect_right([*accumulate(costs)], 0)

    for player in range(players):
        luck = luck_of(player)
        position = (next(luck) >> 1) % len(offers) if offers else 0
        ochl = earned = circle_spent = passes_spent = gold = gold_earned = gear_gold = used = lost = 0
        step, affordable, owned = free_steps, 0, 0
        for arrivals in step_arrivals[:free_steps]:
            arrivals[0] += 1
        stored, sold, stacks = ([0] * len(materials) for _ in range(3))
        passes: deque[int] = deque()
        hindered = set()
        for (run, passes_wanted, noted), bits in zip(schedule, luck, strict=False):
            won = ochl_by_roll[bits & 0xFFFF]
            ochl += won
            earned += won
            income, free = 0, slots - used
            for index, shift, count_by_roll, stack, sold_percent, price in materials:
                if count := count_by_roll[bits >> shift & 0xFFFF]:
                    kept, held = stored[index] - sold[index], stacks[index]
                    if count > (room := (held + free) * stack - kept):
                        lost, count = lost + count - room, room
                    free += held + -(kept + count) // stack
                    stored[index] += count
                    selling = stored[index] * sold_percent // 100 - sold[index]
                    sold[index] += selling
                    income += selling * price
                    stacks[index] = -(-(kept + count - selling) // stack)
                    used += stacks[index] - held
            if offers:
                budget = min(earned * circle_percent // 100 - circle_spent, ochl)
                while offers[position][0] <= budget:
                    price, resale = offers[position]
                    budget, ochl, circle_spent = budget - price, ochl - price, circle_spent + price
                    position = (position + 1) % len(offers)
                    if resale is not None:
                        if free:
                            free, income, gear_gold = free - 1, income + resale, gear_gold + resale
                        else:
                            lost += 1
            gold += income
            gold_earned += income
            while ochl >= costs[step]:
                ochl -= plan.climb.steps[step].cost
                step_arrivals[step][run] += 1
                step += 1
            if passes_wanted and offer:
                now = plan.pace.clock_after(run)
                for _ in range(passes_wanted):
                    while passes and passes[0] <= now:
                        passes.popleft()
                    if len(passes) >= plan.most_passes:
                        hindered.add("too-many-carriages")
                    elif not plan.pass_fits_step[step]:
                        hindered.add("wallet-too-small")
                    elif ochl < offer.price:
                        hindered.add("short")
                    else:
                        ochl, passes_spent = ochl - offer.price, passes_spent + offer.price
                        passes.append(now + offer.hours * HOUR)
            while gold_earned >= prices[affordable]:
                affordable_arrivals[affordable][run] += 1
                affordable += 1
            while gold >= prices[owned] and used < slots:
                gold -= plan.basics[owned][1]
                owned_arrivals[owned][run] += 1
                owned, used = owned + 1, used + 1
            if noted:
                balances[run].append((ochl, gold, used))

        ladder = earned - circle_spent - passes_spent - ochl
        outcome.totals.update(clears=earned, circle=circle_spent, passes=passes_spent, ladder=ladder)
        outcome.totals.update(gear=gear_gold, basics=gold_earned - gold, lost=lost)
        outcome.totals.update(
            {f"star{each.item.tier}": n * each.gold for each, n in zip(plan.materials, sold, strict=True)}
        )
        outcome.hindered += Counter([*hindered, "warehouse-full"] if lost or used >= slots else hindered)

    outcome.balances = [Balances(0, [0] * 3, [0] * 3, [0] * 3)]
    outcome.balances += [Balances(run, *map(_percentiles, zip(*rows, strict=True))) for run, rows in balances.items()]
    return outcome


def _percentiles(values: Iterable[int]) -> list[int]:
    ordered = sorted(values)
    return [ordered[rank(percent, len(ordered)) - 1] for percent in PERCENTILES]


def run() -> None:
    snapshot = snapshot_of(load_sample("academy", slug="simulating"))
    persona, bits = find_persona(snapshot, "regular"), random.Random(1).getrandbits

    def luck_of(player: int) -> Iterator[int]:
        return map(bits, [64] * (RUNS + 1))

    ours = seconds(lambda: simulate(snapshot, persona, PLAYERS, RUNS, 1))
    baseline = seconds(lambda: plain_simulation(Plan(snapshot, persona), PLAYERS, RUNS, luck_of), repeat=1)
    report(f"{PLAYERS:,} regular players × {RUNS} runs, against a plain Python loop", ours, baseline, target=30)

    for players, runs in ((PLAYERS, RUNS), (100_000, 500)):
        tracemalloc.start()
        simulate(snapshot, persona, players, runs, 1)
        megabytes = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        verdict = "met" if megabytes < MEMORY_TARGET_MB else "MISSED"
        print(f"{players:,} × {runs}: at most {megabytes:,.1f} MB allocated (target {MEMORY_TARGET_MB} MB: {verdict})")
