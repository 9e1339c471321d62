"""Flows and amounts in words, the same in findings, pages and the impact report."""

from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

from economy.checks import Place
from economy.flows.flow import Amount, Amounts, Flow
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount
from economy.text.messages import Message, Phrase, Wording, listing

# A long loop's ratio can be far outside a double's range.
_WIDE = Context(prec=30, Emax=MAX_EMAX, Emin=MIN_EMIN)
_BRIEF = Context(prec=3, Emax=MAX_EMAX, Emin=MIN_EMIN)
_LARGEST_SHOWN_PLAINLY = 10**300


@dataclass(frozen=True, slots=True)
class Figure(Phrase):
    """An exact number of any size, as short as people read it."""

    value: Amount

    def __str__(self) -> str:
        value = self.value
        if 1_000 <= value < _LARGEST_SHOWN_PLAINLY or (value < 1_000 and value == int(value)):
            return str(amount(round(value)))
        digits = _WIDE.divide(Decimal(value.numerator), Decimal(value.denominator))
        if 0.1 <= value < 1_000:
            return f"{digits:,.2f}".rstrip("0").rstrip(".")
        return f"{_BRIEF.normalize(digits):g}"


def each_period(count: object, reset: str) -> Message:
    return {
        "never": Message("{count} in all", count=count),
        "daily": Message("{count} a day", count=count),
        "weekly": Message("{count} a week", count=count),
        "monthly": Message("{count} a month", count=count),
    }[reset]


def purchase_limit(limit: int | None, reset: str) -> Message:
    # Korean needs a word that counts the purchases.
    return each_period(Message("{purchases:,}", purchases=limit), reset) if limit else Message("no limit")


def limit_of(flow: Flow) -> Message:
    return purchase_limit(flow.limit, flow.reset)


def goods_text(snapshot: Snapshot, amounts: Amounts, times: Amount = 1, most: int = 3) -> Wording:
    each = (
        Message("{amount} {good}", amount=Figure(count * times), good=good.name(snapshot))
        for good, count in amounts.items()
    )
    return listing(each, most) or Message("nothing")


def place_of(snapshot: Snapshot, flow: Flow) -> Place:
    table, uid, column = flow.cell
    return Place(snapshot.tables[table], snapshot.rows(table).by_uid[uid], column)


def title_of(snapshot: Snapshot, flow: Flow) -> Wording:
    """As its row is called."""
    place = place_of(snapshot, flow)
    return row_title(snapshot, place.table, place.row) if place.row else flow.key


def full_title(snapshot: Snapshot, flow: Flow) -> Message:
    return Message("{title} in “{kind}”", title=title_of(snapshot, flow), kind=flow.kind.title)


def action_text(snapshot: Snapshot, step: Flow, count: int) -> Message:
    """“buy Iron Sword (sword.iron) twice”."""
    times = {1: Message("once"), 2: Message("twice")}.get(count) or Message("{count} times", count=Figure(count))
    if step.kind.action:
        return Message(step.kind.action.template, name=title_of(snapshot, step), times=times)
    goods = list(step.pay if step.is_sale else step.expected)
    name = Message("{name} ({id})", name=goods[0].name(snapshot), id=step.key) if len(goods) == 1 else step.key
    if step.is_sale:
        return Message("sell {name} {times}", name=name, times=times)
    if all(good.is_currency for good in step.pay):
        return Message("buy {name} {times}", name=name, times=times)
    return Message("craft {name} {times}", name=name, times=times)
