"""What tracks, missions and stars give, and how often at the pace that the tables expect."""

from collections.abc import Iterator
from fractions import Fraction

from economy.flows import Cell, Flow, Flows, Kind, Role
from economy.modules.currencies.goods import given_by, price_good
from economy.modules.rewards.tables import MISSIONS, REWARD_TRACKS, STAGE_STARS, Mission, RewardTrack, StageStar
from economy.modules.rewards.tracks import PERIOD_DAYS, mission_day, tracks_by_id
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

FREE_LANES = Kind("free_lanes", Message("Reward tracks"), Role.REWARD, REWARD_TRACKS)
PAID_LANES = Kind("paid_lanes", Message("Paid lanes"), Role.REWARD, REWARD_TRACKS)
MISSION_REWARDS = Kind("missions", Message("Missions"), Role.REWARD, MISSIONS)
STARS = Kind("stars", Message("Stage stars"), Role.REWARD, STAGE_STARS)


def _of_track(snapshot: Snapshot, row: RewardTrack) -> Iterator[Flow]:
    track = tracks_by_id(snapshot)[row.id]
    if free := track.lane_total("free"):
        # A season or a calendar is followed by another like it. A chapter, or a board that never closes, is not.
        repeats = row.days or row.kind in ("pass", "attendance")
        per_day = Fraction(1, max(row.days or 1, track.step_day(track.last_step))) if repeats else None
        yield Flow(FREE_LANES, row.id, Cell(REWARD_TRACKS.name, row.uid, "pace"), get=dict(free), per_day=per_day)
    if paid := track.lane_total("paid"):
        pay = {good: row.price} if (good := price_good(row)) and row.price else {}
        yield Flow(PAID_LANES, row.id, Cell(REWARD_TRACKS.name, row.uid, "price"), pay, dict(paid))


def _of_mission(snapshot: Snapshot, row: Mission) -> Iterator[Flow]:
    if good := given_by(row):
        days = PERIOD_DAYS.get(row.repeat)
        per_day = Fraction(1, days) if days and mission_day(row) <= days else None
        cell = Cell(MISSIONS.name, row.uid, "amount")
        yield Flow(MISSION_REWARDS, row.id, cell, get={good: row.amount}, per_day=per_day)


def _of_star(snapshot: Snapshot, row: StageStar) -> Iterator[Flow]:
    if good := given_by(row):
        yield Flow(STARS, STAGE_STARS.key_text(row), Cell(STAGE_STARS.name, row.uid, "amount"), get={good: row.amount})


FLOWS = Flows({REWARD_TRACKS: _of_track, MISSIONS: _of_mission, STAGE_STARS: _of_star})
