"""Rules on reward tracks, missions and stages."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Rules, SavedIds, Severity, row_rule, set_cell
from economy.modules.currencies.maximums import overflowing_rewards, unpayable_prices
from economy.modules.rewards.tables import (
    MISSIONS,
    REWARD_TRACKS,
    STAGE_STARS,
    STAGES,
    TRACK_REWARDS,
    WEEK,
    RewardTrack,
    Stage,
    StageStar,
)
from economy.modules.rewards.tracks import (
    condition_text,
    mission_day,
    mission_deadline,
    mission_pace_needed,
    stars_of,
    tracks_by_id,
)
from economy.tables.row_titles import mention_in
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, listing
from economy.text.names import mention


@row_rule(REWARD_TRACKS)
def last_rewards(snapshot: Snapshot, row: RewardTrack) -> Iterator[Finding]:
    track = tracks_by_id(snapshot)[row.id]
    step = track.last_step
    needed, most = track.points_for(step), track.most_points(row.days)
    if most is not None and needed > most:
        yield Finding(
            "track-unreachable",
            Severity.ERROR,
            Place(REWARD_TRACKS, row, "step_points"),
            Plural(
                "Step {step} of {track} takes {count:,} point, but only {most:,} can be earned.",
                "Step {step} of {track} takes {count:,} points, but only {most:,} can be earned.",
                step=step,
                track=mention(row),
                count=needed,
                most=most,
            ),
            Message("No player could get past step {step}.", step=track.step_at(most)),
            Message("Ask for fewer points, or add days, missions or stars."),
            evidence=(needed, most),
        )
    elif row.days and (day := track.step_day(step)) > row.days:
        yield Finding(
            "track-beyond-pace",
            Severity.WARNING,
            Place(REWARD_TRACKS, row, "pace"),
            Message(
                "At the expected pace, step {step} of {track} comes on day {day:,}, but it closes on day {days:,}.",
                step=step,
                track=mention(row),
                day=day,
                days=row.days,
            ),
            Message(
                "Such players end at step {step}. The last reward needs a pace of {pace:,}.",
                step=track.step_at(track.points_after(row.days, row.pace)),
                pace=track.pace_for(step, row.days),
            ),
            Message("Ask for fewer points or add days, or accept this if only keen players should finish."),
            evidence=(needed, row.days, row.pace),
        )


@row_rule(REWARD_TRACKS)
def empty_tracks(snapshot: Snapshot, row: RewardTrack) -> Iterator[Finding]:
    track = tracks_by_id(snapshot)[row.id]
    if not (track.rewards or track.missions or track.stages):
        yield Finding(
            "track-empty",
            Severity.WARNING,
            Place(REWARD_TRACKS, row, "id"),
            Message("{track} has no reward, mission or stage.", track=mention(row)),
            Message("Players would see an empty track."),
            Message("Add its rewards, or delete it."),
        )
    if row.price and not track.lane_total("paid"):
        yield Finding(
            "track-paid-lane-empty",
            Severity.ERROR,
            Place(REWARD_TRACKS, row, "price"),
            Message("{track} has a price, but no reward in the paid lane.", track=mention(row)),
            Message("Players would pay for nothing."),
            Message("Add paid rewards, or remove the price."),
            evidence=(row.price,),
            mend=set_cell(Message("Remove the price"), REWARD_TRACKS, row, "price", None),
        )


@row_rule(REWARD_TRACKS)
def calendar_gaps(snapshot: Snapshot, row: RewardTrack) -> Iterator[Finding]:
    track = tracks_by_id(snapshot)[row.id]
    if row.kind != "attendance":
        return
    if gaps := sorted(set(range(1, track.last_step)) - {reward.step for reward in track.rewards}):
        yield Finding(
            "attendance-gap",
            Severity.WARNING,
            Place(REWARD_TRACKS, row, "kind"),
            Plural(
                "The calendar {track} has no reward at step {steps}.",
                "The calendar {track} has no reward at steps {steps}.",
                track=mention(row),
                steps=listing(gaps),
                count=len(gaps),
            ),
            Message("Players would check in and get nothing."),
            Message("Add the missing rewards."),
            evidence=tuple(gaps),
        )


@row_rule(REWARD_TRACKS)
def slow_missions(snapshot: Snapshot, row: RewardTrack) -> Iterator[Finding]:
    track = tracks_by_id(snapshot)[row.id]
    for mission in track.missions:
        deadline, day = mission_deadline(mission, row.days), mission_day(mission)
        if deadline and day > deadline:
            count = mission.weekly_pace * deadline // WEEK
            label = Message("Ask for {count:,}", count=count)
            yield Finding(
                "mission-beyond-pace",
                Severity.WARNING,
                Place(MISSIONS, mission, "count"),
                Message(
                    "At the expected pace, {mission} is done on day {day:,}, but it ends on day {deadline:,}.",
                    mission=mention(mission),
                    day=day,
                    deadline=deadline,
                ),
                Plural(
                    "Only players who do it {count:,} time a week would finish.",
                    "Only players who do it {count:,} times a week would finish.",
                    count=mission_pace_needed(mission, row.days) or 0,
                ),
                Message("Ask for fewer times, or give it longer."),
                evidence=(mission.count, mission.weekly_pace, deadline),
                mend=set_cell(label, MISSIONS, mission, "count", count) if count else None,
            )


@row_rule(STAGES)
def stage_stars(snapshot: Snapshot, stage: Stage) -> Iterator[Finding]:
    stars = stars_of(snapshot, stage)
    if not stars or stars[-1].star != len(stars):
        yield Finding(
            "stage-stars-missing",
            Severity.ERROR,
            Place(STAGES, stage, "id"),
            Message(
                "{stage} has no condition for star {star}.",
                stage=mention(stage),
                star=next((place for place, star in enumerate(stars, 1) if star.star != place), 1),
            ),
            Message("Players could never earn that star."),
            Message("Give the stage its stars, numbered from 1."),
            evidence=tuple(star.star for star in stars),
        )


@row_rule(STAGE_STARS)
def impossible_stars(snapshot: Snapshot, star: StageStar) -> Iterator[Finding]:
    instant = star.condition in ("turns_at_most", "seconds_at_most") and not star.threshold
    if instant or (star.condition == "health_at_least" and star.threshold > 100):
        yield Finding(
            "star-impossible",
            Severity.ERROR,
            Place(STAGE_STARS, star, "threshold"),
            Message(
                "Star {star} of {stage} asks for the impossible: {condition}.",
                star=star.star,
                stage=mention_in(snapshot, STAGES, star.stage),
                condition=condition_text(star),
            ),
            Message("Players could never earn that star."),
            Message("Correct the threshold."),
            evidence=(star.condition, star.threshold),
        )


RULES = Rules(
    (
        last_rewards,
        empty_tracks,
        stage_stars,
        impossible_stars,
        calendar_gaps,
        slow_missions,
        unpayable_prices(REWARD_TRACKS),
        *map(overflowing_rewards, (TRACK_REWARDS, MISSIONS, STAGE_STARS)),
    ),
    (SavedIds(REWARD_TRACKS), SavedIds(MISSIONS, lambda row: row.repeat == "once"), SavedIds(STAGES)),
)
