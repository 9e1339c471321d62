"""One box names a currency, an item or a loot table, so that a line needs no choice of kind."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from django.http import HttpResponse

from economy.flows import Good
from economy.tables.columns import Column, read_value
from economy.tables.row_lookup import keys_called, likely_keys
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.tables.values import Value
from economy.text.messages import Message, excerpt, joined, listing
from economy.text.numbers import BadValue
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view
from shop.views.cards.card import typed_text
from shop.views.cards.entries import Entry, Texts, texts
from shop.views.picker import MOST_SUGGESTIONS, Faces, suggest, typed_so_far

# By table, the column in which a line names one of its rows.
COLUMNS = {"currencies": "currency", "items": "item", "loot_tables": "loot_table"}
WITH_ROLLS = tuple(COLUMNS)
WITHOUT_ROLLS = WITH_ROLLS[:2]


def line_texts(snapshot: Snapshot, row: Row, amount: Column, prefix: str = "") -> Texts:
    named = (Good(table, key) for table, name in COLUMNS.items() if (key := getattr(row, prefix + name, None)))
    good = next(named, None)
    return texts([_spelt(snapshot, good), typed_text(amount, row)]) if good else ()


def _spelt(snapshot: Snapshot, good: Good) -> str:
    """“Gold (gold)”, or “Gold (items/gold)” where another table has that id too."""
    is_shared = any(snapshot.rows(table).find(good.id) for table in COLUMNS if table != good.table)
    key, name = f"{good.table}/{good.id}" if is_shared else good.id, str(good.name(snapshot))
    return key if name == good.id else f"{name} ({key})"


def read_line(snapshot: Snapshot, entry: Entry, tables: Sequence[str], amount: Column) -> tuple[Good, Value]:
    """An empty amount is 1. Raises BadValue."""
    return read_good(snapshot, entry.first, tables), read_value(amount, entry.second or "1")


def read_good(snapshot: Snapshot, typed: str, tables: Sequence[str]) -> Good:
    """An id wins over a name."""
    if not typed:
        raise BadValue(Message("Name a currency or an item."))
    found = _by_id(snapshot, typed, tables) or [
        Good(table, str(key)) for table in _shown(snapshot, tables) for key in keys_called(snapshot, table, typed)
    ]
    if not found and typed.endswith(")"):
        found = _by_id(snapshot, typed[:-1].rpartition("(")[2], tables)
    if not found:
        raise BadValue(Message("Nothing that this line can hold is called “{name}”.", name=excerpt(typed)))
    if len(found) > 1:
        meant = listing(_spelt(snapshot, good) for good in found)
        raise BadValue(
            Message("“{name}” can mean {meant}. Choose one from the list.", name=excerpt(typed), meant=meant)
        )
    return found[0]


def _by_id(snapshot: Snapshot, typed: str, tables: Sequence[str]) -> list[Good]:
    named, _, key = typed.rpartition("/")
    rows = ((table, snapshot.rows(table).find(key)) for table in tables if named in ("", table))
    return [Good(table, snapshot.tables[table].key_text(row)) for table, row in rows if row]


def _shown(snapshot: Snapshot, tables: Sequence[str]) -> list[str]:
    return [table for table in tables if table in snapshot.active_tables]


def good_cells(good: Good | None, tables: Sequence[str], prefix: str = "") -> dict[str, object]:
    return {prefix + COLUMNS[table]: good.id if good and good.table == table else None for table in tables}


@draft_view
def suggestions(request: Request, draft: Draft) -> HttpResponse:
    snapshot, typed = snapshot_of(draft), typed_so_far(request)
    # A box that holds a choice already offers what is like it.
    typed = typed.rpartition(" (")[0] or typed
    by_table = (
        [Good(table, str(key)) for key in likely_keys(snapshot, table, typed, MOST_SUGGESTIONS + 1)]
        for table in _shown(snapshot, WITH_ROLLS if "rolls" in request.GET else WITHOUT_ROLLS)
    )
    goods = [good for good in chain.from_iterable(zip_longest(*by_table)) if good][: MOST_SUGGESTIONS + 1]
    goods.sort(key=lambda good: WITH_ROLLS.index(good.table))
    tables, spelt, options = snapshot.tables, {}, []
    for good in goods:
        key = f"{good.table}/{good.id}" if good.id in spelt else good.id
        spelt[key], name = _spelt(snapshot, good), name_in(snapshot, tables[good.table], good.id)
        options.append((key, name if good.table in WITHOUT_ROLLS else joined(Message("Loot table"), name, by=": ")))
    return suggest(options, spelt.__getitem__, faces=Faces(draft, dict(zip(spelt, goods, strict=False))))
