"""Rules on currencies."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Rules, SavedIds, Severity, delete_row
from economy.flows import OwnCurrencies
from economy.flows.beaten import beaten_offers
from economy.flows.loops.rules import profitable_loops
from economy.flows.unsourced import unsourced_goods
from economy.modules.currencies.maximums import lowered_maximums, unpayable_own_prices
from economy.modules.currencies.tables import CURRENCIES, Currency
from economy.modules.currencies.uses import uses_of
from economy.tables.row_caching import per_row
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import mention


@per_row(CURRENCIES)
def _is_named(snapshot: Snapshot, currency: Currency) -> bool:
    is_own = any(currency.id.lower() in part.names for part in snapshot.parts(OwnCurrencies))
    return is_own or bool(uses_of(snapshot, currency))


def unused(snapshot: Snapshot) -> Iterator[Finding]:
    """Silent while no module that could use a currency is on."""
    if not any(table.module in snapshot.modules for table, _ in snapshot.referring_columns(CURRENCIES.name)):
        return
    for currency in (each for each in snapshot[CURRENCIES] if not _is_named(snapshot).get(each.uid)):
        deletion = delete_row(Message("Delete the row"), CURRENCIES, currency)
        yield Finding(
            "currency-unused",
            Severity.WARNING,
            Place(CURRENCIES, currency, "id"),
            Message("No price or reward names {currency}.", currency=mention(currency)),
            Message("Players could neither earn nor spend it, unless the game's own code sees to that."),
            Message("Use it, delete it, or accept this warning."),
            mend=None if uses_of(snapshot, currency, even_off=True) else deletion,
        )


RULES = Rules(
    (profitable_loops, unpayable_own_prices, unsourced_goods, beaten_offers, unused),
    (SavedIds(CURRENCIES),),
    (lowered_maximums,),
)
