"""What stands beside the grids of the reward tracks."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from economy.checks.before_and_after import earlier_row
from economy.checks.changed_curves import ChartPair
from economy.modules.currencies.goods import Good, amounts_text, given_by
from economy.modules.rewards.tables import LANES, MISSIONS, REWARD_TRACKS, STAGE_STARS, STAGES, TRACK_REWARDS, Stage
from economy.modules.rewards.tracks import (
    Track,
    mission_day,
    mission_pace_needed,
    mission_rounds,
    stars_of,
    total_of,
    tracks_by_id,
    tracks_of,
)
from economy.tables.charts import Chart, Series
from economy.tables.derived import Derived, Figure, Figures, Grid, derived_by_parent, derived_by_row
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, joined
from economy.text.names import name_of

_MOST_LINES = 6
_MOST_POINTS = 120
_MOST_STAGES = 100


def _of_tracks(label: Message, decimals: int | None = 0) -> Callable[[Callable[[Snapshot, Track], Figures]], Derived]:
    """From a function that gives the figures of one track, or of its rewards, missions, stages or stars."""
    return lambda figures: derived_by_parent(REWARD_TRACKS, label, decimals)(
        lambda snapshot, row: figures(snapshot, tracks_by_id(snapshot)[row.id])
    )


@_of_tracks(Message("Last step"))
def last_steps(snapshot: Snapshot, track: Track) -> Figures:
    return {track.row.uid: track.last_step}


@_of_tracks(Message("Last reward on day"))
def last_days(snapshot: Snapshot, track: Track) -> Figures:
    return {track.row.uid: track.step_day(track.last_step)} if track.rewards else {}


@_of_tracks(Message("Pace needed"))
def paces_needed(snapshot: Snapshot, track: Track) -> Figures:
    return {track.row.uid: track.pace_for(track.last_step, days)} if (days := track.row.days) else {}


@_of_tracks(Message("Reward"), decimals=None)
def reward_names(snapshot: Snapshot, track: Track) -> Figures:
    return {row.uid: good.name(snapshot) for row in (*track.rewards, *track.stars) if (good := given_by(row))}


@_of_tracks(Message("Points needed"))
def reward_points(snapshot: Snapshot, track: Track) -> Figures:
    return {row.uid: track.points_for(row.step) for row in track.rewards}


@_of_tracks(Message("Reached on day"))
def reward_days(snapshot: Snapshot, track: Track) -> Figures:
    return {row.uid: track.step_day(row.step) for row in track.rewards}


@_of_tracks(Message("Lane's total so far"))
def lane_totals(snapshot: Snapshot, track: Track) -> Figures:
    totals: Counter[object] = Counter()
    figures = {}
    for row in track.rewards:
        totals[counted := (row.lane, given_by(row))] += row.amount
        figures[row.uid] = totals[counted]
    return figures


@_of_tracks(Message("Reached on day"))
def mission_days(snapshot: Snapshot, track: Track) -> Figures:
    return {row.uid: mission_day(row) for row in track.missions}


@_of_tracks(Message("Needed a week"))
def mission_paces(snapshot: Snapshot, track: Track) -> Figures:
    return {row.uid: mission_pace_needed(row, track.row.days) for row in track.missions}


@_of_tracks(Message("Points while open"))
def mission_season_points(snapshot: Snapshot, track: Track) -> Figures:
    return {row.uid: row.points * mission_rounds(row, days) for row in track.missions if (days := track.row.days)}


def star_days(track: Track, pace: int, held: int = 0) -> dict[str, int]:
    """For a player who earns every star of a stage before the next."""
    return {star.uid: track.day_of(place, pace, held) for place, star in enumerate(track.stars, 1)}


@_of_tracks(Message("Reached on day"))
def star_and_stage_days(snapshot: Snapshot, track: Track) -> Figures:
    days = star_days(track, track.row.pace)
    return days | {stage.uid: days[stars[-1].uid] for stage, stars in track.stages if stars}


@derived_by_row(STAGES, Message("Stars"))
def stage_star_counts(snapshot: Snapshot, stage: Stage) -> Figure:
    return len(stars_of(snapshot, stage))


@derived_by_row(STAGES, Message("Gives in all"), decimals=None)
def stage_totals(snapshot: Snapshot, stage: Stage) -> Figure:
    return amounts_text(snapshot, total_of(stars_of(snapshot, stage)))


def _days_up_to(last: int) -> list[int]:
    return [*range(0, last, -(-last // _MOST_POINTS)), last]


def tracks_chart(snapshot: Snapshot) -> Chart:
    return _steps_chart([track for track in tracks_of(snapshot).values() if track.rewards][:_MOST_LINES])


def changed_tracks(before: Snapshot, after: Snapshot) -> Iterator[ChartPair]:
    earlier = tracks_of(before)
    for new in (track for track in tracks_of(after).values() if track.rewards):
        row = earlier_row(before, REWARD_TRACKS, new.row)
        if (old := earlier[row.id] if row else None) != new:
            both = _steps_chart([old, new] if old and old.rewards else [new])
            both = replace(both, title=joined(name_of(new.row), both.title, by=" › "))
            *was, now = (replace(both, series=[replace(each, label=both.y_title)]) for each in both.series)
            yield was[0] if was else None, now


def _steps_chart(tracks: list[Track]) -> Chart:
    days = _days_up_to(max((track.row.days or track.step_day(track.last_step) for track in tracks), default=1))

    def steps(track: Track) -> list[int | None]:
        closing = track.row.days or days[-1]
        return [track.step_at(track.points_after(day, track.row.pace)) if day <= closing else None for day in days]

    return Chart(
        Message("The step reached, day by day"),
        Message("Day"),
        Message("Step"),
        days,
        [Series(name_of(track.row), steps(track)) for track in tracks],
        caption=Message("At each track's expected pace."),
    )


def pace_chart(track: Track, pace: int, open_days: int | None, held: int) -> Chart:
    days = _days_up_to(open_days or max(track.step_day(track.last_step, pace, held), 1))
    paces = {pace: False}
    if open_days:
        paces.setdefault(track.pace_for(track.last_step, open_days, held), True)
    series = [
        Series(
            Message("Pace {pace:,}", pace=each),
            [track.step_at(track.points_after(day, each, held)) for day in days],
            dashed=dashed,
        )
        for each, dashed in paces.items()
    ]
    return Chart(Message("The step reached, day by day"), Message("Day"), Message("Step"), days, series)


def lanes_chart(snapshot: Snapshot) -> Chart:
    tracks = list(tracks_of(snapshot).values())[: 5 * _MOST_LINES]
    return Chart(
        Message("Rewards in each lane"),
        "",
        "",
        [name_of(track.row) for track in tracks],
        [
            Series(lane.label, [sum(row.lane == lane.value for row in track.rewards) for track in tracks], "bar")
            for lane in LANES
        ],
        stacked=True,
    )


def mission_points_chart(snapshot: Snapshot) -> Chart:
    seasons = [(track, days) for track in tracks_of(snapshot).values() if track.missions and (days := track.row.days)]
    del seasons[5 * _MOST_LINES :]
    return Chart(
        Message("Points from missions"),
        "",
        Message("Of the last step (%)"),
        [name_of(track.row) for track, _ in seasons],
        [
            Series(
                Message("Of the last step (%)"),
                [
                    round(100 * track.mission_points(days) / track.points_for(track.last_step))
                    if track.rewards
                    else None
                    for track, days in seasons
                ],
                "bar",
            )
        ],
        caption=Message("If a player finishes every mission while the track is open."),
    )


def stars_chart(snapshot: Snapshot) -> Chart:
    stages = list(islice((stage for track in tracks_of(snapshot).values() for stage in track.stages), _MOST_STAGES))
    currencies = Counter(star.currency for _, stars in stages for star in stars if star.currency).most_common(1)
    goods = [Good("currencies", name) for name, _ in currencies]
    return Chart(
        Message("What each stage's stars give"),
        "",
        goods[0].name(snapshot) if goods else "",
        [name_of(stage) for stage, _ in stages],
        [Series(good.name(snapshot), [total_of(stars)[good] for _, stars in stages], "bar") for good in goods],
        caption=Message("In the currency that stars give most often."),
    )


GRIDS = (
    Grid(REWARD_TRACKS, (last_steps, last_days, paces_needed), (tracks_chart,)),
    Grid(TRACK_REWARDS, (reward_names, reward_points, reward_days, lane_totals), (tracks_chart, lanes_chart)),
    Grid(MISSIONS, (mission_days, mission_paces, mission_season_points), (mission_points_chart,)),
    Grid(STAGES, (stage_star_counts, star_and_stage_days, stage_totals), (stars_chart,), order_by="position"),
    Grid(STAGE_STARS, (reward_names, star_and_stage_days), (stars_chart,)),
)
