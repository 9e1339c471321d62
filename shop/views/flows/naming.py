"""The currency or item that a person means by what they typed."""

from collections.abc import Iterator
from typing import Any

from economy.flows import Good, OwnCurrencies
from economy.flows.goods import CURRENCY, ITEM, currency_called, own_currencies
from economy.tables.caching import cached
from economy.tables.search import search_words
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from economy.text.messages import Explained, Message, excerpt, in_every_language, listing

_MOST_CANDIDATES = 5


@cached
def _names(snapshot: Snapshot) -> dict[Good, list[str]]:
    """Each good's id, and then its names. Currencies come first."""
    own = (each for part in snapshot.parts(OwnCurrencies) for each in part.names.items())
    names = {currency_called(snapshot, key): [key, *in_every_language(name)] for key, name in own}
    for table in (name for name in (CURRENCY, ITEM) if name in snapshot.active_tables):
        rows: Any = snapshot.rows(table)
        names |= {Good(table, row.id): [row.id, row.name, row.name_en] for row in rows}
    return {good: [folded(name) for name in spelt] for good, spelt in names.items()}


def spelling_of(snapshot: Snapshot, good: Good) -> str:
    """Its id. An item that shares its id with a currency is written “items/ID”."""
    twin = currency_called(snapshot, good.id)
    shadowed = not good.is_currency and (twin.row(snapshot) or twin.id.lower() in own_currencies(snapshot))
    return f"{ITEM}/{good.id}" if shadowed else good.id


def matching_goods(snapshot: Snapshot, text: str) -> Iterator[Good]:
    words = search_words(text)
    return (good for good, names in _names(snapshot).items() if all(word in " ".join(names) for word in words))


def find_good(snapshot: Snapshot, text: str) -> Good:
    """Never a guess. An id wins over a name."""
    wanted, names = folded(text), _names(snapshot)
    if good := next((good for good in names if wanted in (names[good][0], f"{good.table}/{names[good][0]}")), None):
        return good
    if len(named := [good for good in names if wanted in names[good]]) == 1:
        return named[0]
    likely = listing(
        (spelling_of(snapshot, good) for good in named or matching_goods(snapshot, text)), _MOST_CANDIDATES
    )
    if likely:
        raise Explained(
            Message("“{name}” is not one currency or item. Did you mean {goods}?", name=excerpt(text), goods=likely)
        )
    raise Explained(Message("No currency or item has the id or name “{name}”.", name=excerpt(text)))
