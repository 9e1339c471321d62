"""Saving an offer among 5,000 that all lead to one another, against a save of the same table that touches no flow."""

import random
from collections.abc import Callable, Iterator
from itertools import count
from unittest.mock import patch

from django.contrib.auth.models import User
from django.test import Client, override_settings

from bench.harness import in_turns, report_at_most, seconds
from economy.changes import Add, Update
from economy.flows.loops import profit_loops
from economy.maths.gaining_mixes import GainingMixes
from economy.modules.merchant.tables import MERCHANT_OFFERS
from economy.tables.snapshot import Snapshot
from shop.actions.edit import apply_edits
from shop.actions.samples import load_sample
from shop.models import Door, Draft
from shop.snapshots import snapshot_of

MOST_SLOWER = 10
_MATERIALS, _PRODUCTS = 1_000, 1_500
_GOLD_A_DIAMOND = 110
_REPEAT = 21


def offers() -> Iterator[Add]:
    """Materials are bought, and products are made of gold and three earlier things. Each sells at a loss."""
    pick, costs = random.Random(1), list[int]()
    for number in range(_MATERIALS + _PRODUCTS):
        item, price = f"thing{number:04}", pick.randint(10, 900)
        currency = pick.choice(["gold", "diamond"]) if number < _MATERIALS else "gold"
        costs.append(price * (_GOLD_A_DIAMOND if currency == "diamond" else 1))
        yield Add("items", {"id": item, "name": item, "category": "material"})
        paid = {"price_currency": currency, "price": price}
        yield Add("merchant_offers", {"id": f"get{number:04}", "category": "common", "item": item, **paid})
        for slot, part in enumerate(pick.sample(range(number), 3) if number >= _MATERIALS else ()):
            line = {"item": f"thing{part:04}", "amount": (amount := pick.randint(1, 4))}
            costs[number] += amount * costs[part]
            yield Add("offer_lines", {"offer": f"get{number:04}", "side": "pay", "slot": slot, **line})
        sale = {
            "currency": "gold",
            "amount": costs[number] * pick.randint(20, 60) // 100,
            "price_item": item,
            "price": 1,
        }
        yield Add("merchant_offers", {"id": f"sell{number:04}", "category": "common", **sale})


class Designer:
    def __init__(self, draft: Draft) -> None:
        self._client, self._draft, self._pick, self._turns = Client(), draft, random.Random(2), count(10_000)
        self._products, self._overpaid = count(_MATERIALS, _PRODUCTS // _REPEAT), ""
        self._client.force_login(User.objects.get_or_create(username="saver", is_staff=True, is_superuser=True)[0])

    def now(self) -> Snapshot:
        self._draft.refresh_from_db(fields=["stamp"])
        return snapshot_of(self._draft)

    def save(self, offer: str, column: str, value: Callable[[int], int]) -> None:
        row = self.now()[MERCHANT_OFFERS].find(offer)
        assert row
        edit = {"op": "update", "uid": row.uid, "values": {column: str(value(getattr(row, column)))}}
        body = {"edits": [edit], "since": self._draft.stamp}
        address = self._draft.url("table_edits", MERCHANT_OFFERS.name)
        assert (
            self._client.post(address, body, content_type="application/json").json()["state"]["stamp"] != body["since"]
        )

    def _any(self, verb: str) -> str:
        return f"{verb}{self._pick.randrange(_MATERIALS + _PRODUCTS):04}"

    def move(self) -> None:
        self.save(self._any("get"), "position", lambda _: next(self._turns))

    def reprice(self) -> None:
        """A price falls by a tenth, or a sale gives a tenth more."""
        if next(self._turns) % 4 < 2:
            self.save(self._any("get"), "price", lambda price: price - price // 10 - 1)
        else:
            self.save(self._any("sell"), "amount", lambda amount: amount + amount // 10 + 1)

    def open_loop(self) -> None:
        """Another product sells for twenty times as much."""
        self._overpaid = f"sell{next(self._products):04}"
        self.save(self._overpaid, "amount", lambda amount: amount * 20)
        assert profit_loops(self.now()).found

    def mend_loop(self) -> None:
        self.save(self._overpaid, "amount", lambda amount: amount // 20)
        assert not profit_loops(self.now()).found


@override_settings(ALLOWED_HOSTS=["testserver"])
def run() -> None:
    draft = load_sample("general-store", slug="loops")
    apply_edits(draft, list(offers()), author=None, door=Door.SETUP)
    designer = Designer(draft)
    designer.move()
    cold = seconds(lambda: profit_loops(Snapshot.of(designer.now().declared, designer.now().by_table)), repeat=3)
    print(f"the whole search, with nothing cached: {cold * 1000:,.0f} ms")
    _compare("a price, with no loop", designer, designer.reprice)

    plain, opening, mending = in_turns(designer.move, designer.open_loop, designer.mend_loop, repeat=_REPEAT)
    report_at_most("a save that opens a loop", opening, plain, MOST_SLOWER)
    report_at_most("the save that mends it", mending, plain, MOST_SLOWER)

    sale = designer.now()[MERCHANT_OFFERS].find("sell1200")
    assert sale
    edit = Update(MERCHANT_OFFERS.name, sale.uid, {"amount": sale.amount * 10, "limit": 1, "reset": "daily"})
    apply_edits(draft, [edit], author=None, door=Door.SETUP)
    assert profit_loops(designer.now()).found
    _compare("a price, while a limited loop is left open", designer, designer.reprice)
    draft.game.delete()


def _compare(name: str, designer: Designer, save: Callable[[], None]) -> None:
    plain, ours = in_turns(designer.move, save, repeat=_REPEAT)
    report_at_most(name, ours, plain, MOST_SLOWER)
    with patch.object(GainingMixes, "find", autospec=True, side_effect=GainingMixes.find) as solver:
        seconds(designer.move, _REPEAT)
    print(f"  runs of the solver in {_REPEAT} saves that touch no flow: {solver.call_count} (target 0)")
