"""The cells that a what-if may change. Each goes by a name, `table.uid`, that fits in an address."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from economy.changes import Update
from economy.modules.academy.circle.weights import NoOdds
from economy.modules.academy.tables import (
    BIOME_WEIGHTS,
    BIOMES,
    FLOOR_WEIGHTS,
    SETTINGS,
    TIERS,
    BiomeWeight,
    FloorWeight,
    Tier,
)
from economy.modules.items.tables import ITEMS, Item
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message
from economy.text.names import name_of

_COLUMNS = {
    ITEMS.name: "weight",
    FLOOR_WEIGHTS.name: "weight",
    BIOME_WEIGHTS.name: "percent",
    TIERS.name: "arcane_percent",
    SETTINGS.name: "value",
}


@dataclass(frozen=True)
class Dial:
    snapshot: Snapshot = field(compare=False)
    table: Table[Row]
    row: Row

    @property
    def name(self) -> str:
        return f"{self.table.name}.{self.row.uid}"

    @property
    def column(self) -> str:
        return _COLUMNS[self.table.name]

    @property
    def label(self) -> Message:
        match self.row:
            case FloorWeight(tier=tier, from_floor=floor):
                return Message("Tier {tier} in the band from floor {floor}", tier=tier, floor=floor)
            case BiomeWeight(tag=tag, biome=biome):
                return Message("“{tag}” in {biome}", tag=tag, biome=name_in(self.snapshot, BIOMES, biome))
            case Tier(tier=tier):
                return Message("Tier {tier} with arcane", tier=tier)
            case Item() as item:
                return Message("Weight of {item}", item=name_of(item))
        return Message("Slots")

    @property
    def value(self) -> int:
        value: int = getattr(self.row, self.column)
        return value

    def value_in(self, snapshot: Snapshot) -> int:
        return Dial(snapshot, self.table, snapshot[self.table].by_uid[self.row.uid]).value

    def turned_to(self, value: object, seen: object = None) -> Update:
        return Update(self.table.name, self.row.uid, {self.column: value}, {} if seen is None else {self.column: seen})


def slots_dial(snapshot: Snapshot) -> Dial:
    return Dial(snapshot, SETTINGS, snapshot[SETTINGS].by_key["shopslots",])


def is_dial_name(name: str) -> bool:
    table, dot, _uid = name.partition(".")
    return bool(dot) and table in _COLUMNS


def turned_dials(snapshot: Snapshot, query: Mapping[str, str]) -> list[tuple[Dial, str]]:
    """The dials that `query` gives a value, each with that value as typed."""
    turned = []
    for name, typed in query.items():
        if is_dial_name(name) and typed.strip():
            table, _, uid = name.partition(".")
            row = snapshot.rows(table).by_uid.get(uid)
            if row is None or (table == SETTINGS.name and row != slots_dial(snapshot).row):
                raise NoOdds(Message("This what-if changes a row that is gone, or one that is no weight. Start again."))
            turned.append((Dial(snapshot, snapshot.tables[table], row), typed))
    return turned
