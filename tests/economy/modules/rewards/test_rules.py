import pytest

from tests.building import add, change, delete, sample_snapshot
from tests.economy.modules.rule_checks import check_slip, said

SLIPS = [
    ("track-unreachable", change("reward_tracks", "chapter1", step_points=7)),
    ("track-unreachable", change("reward_tracks", "monthly", days=20)),
    ("track-unreachable", delete("missions", "first.deck")),
    ("track-beyond-pace", change("reward_tracks", "season1", pace=50)),
    ("track-empty", add("reward_tracks", id="new", name="New", kind="pass", pace=1)),
    ("track-paid-lane-empty", change("reward_tracks", "monthly", price_currency="gold", price=5)),
    ("attendance-gap", delete("track_rewards", ("monthly", 3, "free", 1))),
    ("mission-beyond-pace", change("missions", "daily.battle", count=8)),
    ("stage-stars-missing", delete("stage_stars", ("stage1.1", 2))),
    ("star-impossible", change("stage_stars", ("stage1.2", 2), threshold=101)),
    ("star-impossible", change("stage_stars", ("stage1.2", 2), condition="turns_at_most", threshold=0)),
]


@pytest.mark.parametrize(("code", "slip"), SLIPS)
def test_a_rule_fires_and_its_mend_clears_it(code, slip):
    check_slip(code, slip)


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        (
            change("reward_tracks", "event_pass", step_points=600),
            "Event Pass (event_pass) needs a pace of 429, was 358.",
        ),
        (change("reward_tracks", "event_pass", pace=400), "the first S Coupon comes on day 13, was 17."),
        (change("track_rewards", ("event_pass", 2, "paid", 1), amount=100), "gives 900 Gems in all, was 860."),
        (change("missions", "weekly.boss", count=3), "(weekly.boss) asks for boss.kill × 3 (Weekly), done on day 3"),
    ],
)
def test_impact(step, sentence):
    assert sentence in " ".join(said(sample_snapshot("skybound"), step))
