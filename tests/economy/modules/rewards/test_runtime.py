"""The exported functions under Node give exactly what Python gives."""

import random

from economy.modules.rewards.tracks import stars_earned, tracks_of
from tests.building import sample_snapshot
from tests.economy.modules.runtime_calls import CALLING, check_causes, goods
from tests.typescript import node


def test_tracks_missions_and_stars(built):
    rng, store, cases = random.Random(3), sample_snapshot("general-store"), []
    for name, track in list(tracks_of(store).items()) * 40:
        step, pace, paid = rng.randint(0, 30), rng.randint(1, 7), rng.random() < 0.5
        low, high = sorted(rng.randint(0, track.points_for(track.last_step + 1)) for _ in range(2))
        rewards = [{"step": row.step, "lane": row.lane} | goods(row) for row in track.rewards_between(low, high, paid)]
        cases += [
            (["trackPoints", name, step], track.points_for(step)),
            (["trackStep", name, high], track.step_at(high)),
            (["trackDay", name, step, pace, low], track.step_day(step, pace, low)),
            (["trackRewards", name, low, high, paid], rewards),
        ]
        for row in track.missions:
            done = {"track": name, "points": row.points, "reward": goods(row)}
            cases += [(["missionResult", row.id, row.count], done), (["missionResult", row.id, row.count - 1], None)]
        for stage, stars in track.stages:
            result = {
                "cleared": rng.random() < 0.8,
                "turns": rng.randint(7, 14),
                "losses": step % 3,
                "health": 45 + pace,
            }
            earned = [{"star": star, "reward": goods(stars[star - 1])} for star in stars_earned(stars, result)]
            cases.append((["stageStars", stage.id, result], earned))
    assert node(built, CALLING, [call for call, _ in cases]) == [answer for _, answer in cases]


def test_bad_arguments_name_their_cause(built):
    cases = {
        "pace must be a whole number from 1 to 7": ["trackDay", "monthly", 1, 8],
        "stars need losses": ["stageStars", "stage1.1", {"cleared": True}],
    }
    check_causes(built, cases)
