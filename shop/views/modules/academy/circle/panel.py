"""The odds beside a grid. They follow the selected row, and show what the last edit did."""

from django.http import HttpResponse

from economy.modules.academy.circle.cell import CellOdds
from economy.modules.academy.circle.comparison import Comparison
from economy.modules.academy.circle.offers import NoSuchShop, circle_of
from economy.modules.academy.circle.subjects import Subject, find_group, item_subject, tier_subjects
from economy.modules.academy.circle.why import obstacles_to, place_that_offers
from economy.modules.academy.tables import BIOMES, SETTINGS, Biome, BiomeWeight, FloorWeight, Tier
from economy.modules.items.tables import Item
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from shop.models import Draft
from shop.snapshots import as_seen, snapshot_at, snapshot_of
from shop.views.base import Context, Request, draft_view, render_fragment, table_or_404
from shop.views.modules.academy.circle.forms import place_fields
from shop.views.questions import Question

_LIKELIEST = 8


@draft_view
def odds_panel(request: Request, draft: Draft) -> HttpResponse:
    snapshot, query = snapshot_of(draft), request.GET.dict()
    table = table_or_404(snapshot, query.get("table", ""))
    row = snapshot[table].by_uid.get(query.get("row", ""))
    # The row leads when it is first selected or its key changes; after that the designer's own choice stands.
    following = f"{row.uid}/{table.key_text(row)}" if row else ""
    if not snapshot[BIOMES].find(query.get("biome", "")):
        query.pop("biome", None)  # Renamed or deleted in this very grid.
    question = Question(query, **place_fields(draft))
    opened = query.get("opened") or draft.stamp
    context: Context = {"table": table, "following": following, "opened": opened, "has_biomes": bool(snapshot[BIOMES])}
    try:
        if row and following != query.get("following") and question.is_valid():
            place = _place_for(snapshot, row, question.cleaned_data["floor"], question.cleaned_data["biome"])
            question = Question(query | place, **place_fields(draft))
        if question.is_valid():
            before = snapshot if opened == draft.stamp else as_seen(draft, snapshot_at(draft, draft.revision - 1))
            context |= question.cleaned_data | _figures(before, snapshot, row, **question.cleaned_data)
        problems: list[object] = [*question.problems()]
    except NoSuchShop as wrong:
        problems = [wrong.message]
    context |= {"question": question, "problems": problems}
    return render_fragment(request, draft, "shop/modules/academy/circle/panel.html", context)


def _place_for(snapshot: Snapshot, row: Row, floor: int, biome: Biome) -> dict[str, object]:
    """Where the row makes a difference, as near as can be to where the panel stands."""
    circle = circle_of(snapshot)
    match row:
        case Biome():
            return {"biome": row.id}
        case BiomeWeight():
            return {"biome": row.biome}
        case FloorWeight() if row not in circle.band(floor).values():
            return {"floor": min(max(row.from_floor, 1), circle.floor_count)}
        case Tier():
            return {"arcane": "1"}
        case Item() if place := place_that_offers(snapshot, row, floor, biome):
            return {"floor": place[0], "biome": place[1].id}
    return {}


def _subject_of(snapshot: Snapshot, row: Row | None) -> Subject | None:
    match row:
        case Item():
            return item_subject(snapshot, row)
        case BiomeWeight():
            return find_group(snapshot, f"tag:{row.tag}")
        case FloorWeight() | Tier():
            return find_group(snapshot, f"tier:{row.tier}")
    return None


def _figures(before: Snapshot, snapshot: Snapshot, row: Row | None, floor: int, biome: Biome, arcane: bool) -> Context:
    comparable = before[SETTINGS] and before[BIOMES].find(biome.id)
    comparison = Comparison(before if comparable else snapshot, snapshot, floor, biome, arcane)
    cell: CellOdds = comparison.after
    subject = _subject_of(snapshot, row)
    among = None if subject is None or subject.item else subject
    figures: Context = {
        "cell": cell,
        "arcane_flag": 1 if arcane else None,
        "subject": subject,
        "edited": before is not snapshot,
        "tier_shifts": [comparison.of_group(tier) for tier in tier_subjects(snapshot)],
        "item_shifts": [comparison.of_item(odds.item) for odds in cell.likeliest(_LIKELIEST, among)],
    }
    if subject:
        figures["shift"] = comparison.of_item(subject.item) if subject.item else comparison.of_group(subject)
    if subject and subject.item:
        figures["obstacles"] = list(obstacles_to(snapshot, subject.item, floor, biome, arcane))
    return figures
