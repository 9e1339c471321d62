"""The shop's tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from economy.modules.academy.settings import SETTING_SPECS
from economy.modules.items.choices import CATEGORIES
from economy.tables.columns import choice, identifier, reference, tag, whole
from economy.tables.snapshot import Snapshot
from economy.tables.table import NamedRow, Row, Table, fold_key
from economy.tables.values import Choice
from economy.text.messages import Message

# The module's name in data.
NAME = "shop"
BANDS = (Choice("S", "S"), Choice("M", "M"), Choice("L", "L"))
PAY_SOURCES = (
    Choice("vault", Message("Vault"), ("저장량",)),
    Choice("wallet", Message("Wallet"), ("지갑",)),
    Choice("either", Message("Vault or wallet"), ("저장량 또는 지갑", "vault or wallet")),
)
GEAR = frozenset({"weapon", "armor", "accessory"})
_MAY_BE_BASIC = tuple(each for each in CATEGORIES if each.value in {*GEAR, "utility", "consumable", "chimera_orb"})


@dataclass(frozen=True, slots=True, kw_only=True)
class GoldPrice(Row):
    item: Annotated[str, reference(Message("Item"), "items", key=True)]
    price: Annotated[int, whole(Message("Price"), minimum=1, unit="gold")]
    position: Annotated[
        int, whole(Message("Position"), Message("The order on the shelf. Empty means last."), is_position=True)
    ] = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class MaterialPrice(Row):
    star: Annotated[int, whole(Message("Star"), key=True, unit="rank")]
    gold: Annotated[int, whole(Message("Gold"), unit="gold")]


@dataclass(frozen=True, slots=True, kw_only=True)
class GearPrice(Row):
    tier: Annotated[int, whole(Message("Tier"), key=True, unit="rank")]
    gold: Annotated[int, whole(Message("Gold"), unit="gold")]


@dataclass(frozen=True, slots=True, kw_only=True)
class ScrapPrice(Row):
    # Not `tier`, with which a file of gear prices would fit this table too.
    scrap_tier: Annotated[int, whole(Message("Scrap tier"), key=True, unit="rank")]
    gold: Annotated[int, whole(Message("Gold"), unit="gold")]


@dataclass(frozen=True, slots=True, kw_only=True)
class WiderBasic(Row):
    category: Annotated[str, choice(Message("Category"), _MAY_BE_BASIC, key=True)]
    top_tier: Annotated[
        int,
        whole(Message("Up to tier"), Message("The gold tab may sell these up to this tier."), minimum=1, unit="rank"),
    ]


@dataclass(frozen=True, slots=True, kw_only=True)
class LadderStep(Row):
    step: Annotated[int, whole(Message("Step"), key=True, unit="rank")]
    band: Annotated[str | None, choice(Message("Band"), BANDS)] = None
    capacity: Annotated[int, whole(Message("Capacity"), unit="ochl")]
    cost: Annotated[int, whole(Message("Cost"), Message("What it takes to reach this step."), unit="ochl")]
    pay_source: Annotated[str | None, choice(Message("Pay source"), PAY_SOURCES)] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class WalletMigration(Row):
    legacy_tier: Annotated[str, identifier(Message("Legacy tier"))]
    legacy_capacity: Annotated[int, whole(Message("Legacy capacity"), unit="ochl")]
    step: Annotated[int, whole(Message("Step"), refers_to="wallet_ladder", unit="rank")]


@dataclass(frozen=True, slots=True, kw_only=True)
class CarriagePass(Row):
    hours: Annotated[int, whole(Message("Hours"), key=True, unit="hours")]
    price: Annotated[int, whole(Message("Price"), unit="ochl")]


@dataclass(frozen=True, slots=True, kw_only=True)
class Biome(NamedRow):
    pass


@dataclass(frozen=True, slots=True, kw_only=True)
class BiomeWeight(Row):
    biome: Annotated[str, reference(Message("Biome"), "biomes", key=True)]
    tag: Annotated[str, tag(Message("Tag"), Message("One of an item's tags, or a category."))]
    percent: Annotated[int, whole(Message("Percent"), Message("100 changes nothing; 0 removes."), unit="percent")]


@dataclass(frozen=True, slots=True, kw_only=True)
class FloorWeight(Row):
    from_floor: Annotated[
        int, whole(Message("From floor"), Message("Holds until the next band starts."), key=True, unit="floor")
    ]
    tier: Annotated[int, whole(Message("Tier"), key=True, unit="rank")]
    weight: Annotated[int, whole(Message("Weight"))]


@dataclass(frozen=True, slots=True, kw_only=True)
class Tier(Row):
    tier: Annotated[int, whole(Message("Tier"), key=True, unit="rank")]
    price: Annotated[int, whole(Message("Price"), unit="ochl")]
    arcane_percent: Annotated[
        int, whole(Message("Arcane percent"), Message("Multiplies the tier's weight in arcane shops."), unit="percent")
    ] = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Setting(Row):
    key: Annotated[str, choice(Message("Key"), tuple(Choice(key, key) for key in SETTING_SPECS), key=True)]
    value: Annotated[int, whole(Message("Value"))]

    def problems(self) -> Iterator[tuple[str, Message]]:
        spec = SETTING_SPECS[self.key]
        if not spec.minimum <= self.value <= spec.maximum:
            yield "value", Message("{key} is {low:,} to {high:,}.", key=self.key, low=spec.minimum, high=spec.maximum)


GOLD_PRICES = Table(
    "gold_prices",
    GoldPrice,
    Message("Gold prices"),
    "ACADEMY_GOLD_BASIC_PRICES",
    Message("The tier-1 basics that the hub sells for gold."),
)
MATERIAL_PRICES = Table(
    "material_prices",
    MaterialPrice,
    Message("Material sell prices"),
    "BALANCE.materialSellGoldByStar",
    Message("The gold that the hub pays for one material, by star."),
)
GEAR_PRICES = Table(
    "gear_prices",
    GearPrice,
    Message("Gear sell prices"),
    "BALANCE.gearSellGoldByTier",
    Message("The gold that the hub pays for a weapon, armor or accessory, by tier."),
)
SCRAP_PRICES = Table(
    "scrap_prices",
    ScrapPrice,
    Message("Scrap sell prices"),
    "SCRAP_PRICES",
    Message("The gold that the hub pays for one piece of scrap, by tier. Scrap of a tier with no row does not sell."),
)
WIDER_BASICS = Table(
    "wider_basics",
    WiderBasic,
    Message("Wider basics"),
    "WIDER_BASICS",
    Message("Lets the gold tab sell more than tier-1 basics. The items themselves go in Gold prices."),
)
WALLET_LADDER = Table(
    "wallet_ladder",
    LadderStep,
    Message("Wallet ladder"),
    "OCHL_WALLET_LADDER",
    Message("What each wallet step holds, and the Ochl that it takes to reach it."),
)
WALLET_MIGRATIONS = Table(
    "wallet_migrations",
    WalletMigration,
    Message("Wallet migrations"),
    "WALLET_MIGRATIONS",
    Message("The step that an old save's wallet becomes. It must never lose capacity."),
)
CARRIAGE_PASSES = Table(
    "carriage_passes",
    CarriagePass,
    Message("Carriage passes"),
    "CARRIAGE_PASSES",
    Message("Paid from the wallet, or from the vault while the wallet is at step 0."),
)
BIOMES = Table("biomes", Biome, Message("Biomes"), "BIOMES", Message("The places where a summon circle stands."))
BIOME_WEIGHTS = Table(
    "biome_weights",
    BiomeWeight,
    Message("Biome weights"),
    "BIOME_WEIGHTS",
    Message("How much a biome favours items with a tag or of a category."),
)
FLOOR_WEIGHTS = Table(
    "floor_weights",
    FloorWeight,
    Message("Floor weights"),
    "FLOOR_WEIGHTS",
    Message("Each tier's weight in a band of floors. A tier with no row in a band is not offered there."),
)
TIERS = Table("tiers", Tier, Message("Tiers"), "TIERS", Message("The circle's base price for each tier."))
SETTINGS = Table(
    "settings",
    Setting,
    Message("Settings"),
    "BALANCE",
    Message("Single numbers that the whole shop depends on."),
    permanent_rows=tuple({"key": key, "value": spec.initial} for key, spec in SETTING_SPECS.items()),
)


def setting(snapshot: Snapshot, key: str) -> int:
    return snapshot[SETTINGS].by_key[fold_key(key)].value


def changed_setting(before: Snapshot, after: Snapshot, key: str) -> dict[str, int]:
    """{"now": …, "was": …}, or nothing."""
    was, now = setting(before, key), setting(after, key)
    return {"now": now, "was": was} if now != was else {}
