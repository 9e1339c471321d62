import math

from economy.text.amounts import amount, duration


def test_figures_read_well_at_every_size():
    values = [0, 0.00123, 1.6500000001, 27.2727, 1636.65, 1_200_000, 2e15, math.inf, math.nan]
    assert list(map(amount, values)) == ["0", "0.00123", "1.65", "27.27", "1,636.7", "1,200,000", "2e15", "∞", "–"]
    assert [str(duration(each)) for each in (245.671, 9000, 259_200, None)] == ["245.67 s", "2.5 h", "3 days", "never"]
