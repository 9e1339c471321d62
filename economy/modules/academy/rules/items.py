"""The shop's rules on single items."""

import re
from collections.abc import Iterator

from economy.checks import Finding, Place, Severity, delete_row, row_rule
from economy.modules.academy.catalog import catalog_of, is_material, sell_gold
from economy.modules.items.tables import ITEMS, Item
from economy.tables.row_caching import per_row
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Name, Plural, excerpt, listing
from economy.text.names import mention

RETIRED_ITEM = "item.wallet.ochl.l"

_CARRIED = re.compile(
    r"\bcarr(?:y|ies|ied|ying)\b|\bback ?packs?\b"
    r"|\b(?:bring|brought|take|taken)\b.{0,30}\b(?:battle|combat|run|climb)s?\b"
    r"|배낭|휴대|소지(?!금)|지참|(?:들고|가지고|갖고|지니고)\s*(?:[가간갈갑갔]|다[니닌닐닙녀])|가져[가간갈갑]",
    re.IGNORECASE,
)
_DENIED_BEFORE = re.compile(r"\b(?:not|never|no|nor|cannot|without)\b|n['’]t\b|(?:^|\s)[안못]\s", re.IGNORECASE)
_DENIED_AFTER = re.compile(r"않|없|못|아[니닌님닙]|불가|금지")
_CLAUSE_END = re.compile(r"[.!?;\n]|\bbut\b|지만")


def retired_items(snapshot: Snapshot) -> Iterator[Finding]:
    if item := snapshot[ITEMS].find(RETIRED_ITEM):
        yield Finding(
            "retired-item",
            Severity.ERROR,
            Place(ITEMS, item, "id"),
            Message("{item} is retired: L is a band of the ladder, not an item.", item=mention(item)),
            Message("Players would see a wallet that they cannot get."),
            Message("Delete it."),
            mend=delete_row(Message("Delete the item"), ITEMS, item),
        )


@row_rule(ITEMS)
def sellable_scrap(snapshot: Snapshot, item: Item) -> Iterator[Finding]:
    catalog = catalog_of(snapshot)
    if catalog.category(item) == "scrap" and is_material(item):
        yield Finding(
            "scrap-sellable",
            Severity.WARNING,
            Place(ITEMS, item, "id"),
            Message("{item} is scrap, but its id starts with “mat.”.", item=mention(item)),
            Message("Players could sell it for gold, which the design leaves undecided."),
            Message("Rename it. If scrap should sell, give it a price in Scrap sell prices."),
            evidence=(sell_gold(snapshot, item),),
        )


@per_row(ITEMS)
def _unsellable_material(snapshot: Snapshot, item: Item) -> Name | None:
    return mention(item) if catalog_of(snapshot).category(item) == "material" and not is_material(item) else None


def unsellable_materials(snapshot: Snapshot) -> Iterator[Finding]:
    if kept := _unsellable_material.in_order(snapshot):
        yield Finding(
            "material-unsellable",
            Severity.WARNING,
            Place(ITEMS),
            Plural(
                "This material has an id that does not start with “mat.”: {items}.",
                "These materials have an id that does not start with “mat.”: {items}.",
                items=listing(kept, most=3),
                count=len(kept),
            ),
            Plural("Players could not sell it for gold.", "Players could not sell them for gold.", count=len(kept)),
            Plural(
                "Rename it, or accept this warning if it should not sell.",
                "Rename them, or accept this warning if they should not sell.",
                count=len(kept),
            ),
            evidence=tuple(each.id for each in kept),
        )


def _says_carried(text: str) -> bool:
    # English denies before the verb and Korean mostly after it. "Never carried into a run" is the right wording.
    return any(
        not _DENIED_BEFORE.search(clause[: found.start()]) and not _DENIED_AFTER.search(clause[found.end() :])
        for clause in _CLAUSE_END.split(text)
        for found in _CARRIED.finditer(clause)
    )


@row_rule(ITEMS)
def wallet_wording(snapshot: Snapshot, item: Item) -> Iterator[Finding]:
    if catalog_of(snapshot).is_wallet(item):
        for column, text in (("name", item.name), ("name_en", item.name_en), ("description", item.description)):
            if _says_carried(text):
                yield Finding(
                    "wallet-wording",
                    Severity.WARNING,
                    Place(ITEMS, item, column),
                    Message("{item} is described as carried: “{text}”.", item=mention(item), text=excerpt(text)),
                    Message("Players would expect to spend it in a run, but the wallet stays in the hub."),
                    Message("Describe it as an account feature of the hub."),
                    evidence=(text,),
                )
