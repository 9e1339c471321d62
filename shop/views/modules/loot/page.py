"""One loot table's exact odds, the tries and cost that they come to, and some seeded tries."""

from collections.abc import Iterable, Iterator, Sequence

from django import forms
from django.http import HttpResponse
from django.utils.translation import get_language

from economy.maths.rng import LARGEST_SEED
from economy.modules.currencies.goods import Good, given_by
from economy.modules.items.tables import ITEMS
from economy.modules.loot.derived import hunt_of, hunts_chart, share_of
from economy.modules.loot.odds import blank_chance, goods_reckoner, jackpot_hunt, jackpot_rate
from economy.modules.loot.rolling import roll
from economy.modules.loot.tables import LOOT_TABLES, LootEntry, LootTable
from economy.modules.loot.tries import MOST_TRIES, SHARES, Hunt
from economy.modules.loot.wheels import Wheel, rollable_wheels, wheels_of, why_unrollable
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view
from shop.views.modules.loot.prizes import prizes
from shop.views.odds_files import MOST_ROWS, language_field
from shop.views.paging import page_of
from shop.views.questions import OptionalWholeField
from shop.views.row_pages import asked_row, glance_page, row_page

_USUAL_TRIES = 100
_LINES_A_PAGE = 40
_SHOWN_TRIES = 10
_CURVES = 3


def _fields() -> dict[str, forms.Field]:
    return {
        "tries": OptionalWholeField(Message("Tries"), 1, MOST_TRIES, _USUAL_TRIES),
        "seed": OptionalWholeField(Message("Seed"), 0, LARGEST_SEED, 1),
    }


def _waiting(wheel: Wheel, hunt: Hunt, tries: int) -> Context:
    mean = hunt.mean_tries
    return {
        "mean": mean,
        "by_share": [hunt.tries_to(share) for share in SHARES],
        "none": hunt.none_in(tries),
        "certain_by": hunt.certain_by,
        "cost": mean * wheel.row.price if wheel.row.price else None,
    }


def entry_line(snapshot: Snapshot, wheel: Wheel, entry: LootEntry) -> Context:
    return {
        "row": entry,
        "good": given_by(entry),
        "nested": snapshot[LOOT_TABLES].find(entry.nested) if entry.nested else None,
        "chance": share_of(wheel, entry),
        "hunt": hunt_of(wheel, entry),
    }


def _entries(snapshot: Snapshot, wheel: Wheel, places: Sequence[int], tries: int) -> Iterator[Context]:
    for line in (entry_line(snapshot, wheel, wheel.entries[place]) for place in places if place < len(wheel.entries)):
        yield line | {"waiting": _waiting(wheel, line["hunt"], tries) if line["hunt"] else None}


def _coupons(snapshot: Snapshot, wheel: Wheel) -> Iterator[Context]:
    for coupon in wheel.coupons[:_LINES_A_PAGE]:
        rollable = coupon.guarantees in rollable_wheels(snapshot)
        yields = list(goods_reckoner(snapshot).plain(coupon.guarantees).items()) if rollable else []
        yield {
            "row": coupon,
            "good": Good(ITEMS.name, coupon.coupon),
            "table": wheels_of(snapshot)[coupon.guarantees].row,
            "yields": yields[:_SHOWN_TRIES],
            "more": len(yields[_SHOWN_TRIES:]),
        }


def _some_tries(snapshot: Snapshot, name: str, seed: int) -> Iterator[tuple[list[tuple[Good, int]], bool]]:
    misses = 0
    for attempt in range(_SHOWN_TRIES):
        made = roll(rollable_wheels(snapshot), name, seed, attempt, misses)
        misses = made.misses
        yield list(made.drops.items())[:_SHOWN_TRIES], made.by_pity


def _glance(snapshot: Snapshot, rows: Iterable[LootTable]) -> Iterator[Context]:
    for name, wheel in ((row.id, wheels_of(snapshot)[row.id]) for row in rows):
        rollable = name in rollable_wheels(snapshot)
        rate = jackpot_rate(wheel) if rollable and wheel.jackpots else None
        yield {
            "wheel": wheel,
            "kind": LOOT_TABLES.column_by_name["kind"].choice_label(wheel.row.kind),
            "rollable": rollable,
            "blank": blank_chance(snapshot, name) if rollable else 0,
            "jackpot": rate,
            "cost": wheel.row.price / rate if rate and wheel.row.price else None,
        }


@draft_view
def loot_page(request: Request, draft: Draft) -> HttpResponse:
    def answer(snapshot: Snapshot, row: LootTable, tries: int | None, seed: int | None) -> Context:
        wheel, tries = wheels_of(snapshot)[row.id], tries or _USUAL_TRIES
        if why := why_unrollable(snapshot, row.id):
            return {"unrollable": why}
        odds = sorted(goods_reckoner(snapshot).odds(row.id).items(), key=lambda pair: (pair[1].overall.chance, pair[0]))
        # The entries and the goods turn their pages together.
        page = page_of(request, range(max(len(odds), len(wheel.entries))), _LINES_A_PAGE)
        shown = [odds[place] for place in page if place < len(odds)]
        curves: list[tuple[Wording, Hunt]] = [(Message("Jackpot"), jackpot_hunt(wheel))] if wheel.jackpots else []
        by_hunt = {each.hunt: good.name(snapshot) for good, each in reversed(shown)}
        curves += [(name, hunt) for hunt, name in by_hunt.items()][::-1][:_CURVES]
        return {
            **prizes(snapshot, row, [(good, each.ordinary.chance) for good, each in odds]),
            "wheel": wheel,
            "tries": tries,
            "page": page,
            "jackpot": _waiting(wheel, jackpot_hunt(wheel), tries) if wheel.jackpots else None,
            "jackpot_rate": jackpot_rate(wheel),
            "goods": [(good, each, _waiting(wheel, each.hunt, tries)) for good, each in shown],
            "entries": list(_entries(snapshot, wheel, page, tries)),
            "coupons": list(_coupons(snapshot, wheel)),
            "some_tries": list(_some_tries(snapshot, row.id, 1 if seed is None else seed)),
            "figure": hunts_chart(Message("Tries to the first drop"), curves),
            "formats": list(MOST_ROWS),
            "languages": language_field(snapshot).widget.render("language", get_language()),
        }

    snapshot = snapshot_of(draft)
    wheels = wheels_of(snapshot).values()
    first = max(wheels, key=lambda wheel: (wheel.row.kind != "group", bool(wheel.jackpots)), default=None)
    row = asked_row(request, snapshot, LOOT_TABLES, first.row if first else None)
    glanced = glance_page(request, sorted(snapshot[LOOT_TABLES], key=lambda each: each.kind == "group"), row)
    glance = {"glance": list(_glance(snapshot, glanced)), "glanced": glanced}
    return row_page(request, draft, "shop/modules/loot/loot.html", LOOT_TABLES, row, _fields(), answer, glance)
