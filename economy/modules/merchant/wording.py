"""Offers and loops in words, the same in findings, pages and the impact report."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction

from economy.maths.graphs import way_text
from economy.modules.merchant.loops import Loop
from economy.modules.merchant.tables import MerchantOffer
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

# A long loop's ratio can be far outside a double's range.
_WIDE = Context(prec=30, Emax=MAX_EMAX, Emin=MIN_EMIN)


def exact_figure(number: Fraction | int) -> str:
    value = _WIDE.divide(Decimal(number.numerator), Decimal(number.denominator))
    if value and not 1 <= value < 10**15:
        return f"{value.normalize(_WIDE):.3g}"
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def each_period(count: object, reset: str) -> Message:
    return {
        "never": Message("{count} in all", count=count),
        "daily": Message("{count} a day", count=count),
        "weekly": Message("{count} a week", count=count),
        "monthly": Message("{count} a month", count=count),
    }[reset]


def limit_text(offer: MerchantOffer) -> Message:
    return each_period(f"{offer.limit:,}", offer.reset) if offer.limit else Message("no limit")


def loop_problem(snapshot: Snapshot, loop: Loop) -> Message:
    return Message(
        "The loop of trades {way} makes a profit of {percent}%.",
        way=way_text([good.name(snapshot) for good in loop.goods]),
        percent=exact_figure((loop.ratio - 1) * 100),
    )


def loop_effect(snapshot: Snapshot, loop: Loop) -> Message:
    good = loop.goods[0].name(snapshot)
    if loop.most_gain is None:
        return Message("No offer in it has a purchase limit, so players could make endless {good}.", good=good)
    return Message(
        "The limit on {offer} ({limit}) holds a player's gain from it to at most {gain}.",
        offer=loop.first.id,
        limit=limit_text(loop.first),
        gain=each_period(Message("{amount} {good}", amount=exact_figure(loop.most_gain), good=good), loop.first.reset),
    )
