"""The shop's flows. Its gold and Ochl are the currencies `gold` and `ochl`, whether or not those have rows."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from economy.flows import Cell, Flow, Flows, Good, Kind, OwnCurrencies, Role
from economy.flows.goods import ITEM, currency_called
from economy.maths.amounts import exactly
from economy.modules.academy import tables
from economy.modules.academy.catalog import catalog_of, is_material, sell_gold
from economy.modules.academy.circle.offers import circle_terms
from economy.modules.academy.simulate.tables import PERSONAS, Persona
from economy.modules.academy.tables import CarriagePass, GoldPrice, LadderStep, Setting, setting
from economy.modules.items.tables import ITEMS, Item
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

CLEARS = Kind("clears", Message("Clears"), Role.REWARD, tables.SETTINGS)
FINDS = Kind("finds", Message("Materials found"), Role.REWARD, ITEMS)
TAKINGS = Kind("takings", Message("Materials sold"), Role.REWARD, PERSONAS)
BASICS = Kind(
    "basics", Message("Gold tab"), Role.STEP, tables.GOLD_PRICES, Message("buy {name} on the gold tab {times}")
)
SALES = Kind(
    "sales", Message("Selling in the hub"), Role.STEP, tables.GEAR_PRICES, Message("sell {name} in the hub {times}")
)
CIRCLE = Kind(
    "circle", Message("Summon circle"), Role.STEP, tables.TIERS, Message("buy {name} in the summon circle {times}")
)
LADDER = Kind("ladder", Message("Wallet ladder"), Role.COST, tables.WALLET_LADDER)
PASSES = Kind("passes", Message("Carriage passes"), Role.COST, tables.CARRIAGE_PASSES)
REROLLS = Kind("rerolls", Message("Rerolling"), Role.COST, tables.SETTINGS)

CURRENCIES = OwnCurrencies(
    {"gold": Message("Gold"), "ochl": Message("Ochl")},
    priced=tuple(kind.name for kind in (BASICS, CIRCLE, LADDER, PASSES, REROLLS)),
)


def gold_in(snapshot: Snapshot) -> Good:
    return currency_called(snapshot, "gold")


def ochl_in(snapshot: Snapshot) -> Good:
    return currency_called(snapshot, "ochl")


def first_floor_offering(snapshot: Snapshot, item: Item) -> int | None:
    """Where the circle has it cheapest: prices never fall with the floor."""
    circle, catalog = circle_terms(snapshot), catalog_of(snapshot)
    if not (item.weight and catalog.in_pool(item)):
        return None
    tags = catalog.biome_tags(item)
    if all(tags & shunned for shunned in _shunned_tags(snapshot)):
        return None
    first, last = circle.floor_limits(item)
    floors = (floor for floor in (first, *circle.band_starts) if first <= floor <= last)
    return next((floor for floor in floors if (row := circle.band(floor).get(item.tier)) and row.weight), None)


@cached
def _shunned_tags(snapshot: Snapshot) -> frozenset[frozenset[str]]:
    """For each biome, those that it never offers."""
    biomes = map(circle_terms(snapshot).biome_rows, snapshot[tables.BIOMES])
    return frozenset(frozenset(row.tag.lower() for row in rows if not row.percent) for rows in biomes)


def _of_item(snapshot: Snapshot, item: Item) -> Iterator[Flow]:
    one = {Good(ITEM, item.id): 1}
    # Scrap drops from enemies, of which the tables say nothing more.
    if is_material(item) or catalog_of(snapshot).category(item) == "scrap":
        yield Flow(FINDS, item.id, Cell(ITEMS.name, item.uid, "id"), get=one)
    if gold := sell_gold(snapshot, item):
        yield Flow(SALES, item.id, Cell(ITEMS.name, item.uid, "tier"), one, {gold_in(snapshot): gold})
    floor = first_floor_offering(snapshot, item)
    if floor and (price := circle_terms(snapshot).price(item, floor)) is not None:
        # It takes luck to be offered the item. Nothing is paid until then.
        pay = {ochl_in(snapshot): price} if price else {}
        yield Flow(CIRCLE, item.id, Cell(ITEMS.name, item.uid, "circle_price"), pay, mean=one)


def _of_basic(snapshot: Snapshot, row: GoldPrice) -> Iterator[Flow]:
    gold, cell = gold_in(snapshot), Cell(tables.GOLD_PRICES.name, row.uid, "price")
    yield Flow(BASICS, row.item, cell, {gold: row.price}, {Good(ITEM, row.item): 1}, priced_in=gold)


def _of_ladder_step(snapshot: Snapshot, row: LadderStep) -> Iterator[Flow]:
    if row.cost and 1 <= row.step <= setting(snapshot, "walletMaxStep"):
        cell, ochl = Cell(tables.WALLET_LADDER.name, row.uid, "cost"), ochl_in(snapshot)
        yield Flow(LADDER, f"{row.step:010}", cell, {ochl: row.cost}, priced_in=ochl)


def _of_pass(snapshot: Snapshot, row: CarriagePass) -> Iterator[Flow]:
    if row.price:
        cell, ochl = Cell(tables.CARRIAGE_PASSES.name, row.uid, "price"), ochl_in(snapshot)
        yield Flow(PASSES, f"{row.hours:010}", cell, {ochl: row.price}, priced_in=ochl)


def _of_setting(snapshot: Snapshot, row: Setting) -> Iterator[Flow]:
    cell, ochl = Cell(tables.SETTINGS.name, row.uid, "value"), {ochl_in(snapshot): row.value}
    if row.value and row.key == "firstChapterSpill":
        personas = snapshot[PERSONAS]
        clears = sum(exactly(each.runs_per_day) * each.clear_percent for each in personas)
        yield Flow(CLEARS, row.key, cell, get=ochl, per_day=Fraction(clears, 100 * len(personas)) if clears else None)
    elif row.value and row.key == "rerollBaseCost":
        yield Flow(REROLLS, row.key, cell, ochl)


def _of_persona(snapshot: Snapshot, row: Persona) -> Iterator[Flow]:
    """A run's materials, sold. Each persona stands for an equal share of the players."""
    found = ((snapshot[tables.MATERIAL_PRICES].find(star), count) for star, count in row.materials_per_run.items())
    if gold := Fraction(sum(price.gold * exactly(count) for price, count in found if price) * row.sold_percent, 100):
        runs = Fraction(exactly(row.runs_per_day), len(snapshot[PERSONAS]))
        cell = Cell(PERSONAS.name, row.uid, "sold_percent")
        yield Flow(TAKINGS, row.id, cell, mean={gold_in(snapshot): gold}, per_day=runs)


def _is_resale(snapshot: Snapshot, steps: Sequence[Flow]) -> bool:
    """As `resale-profit` has it."""
    return {step.kind for step in steps} == {BASICS, SALES}


FLOWS = Flows(
    {
        ITEMS: _of_item,
        tables.GOLD_PRICES: _of_basic,
        tables.WALLET_LADDER: _of_ladder_step,
        tables.CARRIAGE_PASSES: _of_pass,
        tables.SETTINGS: _of_setting,
        PERSONAS: _of_persona,
    },
    reports_loop=_is_resale,
    loop_code="resale-profit",
)
