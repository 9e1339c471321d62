"""A level on one card: its own cost, its effect, and its further costs."""

from collections.abc import Mapping, Sequence

from django.http import Http404, HttpResponse

from economy.checks import Finding
from economy.modules.currencies.goods import good_of
from economy.modules.upgrades.costs import cost_lines
from economy.modules.upgrades.curves import curves_of
from economy.modules.upgrades.purchases import level_costs, price_text, summed, upgrade_price
from economy.modules.upgrades.tables import HIGHEST_TOP, UPGRADE_COSTS, UPGRADE_LEVELS, UPGRADE_TRACKS, UpgradeTrack
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount
from economy.text.messages import Message, Wording
from economy.text.numbers import BadValue
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view
from shop.views.cards.card import MOST_LINES, Card, Editing, cell_texts, free_slots
from shop.views.cards.entries import Entry, Texts
from shop.views.cards.goods import WITHOUT_ROLLS, good_cells, line_texts, read_good, read_line
from shop.views.cards.page import card_page
from shop.views.row_pages import asked_row

_AMOUNT = UPGRADE_COSTS.column_by_name["amount"]
_FIELDS = {name: UPGRADE_LEVELS.column_by_name[name] for name in ("cost", "effect")}


@draft_view
def level_card(request: Request, draft: Draft) -> HttpResponse:
    snapshot, asked = snapshot_of(draft), request.GET.get("level", "")
    uid = request.GET.get("uid")
    track = snapshot[UPGRADE_TRACKS].by_uid.get(uid) if uid else asked_row(request, snapshot, UPGRADE_TRACKS)
    level = track.start_level + 1 if track else 0
    if asked:
        level = int(asked) if asked.isdecimal() and len(asked) < 8 else -1
    # An open card keeps what was typed, and says that its track is gone.
    if not (track or request.htmx) or not 0 <= level <= HIGHEST_TOP:
        raise Http404
    return card_page(request, draft, _LevelCard(draft, track.uid if track else "", level))


class _LevelCard(Card):
    template = "shop/modules/upgrades/level_card.html"
    fields_template = "shop/modules/upgrades/level_fields.html"
    groups = {"pay": Message("Further costs")}

    def __init__(self, draft: Draft, uid: str, level: int) -> None:
        self._draft, self._uid, self._level = draft, uid, level

    def _track(self, snapshot: Snapshot) -> UpgradeTrack | None:
        return snapshot[UPGRADE_TRACKS].by_uid.get(self._uid)

    def fields(self, snapshot: Snapshot) -> Mapping[str, Column]:
        return _FIELDS

    def entries(self, snapshot: Snapshot) -> dict[str, Texts] | None:
        if not (track := self._track(snapshot)):
            return None
        row, lines = snapshot[UPGRADE_LEVELS].find(track.id, self._level), cost_lines(snapshot, track, self._level)
        entries = {name: cell_texts(column, row) for name, column in _FIELDS.items()}
        return entries | {f"pay:{line.uid}": line_texts(snapshot, line, _AMOUNT) for line in lines[:MOST_LINES]}

    def editing(self, snapshot: Snapshot, entries: Sequence[Entry]) -> Editing:
        editing, changed = Editing(), [entry for entry in entries if entry.is_changed]
        if not (track := self._track(snapshot)):
            with editing.reading(Entry("track", (), (), ())):
                raise BadValue(Message("Someone has deleted this row."))
            return editing
        key = {"track": track.id, "level": self._level}
        if cells := {entry.name: entry.first for entry in changed if entry.name in _FIELDS}:
            row = snapshot[UPGRADE_LEVELS].find(track.id, self._level)
            is_needed = any(entry.typed for entry in entries if entry.name in _FIELDS) or (
                row and (row.note or row.extra)
            )
            uid = editing.put(UPGRADE_LEVELS, row, (cells if row else key | cells) if is_needed else None)
            editing.origins |= {(uid, name): name for name in _FIELDS}
        rows = {line.uid: line for line in cost_lines(snapshot, track, self._level)}
        slots = free_slots(rows.values())
        for entry in (each for each in changed if each.group == "pay"):
            line, values = rows.get(entry.key), None
            with editing.reading(entry):
                if entry.typed:
                    good, cost = read_line(snapshot, entry, WITHOUT_ROLLS, _AMOUNT)
                    values = (
                        good_cells(good, WITHOUT_ROLLS)
                        | {"amount": cost}
                        | ({} if line else key | {"slot": next(slots)})
                    )
                editing.put(UPGRADE_COSTS, line, values, entry.name)
        return editing

    def concerns(self, snapshot: Snapshot, finding: Finding) -> bool:
        track = self._track(snapshot)
        is_of_level = finding.table.name in (UPGRADE_LEVELS.name, UPGRADE_COSTS.name)
        return track is not None and is_of_level and (finding.key or "").split("/")[:2] == [track.id, str(self._level)]

    def address(self, snapshot: Snapshot, **query: object) -> str:
        if self._track(snapshot):
            return self._draft.url("level_card", uid=self._uid, level=self._level, **query)
        return self._draft.url("upgrades")

    def context(self, snapshot: Snapshot) -> Context:
        context: Context = {"level": self._level, "stands_under": self._draft.url("upgrades")}
        if not (track := self._track(snapshot)):
            return context
        curve, level = curves_of(snapshot)[track.id], self._level
        return context | {
            "track": track,
            "good": good_of(track),
            "formula_cost": amount(curve.formula_cost(level)) if level > curve.start else "",
            "formula_effect": amount(curve.effects.computed(level)) if curve.has(level) else "",
            "neighbours": [each for each in (level - 1, level + 1) if curve.has(each) and each <= HIGHEST_TOP],
        }

    def outcome(self, snapshot: Snapshot) -> Context:
        track, level = self._track(snapshot), self._level
        if not track or not (curve := curves_of(snapshot)[track.id]).has(level):
            return {"facts": [(Message("Level"), Message("The track has no such level."))]}
        facts: list[tuple[Wording, Wording]] = [
            (Message("Effect"), f"{amount(curve.effect(level))} {track.effect_unit}")
        ]
        if level > curve.start:
            facts += [
                (Message("The level costs in all"), price_text(snapshot, level_costs(snapshot, track, level))),
                (Message("Running total"), price_text(snapshot, upgrade_price(snapshot, track, curve.start, level))),
            ]
        if level - 1 > curve.start:
            facts.append((Message("The level before"), price_text(snapshot, level_costs(snapshot, track, level - 1))))
        return {"facts": facts}

    def note(self, snapshot: Snapshot, entry: Entry) -> Wording:
        good, track = read_good(snapshot, entry.first, WITHOUT_ROLLS), self._track(snapshot)
        total = summed(cost_lines(snapshot, track)).get(good) if track else None
        return Message("{amount} over all levels", amount=amount(total)) if total else ""
