"""What an offer gives and takes, in words."""

from collections.abc import Mapping
from fractions import Fraction

from economy.modules.currencies.goods import Good, amount_text
from economy.modules.merchant.packs import Pack, base_pack, pack_worth
from economy.modules.merchant.terms import Terms
from economy.modules.merchant.wording import exact_figure
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, Wording, listing

_MOST_NAMED = 8


def loot_name(snapshot: Snapshot, table: str) -> Wording:
    return name_in(snapshot, snapshot.tables["loot_tables"], table)


def rolls_text(table: Wording, times: int) -> Message:
    return Plural("{count:,} roll of {table}", "{count:,} rolls of {table}", count=times, table=table)


def _each(snapshot: Snapshot, amounts: Mapping[Good, int]) -> list[Message]:
    return [amount_text(snapshot, good, amount) for good, amount in amounts.items()]


def given_text(snapshot: Snapshot, terms: Terms) -> Wording:
    rolls = (rolls_text(loot_name(snapshot, table), times) for table, times in terms.rolls.items())
    return listing([*_each(snapshot, terms.get), *rolls], _MOST_NAMED) or Message("nothing")


def taken_text(snapshot: Snapshot, terms: Terms) -> Wording:
    money = [Message("real money")] if terms.for_money else []
    return listing([*money, *_each(snapshot, terms.pay)], _MOST_NAMED) or Message("nothing")


def trade_text(snapshot: Snapshot, terms: Terms) -> Message:
    return Message("{goods} for {price}", goods=given_text(snapshot, terms), price=taken_text(snapshot, terms))


def figure_text(snapshot: Snapshot, good: Good, figure: Fraction | int) -> Message:
    """A mean or a worth, whose decimals matter only while it is small."""
    return Message(
        "{amount} {good}", amount=exact_figure(figure if figure < 100 else round(figure)), good=good.name(snapshot)
    )


def worth_text(snapshot: Snapshot, pack: Pack) -> Message | None:
    base, worth = base_pack(snapshot), pack_worth(snapshot, pack)
    if not base or not worth or worth.amount <= 0:
        return None
    known = figure_text(snapshot, base.unit, worth.amount)
    left_out = listing((good.name(snapshot) for good in worth.unknown), 3)
    return Message("{worth}, not counting {goods}", worth=known, goods=left_out) if left_out else known
