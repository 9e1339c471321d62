"""Currencies: what players can hold."""

from collections.abc import Iterator

from economy.checks.before_and_after import limit_text, paired, renamed
from economy.modules.currencies.tables import CURRENCIES
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import mention


def currencies(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, CURRENCIES):
        if old and not new:
            yield Message("The currency {name} is gone, with what players hold of it.", name=mention(old))
        elif new and not old:
            yield Message("{name} is a new currency. Most held: {now}.", name=mention(new), now=limit_text(new.maximum))
        elif old and new:
            yield from renamed(old, new)
            if old.maximum != new.maximum:
                was, now = limit_text(old.maximum), limit_text(new.maximum)
                yield Message("Most {name} held: {now}, was {was}.", name=mention(new), now=now, was=was)
            if old.overflow != new.overflow and new.maximum is not None:
                was, now = map(CURRENCIES.column_by_name["overflow"].choice_label, (old.overflow, new.overflow))
                yield Message("{name} above the maximum: {now}, was {was}.", name=mention(new), now=now, was=was)
