"""Offers in words, the same in findings, pages and the impact report."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction

from economy.flows.wording import purchase_limit
from economy.modules.merchant.tables import MerchantOffer
from economy.text.messages import Message

# A long loop's ratio can be far outside a double's range.
_WIDE = Context(prec=30, Emax=MAX_EMAX, Emin=MIN_EMIN)


def exact_figure(number: Fraction | int) -> str:
    value = _WIDE.divide(Decimal(number.numerator), Decimal(number.denominator))
    if value and not 1 <= value < 10**15:
        return f"{value.normalize(_WIDE):.3g}"
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def limit_text(offer: MerchantOffer) -> Message:
    return purchase_limit(offer.limit, offer.reset)
