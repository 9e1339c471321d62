"""The samples, small games of only the rows that a test names, and a seeded game of all that the columns allow."""

import random
from functools import cache

from economy.checks.validation import validate
from tests.building import add, change, edited, empty_snapshot, sample_snapshot

MODULES_ON = (add("modules", module="shop", on=False), add("modules", module="earners"), add("modules", module="items"))
STONE = add("items", id="stone", name="돌", category="material")


def game_of(module, currencies, *steps):
    switches = add("modules", module="shop", on=False), add("modules", module=module)
    return edited(empty_snapshot(), *switches, *(add("currencies", id=name, name=name) for name in currencies), *steps)


def found(snapshot, code):
    return [finding for finding in validate(snapshot) if finding.code == code]


def delivery(*steps):
    return edited(sample_snapshot("delivery"), *steps)


def skybound(*steps):
    return edited(sample_snapshot("skybound"), *steps)


def track(key, **values):
    return change("upgrade_tracks", key, **values)


def level(key, at, **values):
    return add("upgrade_levels", track=key, level=at, **values)


def short(*steps):
    """Delivery with a top level, so that it has no finding."""
    return edited(delivery(track("vehicle", top_level=100)), *steps)


@cache
def wild_snapshot(seed, tracks=40):
    """Most of its tracks have findings."""
    pick = random.Random(seed).choice
    numbers = [0, 0.000001, 0.1, 1, 2.5, 11.5, 300, 8000, 999_999_999_999_999]
    rates = [None, None, -2, 0, 0.5, 1, 1.07, 1.15, 3, 1e14]
    currencies = {"constructor": None, "금화": 1000, "1001": 99_999.5, "Gem": 1e14}
    steps = [*MODULES_ON, add("items", id="stone", name="x", category="material")]
    for (name, maximum), overflow in zip(currencies.items(), ["discard", "refuse", "mailbox", "discard"], strict=True):
        steps.append(add("currencies", id=name, name="<b>{0}", maximum=maximum, overflow=overflow))
    for number in range(tracks):
        name, start = f"t{number}", pick([0, 1, 1, 3])
        paid = pick([{"item": "stone"}, *({"currency": each} for each in [*currencies, "constructor", "constructor"])])
        values = paid | {"start_level": start, "top_level": pick([None, None, 1, 5, 8, 400])}
        for part, sign in (("cost", 1), ("effect", pick([1, 1, 1, -1]))):
            values[f"{part}_formula"] = pick(["linear", "geometric", "geometric", "linear", "table"])
            values[f"{part}_first"] = sign * pick(numbers)
            values[f"{part}_growth"] = pick(rates)
            values[f"{part}_last"] = pick([None, None, pick(numbers)])
        rounding = pick([None, None, 0.01, 0.1, 0.3, 1, 5, 1000])
        steps.append(add("upgrade_tracks", id=name, name="<i>", rounding=rounding, **values))
        whole_table = pick([True, False])
        for level in range(9):
            if whole_table or pick([True, False, False]):
                cells = numbers if whole_table else [None, *numbers]
                steps.append(add("upgrade_levels", track=name, level=level, cost=pick(cells), effect=pick(cells)))
        steps.append(
            add(
                "earners",
                id=f"e{number}",
                name="<u>",
                price=pick(numbers),
                base_income=pick(numbers[1:]),
                currency=pick([paid.get("currency", "Gem")] * 4 + ["constructor"]),
                track=pick([name] * 8 + [None]),
                cost_scale=pick([None, None, 1, 0.37]),
                prestige_bonus=pick([0, 0.5, 0.03]),
                ad_multiplier=pick([1, 2, 1.3]),
                **pick([{}, {}, {}, {"price_item": "stone"}, {"price_currency": "Gem"}]),
            )
        )
    return edited(empty_snapshot(), *steps)
