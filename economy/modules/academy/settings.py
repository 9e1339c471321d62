"""The nine settings that every draft has."""

from dataclasses import dataclass

from economy.tables.values import LARGEST_WHOLE
from economy.text.messages import Message


@dataclass(frozen=True)
class SettingSpec:
    meaning: Message
    initial: int
    minimum: int = 0
    maximum: int = LARGEST_WHOLE


SETTING_SPECS = {
    "shopSlots": SettingSpec(Message("Offers in one summon circle"), 4, 1, 20),
    "floorCount": SettingSpec(Message("Floors in the tower"), 30, 1, 1000),
    "pricePerFloor": SettingSpec(Message("Ochl added to a tier's price for each floor"), 1),
    "rerollBaseCost": SettingSpec(Message("Ochl for the first reroll"), 5),
    "rerollCostStep": SettingSpec(Message("Ochl added for each further reroll"), 3),
    "warehouseSlots": SettingSpec(Message("Slots in the hub's warehouse"), 48),
    "maxCarriages": SettingSpec(Message("Carriage passes active at once"), 3),
    "walletMaxStep": SettingSpec(Message("The highest wallet step on sale"), 0),
    "firstChapterSpill": SettingSpec(Message("Ochl that one Chapter I clear yields"), 138),
}
