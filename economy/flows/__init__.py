"""What becomes what, in every module. The map, the loops and what a thing is worth are all worked out from flows."""

from economy.flows.flow import Amount, Amounts, Cell, Flow, Flows, Haul, Kind, Role, Rolls, haul_of
from economy.flows.goods import Good, OwnCurrencies

__all__ = [
    "Amount",
    "Amounts",
    "Cell",
    "Flow",
    "Flows",
    "Good",
    "Haul",
    "Kind",
    "OwnCurrencies",
    "Role",
    "Rolls",
    "haul_of",
]
