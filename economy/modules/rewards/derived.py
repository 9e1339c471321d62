"""What stands beside the grids of the reward tracks."""

from collections import Counter

from economy.modules.currencies.goods import Good, amounts_text, given_by
from economy.modules.rewards.tables import LANES, MISSIONS, REWARD_TRACKS, STAGE_STARS, STAGES, TRACK_REWARDS
from economy.modules.rewards.tracks import Track, mission_day, mission_pace_needed, mission_rounds, total_of, tracks_of
from economy.tables.charts import Chart, Series
from economy.tables.derived import Figures, Grid, derived
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import name_of

_MOST_LINES = 6
_MOST_POINTS = 120


@derived(Message("Last step"))
def last_steps(snapshot: Snapshot) -> Figures:
    return {track.row.uid: track.last_step for track in tracks_of(snapshot).values()}


@derived(Message("Last reward on day"))
def last_days(snapshot: Snapshot) -> Figures:
    return {track.row.uid: track.step_day(track.last_step) for track in tracks_of(snapshot).values() if track.rewards}


@derived(Message("Pace needed"))
def paces_needed(snapshot: Snapshot) -> Figures:
    tracks = tracks_of(snapshot).values()
    return {track.row.uid: track.pace_for(track.last_step, days) for track in tracks if (days := track.row.days)}


@derived(Message("Reward"), decimals=None)
def reward_names(snapshot: Snapshot) -> Figures:
    tracks = tracks_of(snapshot).values()
    givers = (row for track in tracks for rows in (track.rewards, track.missions, track.stars) for row in rows)
    return {row.uid: good.name(snapshot) for row in givers if (good := given_by(row))}


@derived(Message("Points needed"))
def reward_points(snapshot: Snapshot) -> Figures:
    return {row.uid: tracks_of(snapshot)[row.track].points_for(row.step) for row in snapshot[TRACK_REWARDS]}


@derived(Message("Reached on day"))
def reward_days(snapshot: Snapshot) -> Figures:
    return {row.uid: tracks_of(snapshot)[row.track].step_day(row.step) for row in snapshot[TRACK_REWARDS]}


@derived(Message("Lane's total so far"))
def lane_totals(snapshot: Snapshot) -> Figures:
    totals: Counter[object] = Counter()
    figures = {}
    for row in snapshot[TRACK_REWARDS]:
        totals[counted := (row.track, row.lane, given_by(row))] += row.amount
        figures[row.uid] = totals[counted]
    return figures


@derived(Message("Reached on day"))
def mission_days(snapshot: Snapshot) -> Figures:
    return {row.uid: mission_day(row) for track in tracks_of(snapshot).values() for row in track.missions}


@derived(Message("Needed a week"))
def mission_paces(snapshot: Snapshot) -> Figures:
    tracks = tracks_of(snapshot).values()
    return {row.uid: mission_pace_needed(row, track.row.days) for track in tracks for row in track.missions}


@derived(Message("Points while open"))
def mission_season_points(snapshot: Snapshot) -> Figures:
    seasons = [(track, days) for track in tracks_of(snapshot).values() if (days := track.row.days)]
    return {row.uid: row.points * mission_rounds(row, days) for track, days in seasons for row in track.missions}


def star_days(track: Track, pace: int, held: int = 0) -> dict[str, int]:
    """For a player who earns every star of a stage before the next."""
    return {star.uid: track.day_of(place, pace, held) for place, star in enumerate(track.stars, 1)}


@derived(Message("Reached on day"))
def star_and_stage_days(snapshot: Snapshot) -> Figures:
    days: dict[str, int] = {}
    for track in tracks_of(snapshot).values():
        days |= star_days(track, track.row.pace)
        days |= {stage.uid: days[stars[-1].uid] for stage, stars in track.stages if stars}
    return days


@derived(Message("Stars"))
def stage_star_counts(snapshot: Snapshot) -> Figures:
    return {stage.uid: len(stars) for track in tracks_of(snapshot).values() for stage, stars in track.stages}


@derived(Message("Gives in all"), decimals=None)
def stage_totals(snapshot: Snapshot) -> Figures:
    stages = (stage for track in tracks_of(snapshot).values() for stage in track.stages)
    return {stage.uid: amounts_text(snapshot, total_of(stars)) for stage, stars in stages}


def _days_up_to(last: int) -> list[int]:
    return [*range(0, last, -(-last // _MOST_POINTS)), last]


def tracks_chart(snapshot: Snapshot) -> Chart:
    tracks = [track for track in tracks_of(snapshot).values() if track.rewards][:_MOST_LINES]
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
    stages = [stage for track in tracks_of(snapshot).values() for stage in track.stages][:_MOST_POINTS]
    currencies = Counter(star.currency for star in snapshot[STAGE_STARS] if star.currency).most_common(1)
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
