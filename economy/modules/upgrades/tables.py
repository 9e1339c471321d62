"""Upgrade tracks: what each level costs and what it does, by a formula or level by level."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from economy.modules.currencies.tables import currency_column, currency_or_item_problems, item_column
from economy.tables.columns import (
    between,
    choice,
    decimal,
    decimal_amount,
    reference,
    text,
    whole,
    whole_amount,
    yes_no,
)
from economy.tables.table import NamedRow, Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message

FORMULAS = (
    Choice("linear", Message("Linear"), ("등차", "선형")),
    Choice("geometric", Message("Geometric"), ("등비", "지수", "exponential")),
    Choice("table", Message("Table"), ("테이블", "표")),
)
HIGHEST_TOP = 100_000
# The least that a number which must be above zero can be.
TINY = 0.000001

_FORMULA_HELP = Message("With “table”, every level comes from Upgrade levels.")
_GROWTH_HELP = Message("Geometric: the factor a level, such as 1.15. Linear: what each level adds.")
_LAST_HELP = Message("In place of the growth: the value at the top level. The levels between follow.")


@dataclass(frozen=True, slots=True, kw_only=True)
class UpgradeTrack(NamedRow):
    currency: Annotated[str | None, currency_column()] = None
    item: Annotated[str | None, item_column()] = None
    start_level: Annotated[
        int, between(0, HIGHEST_TOP, whole(Message("Start level"), Message("Players have it without paying.")))
    ] = 1
    top_level: Annotated[
        int | None,
        between(1, HIGHEST_TOP, whole(Message("Top level"), Message("Empty means no top, or a table's last level."))),
    ] = None
    cost_formula: Annotated[str, choice(Message("Cost formula"), FORMULAS, _FORMULA_HELP)] = "geometric"
    cost_first: Annotated[
        float, decimal_amount(Message("First cost"), Message("Of the upgrade from the start level."))
    ] = 0.0
    cost_growth: Annotated[float | None, decimal_amount(Message("Cost growth"), _GROWTH_HELP, minimum=None)] = None
    cost_last: Annotated[float | None, decimal_amount(Message("Last cost"), _LAST_HELP)] = None
    rounding: Annotated[
        float | None,
        between(
            TINY,
            None,
            decimal(Message("Rounding step"), Message("The formula's costs go to the nearest multiple of it, if any.")),
        ),
    ] = None
    effect_formula: Annotated[str, choice(Message("Effect formula"), FORMULAS, _FORMULA_HELP)] = "linear"
    effect_first: Annotated[
        float, decimal_amount(Message("First effect"), Message("At the start level."), minimum=None)
    ] = 1.0
    effect_growth: Annotated[float | None, decimal_amount(Message("Effect growth"), _GROWTH_HELP, minimum=None)] = None
    effect_last: Annotated[float | None, decimal_amount(Message("Last effect"), _LAST_HELP, minimum=None)] = None
    effect_unit: Annotated[
        str, text(Message("Effect unit"), Message("Shown after the effect: a percent sign, or s for seconds."))
    ] = ""
    lower_is_better: Annotated[bool, yes_no(Message("Lower is better"), Message("As for a cooldown."))] = False

    def problems(self) -> Iterator[tuple[str, Message]]:
        return currency_or_item_problems(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class UpgradeLevel(Row):
    track: Annotated[str, reference(Message("Upgrade track"), "upgrade_tracks", key=True)]
    level: Annotated[int, between(0, HIGHEST_TOP, whole(Message("Level"), key=True))]
    cost: Annotated[
        float | None,
        decimal_amount(Message("Cost"), Message("To reach this level. Empty leaves it to the formula.")),
    ] = None
    effect: Annotated[
        float | None,
        decimal_amount(Message("Effect"), Message("At this level. Empty leaves it to the formula."), minimum=None),
    ] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class UpgradeCost(Row):
    track: Annotated[str, reference(Message("Upgrade track"), "upgrade_tracks", key=True)]
    level: Annotated[
        int, between(0, HIGHEST_TOP, whole(Message("Level"), Message("The one that it reaches."), key=True))
    ]
    slot: Annotated[int, whole(Message("Slot"), Message("Its number among the level's costs."), key=True)]
    currency: Annotated[str | None, currency_column()] = None
    item: Annotated[str | None, item_column()] = None
    amount: Annotated[int, whole_amount(Message("Amount"), minimum=1)] = 1

    def problems(self) -> Iterator[tuple[str, Message]]:
        return currency_or_item_problems(self)


UPGRADE_TRACKS = Table(
    "upgrade_tracks",
    UpgradeTrack,
    Message("Upgrade tracks"),
    "UPGRADE_TRACKS",
    Message("What players level up: each track's cost and effect, by formula or from a table."),
)
UPGRADE_LEVELS = Table(
    "upgrade_levels",
    UpgradeLevel,
    Message("Upgrade levels"),
    "UPGRADE_LEVELS",
    Message("Single levels that override a track's formula, and every level of a track that is a table."),
)
UPGRADE_COSTS = Table(
    "upgrade_costs",
    UpgradeCost,
    Message("Upgrade costs"),
    "UPGRADE_COSTS",
    Message("What else a level costs, such as materials. Each line adds to the level's own cost."),
    line_number="slot",
)
