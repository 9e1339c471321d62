from tests.economy.modules.games import delivery as game

__all__ = ["WORKED", "game"]

# The design: income is base × (1 + 0.1 × level), the next level costs base × 10 × 1.15^level, and an ad doubles income.
WORKED = {
    ("earners", "Income a second"): {"bicycle": 1.1, "scooter": 330},
    ("earners", "During an ad"): {"bicycle": 2.2, "scooter": 660},
    ("earners", "First payback (s)"): {"bicycle": 11.5 / 0.1, "scooter": 3450 / 30},
    ("earners", "Next earner"): {"bicycle": "Kickboard", "e-kickboard": "Scooter", "scooter": None},
    ("earners", "Best level to save at"): {"bicycle": 1, "e-kickboard": 5, "scooter": None},
    # 30 / 1.1, and 575 / 55 + 661.25 / 60 + 760.44 / 65 + 874.5 / 70 + 15,000 / 75.
    ("earners", "Seconds to the next"): {"bicycle": 27.27, "e-kickboard": 245.67, "scooter": None},
}
