"""An outcome as charts, and as the rows of a spreadsheet."""

from collections.abc import Iterator, Sequence

from economy.modules.academy.simulate.outcome import PERCENTILES, Milestone, Outcome
from economy.tables.charts import Chart, Series
from economy.text.messages import Message, Wording


def _spread(values: Sequence[Sequence[int | None]]) -> list[Series]:
    """The median first, so that it takes the accent colour."""
    return [
        Series(
            Message("{percent}th percentile", percent=percent), [each[index] for each in values], dashed=percent != 50
        )
        for index, percent in sorted(enumerate(PERCENTILES), key=lambda pair: pair[1] != 50)
    ]


def pace_chart(outcome: Outcome) -> Chart:
    runs = [[milestone.runs(percent) for percent in PERCENTILES] for milestone in outcome.steps.values()]
    return Chart(
        Message("Runs to each wallet step"), Message("Step"), Message("Runs"), list(outcome.steps), _spread(runs)
    )


def balance_charts(outcome: Outcome) -> list[Chart]:
    runs = [each.run for each in outcome.balances]
    return [
        Chart(title, Message("Runs"), unit, runs, _spread([getattr(each, name) for each in outcome.balances]))
        for name, title, unit in (
            ("ochl", Message("Ochl in hand"), Message("Ochl")),
            ("gold", Message("Gold in hand"), Message("Gold")),
            ("slots", Message("Warehouse slots in use"), Message("Slots in use")),
        )
    ]


def sheet_rows(outcome: Outcome) -> Iterator[Sequence[object]]:
    """One long table, which a spreadsheet can filter by its first column."""
    yield ("measure", "key", "reached", *(f"p{percent}" for percent in PERCENTILES), "mean")
    groups: dict[str, dict[int, Milestone] | dict[str, Milestone]] = {
        "wallet_step": outcome.steps,
        "basic_affordable": outcome.affordable,
        "basic_owned": outcome.owned,
    }
    for name, milestones in groups.items():
        for key, milestone in milestones.items():
            runs = [milestone.runs(percent) for percent in PERCENTILES]
            yield (f"{name}_runs", key, milestone.reached, *runs, None)
            yield (f"{name}_days", key, milestone.reached, *map(outcome.day_of, runs), None)
    for name in ("ochl", "gold", "slots"):
        for each in outcome.balances:
            yield (f"{name}_after_run", each.run, None, *getattr(each, name), None)
    for name, flows in outcome.flows().items():
        for key, amount in flows.items():
            yield (name, key, None, None, None, None, round(amount / outcome.players, 2))


FLOW_LABELS: dict[str, Wording] = {
    "clears": Message("Clears"),
    "circle": Message("Summon circle"),
    "passes": Message("Carriage passes"),
    "ladder": Message("Wallet ladder"),
    **{f"star{star}": Message("★{star} materials sold", star=star) for star in (1, 2, 3)},
    "gear": Message("Gear from the circle, sold"),
    "basics": Message("Basics"),
}
