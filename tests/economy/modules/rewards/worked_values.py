from tests.building import add
from tests.economy.modules.games import game_of


def reward(track, step, lane, amount, currency="gold"):
    return add("track_rewards", track=track, step=step, lane=lane, slot=1, currency=currency, amount=amount)


def mission(name, track="pass", **values):
    return add("missions", id=name, name=name, track=track, action="win", **values)


def star(stage, number, **values):
    return add("stage_stars", stage=stage, star=number, condition="clear", **values)


def game():
    return game_of(
        "rewards",
        ["gold", "gem"],
        # Its steps take 100, 120, 140 and 160 points: 100, 220, 360 and 520 in all.
        add("reward_tracks", id="pass", name="Pass", kind="pass", step_points=100, step_growth=20, days=9, pace=70),
        reward("pass", 1, "free", 10),
        reward("pass", 1, "paid", 500),
        reward("pass", 2, "free", 3, "gem"),
        reward("pass", 4, "free", 25),
        mission("daily", repeat="daily", count=2, weekly_pace=21, points=10),
        mission("weekly", repeat="weekly", count=5, weekly_pace=6, points=40),
        mission("once", count=4, weekly_pace=3, points=90),
        add("reward_tracks", id="calendar", name="Calendar", kind="attendance", days=20, pace=3),
        reward("calendar", 5, "free", 7),
        add("reward_tracks", id="chapter", name="Chapter", kind="stages", pace=2),
        mission("open", "chapter", points=1),
        # Not in the order of their ids.
        *(add("stages", id=name, name=name, track="chapter", position=at) for at, name in enumerate("bac", 1)),
        star("b", 1, currency="gold", amount=600),
        star("b", 2, currency="gold", amount=900),
        star("b", 3, currency="gem", amount=5),
        star("a", 1),
        star("a", 2, currency="gem", amount=2),
    )


FIRST, PAID, SECOND, LAST = (
    ("pass", 1, "free", 1),
    ("pass", 1, "paid", 1),
    ("pass", 2, "free", 1),
    ("pass", 4, "free", 1),
)
FIFTH_CHECK_IN = ("calendar", 5, "free", 1)
WORKED = {
    ("reward_tracks", "Last step"): {"pass": 4, "calendar": 5, "chapter": 0},
    # 7 days give 490 points. At 3 a week, 5 check-ins take 11⅔ days.
    ("reward_tracks", "Last reward on day"): {"pass": 8, "calendar": 12, "chapter": None},
    # 9 × 57 is 513. 5 check-ins in 20 days are 1¾ a week.
    ("reward_tracks", "Pace needed"): {"pass": 58, "calendar": 2, "chapter": None},
    ("track_rewards", "Reward"): {FIRST: "gold", SECOND: "gem"},
    ("track_rewards", "Points needed"): {FIRST: 100, SECOND: 220, LAST: 520, FIFTH_CHECK_IN: 5},
    ("track_rewards", "Reached on day"): {FIRST: 2, SECOND: 4, LAST: 8, FIFTH_CHECK_IN: 12},
    # Each track, lane and currency is counted by itself.
    ("track_rewards", "Lane's total so far"): {FIRST: 10, PAID: 500, SECOND: 3, LAST: 35, FIFTH_CHECK_IN: 7},
    # ⅔, 5⅚ and 9⅓ days.
    ("missions", "Reached on day"): {"daily": 1, "weekly": 6, "once": 10},
    # 4 times in 9 days are just over 3 a week.
    ("missions", "Needed a week"): {"daily": 14, "weekly": 5, "once": 4, "open": None},
    # 9 days touch 2 weeks.
    ("missions", "Points while open"): {"daily": 90, "weekly": 80, "once": 90, "open": None},
    ("stages", "Stars"): {"b": 3, "a": 2, "c": 0},
    # At 2 stars a day, they end with the third and the fifth.
    ("stages", "Reached on day"): {"b": 2, "a": 3, "c": None},
    ("stages", "Gives in all"): {"b": "gold 1,500, gem 5", "a": "gem 2", "c": ""},
    ("stage_stars", "Reward"): {("b", 1): "gold", ("b", 3): "gem", ("a", 1): None},
    ("stage_stars", "Reached on day"): {("b", 1): 1, ("b", 2): 1, ("b", 3): 2, ("a", 1): 2, ("a", 2): 3},
}
