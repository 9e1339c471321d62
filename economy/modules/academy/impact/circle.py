"""The summon circle: its prices, and exact odds before and after."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from economy.checks.before_and_after import paired, renamed, untouched
from economy.modules.academy.circle.cell import CellOdds
from economy.modules.academy.circle.draw_odds import Floats
from economy.modules.academy.circle.offers import circle_of
from economy.modules.academy.circle.subjects import tier_subjects
from economy.modules.academy.circle.tower import require_bearable
from economy.modules.academy.circle.weights import NoOdds, weigher_of
from economy.modules.academy.exchange import best_exchanges
from economy.modules.academy.tables import BIOME_WEIGHTS, BIOMES, FLOOR_WEIGHTS, SETTINGS, TIERS, changed_setting
from economy.modules.items.definitions import CUSTOM_CATEGORIES, CUSTOM_RARITIES
from economy.modules.items.tables import ITEMS
from economy.tables.snapshot import Snapshot
from economy.text.chances import floors_text, percent
from economy.text.messages import Message, Wording
from economy.text.names import mention, name_of

_ODDS_TABLES = (ITEMS, BIOMES, BIOME_WEIGHTS, FLOOR_WEIGHTS, TIERS, SETTINGS, CUSTOM_CATEGORIES, CUSTOM_RARITIES)
# A change in one weight moves every other chance a little. Less than this is summed up in one sentence.
_NOTICEABLE_POINTS = 0.01
_NOTICEABLE_SHARE = 0.1


def prices(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for key, sentence in (
        ("shopSlots", Message("Offers in a circle: {now:,}, was {was:,}.")),
        ("floorCount", Message("Floors in the tower: {now:,}, was {was:,}.")),
        ("pricePerFloor", Message("Each floor adds {now:,} Ochl to a price, was {was:,}.")),
        ("rerollBaseCost", Message("The first reroll costs {now:,} Ochl, was {was:,}.")),
        ("rerollCostStep", Message("Each further reroll costs {now:,} Ochl more, was {was:,}.")),
    ):
        if change := changed_setting(before, after, key):
            yield Message(sentence.template, **change)
    for old, new in paired(before, after, TIERS):
        if new and not old:
            yield Message("Tier {tier} costs {now} before the floor is added.", tier=new.tier, now=_ochl(new.price))
        elif old and not new:
            yield Message("Tier {tier} no longer has a price.", tier=old.tier)
        elif old and new and old.price != new.price:
            now, was = _ochl(new.price), _ochl(old.price)
            yield Message(
                "Tier {tier} costs {now} before the floor is added, was {was}.", tier=new.tier, now=now, was=was
            )
    yield from _exchange_rate(before, after)
    old_circle, new_circle = circle_of(before), circle_of(after)
    offered = {item.id.lower(): item for item in old_circle.items}
    for item in new_circle.items:
        earlier = offered.get(item.id.lower())
        if earlier and (earlier.circle_price, earlier.tier) != (item.circle_price, item.tier):
            floor = max(item.min_floor, 1)
            now, was = _ochl(new_circle.price(item, floor)), _ochl(old_circle.price(earlier, floor))
            if now != was or earlier.circle_price != item.circle_price:
                yield Message(
                    "{item} costs {now} on floor {floor}, was {was}.", item=mention(item), now=now, floor=floor, was=was
                )


def _ochl(price: int | None) -> Wording:
    return "—" if price is None else Message("{amount} Ochl", amount=f"{price:,}")


def _exchange_rate(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    was, now = (next((each.rate_text for each in best_exchanges(side)), "0") for side in (before, after))
    if was == "0" != now:
        yield Message("Buying in the circle and selling in the hub gives at best {now} gold per Ochl.", now=now)
    elif was != now:
        yield Message(
            "Buying in the circle and selling in the hub gives at best {now} gold per Ochl, was {was}.",
            now=now,
            was=was,
        )


@dataclass(frozen=True)
class _Place:
    """Floors and a biome that both sides have, and where a shop's weights or slots differ."""

    floors: range
    old: CellOdds
    new: CellOdds

    def text(self, floors: range) -> Message:
        where = (
            Message("floor {floors}", floors=floors.start)
            if len(floors) == 1
            else Message("floors {floors}", floors=floors_text(floors))
        )
        if self.new.arcane:
            return Message("{floors} in {biome}, arcane", floors=where, biome=name_of(self.new.biome))
        return Message("{floors} in {biome}", floors=where, biome=name_of(self.new.biome))


def _changed_places(before: Snapshot, after: Snapshot) -> Iterator[_Place]:
    """By biome, then floor. Arcane shops only where their own percents changed. Raises NoOdds."""
    if untouched(before, after, *_ODDS_TABLES):
        return
    old, new = weigher_of(before), weigher_of(after)
    top = min(old.circle.floor_count, new.circle.floor_count)
    starts = sorted({span.start for span in (*old.spans, *new.spans) if span.start <= top})
    spans = [range(start, stop) for start, stop in pairwise([*starts, top + 1])]
    shared = [(was, now) for was, now in paired(before, after, BIOMES) if was and now]
    rearranged = any(old.circle.arcane_percent(tier) != new.circle.arcane_percent(tier) for tier in new.tiers)
    require_bearable(after, len(spans) * len(shared) * (1 + rearranged))
    comparable = old.circle.slots == new.circle.slots and _identities(before) == _identities(after)
    for arcane in (False, True)[: 1 + rearranged]:
        for old_biome, new_biome in shared:
            for span in spans:
                cells = CellOdds(before, span.start, old_biome, arcane), CellOdds(after, span.start, new_biome, arcane)
                if not (comparable and np.array_equal(cells[0].weights, cells[1].weights)):
                    yield _Place(span, *cells)


def _identities(snapshot: Snapshot) -> list[tuple[str, int]]:
    return [(item.id.lower(), item.tier) for item in circle_of(snapshot).items]


def biomes(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, BIOMES):
        if old and not new:
            yield Message("The biome {biome} is gone.", biome=mention(old))
        elif new and not old:
            yield Message("The biome {biome} is new.", biome=mention(new))
        elif old and new:
            yield from renamed(old, new)


def tier_odds(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    """The share of shops with at least one offer of a tier, the largest changes first."""
    old_tiers, new_tiers = ({each.key: each for each in tier_subjects(side)} for side in (before, after))
    tiers = old_tiers | new_tiers
    shares: dict[str, list[tuple[_Place, int, int]]] = {key: [] for key in tiers}
    try:
        for place in _changed_places(before, after):
            for key, found in shares.items():
                was = place.old.chance_of_any(old_tiers[key]) if key in old_tiers else 0
                now = place.new.chance_of_any(new_tiers[key]) if key in new_tiers else 0
                if abs(now - was) >= _NOTICEABLE_POINTS:
                    found.append((place, round(100 * now), round(100 * was)))
    except NoOdds as trouble:
        yield Message("The odds could not be compared. {why}", why=trouble.message)
        return
    lines = [(tiers[key].label, *line) for key, found in shares.items() for line in _joined(found)]
    for tier, where, now, was in sorted(lines, key=lambda line: -abs(line[2] - line[3])):
        yield Message("{tier} on {where}: {now}% of shops, was {was}%.", tier=tier, where=where, now=now, was=was)


def _joined(shares: list[tuple[_Place, int, int]]) -> Iterator[tuple[Message, int, int]]:
    """Neighbouring floors with the same figures make one line."""
    for (_, _, now, was), alike in groupby(shares, lambda each: (each[0].new.biome.id, each[0].new.arcane, *each[1:])):
        places = [place for place, _, _ in alike]
        start = places[0].floors.start
        for place, following in zip(places, [*places[1:], None], strict=True):
            if following is None or following.floors.start != place.floors.stop:
                yield place.text(range(start, place.floors.stop)), now, was
                start = following.floors.start if following else 0


def item_odds(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    """Each item where its chance changes most, the largest changes first."""
    old_ids, new_ids = ({item.id.lower(): item for item in circle_of(side).items} for side in (before, after))
    ids = old_ids | new_ids
    index = {key: place for place, key in enumerate(ids)}
    old_at, new_at = (np.array([index[key] for key in side], np.intp) for side in (old_ids, new_ids))
    largest: Floats = np.zeros((2, len(ids)))
    where, places = np.zeros(len(ids), np.intp), list[Message]()
    try:
        for place in _changed_places(before, after):
            chances = np.zeros((2, len(ids)))
            chances[0, old_at], chances[1, new_at] = place.old.chances, place.new.chances
            larger = np.abs(chances[1] - chances[0]) > np.abs(largest[1] - largest[0]) + 1e-12
            largest[:, larger], where[larger] = chances[:, larger], len(places)
            places.append(place.text(place.floors))
    except NoOdds:
        return
    change, items = np.abs(largest[1] - largest[0]), list(ids.values())
    noticeable = (change >= _NOTICEABLE_POINTS) | (change > _NOTICEABLE_SHARE * largest[0])
    for at in sorted(np.flatnonzero(noticeable).tolist(), key=lambda at: -change[at]):
        was, now = largest[:, at].tolist()
        terms = {"item": mention(items[at]), "where": places[where[at]], "now": percent(now), "was": percent(was)}
        if items[at].id.lower() not in new_ids:
            yield Message("{item} is no longer offered. On {where} it was in {was} of shops.", **terms)
        elif items[at].id.lower() not in old_ids:
            yield Message("{item} is now offered: in {now} of shops on {where}.", **terms)
        else:
            yield Message("{item} on {where}: {now} of shops, was {was}.", **terms)
    if slight := int(np.count_nonzero(change[~noticeable])):
        yield Message("Items whose chance moves by less than one point anywhere: {count:,}.", count=slight)
