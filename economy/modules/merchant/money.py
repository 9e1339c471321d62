"""The currencies of countries, in which stores sell packs."""

from decimal import Decimal
from fractions import Fraction

from economy.tables.values import Choice

# ISO 4217 codes, by their number of decimals.
_CODES = {
    0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF",
    2: """AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CNY COP
        CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR IRR
        JMD KES KGS KHR KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO
        NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB
        TJS TMT TOP TRY TTD TWD TZS UAH USD UYU UZS VES WST XCD XCG YER ZAR ZMW ZWG""",
    3: "BHD IQD JOD KWD LYD OMR TND",
}
DECIMALS = {code: decimals for decimals, codes in _CODES.items() for code in codes.split()}
_OTHER_WORDS = {"KRW": ("원", "₩"), "USD": ("달러",), "JPY": ("엔",), "EUR": ("유로", "€"), "CNY": ("위안",)}
MONEY_CHOICES = tuple(Choice(code, code, _OTHER_WORDS.get(code, ())) for code in sorted(DECIMALS))


def exact_price(price: float) -> Fraction:
    """As it was typed: 4.99 is 499/100."""
    return Fraction(Decimal(repr(price)))


def can_be_paid(money: str, price: float) -> bool:
    return Fraction(exact_price(price) * 10 ** DECIMALS[money]).denominator == 1


def money_text(money: str, price: float | Fraction) -> str:
    return f"{float(price):,.{DECIMALS[money]}f} {money}"
