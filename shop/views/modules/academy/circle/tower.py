"""Odds across the tower: the heat map, on its own and on an item's page, and a whole climb."""

from functools import partial
from itertools import zip_longest

from django.http import Http404, HttpResponse, QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from economy.modules.academy.circle.climb import Leg, climb, even_route
from economy.modules.academy.circle.subjects import Subject, item_subject, matching_groups
from economy.modules.academy.circle.tower import heat_map, tier_mix_chart
from economy.modules.academy.circle.weights import NoOdds
from economy.modules.academy.tables import BIOMES, Biome
from economy.modules.items.tables import ITEMS
from economy.tables.charts import Chart, Series
from economy.tables.snapshot import Snapshot
from economy.text.chances import floors_text
from economy.text.messages import Message
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_fragment
from shop.views.modules.academy.circle.forms import biome_field, floors_field, rerolls_field, subject_field
from shop.views.modules.academy.circle.lab import lab_page
from shop.views.paging import page_of
from shop.views.questions import FlagField, Question

_MOST_SHORTCUTS = 40
_BIOMES_A_PAGE = 12
_MOST_LEGS = 100
_LEG_FIELDS = ("floors", "biome", "rerolls", "arcane")


def _heat(
    request: Request, snapshot: Snapshot, subject: Subject, arcane: bool = False, floors: range | None = None
) -> Context:
    biomes = page_of(request, list(snapshot[BIOMES]), _BIOMES_A_PAGE, "biomes")
    rows = heat_map(snapshot, subject, arcane, floors, list(biomes))
    return {
        "of": subject,
        "arcane_flag": 1 if arcane else None,
        "biomes": biomes,
        "heat_rows": rows,
        "highest": max((cell.chance for _floors, cells in rows for cell in cells), default=0),
    }


@draft_view
def map_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    fields = {
        "of": subject_field(draft),
        "floors": floors_field(snapshot),
        "biome": biome_field(draft),
        "arcane": FlagField(label=_("Arcane")),
    }
    fields["biome"].label = _("Biome for the tier mix")
    shortcuts = matching_groups(snapshot, "")[:_MOST_SHORTCUTS]
    return lab_page(request, draft, "odds_map", fields, partial(_map, request), {"shortcuts": shortcuts})


def _map(
    request: Request, snapshot: Snapshot, of: Subject | None, floors: range | None, biome: Biome, arcane: bool
) -> Context:
    if of is None:
        return {"needs_item": True}
    return _heat(request, snapshot, of, arcane, floors) | {"tier_mix": tier_mix_chart(snapshot, biome, arcane, floors)}


@draft_view
def item_odds(request: Request, draft: Draft, uid: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    if (item := snapshot[ITEMS].by_uid.get(uid)) is None:
        raise Http404
    try:
        context = _heat(request, snapshot, item_subject(snapshot, item))
    except NoOdds as wrong:
        context = {"problem": wrong.message}
    return render_fragment(request, draft, "shop/modules/academy/circle/item_odds.html", context | {"item": item})


@draft_view
def climb_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    typed = _typed_legs(snapshot, request.GET)
    legs = [_leg_form(draft, values) for values in typed[:_MOST_LEGS]]

    def answer(snapshot: Snapshot, of: Subject | None) -> Context:
        if len(typed) > _MOST_LEGS:
            raise NoOdds(Message("A climb has at most {most} legs.", most=_MOST_LEGS))
        for number, leg in enumerate(legs, 1):
            if problems := leg.problems():
                raise NoOdds(Message("Leg {number}: {problem}", number=number, problem=problems[0]))
        if of is None:
            return {"needs_item": True}
        stops = climb(snapshot, of, [Leg(**leg.cleaned_data) for leg in legs])
        so_far = Series(Message("Met by then"), [round(100 * stop.so_far, 2) for stop in stops])
        chart = Chart(Message("Met by then"), gettext("Floor"), "%", [stop.floor for stop in stops], [so_far])
        return {"stops": stops, "last": stops[-1] if stops else None, "so_far_chart": chart}

    rows = [*legs, _leg_form(draft, {})]
    return lab_page(request, draft, "odds_climb", {"of": subject_field(draft)}, answer, {"legs": rows})


def _typed_legs(snapshot: Snapshot, query: QueryDict) -> list[dict[str, str]]:
    """The legs that have floors; without any in the address, the whole tower."""
    if "leg_floors" not in query:
        route = even_route(snapshot)[:_MOST_LEGS]
        return [{"floors": floors_text(leg.floors).replace("–", "-"), "biome": leg.biome.id} for leg in route]
    rows = zip_longest(*(query.getlist(f"leg_{name}") for name in _LEG_FIELDS), fillvalue="")
    return [dict(zip(_LEG_FIELDS, row, strict=True)) for row in rows if row[0].strip()]


def _leg_form(draft: Draft, values: dict[str, str]) -> Question:
    return Question(
        values,
        floors=floors_field(snapshot_of(draft), required=True),
        biome=biome_field(draft),
        rerolls=rerolls_field(0),
        arcane=FlagField(label=_("Arcane")),
    )
