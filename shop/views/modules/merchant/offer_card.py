"""An offer on one card: what it gives and takes, its limit, and its prices in real money."""

from collections.abc import Mapping, Sequence
from typing import cast

from django.http import HttpResponse

from economy.changes import Add, Delete, Edit, Update
from economy.checks import Finding
from economy.modules.merchant.money import DECIMALS
from economy.modules.merchant.offers import categories_of
from economy.modules.merchant.packs import monies_of
from economy.modules.merchant.tables import (
    MERCHANT_CATEGORIES,
    MERCHANT_OFFERS,
    MERCHANT_PRODUCT_PRICES,
    MERCHANT_PRODUCTS,
    OFFER_LINES,
    MerchantOffer,
)
from economy.modules.merchant.terms import lines_of, money_prices_of, product_of
from economy.tables import new_uid
from economy.tables.columns import Column, read_value
from economy.tables.row_lookup import keys_called
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message, Wording
from economy.text.names import name_of
from economy.text.numbers import BadValue
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view
from shop.views.cards.card import MOST_LINES, Card, Editing, cell_texts, free_slots
from shop.views.cards.entries import Entry, Texts, texts
from shop.views.cards.goods import WITH_ROLLS, WITHOUT_ROLLS, good_cells, line_texts, read_line
from shop.views.cards.page import card_page
from shop.views.modules.merchant import tiles
from shop.views.picker import LONGEST_DROP_DOWN, suggest, typed_so_far

_OFFER_FIELDS = ("id", "category", "limit", "reset")
_PRODUCT_FIELDS = ("product_id", "base_pack")
# By side, the offer's own cells: how the names of its currency and item start, its amount, and that when it has none.
_OWN_CELLS = {"get": ("", "amount", 1), "pay": ("price_", "price", 0)}
_OWN = "own"


@draft_view
def offer_card(request: Request, draft: Draft) -> HttpResponse:
    asked = request.GET
    named = snapshot_of(draft)[MERCHANT_OFFERS].find(asked.get("id", ""))
    uid = request.POST.get("uid") or asked.get("uid") or (named.uid if named else "")
    is_new = not (asked.get("uid") or asked.get("id"))
    return card_page(
        request, draft, _OfferCard(draft, uid if uid.isalnum() and len(uid) <= 32 else new_uid(), is_new, asked)
    )


@draft_view
def money_suggestions(request: Request, draft: Draft) -> HttpResponse:
    """Those that the game has prices in come first."""
    typed = typed_so_far(request).strip().upper()
    codes = dict.fromkeys([*monies_of(snapshot_of(draft)), "KRW", "USD", "JPY", "EUR", *sorted(DECIMALS)])
    return suggest((code, "") for code in codes if code.startswith(typed))


class _OfferCard(Card):
    template = "shop/modules/merchant/offer_card.html"
    fields_template = "shop/modules/merchant/offer_fields.html"
    groups = {"get": Message("The player gets"), "pay": Message("The player pays"), "money": Message("Store prices")}

    def __init__(self, draft: Draft, uid: str, is_new: bool, asked: Mapping[str, object]) -> None:
        self._draft, self._uid, self._is_new, self._asked = draft, uid, is_new, asked

    def _offer(self, snapshot: Snapshot) -> MerchantOffer | None:
        return snapshot[MERCHANT_OFFERS].by_uid.get(self._uid)

    def fields(self, snapshot: Snapshot) -> Mapping[str, Column]:
        """Of a team's columns, those without which no offer can be added."""
        offers, products = (snapshot.tables[table.name] for table in (MERCHANT_OFFERS, MERCHANT_PRODUCTS))
        own = {each.name: each for each in offers.columns if each.name in _OFFER_FIELDS}
        custom = {f"team.{each.name}": each for each in offers.columns if each.custom and each.required}
        return own | custom | {name: products.column_by_name[name] for name in _PRODUCT_FIELDS}

    def entries(self, snapshot: Snapshot) -> dict[str, Texts] | None:
        return self._entries_of(snapshot, offer) if (offer := self._offer(snapshot)) else None

    def _entries_of(self, snapshot: Snapshot, offer: MerchantOffer) -> dict[str, Texts]:
        product, lines = product_of(snapshot, offer), lines_of(snapshot, offer)
        entries = {
            name: cell_texts(column, product if name in _PRODUCT_FIELDS else offer)
            for name, column in self.fields(snapshot).items()
        }
        entries["base_pack"] = ("TRUE",) if product and product.base_pack else ()
        for side, (prefix, amount, _) in _OWN_CELLS.items():
            entries[f"{side}:{_OWN}"] = line_texts(snapshot, offer, MERCHANT_OFFERS.column_by_name[amount], prefix)
            for line in [line for line in lines if line.side == side][: MOST_LINES - 1]:
                entries[f"{side}:{line.uid}"] = line_texts(snapshot, line, OFFER_LINES.column_by_name["amount"])
        for row in money_prices_of(snapshot, offer)[:MOST_LINES]:
            price = cell_texts(MERCHANT_PRODUCT_PRICES.column_by_name["price"], row)
            entries[f"money:{row.uid}"] = texts([row.money, *price])
        return entries

    def first_entries(self, snapshot: Snapshot) -> dict[str, Texts] | None:
        if not self._is_new:
            return None
        if like := snapshot[MERCHANT_OFFERS].by_uid.get(str(self._asked.get("like"))):
            copied = self._entries_of(snapshot, like).items()
            return {
                name.replace(":", ":new"): typed
                for name, typed in copied
                if typed and name not in ("id", *_PRODUCT_FIELDS)
            }
        categories = snapshot[MERCHANT_CATEGORIES].find(str(self._asked.get("category"))), *categories_of(snapshot)
        return {"category": tuple(each.id for each in categories if each)[:1], "reset": ("never",)}

    def editing(self, snapshot: Snapshot, entries: Sequence[Entry]) -> Editing:
        editing, offer, fields = Editing(), self._offer(snapshot), self.fields(snapshot)
        typed = {entry.name: entry.first for entry in entries}
        changed = [entry for entry in entries if entry.is_changed]
        cells: dict[str, object] = {} if offer else {"price": 0}
        for entry in entries:
            if entry.name in fields and entry.name not in _PRODUCT_FIELDS:
                editing.origins[self._uid, fields[entry.name].name] = entry.name
                if entry.is_changed:
                    cells[fields[entry.name].name] = _key_for_name(snapshot, fields[entry.name], entry.first)
        # Until the offer has an id, nothing can refer to it.
        name = typed.get("id") or (offer.id if offer else "")
        lines = Editing([], editing.problems, editing.origins)
        for side in _OWN_CELLS:
            cells |= self._edit_side(snapshot, lines, name, side, [each for each in changed if each.group == side])
        self._edit_product(snapshot, lines, name, entries)
        own = (
            Update(MERCHANT_OFFERS.name, self._uid, cells) if offer else Add(MERCHANT_OFFERS.name, cells, self._uid),
        )
        editing.edits += [*own, *(lines.edits if _is_id(name) else ())]
        return editing

    def _edit_side(
        self, snapshot: Snapshot, editing: Editing, name: str, side: str, changed: list[Entry]
    ) -> dict[str, object]:
        """Gives the offer's own cells. They are filled first, so that an offer of one thing for another has no line."""
        offer, (prefix, amount_name, no_amount) = self._offer(snapshot), _OWN_CELLS[side]
        rows = {line.uid: line for line in (lines_of(snapshot, offer) if offer else ()) if line.side == side}
        slots, cells = free_slots(rows.values()), dict[str, object]()
        own_amount = MERCHANT_OFFERS.column_by_name[amount_name]
        is_vacant = not (offer and line_texts(snapshot, offer, own_amount, prefix))
        for entry in sorted(changed, key=lambda each: each.key != _OWN):
            row = rows.get(entry.key)
            if entry.key == _OWN:
                cells, is_vacant = {**good_cells(None, WITHOUT_ROLLS, prefix), amount_name: no_amount}, True
            if not entry.typed:
                editing.put(OFFER_LINES, row, None)
                continue
            with editing.reading(entry):
                good, amount = read_line(snapshot, entry, WITH_ROLLS if side == "get" else WITHOUT_ROLLS, own_amount)
                if is_vacant and not row and good.table in WITHOUT_ROLLS:
                    cells, is_vacant = {**good_cells(good, WITHOUT_ROLLS, prefix), amount_name: amount}, False
                else:
                    key = {} if row else {"offer": name, "side": side, "slot": next(slots)}
                    editing.put(OFFER_LINES, row, key | good_cells(good, WITH_ROLLS) | {"amount": amount}, entry.name)
        return cells

    def _edit_product(self, snapshot: Snapshot, editing: Editing, name: str, entries: Sequence[Entry]) -> None:
        offer, by_name = self._offer(snapshot), {entry.name: entry for entry in entries}
        product, prices = offer and product_of(snapshot, offer), [each for each in entries if each.group == "money"]
        if not (product_id := by_name.get("product_id")):
            return
        if not product_id.typed and any(entry.typed for entry in prices):
            with editing.reading(product_id):
                raise BadValue(Message("An offer with store prices needs a product ID."))
            return
        cells = {each: by_name[each].first for each in _PRODUCT_FIELDS if each in by_name and by_name[each].is_changed}
        if cells:
            values = (cells if product else cells | {"offer": name}) if product_id.typed else None
            editing.put(MERCHANT_PRODUCTS, product, values, "product_id")
        rows = {row.uid: row for row in (money_prices_of(snapshot, offer) if offer else ())}
        for entry in (each for each in prices if each.is_changed):
            row = rows.get(entry.key)
            values = {"money": entry.first, "price": entry.second} | ({} if row else {"offer": name})
            editing.put(MERCHANT_PRODUCT_PRICES, row, values if entry.typed else None, entry.name)

    def _rows(self, snapshot: Snapshot) -> list[tuple[Table[Row], Row]]:
        if not (offer := self._offer(snapshot)):
            return []
        product = product_of(snapshot, offer)
        return [
            (MERCHANT_OFFERS, offer),
            *((OFFER_LINES, line) for line in lines_of(snapshot, offer)),
            *([(MERCHANT_PRODUCTS, product)] if product else []),
            *((MERCHANT_PRODUCT_PRICES, row) for row in money_prices_of(snapshot, offer)),
        ]

    def deletion(self, snapshot: Snapshot) -> list[Edit]:
        return [Delete(table.name, row.uid) for table, row in self._rows(snapshot)]

    def concerns(self, snapshot: Snapshot, finding: Finding) -> bool:
        return (offer := self._offer(snapshot)) is not None and tiles.offer_behind(finding) == offer.id

    def address(self, snapshot: Snapshot, **query: object) -> str:
        if self._offer(snapshot):
            return self._draft.url("offer_card", uid=self._uid, **query)
        return self._draft.url("merchant")

    def context(self, snapshot: Snapshot) -> Context:
        offer, rows = self._offer(snapshot), categories_of(snapshot)
        return {
            "offer": offer,
            "uid": self._uid,
            "categories": len(rows) <= LONGEST_DROP_DOWN and [Choice(row.id, name_of(row)) for row in rows],
            "has_categories": bool(rows),
            "deleting": offer and Message("Delete {offer} with all of its lines and prices?", offer=offer.id),
            "outcome_template": "shop/modules/merchant/tile.html",
            "stands_under": self._draft.url("merchant"),
        }

    def outcome(self, snapshot: Snapshot) -> Context:
        return tiles.consequences(snapshot, offer) if (offer := self._offer(snapshot)) else {}

    def note(self, snapshot: Snapshot, entry: Entry) -> Wording:
        if not (offer := self._offer(snapshot)):
            return ""
        if entry.group == "money":
            return tiles.price_note(
                snapshot, offer, str(read_value(MERCHANT_PRODUCT_PRICES.column_by_name["money"], entry.first))
            )
        good, amount = read_line(snapshot, entry, WITH_ROLLS, OFFER_LINES.column_by_name["amount"])
        return tiles.line_note(snapshot, offer, entry.group, good, cast("int", amount))


def _key_for_name(snapshot: Snapshot, column: Column, typed: str) -> object:
    if not column.refers_to or snapshot.rows(column.refers_to).find(typed):
        return typed
    called = keys_called(snapshot, column.refers_to, typed)
    return called[0] if len(called) == 1 else typed


def _is_id(typed: str) -> bool:
    try:
        return bool(typed and MERCHANT_OFFERS.column_by_name["id"].type.parse(typed, "."))
    except BadValue:
        return False
