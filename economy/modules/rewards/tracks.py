"""Points, steps and days, all in whole numbers. The exported runtime repeats these sums."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from economy.modules.currencies.goods import Good, given_by
from economy.modules.rewards.tables import (
    MISSIONS,
    MOST_STEPS,
    REWARD_TRACKS,
    STAGE_STARS,
    STAGES,
    TRACK_REWARDS,
    WEEK,
    Mission,
    RewardTrack,
    Stage,
    StageStar,
    TrackReward,
)
from economy.tables.caching import cached
from economy.tables.row_caching import grouped, rows_by_value
from economy.tables.row_entries import entries_per_row
from economy.tables.snapshot import Snapshot
from economy.tables.table import R, Table
from economy.text.messages import Message, Plural

Giving = TrackReward | Mission | StageStar
PERIOD_DAYS = {"daily": 1, "weekly": WEEK}


@dataclass(frozen=True)
class Track:
    row: RewardTrack
    # By step, lane and slot.
    rewards: list[TrackReward]
    missions: list[Mission]
    # In the order of play.
    stages: list[tuple[Stage, list[StageStar]]]

    @property
    def last_step(self) -> int:
        return self.rewards[-1].step if self.rewards else 0

    @property
    def pace_days(self) -> int:
        """The days over which a pace is counted."""
        return WEEK if self.row.kind == "attendance" else 1

    @property
    def stars(self) -> list[StageStar]:
        return [star for _, stars in self.stages for star in stars]

    def points_for(self, step: int) -> int:
        return step * self.row.step_points + step * (step - 1) // 2 * self.row.step_growth

    def step_at(self, points: int) -> int:
        return bisect_right(range(1, self.last_step + 1), points, key=self.points_for)

    def day_of(self, points: int, pace: int, held: int = 0) -> int:
        """The day by whose end a player has these points; 0 if they hold them already."""
        return -(-max(points - held, 0) * self.pace_days // pace)

    def step_day(self, step: int, pace: int | None = None, held: int = 0) -> int:
        return self.day_of(self.points_for(step), pace or self.row.pace, held)

    def points_after(self, days: int, pace: int, held: int = 0) -> int:
        return held + days * pace // self.pace_days

    def pace_for(self, step: int, days: int, held: int = 0) -> int:
        """The least that reaches the step in time."""
        return -(-max(self.points_for(step) - held, 0) * self.pace_days // days)

    def most_points(self, days: int | None) -> int | None:
        """All that a player can earn in these days. None when these tables set no bound."""
        if self.row.kind == "attendance":
            return days
        if self.row.kind == "stages":
            return len(self.stars) + self.mission_points(days or 1) if days or not self._repeats else None
        if self.row.kind == "missions" and (days or not self._repeats):
            return self.mission_points(days or 1)
        # A pass also earns points from play, which only the game knows.
        return None

    def mission_points(self, days: int) -> int:
        return sum(mission.points * mission_rounds(mission, days) for mission in self.missions)

    @property
    def _repeats(self) -> bool:
        return any(mission.points and mission.repeat in PERIOD_DAYS for mission in self.missions)

    def rewards_between(self, from_points: int, to_points: int, paid: bool) -> list[TrackReward]:
        steps = range(self.step_at(from_points) + 1, self.step_at(to_points) + 1)
        return [reward for reward in self.rewards if reward.step in steps and (paid or reward.lane == "free")]

    def lane_total(self, lane: str, up_to_step: int = MOST_STEPS) -> Counter[Good]:
        return total_of(reward for reward in self.rewards if reward.lane == lane and reward.step <= up_to_step)


@entries_per_row(REWARD_TRACKS)
def tracks_by_id(snapshot: Snapshot, row: RewardTrack) -> dict[str, Track]:
    def own(table: Table[R]) -> list[R]:
        return list(rows_by_value(snapshot, table, "track").get(row.id.lower(), ()))

    stages = [(stage, stars_of(snapshot, stage)) for stage in sorted(own(STAGES), key=lambda stage: stage.position)]
    return {row.id: Track(row, own(TRACK_REWARDS), own(MISSIONS), stages)}


@cached
def tracks_of(snapshot: Snapshot) -> dict[str, Track]:
    """In the order of their ids."""
    tracks = tracks_by_id(snapshot)
    return {row.id: tracks[row.id] for row in snapshot[REWARD_TRACKS]}


@grouped(STAGE_STARS)
def _stars_by_stage(snapshot: Snapshot, star: StageStar) -> list[str]:
    return [star.stage]


def stars_of(snapshot: Snapshot, stage: Stage) -> list[StageStar]:
    return list(_stars_by_stage(snapshot).get(stage.id, ()))


def total_of(rows: Iterable[Giving]) -> Counter[Good]:
    total: Counter[Good] = Counter()
    for row in rows:
        if good := given_by(row):
            total[good] += row.amount
    return total


def mission_day(mission: Mission) -> int:
    """Counted from the start of its period, at its own expected pace."""
    return -(-mission.count * WEEK // mission.weekly_pace)


def mission_deadline(mission: Mission, days: int | None) -> int | None:
    """The days that a player has for it."""
    return min(filter(None, (PERIOD_DAYS.get(mission.repeat), days)), default=None)


def mission_pace_needed(mission: Mission, days: int | None) -> int | None:
    deadline = mission_deadline(mission, days)
    return -(-mission.count * WEEK // deadline) if deadline else None


def mission_rounds(mission: Mission, days: int) -> int:
    """How often it is set in these days, the first of which starts a week."""
    return -(-days // PERIOD_DAYS.get(mission.repeat, days))


def condition_text(star: StageStar) -> Message:
    return {
        "clear": Message("a clear"),
        "turns_at_most": Plural("at most {count:,} turn", "at most {count:,} turns", count=star.threshold),
        "seconds_at_most": Plural("at most {count:,} second", "at most {count:,} seconds", count=star.threshold),
        "losses_at_most": Message("at most {count:,} lost", count=star.threshold),
        "health_at_least": Message("at least {share} health", share=f"{star.threshold:,}%"),
        "score_at_least": Message("a score of {count:,}", count=star.threshold),
    }[star.condition]


def stars_earned(stars: Iterable[StageStar], result: Mapping[str, int]) -> list[int]:
    """`result` has `cleared`, and the figures that the conditions ask for: turns, seconds, losses, health, score."""

    def is_met(star: StageStar) -> bool:
        figure, _, bound = star.condition.partition("_at_")
        if not bound:
            return True
        return result[figure] <= star.threshold if bound == "most" else result[figure] >= star.threshold

    return [star.star for star in stars if result["cleared"] and is_met(star)]
