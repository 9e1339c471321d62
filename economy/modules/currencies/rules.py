"""Rules on currencies, and on the rows that name a currency or an item."""

from collections.abc import Iterator

from economy.changes import Add, Delete, Update
from economy.checks.finding import Finding, Mend, Severity
from economy.checks.released_ids import SavedIds
from economy.checks.validation import Rules
from economy.modules.currencies.maximums import lowered_maximums
from economy.modules.currencies.tables import CURRENCIES
from economy.modules.currencies.uses import uses_of
from economy.tables.accepted_warnings import WarningTitles
from economy.tables.module import MODULE_SWITCHES
from economy.tables.row_titles import mention_in, row_title
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import mention


def unused(snapshot: Snapshot) -> Iterator[Finding]:
    """Silent while no module that could use a currency is on."""
    if not any(table.module in snapshot.modules for table, _ in snapshot.referring_columns(CURRENCIES.name)):
        return
    kept = {column.of(row) for table, column in snapshot.referring_columns(CURRENCIES.name) for row in snapshot[table]}
    for currency in snapshot[CURRENCIES]:
        if not uses_of(snapshot)[currency.id]:
            deletion = Mend(Message("Delete the row"), (Delete(CURRENCIES.name, currency.uid),))
            yield Finding(
                "currency-unused",
                Severity.WARNING,
                CURRENCIES,
                currency,
                "id",
                Message("No price or reward names {currency}.", currency=mention(currency)),
                Message("Players could neither earn nor spend it, unless the game's own code sees to that."),
                Message("Use it, delete it, or accept this warning."),
                mend=None if currency.id in kept else deletion,
            )


def references_into_modules_off(snapshot: Snapshot) -> Iterator[Finding]:
    """A game that pays only in currencies does without the items, so not every reference is among a module's needs."""
    for target in snapshot.tables.values():
        if target.module in snapshot.modules:
            continue
        switch = snapshot[MODULE_SWITCHES].find(target.module)
        values = {"module": target.module, "on": True}
        edit = Update(MODULE_SWITCHES.name, switch.uid, values) if switch else Add(MODULE_SWITCHES.name, values)
        for table, column in snapshot.referring_columns(target.name):
            for row in snapshot[table] if table.module in snapshot.modules else ():
                if (value := column.of(row)) is not None:
                    yield Finding(
                        "module-off",
                        Severity.ERROR,
                        table,
                        row,
                        column.name,
                        Message(
                            "{row} names {value}, but the module “{module}” is off.",
                            row=row_title(snapshot, table, row),
                            value=mention_in(snapshot, target, str(value)),
                            module=snapshot.declared.modules[target.module].title,
                        ),
                        Message("The game would get an id that it does not know."),
                        Message("Switch the module on, or name something else."),
                        mend=Mend(Message("Switch the module on"), (edit,)),
                    )


RULES = Rules((references_into_modules_off, unused), (SavedIds(CURRENCIES),), (lowered_maximums,))
WARNING_TITLES = WarningTitles(
    {
        "currency-unused": Message("No price or reward names the currency."),
        "maximum-below-live": Message("The currency's maximum is lower than it is for players now."),
        "reward-above-maximum": Message("The reward is more than a player can hold."),
    }
)
