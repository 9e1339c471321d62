"""Reward tracks. Passes, calendars, mission boards and chapters of stages all turn points into steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from economy.modules.currencies.tables import (
    currency_column,
    currency_or_item_problems,
    item_column,
    optional_price_problems,
)
from economy.tables.columns import between, choice, reference, text, whole, whole_amount
from economy.tables.table import NamedRow, Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message

TRACK_KINDS = (
    Choice("pass", Message("Season pass"), ("시즌 패스", "패스", "season pass")),
    Choice("attendance", Message("Attendance"), ("출석", "출석부")),
    Choice("missions", Message("Missions"), ("미션",)),
    Choice("stages", Message("Stages"), ("스테이지",)),
)
LANES = (Choice("free", Message("Free"), ("무료",)), Choice("paid", Message("Paid"), ("유료",)))
REPEATS = (
    Choice("once", Message("Once"), ("1회",)),
    Choice("daily", Message("Daily"), ("매일", "일일")),
    Choice("weekly", Message("Weekly"), ("매주", "주간")),
)
CONDITIONS = (
    Choice("clear", Message("Clear the stage"), ("스테이지 클리어", "클리어", "clear the stage")),
    Choice("turns_at_most", Message("Turns at most"), ("턴 수 이하",)),
    Choice("seconds_at_most", Message("Seconds at most"), ("시간(초) 이하",)),
    Choice("losses_at_most", Message("Losses at most"), ("전투 불능 수 이하",)),
    Choice("health_at_least", Message("Health at least (%)"), ("체력 이상(%)", "health at least (%)")),
    Choice("score_at_least", Message("Score at least"), ("점수 이상",)),
)
# With these, a track's points and days stay below 2^53, where the game's numbers are exact.
MOST_STEPS = 10_000
MOST_GROWTH = 1_000_000
MOST_DAYS = 3_650
WEEK = 7


@dataclass(frozen=True, slots=True, kw_only=True)
class RewardTrack(NamedRow):
    kind: Annotated[str, choice(Message("Track kind"), TRACK_KINDS)]
    step_points: Annotated[
        int,
        whole(Message("Points a step"), Message("A check-in is one point, and so is a stage's star."), minimum=1),
    ] = 1
    step_growth: Annotated[
        int,
        between(0, MOST_GROWTH, whole(Message("Added each step"), Message("Each step takes this many points more."))),
    ] = 0
    days: Annotated[
        int | None,
        between(1, MOST_DAYS, whole(Message("Days open"), Message("Empty means that it never closes."), unit="days")),
    ] = None
    pace: Annotated[
        int,
        whole(Message("Expected pace"), Message("Points a day. For attendance, check-ins a week."), minimum=1),
    ]
    price_currency: Annotated[str | None, currency_column(Message("Price currency"))] = None
    price_item: Annotated[str | None, item_column(Message("Price item"))] = None
    price: Annotated[
        int | None,
        whole_amount(
            Message("Price"), Message("Of the paid lane. Empty if it is sold outside these tables."), minimum=1
        ),
    ] = None

    def problems(self) -> Iterator[tuple[str, Message]]:
        if self.kind == "attendance" and self.pace > WEEK:
            yield "pace", Message("A week has at most 7 check-ins.")
        yield from optional_price_problems(self, self.price)


@dataclass(frozen=True, slots=True, kw_only=True)
class TrackReward(Row):
    track: Annotated[str, reference(Message("Reward track"), "reward_tracks", key=True)]
    step: Annotated[
        int, between(1, MOST_STEPS, whole(Message("Step"), Message("A pass's tier, or a calendar's day."), key=True))
    ]
    lane: Annotated[str, choice(Message("Lane"), LANES, key=True)]
    slot: Annotated[
        int, whole(Message("Slot"), Message("1, then 2 for a second reward in the same place."), key=True, minimum=1)
    ]
    currency: Annotated[str | None, currency_column()] = None
    item: Annotated[str | None, item_column()] = None
    amount: Annotated[int, whole_amount(Message("Amount"), minimum=1)] = 1

    def problems(self) -> Iterator[tuple[str, Message]]:
        return currency_or_item_problems(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class Mission(NamedRow):
    track: Annotated[str, reference(Message("Reward track"), "reward_tracks", Message("Which its points go to."))]
    repeat: Annotated[str, choice(Message("Repeats"), REPEATS)] = "once"
    action: Annotated[str, text(Message("Counted action"), Message("The game's own name for it, such as battle.win."))]
    count: Annotated[int, whole(Message("Times needed"), minimum=1)] = 1
    weekly_pace: Annotated[
        int, whole(Message("Times a week"), Message("How often you expect a player to do it."), minimum=1)
    ] = WEEK
    points: Annotated[int, whole(Message("Track points"))] = 0
    currency: Annotated[str | None, currency_column()] = None
    item: Annotated[str | None, item_column()] = None
    amount: Annotated[int, whole_amount(Message("Amount"), minimum=1)] = 1

    def problems(self) -> Iterator[tuple[str, Message]]:
        if self.currency and self.item:
            yield from currency_or_item_problems(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class Stage(NamedRow):
    track: Annotated[str, reference(Message("Reward track"), "reward_tracks", Message("Which its stars go to."))]
    position: Annotated[
        int, whole(Message("Position"), Message("The order of play. Empty means last."), is_position=True)
    ] = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class StageStar(Row):
    stage: Annotated[str, reference(Message("Stage"), "stages", key=True)]
    star: Annotated[int, whole(Message("Star"), key=True, minimum=1)]
    condition: Annotated[str, choice(Message("Condition"), CONDITIONS, Message("Every star also needs a clear."))]
    threshold: Annotated[int, whole(Message("Threshold"), Message("The number in the condition."))] = 0
    currency: Annotated[str | None, currency_column()] = None
    item: Annotated[str | None, item_column()] = None
    amount: Annotated[int, whole_amount(Message("Amount"), minimum=1)] = 1

    def problems(self) -> Iterator[tuple[str, Message]]:
        if self.currency and self.item:
            yield from currency_or_item_problems(self)


REWARD_TRACKS = Table(
    "reward_tracks",
    RewardTrack,
    Message("Reward tracks"),
    "REWARD_TRACKS",
    Message("Season passes, attendance calendars, mission boards and chapters. Each turns points into steps."),
)
TRACK_REWARDS = Table(
    "track_rewards",
    TrackReward,
    Message("Track rewards"),
    "TRACK_REWARDS",
    Message("What each step gives, in the free lane and in the paid one."),
)
MISSIONS = Table(
    "missions",
    Mission,
    Message("Missions"),
    "MISSIONS",
    Message("Each gives points to its track, and may give a reward of its own."),
)
STAGES = Table(
    "stages",
    Stage,
    Message("Stages"),
    "STAGES",
    Message("Each star that a player earns is a point on the stage's track."),
)
STAGE_STARS = Table(
    "stage_stars",
    StageStar,
    Message("Stage stars"),
    "STAGE_STARS",
    Message("What earns each star, and what it gives the first time."),
)
