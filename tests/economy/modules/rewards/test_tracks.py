from economy.modules.currencies.goods import Good
from economy.modules.rewards.tracks import stars_earned, tracks_of
from tests.building import sample_snapshot


def test_the_event_pass():
    track = tracks_of(sample_snapshot("skybound"))["event_pass"]
    coupons = {reward.item: reward.step for reward in track.rewards if reward.source == "stated"}
    assert coupons == {"coupon.s": 10, "coupon.ss": 20}
    assert track.step_at(track.points_after(28, 300)) == 16
    assert track.step_day(coupons["coupon.s"], 300) == 17
    assert track.pace_for(coupons["coupon.ss"], 28) == 358
    assert track.lane_total("paid")[Good("currencies", "gem")] == 860


def test_days_and_paces_agree_with_playing_day_by_day():
    for track in tracks_of(sample_snapshot("general-store")).values():
        for step in range(1, track.last_step + 1):
            assert track.points_for(step) == sum(track.row.step_points + n * track.row.step_growth for n in range(step))
            day = next(day for day in range(999) if track.step_at(track.points_after(day, 3, held=2)) >= step)
            assert track.step_day(step, 3, held=2) == day
            pace = track.pace_for(step, 9)
            assert track.points_after(9, pace - 1) < track.points_for(step) <= track.points_after(9, pace)


def test_stars():
    _, stars = tracks_of(sample_snapshot("general-store"))["chapter1"].stages[0]
    assert stars_earned(stars, {"cleared": True, "losses": 2, "turns": 8}) == [1, 3]
    assert stars_earned(stars, {"cleared": False, "losses": 0, "turns": 1}) == []
