"""An offer as the shelf shows it, and the figures that stand beside its card."""

from dataclasses import replace
from fractions import Fraction

from django.utils.translation import get_language

from economy.checks import Finding
from economy.flows import Good, haul_of
from economy.modules.currencies.tables import CURRENCIES
from economy.modules.merchant.contents import rolls_worth, worth_of
from economy.modules.merchant.money import money_text
from economy.modules.merchant.offers import USUAL_DAYS, most_purchases
from economy.modules.merchant.packs import Pack, base_pack, monies_of, pack_by_uid, value_for_money
from economy.modules.merchant.tables import MERCHANT_CATEGORIES, MERCHANT_OFFERS, MerchantOffer
from economy.modules.merchant.terms import Terms, product_of, terms_of
from economy.modules.merchant.terms_text import figure_text, rolls_text, worth_text
from economy.modules.merchant.wording import exact_figure, limit_text
from economy.tables.faces import face_behind, own_image
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording, listing
from shop.views.base import Context
from shop.views.wares import MOST_LINES, Money, Price, Ware, bundle_of, chest_of, name_for_reader

_MOST_UNITS_TRIED = 3


def pack_of(snapshot: Snapshot, offer: MerchantOffer) -> Pack | None:
    return pack_by_uid(snapshot).get(product.uid) if (product := product_of(snapshot, offer)) else None


def monies_for_reader(snapshot: Snapshot) -> list[str]:
    """Those in use. A reader of Korean gets won first."""
    return sorted(monies_of(snapshot), key=lambda money: (money, get_language()) != ("KRW", "ko"))


def percent(value: Fraction | None) -> str:
    return "" if value is None else f"{exact_figure(round(100 * value))}%"


def offer_ware(snapshot: Snapshot, offer: MerchantOffer, money: str) -> Ware:
    """With its store price in that country's currency, if it has one."""

    def pricing(game: Snapshot) -> Price | None:
        if (same := game[MERCHANT_OFFERS].find(offer.id)) is None:
            return None
        price: dict[Good | Money, float | Fraction] = {}
        if (pack := pack_of(game, same)) and money in pack.prices:
            price[Money(money, money_text)] = pack.prices[money]
        price |= terms_of(game, same).pay.items()
        return price if price or not pack else None

    terms = terms_of(snapshot, offer)
    rolls = [
        (chest_of(face_behind(snapshot, *loot)), rolls_text(name_for_reader(snapshot, loot), times))
        for loot, times in ((Good("loot_tables", key), times) for key, times in list(terms.rolls.items())[:MOST_LINES])
    ]
    ware = bundle_of(snapshot, terms.get, rolls).priced(snapshot, pricing)
    image = own_image(snapshot.tables[MERCHANT_OFFERS.name], offer)
    return replace(ware, face=ware.face._replace(image=image)) if image else ware


def tile(snapshot: Snapshot, offer: MerchantOffer, days: int = USUAL_DAYS) -> Context:
    terms, count, pack = terms_of(snapshot, offer), most_purchases(offer, days), pack_of(snapshot, offer)
    money = next((money for money in monies_for_reader(snapshot) if money in pack.prices), "") if pack else ""
    shown: Context = {
        "row": offer,
        "ware": offer_ware(snapshot, offer, money),
        "not_shown": sum(max(len(each) - MOST_LINES, 0) for each in (terms.get, terms.rolls, terms.pay)),
        "limit": limit_text(offer),
    }
    if pack:
        return shown | {"lacks_money": not money, "value": percent(value_for_money(snapshot, pack, money))}
    if terms.is_plain:
        price, amount = sum(terms.pay.values()), sum(terms.get.values())
        shown["unit_price"] = exact_figure(Fraction(price, amount)) if price > 1 and amount > 1 else None
        shown |= {"most_received": count * amount, "most_paid": count * price} if count else {}
    return shown


def offer_behind(finding: Finding) -> str | None:
    """The id of the offer that it is about, or about a part of."""
    is_of_offer = finding.table.module == MERCHANT_OFFERS.module and finding.table.name != MERCHANT_CATEGORIES.name
    return finding.key.split("/")[0] if is_of_offer and finding.key else None


def _unit(snapshot: Snapshot, terms: Terms) -> Good | None:
    """What an offer's figures are counted in: the base pack's good, or a currency that buys all that it takes."""
    if terms.for_money:
        return base.unit if (base := base_pack(snapshot)) else None
    currencies = [
        *(good for good in terms.pay if good.is_currency),
        *(Good(CURRENCIES.name, row.id) for row in snapshot[CURRENCIES]),
    ]
    tried = list(dict.fromkeys(currencies))[:_MOST_UNITS_TRIED]
    return next((unit for unit in tried if not worth_of(snapshot, terms.pay, unit).unknown), None)


def consequences(snapshot: Snapshot, offer: MerchantOffer) -> Context:
    terms, pack, base = terms_of(snapshot, offer), pack_of(snapshot, offer), base_pack(snapshot)
    facts: list[tuple[Wording, Wording | None]] = []
    if pack:
        facts += [
            (Message("Worth"), worth_text(snapshot, pack)),
            (Message("Base pack"), base.pack.offer.id if base else None),
        ]
    elif (unit := _unit(snapshot, terms)) and terms.pay.keys() - {unit}:
        facts.append(
            (
                Message("Its price, at the cheapest"),
                figure_text(snapshot, unit, worth_of(snapshot, terms.pay, unit).amount),
            )
        )
    if (count := most_purchases(offer, USUAL_DAYS)) and not pack:
        paid = listing(figure_text(snapshot, good, count * amount) for good, amount in terms.pay.items())
        facts.append((Message("Buying out for 30 days"), paid))
    return {"tile": tile(snapshot, offer), "days": USUAL_DAYS, "facts": [each for each in facts if each[1]]}


def price_note(snapshot: Snapshot, offer: MerchantOffer, money: str) -> Wording:
    value = value_for_money(snapshot, pack, money) if (pack := pack_of(snapshot, offer)) else None
    return Message("{percent} of the base pack's value", percent=percent(value)) if value else ""


def line_note(snapshot: Snapshot, offer: MerchantOffer, side: str, good: Good, amount: int) -> Wording:
    """What the line would cost at the cheapest, where that is not this very offer."""
    terms, is_roll = terms_of(snapshot, offer), good.table == "loot_tables"
    amounts = haul_of(snapshot, {good.id: amount}).mean if is_roll else {good: amount}
    unit = _unit(snapshot, terms) if terms.for_money or side == "pay" else None
    worth = unit and (rolls_worth(snapshot, good.id, amount, unit) if is_roll else worth_of(snapshot, amounts, unit))
    if unit and unit != good and worth and worth.amount:
        figure = figure_text(snapshot, unit, worth.amount)
        return Message("at least {worth}", worth=figure) if worth.unknown else Message("worth {worth}", worth=figure)
    if is_roll and amounts:
        most = sorted(amounts, key=lambda each: -amounts[each])
        return Message(
            "on average {goods}", goods=listing((figure_text(snapshot, each, amounts[each]) for each in most), 2)
        )
    return Message("not sold for {good}", good=unit.name(snapshot)) if unit and unit != good else ""
