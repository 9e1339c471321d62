"""Timing, reporting and test data for the benchmarks."""

import gc
import random
import resource
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter

from economy.changes import Add
from economy.modules.items.tables import ITEMS
from economy.tables import new_uid
from shop.actions.edit import apply_edits
from shop.actions.samples import load_sample
from shop.models import Door, Draft
from shop.snapshots import snapshot_of


def seconds(work: Callable[[], object], repeat: int = 5) -> float:
    """The median of `repeat` runs."""
    return in_turns(work, repeat=repeat)[0]


def in_turns(*works: Callable[[], object], repeat: int) -> list[float]:
    """The median of each. They take turns, so that all meet the machine in the same state."""
    times: list[list[float]] = [[] for _ in works]
    gc.collect()
    for _ in range(repeat):
        for work, own in zip(works, times, strict=True):
            start = perf_counter()
            work()
            own.append(perf_counter() - start)
    return [median(own) for own in times]


def report(name: str, ours: float, baseline: float, target: float | None = None) -> None:
    ratio = baseline / ours
    verdict = "" if target is None else f" (target {target:g}x: {'met' if ratio >= target else 'MISSED'})"
    print(f"{name}: {ours * 1000:,.1f} ms against {baseline * 1000:,.1f} ms, {ratio:,.2f}x{verdict}", flush=True)


def at_most(ratio: float, target: float) -> str:
    return f"{ratio:,.2f}x (target at most {target:g}x: {'met' if ratio <= target else 'MISSED'})"


def report_at_most(name: str, ours: float, baseline: float, target: float) -> None:
    ratio = at_most(ours / baseline, target)
    print(f"{name}: {ours * 1000:,.1f} ms against {baseline * 1000:,.1f} ms, {ratio}", flush=True)


def peak_megabytes() -> float:
    """Of this process. On Linux `ru_maxrss` would start from the peak of the process that started it."""
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return int(Path("/proc/self/status").read_text(encoding="utf-8").split("VmHWM:")[1].split()[0]) / 2**10


def academy_of(size: int) -> Draft:
    draft = load_sample("academy", slug=f"academy-{new_uid()}")
    filling = made_up_items(size - len(snapshot_of(draft)[ITEMS]))
    apply_edits(draft, [Add(ITEMS.name, values) for values in filling], author=None, door=Door.SETUP)
    return draft


def made_up_items(count: int) -> list[dict[str, object]]:
    """Item rows that fit the sample game without errors; the same on every run."""
    pick = random.Random(count)
    tags = ["fire", "frost", "nature", "poison", "metal", "magic", "blade", "ranged", "healing"]
    return [
        {
            "id": f"bench.item{number:06}",
            "name": f"시험용 아이템 {number}",
            "name_en": f"Trial item {number}",
            "category": pick.choice(["weapon", "armor", "accessory", "utility", "consumable"]),
            "tier": pick.randint(1, 3),
            "tags": ", ".join(pick.sample(tags, pick.randint(0, 2))),
            "shop_pool": pick.random() < 0.9,
            "weight": pick.randint(1, 200),
            "min_floor": pick.choice([1, 1, 1, 5, 10]),
        }
        for number in range(count)
    ]
