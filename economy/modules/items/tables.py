"""Item definitions, which other modules refer to."""

from dataclasses import dataclass
from typing import Annotated

from economy.modules.items.choices import CATEGORIES, RARITIES
from economy.tables.columns import choice, text, whole, words, yes_no
from economy.tables.table import NamedRow, Table
from economy.text.messages import Message


@dataclass(frozen=True, slots=True, kw_only=True)
class Item(NamedRow):
    category: Annotated[str, choice(Message("Category"), CATEGORIES)]
    tier: Annotated[int, whole(Message("Tier"), Message("For a material, its star."), unit="rank")] = 1
    rarity: Annotated[str, choice(Message("Rarity"), RARITIES)] = "common"
    tags: Annotated[tuple[str, ...], words(Message("Tags"), Message("Biomes weigh items by these."))] = ()
    shop_pool: Annotated[bool, yes_no(Message("Shop pool"), Message("The summon circle may offer it."))] = False
    shop_basic: Annotated[bool, yes_no(Message("Shop basic"), Message("A basic orb, which may be sold."))] = False
    stat_buff: Annotated[bool, yes_no(Message("Stat buff"), Message("Such consumables are never sold."))] = False
    weight: Annotated[int, whole(Message("Weight"), Message("How often it is drawn, relative to others."))] = 10
    min_floor: Annotated[int, whole(Message("Min floor"), unit="floor")] = 1
    max_floor: Annotated[
        int | None, whole(Message("Max floor"), Message("Empty means up to the top."), unit="floor")
    ] = None
    circle_price: Annotated[
        int | None, whole(Message("Circle price"), Message("Empty means the tier's price by floor."), unit="ochl")
    ] = None
    stack_size: Annotated[int, whole(Message("Stack size"))] = 1
    description: Annotated[str, text(Message("Description"), prose=True)] = ""


ITEMS = Table("items", Item, Message("Items"), "ITEM_DEFS", Message("Every item that the game knows (its ItemDefs)."))
