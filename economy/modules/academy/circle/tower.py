"""The odds of every floor and biome. Floors with the same weights are worked out once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from economy.modules.academy.circle.cell import CellOdds
from economy.modules.academy.circle.subjects import Subject, tier_subjects
from economy.modules.academy.circle.weights import NoOdds, weigher_of
from economy.modules.academy.tables import BIOMES, Biome
from economy.tables.charts import Chart, Series
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

# Pools × items × slots: some seconds of work. Any pool costs about as much as one of this many items.
MOST_WORK = 40_000_000
_SMALLEST_POOL = 1_000


@dataclass(frozen=True)
class HeatCell:
    biome: Biome
    chance: float
    size: int
    is_short: bool
    is_thin: bool


def spans_within(snapshot: Snapshot, floors: range | None = None) -> list[range]:
    spans = weigher_of(snapshot).spans
    if floors is None:
        return spans
    return [cut for span in spans if (cut := range(max(span.start, floors.start), min(span.stop, floors.stop)))]


def require_bearable(snapshot: Snapshot, pools: int) -> None:
    weigher = weigher_of(snapshot)
    most = max(1, MOST_WORK // (max(len(weigher.items), _SMALLEST_POOL) * weigher.circle.slots))
    if pools > most:
        raise NoOdds(
            Message(
                "That takes {pools:,} different pools, and the limit for this game is {most:,}. Choose fewer floors.",
                pools=pools,
                most=most,
            )
        )


def odds_map(
    snapshot: Snapshot, arcane: bool = False, floors: range | None = None, biomes: Sequence[Biome] | None = None
) -> Iterator[tuple[range, list[CellOdds]]]:
    """Each run of floors with the same weights, and its cell in each biome, priced for the run's first floor.

    Raises NoOdds at once when that is past MOST_WORK.
    """
    spans, chosen = spans_within(snapshot, floors), list(snapshot[BIOMES] if biomes is None else biomes)
    require_bearable(snapshot, len(spans) * len(chosen))
    return ((span, [CellOdds(snapshot, span.start, biome, arcane) for biome in chosen]) for span in spans)


def heat_map(
    snapshot: Snapshot,
    subject: Subject,
    arcane: bool = False,
    floors: range | None = None,
    biomes: Sequence[Biome] | None = None,
) -> list[tuple[range, list[HeatCell]]]:
    rows: list[tuple[range, list[HeatCell]]] = []
    for span, cells in odds_map(snapshot, arcane, floors, biomes):
        row = [
            HeatCell(cell.biome, cell.chance_of_any(subject), cell.size, cell.is_short, cell.is_thin) for cell in cells
        ]
        if rows and rows[-1][1] == row:
            rows[-1] = range(rows[-1][0].start, span.stop), row
        else:
            rows.append((span, row))
    return rows


def tier_mix_chart(snapshot: Snapshot, biome: Biome, arcane: bool = False, floors: range | None = None) -> Chart:
    tiers, labels = tier_subjects(snapshot), list[int]()
    shares: list[list[float]] = [[] for _ in tiers]
    for span, [cell] in odds_map(snapshot, arcane, floors, [biome]):
        labels += span
        for tier, values in zip(tiers, shares, strict=True):
            # Rounded down, or the stack could pass 100 and stretch the axis.
            values += [int(10_000 * cell.offers_of(tier) / cell.circle.slots + 1e-6) / 100] * len(span)
    return Chart(
        Message("Tier mix by floor"),
        Message("Floor"),
        Message("Share of the slots (%)"),
        labels,
        [Series(tier.label, values, "bar") for tier, values in zip(tiers, shares, strict=True)],
        stacked=True,
    )
