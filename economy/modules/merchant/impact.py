"""The merchant: offers and their limits."""

from collections.abc import Iterator

from economy.checks.before_and_after import paired, untouched
from economy.modules.merchant.offers import USUAL_DAYS, buying_out
from economy.modules.merchant.tables import MERCHANT_CATEGORIES, MERCHANT_OFFERS, MERCHANT_PRODUCTS, OFFER_LINES
from economy.modules.merchant.terms import terms_of
from economy.modules.merchant.terms_text import trade_text
from economy.modules.merchant.wording import limit_text
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message


def merchant(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    if untouched(before, after, MERCHANT_OFFERS, OFFER_LINES, MERCHANT_PRODUCTS):
        return
    was, now = (buying_out(each, each[MERCHANT_OFFERS], USUAL_DAYS)[0] for each in (before, after))
    for good in sorted(was.keys() | now.keys()):
        terms = {"good": good.name(after), "now": now[good]}
        if now[good] and not was[good]:
            yield Message("Buying every limited offer for 30 days takes {now:,} {good}.", **terms)
        elif was[good] != now[good]:
            yield Message(
                "Buying every limited offer for 30 days takes {now:,} {good}, was {was:,}.", **terms, was=was[good]
            )
    yield from _offers(before, after)


def _offers(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, MERCHANT_OFFERS):
        if old and new:
            if (earlier := terms_of(before, old)) != (terms := terms_of(after, new)):
                trades = {"now": trade_text(after, terms), "was": trade_text(before, earlier)}
                yield Message("{goal} gives {now}; was {was}.", goal=new.id, **trades)
            if (was := limit_text(old)) != (now := limit_text(new)):
                yield Message("Purchases of {offer}: {now}, was {was}.", offer=new.id, now=now, was=was)
            if old.category != new.category:
                left, entered = (name_in(after, MERCHANT_CATEGORIES, each.category) for each in (old, new))
                yield Message("{offer} moves from {was} to {now}.", offer=new.id, was=left, now=entered)
        elif new:
            yield Message(
                "{offer} is new: {trade} ({limit}).",
                offer=new.id,
                trade=trade_text(after, terms_of(after, new)),
                limit=limit_text(new),
            )
        elif old:
            yield Message("{offer} is no longer sold.", offer=old.id)
