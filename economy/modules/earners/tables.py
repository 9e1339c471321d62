"""What brings in an idle game's income."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from economy.modules.currencies.tables import currency_or_item_problems
from economy.modules.upgrades.tables import TINY
from economy.tables.columns import between, decimal, decimal_amount, reference
from economy.tables.table import NamedRow, Table
from economy.text.messages import Message

_PRICE_HELP = Message("Leave both empty if it is bought with what it earns.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Earner(NamedRow):
    price: Annotated[float, decimal_amount(Message("Price"), Message("0 means that players start with it."))]
    base_income: Annotated[
        float,
        decimal_amount(Message("Base income"), Message("A second, before the track's effect."), minimum=TINY),
    ]
    currency: Annotated[str, reference(Message("Earns"), "currencies")]
    track: Annotated[
        str | None,
        reference(Message("Upgrade track"), "upgrade_tracks", Message("Its effect multiplies the base income.")),
    ] = None
    cost_scale: Annotated[
        float | None,
        decimal_amount(
            Message("Cost scale"), Message("Multiplies the track's costs. Empty means the base income."), minimum=TINY
        ),
    ] = None
    prestige_bonus: Annotated[
        float,
        between(0, 1_000_000, decimal(Message("Prestige bonus"), Message("0.5 adds half the income each prestige."))),
    ] = 0.0
    ad_multiplier: Annotated[
        float,
        between(1, 1_000_000, decimal(Message("Ad multiplier"), Message("Multiplies the income during an ad boost."))),
    ] = 1.0
    price_currency: Annotated[str | None, reference(Message("Price currency"), "currencies", _PRICE_HELP)] = None
    price_item: Annotated[str | None, reference(Message("Price item"), "items", _PRICE_HELP)] = None

    @property
    def has_own_price_good(self) -> bool:
        return self.price_currency is not None or self.price_item is not None

    def problems(self) -> Iterator[tuple[str, Message]]:
        if self.has_own_price_good:
            yield from currency_or_item_problems(self, "price_")


EARNERS = Table(
    "earners",
    Earner,
    Message("Earners"),
    "EARNERS",
    Message("What earns while players idle: its price, its income a second, and what multiplies that."),
)
