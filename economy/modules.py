"""The systems that a game can switch on. A game shows, checks and exports only the tables of its modules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from economy.messages import Message

# The module of the tables that every game has.
ALWAYS = "team"


@dataclass(frozen=True)
class Module:
    name: str
    title: Message
    about: Message
    # Those whose tables its own refer to, or that belong with it. They are on whenever it is.
    needs: tuple[str, ...] = ()
    on_by_default: bool = False
    # Read as its name in files.
    aliases: tuple[str, ...] = ()


_MODULES = (
    Module("items", Message("Items"), Message("Item definitions, with columns of your own."), aliases=("아이템",)),
    Module(
        "shop",
        Message("Shop"),
        Message("The hub's gold and Ochl tabs, the summon circle, and simulated players."),
        needs=("items",),
        on_by_default=True,
        aliases=("상점",),
    ),
    Module(
        "currencies",
        Message("Currencies"),
        Message("What players pay with: each currency's maximum, and what happens above it."),
        aliases=("화폐", "재화"),
    ),
    Module(
        "upgrades",
        Message("Upgrades"),
        Message("Cost and effect by level, from a formula or a table, with growth rates side by side."),
        needs=("currencies",),
        aliases=("업그레이드", "강화"),
    ),
    Module(
        "earners",
        Message("Earners"),
        Message("Idle income: payback times, prestige and ad multipliers, and when to upgrade or save."),
        needs=("upgrades",),
        aliases=("수입원",),
    ),
    Module(
        "rewards",
        Message("Reward tracks"),
        Message("Season passes, attendance calendars, missions, and stages with stars."),
        needs=("currencies", "items"),
        aliases=("보상 트랙", "reward tracks"),
    ),
    Module(
        "loot",
        Message("Loot"),
        Message("Drops and roulettes, with nesting, coupons and pity, and their exact odds."),
        needs=("currencies", "items"),
        aliases=("전리품",),
    ),
    Module(
        "merchant",
        Message("Merchant"),
        Message("Offers by category, in any currency, with purchase limits."),
        needs=("currencies", "items"),
        aliases=("상인",),
    ),
)
MODULES = {module.name: module for module in _MODULES}


def chosen_modules(switches: Mapping[str, bool]) -> list[str]:
    return [name for name, module in MODULES.items() if switches.get(name, module.on_by_default)]


def with_needed(names: Iterable[str]) -> frozenset[str]:
    return frozenset(needed for name in names for needed in (name, *with_needed(MODULES[name].needs)))


def is_off(name: str) -> Message:
    return Message(
        "The module “{module}” is off in this draft. Switch it on under Modules.", module=MODULES[name].title
    )
