"""What each earner costs, and what it brings in a day at its start level."""

import math
from collections.abc import Iterator

from economy.flows import Cell, Flow, Flows, Kind, Role
from economy.maths.amounts import exactly
from economy.modules.earners.earning import Boosts, earning_by_uid
from economy.modules.earners.tables import EARNERS, Earner
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

INCOME = Kind("earners", Message("Earners"), Role.REWARD, EARNERS)

_SECONDS_A_DAY = 86_400


def _of_earner(snapshot: Snapshot, earner: Earner) -> Iterator[Flow]:
    earning = earning_by_uid(snapshot)[earner.uid]
    income = earning.income(earning.curve.start, Boosts())
    yield Flow(
        INCOME,
        earner.id,
        Cell(EARNERS.name, earner.uid, "price" if earner.price else "base_income"),
        {earning.bought_with: exactly(earner.price)} if earner.price else {},
        {earning.earns: exactly(income) * _SECONDS_A_DAY} if 0 < income < math.inf else {},
        # Only what players start with counts as their income.
        per_day=None if earner.price else 1,
    )


FLOWS = Flows({EARNERS: _of_earner})
