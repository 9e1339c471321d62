"""Calls of the reward tracks' functions, with their answers."""

from collections.abc import Iterator

from economy.export.vectors import Case, Dice, Vectors
from economy.modules.currencies.goods import good_of
from economy.modules.currencies.vectors import goods, reward_of
from economy.modules.rewards.tables import MISSIONS, REWARD_TRACKS, STAGES
from economy.modules.rewards.tracks import Track, stars_earned, stars_of, tracks_of
from economy.tables.snapshot import Snapshot
from economy.tables.values import LARGEST_EXACT_WHOLE

_FIGURES = ("turns", "seconds", "losses", "health", "score")


def _cases(snapshot: Snapshot, dice: Dice) -> Iterator[Case]:
    if snapshot[REWARD_TRACKS]:
        yield from _of_track(tracks_of(snapshot)[dice.pick(snapshot[REWARD_TRACKS]).id], dice)
    if snapshot[MISSIONS]:
        row = dice.pick(snapshot[MISSIONS])
        done = {"track": row.track, "points": row.points, "reward": reward_of(row)}
        yield Case("missionResult", [row.id, row.count], done)
        yield Case("missionResult", [row.id, row.count - 1], None)
    if snapshot[STAGES]:
        stage = dice.pick(snapshot[STAGES])
        stars = {row.star: row for row in stars_of(snapshot, stage)}
        near = [max(row.threshold + off, 0) for row in stars.values() for off in (-1, 0, 1)] or [0]
        result = {"cleared": dice.between(0, 4) > 0} | {name: dice.pick(near) for name in _FIGURES}
        earned = [{"star": at, "reward": reward_of(stars[at])} for at in stars_earned(stars.values(), result)]
        yield Case("stageStars", [stage.id, result], earned)


def _of_track(track: Track, dice: Dice) -> Iterator[Case]:
    # Past this, TypeScript's sums are no longer exact.
    if track.points_for(track.last_step) * track.pace_days > LARGEST_EXACT_WHOLE:
        return
    name, step, pace, paid = track.row.id, dice.between(0, track.last_step), dice.between(1, 7), dice.flip()
    near = (track.points_for(dice.between(0, track.last_step)) + dice.between(-1, 1) for _ in range(2))
    low, high = sorted(max(points, 0) for points in near)
    rows = track.rewards_between(low, high, paid)
    rewards = [{"step": row.step, "lane": row.lane} | goods(good_of(row), row.amount) for row in rows]
    yield Case("trackPoints", [name, step], track.points_for(step))
    yield Case("trackStep", [name, high], track.step_at(high))
    yield Case("trackDay", [name, step, pace, low], track.step_day(step, pace, low))
    yield Case("trackRewards", [name, low, high, paid], rewards)


VECTORS = Vectors(_cases)
