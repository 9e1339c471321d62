"""The item that a person means by what they typed: its id, or its name in either language."""

from collections.abc import Iterable
from dataclasses import dataclass

from economy.modules.items.tables import ITEMS, Item
from economy.tables.caching import cached
from economy.tables.search import search_words
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from economy.tables.values import nearest
from economy.text.messages import Explained, Message, Wording, excerpt, listing
from economy.text.names import mention


class NoSuchItem(Explained):
    """What was typed is not exactly one item."""


@dataclass(frozen=True)
class _Index:
    by_name: dict[str, list[Item]]
    # Each item's id and names, a line each, with a line end before and after.
    texts: list[tuple[Item, str]]


@cached
def _index(snapshot: Snapshot) -> _Index:
    index = _Index({}, [])
    for item in snapshot[ITEMS]:
        names = dict.fromkeys(folded(name) for name in (item.id, item.name, item.name_en) if name)
        for name in names:
            index.by_name.setdefault(name, []).append(item)
        index.texts.append((item, "\n".join(["", *names, ""])))
    return index


def items_called(snapshot: Snapshot, text: str) -> list[Item]:
    """An id wins over a name, so that every item can be reached. “Name (id)”, as pages write it, is read too."""
    if item := snapshot[ITEMS].find(text.strip()):
        return [item]
    by_name = _index(snapshot).by_name
    if named := by_name.get(folded(text)):
        return named
    name, _, bracketed = folded(text).removesuffix(")").rpartition("(")
    return [item for item in by_name.get(name.strip(), ()) if folded(item.id) == bracketed]


def find_item(snapshot: Snapshot, text: str) -> Item:
    """Never a guess: anything but one item is refused, with the candidates."""
    items, name = items_called(snapshot, text), excerpt(text)
    if len(items) == 1:
        return items[0]
    if items:
        raise NoSuchItem(
            Message("Several items are named “{name}”: {items}. Give the id.", name=name, items=candidates(items))
        )
    if likely := candidates(likely_items(snapshot, text)):
        raise NoSuchItem(Message("No item has the id or name “{name}”. Did you mean {items}?", name=name, items=likely))
    raise NoSuchItem(Message("No item has the id or name “{name}”.", name=name))


def split_items(snapshot: Snapshot, text: str) -> list[str]:
    """The entries of a list with commas. A name that holds commas itself stays whole."""
    parts, entries = text.replace("，", ",").split(","), []
    most_parts = 1 + _most_commas(snapshot)
    while parts:
        spans = range(min(most_parts, len(parts)), 1, -1)
        span = next((span for span in spans if items_called(snapshot, ",".join(parts[:span]))), 1)
        entries.append(",".join(parts[:span]).strip())
        del parts[:span]
    return entries


@cached
def _most_commas(snapshot: Snapshot) -> int:
    return max((name.count(",") for name in _index(snapshot).by_name), default=0)


def matching_items(snapshot: Snapshot, text: str) -> list[Item]:
    """Those whose id and names hold every word: first what is called just that, then what starts so."""
    words, start = search_words(text), f"\n{folded(text)}"
    found = _index(snapshot).texts
    for word in words:
        found = [each for each in found if word in each[1]]
    return [item for item, _ in sorted(found, key=lambda each: (f"{start}\n" not in each[1], start not in each[1]))]


def likely_items(snapshot: Snapshot, text: str) -> list[Item]:
    """What a part of a name, or a slip in one, may mean."""
    by_name = _index(snapshot).by_name
    return matching_items(snapshot, text) or by_name.get(nearest(folded(text), by_name) or "", [])


def candidates(items: Iterable[Item]) -> Wording:
    return listing(map(mention, items))
