"""Reward tracks at a pace: the day of each reward, the pace that the last one needs, and each lane's total."""

from collections import Counter
from itertools import groupby

from django import forms
from django.http import HttpResponse

from economy.modules.currencies.goods import Good, given_by, price_good
from economy.modules.rewards import tracks
from economy.modules.rewards.derived import pace_chart, star_days
from economy.modules.rewards.tables import MISSIONS, MOST_DAYS, REWARD_TRACKS, WEEK, RewardTrack
from economy.modules.rewards.tracks import Track, tracks_of
from economy.tables.snapshot import Snapshot
from economy.tables.values import LARGEST_WHOLE
from economy.text.messages import Message, Plural
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view
from shop.views.paging import page_of
from shop.views.questions import OptionalWholeField
from shop.views.row_pages import asked_row, glance_page, row_page

_STEPS_A_PAGE = 100
_LINES_A_PAGE = 50
_MOST_IN_A_CELL = 10


def _pace_unit(row: RewardTrack) -> Message:
    units = {"attendance": Message("check-ins a week"), "stages": Message("stars a day")}
    return units.get(row.kind, Message("points a day"))


def _fields(row: RewardTrack | None) -> dict[str, forms.Field]:
    fastest = WEEK if row and row.kind == "attendance" else LARGEST_WHOLE
    pace = Message("Pace ({unit})", unit=_pace_unit(row)) if row else Message("Expected pace")
    return {
        "pace": OptionalWholeField(pace, 1, fastest, row and row.pace),
        "days": OptionalWholeField(Message("Days left"), 1, MOST_DAYS, row and (row.days or "∞"), "days"),
        "held": OptionalWholeField(Message("Points so far"), 0, LARGEST_WHOLE, 0),
    }


def _outlook(track: Track, pace: int, days: int | None, held: int) -> Context:
    step = track.last_step
    needed = track.pace_for(step, days, held) if days else None
    return {
        "track": track,
        "kind": REWARD_TRACKS.column_by_name["kind"].choice_label(track.row.kind),
        "unit": _pace_unit(track.row),
        "last_points": track.points_for(step),
        "last_day": track.step_day(step, pace, held),
        "end_step": track.step_at(track.points_after(days, pace, held)) if days else step,
        "pace_needed": needed,
        "out_of_reach": track.row.kind == "attendance" and (needed or 0) > WEEK,
    }


def _steps(track: Track, pace: int, days: int | None, held: int) -> list[Context]:
    steps = []
    for step, group in groupby(track.rewards, lambda reward: reward.step):
        rewards, day = list(group), track.step_day(step, pace, held)
        lanes = [[(row, given_by(row)) for row in rewards if row.lane == lane] for lane in ("free", "paid")]
        late = bool(days and day > days)
        shown = [(lane[:_MOST_IN_A_CELL], len(lane[_MOST_IN_A_CELL:])) for lane in lanes]
        steps.append({"step": step, "points": track.points_for(step), "day": day, "late": late, "lanes": shown})
    return steps


def _totals(track: Track, end_step: int, days: int | None) -> list[tuple[Message, Good, int, int | None]]:
    """For each part of the track, each good's total and how much of it is reached in time."""
    from_missions: Counter[Good] = Counter()
    for mission in track.missions:
        if good := given_by(mission):
            from_missions[good] += mission.amount * tracks.mission_rounds(mission, days or 1)
    missions = (
        Plural("Every mission, for {count:,} day", "Every mission, for {count:,} days", count=days)
        if days
        else Message("Every mission, once")
    )
    parts = [
        (Message("Free lane"), track.lane_total("free"), track.lane_total("free", end_step)),
        (Message("Paid lane"), track.lane_total("paid"), track.lane_total("paid", end_step)),
        (missions, from_missions, None),
        (Message("Stage stars"), tracks.total_of(track.stars), None),
    ]
    return [
        (title, good, total[good], None if reached is None else reached[good])
        for title, total, reached in parts
        for good in sorted(total)
    ]


def _missions(track: Track, days: int | None) -> list[Context]:
    return [
        {
            "row": mission,
            "good": given_by(mission),
            "repeat": MISSIONS.column_by_name["repeat"].choice_label(mission.repeat),
            "day": tracks.mission_day(mission),
            "needed": tracks.mission_pace_needed(mission, days),
        }
        for mission in track.missions
    ]


def _stages(track: Track, pace: int, held: int) -> list[Context]:
    days = star_days(track, pace, held)
    return [
        {
            "row": stage,
            "stars": [(star, tracks.condition_text(star), given_by(star)) for star in stars[:_MOST_IN_A_CELL]],
            "more_stars": len(stars[_MOST_IN_A_CELL:]),
            "day": days[stars[-1].uid] if stars else None,
        }
        for stage, stars in track.stages
    ]


@draft_view
def rewards_page(request: Request, draft: Draft) -> HttpResponse:
    def answer(snapshot: Snapshot, row: RewardTrack, pace: int | None, days: int | None, held: int | None) -> Context:
        track, pace, days, held = tracks_of(snapshot)[row.id], pace or row.pace, days or row.days, held or 0
        outlook = _outlook(track, pace, days, held)
        return outlook | {
            "pace": pace,
            "days": days,
            "page": page_of(request, _steps(track, pace, days, held), _STEPS_A_PAGE),
            "has_paid_lane": any(reward.lane == "paid" for reward in track.rewards),
            "price_good": price_good(row),
            "totals": page_of(request, _totals(track, outlook["end_step"], days), _LINES_A_PAGE, "totals"),
            "missions": page_of(request, _missions(track, days), _LINES_A_PAGE, "missions"),
            "mission_points": track.mission_points(days or 1),
            "stages": page_of(request, _stages(track, pace, held), _LINES_A_PAGE, "stages"),
            "figure": pace_chart(track, pace, days, held),
        }

    snapshot = snapshot_of(draft)
    everything = tracks_of(snapshot).values()
    first = next((track.row for track in everything if track.row.kind == "pass"), None)
    row = asked_row(request, snapshot, REWARD_TRACKS, first)
    glanced = glance_page(request, [track.row for track in everything], row)
    lines = [_outlook(tracks_of(snapshot)[each.id], each.pace, each.days, 0) for each in glanced]
    glance = {"glance": lines, "glanced": glanced}
    return row_page(
        request, draft, "shop/modules/rewards/rewards.html", REWARD_TRACKS, row, _fields(row), answer, glance
    )
