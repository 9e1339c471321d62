"""Rules on earners. Their upgrade costs are judged with the tracks."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Rules, SavedIds, Severity, row_rule
from economy.modules.currencies.goods import Good
from economy.modules.currencies.uses import maximum_of
from economy.modules.earners.earning import Boosts, Earning, earning_by_uid, earnings_of
from economy.modules.earners.tables import EARNERS, Earner
from economy.modules.upgrades.cost_rules import cannot_hold
from economy.modules.upgrades.tables import UPGRADE_TRACKS
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount
from economy.text.messages import Message
from economy.text.names import mention


def no_first_earner(snapshot: Snapshot) -> Iterator[Finding]:
    cheapest = next((each.earner for each in earnings_of(snapshot).values()), None)
    if cheapest and cheapest.price:
        yield Finding(
            "no-free-earner",
            Severity.WARNING,
            Place(EARNERS, cheapest, "price"),
            Message(
                "Even the cheapest earner, {earner}, costs {price}.",
                earner=mention(cheapest),
                price=amount(cheapest.price),
            ),
            Message("New players would have no income to buy it with."),
            Message("Make one earner free, or accept this if players start with enough."),
            evidence=(cheapest.price,),
        )


@row_rule(EARNERS)
def prices_above_maximum(snapshot: Snapshot, earner: Earner) -> Iterator[Finding]:
    earning = earning_by_uid(snapshot)[earner.uid]
    maximum = maximum_of(snapshot, earning.bought_with)
    if maximum is not None and earner.price > maximum:
        yield Finding(
            "earner-above-maximum",
            Severity.ERROR,
            Place(EARNERS, earner, "price"),
            Message("{earner} costs {price}.", earner=mention(earner), price=amount(earner.price)),
            cannot_hold(maximum, earning.bought_with.name(snapshot)),
            Message("Lower the price, or raise the currency's maximum."),
            evidence=(earner.price, maximum),
        )


@row_rule(EARNERS)
def unfit_tracks(snapshot: Snapshot, earner: Earner) -> Iterator[Finding]:
    earning = earning_by_uid(snapshot)[earner.uid]
    track = snapshot[UPGRADE_TRACKS].find(earner.track)
    if level := earning.curve.survey.no_income:
        yield Finding(
            "earner-without-income",
            Severity.ERROR,
            Place(EARNERS, earner, "track"),
            Message(
                "At level {level:,}, the track multiplies the income of {earner} by {effect}.",
                earner=mention(earner),
                level=level.level,
                effect=amount(level.effect),
            ),
            Message("It would earn nothing, or lose money."),
            Message("Keep the track's effect above 0: 1 leaves the base income as it is."),
        )
    elif track and track.lower_is_better:
        yield Finding(
            "earner-track-falls",
            Severity.WARNING,
            Place(EARNERS, earner, "track"),
            Message(
                "{earner} is upgraded by {track}, where lower is better.",
                earner=mention(earner),
                track=mention(track),
            ),
            Message("Each upgrade would lower its income."),
            Message("Give it a track whose effect rises."),
            evidence=(track.id,),
        )


def outclassed(snapshot: Snapshot) -> Iterator[Finding]:
    """Among those that earn the same, are bought with the same and share a track."""
    best: dict[tuple[Good, Good, str | None], Earning] = {}
    for earning in earnings_of(snapshot).values():
        earner = earning.earner
        group = earning.earns, earning.bought_with, earner.track
        rival = best.setdefault(group, earning).earner
        if earner.base_income > rival.base_income:
            best[group] = earning
        elif earner.price > rival.price:
            yield Finding(
                "earner-outclassed",
                Severity.WARNING,
                Place(EARNERS, earner, "base_income"),
                Message(
                    "{earner} costs more than {rival}, but earns {income} a second against {more}.",
                    earner=mention(earner),
                    rival=mention(rival),
                    income=amount(earning.income(earning.curve.start, Boosts())),
                    more=amount(best[group].income(earning.curve.start, Boosts())),
                ),
                Message("Players would pay more and get no more."),
                Message("Raise its base income, or lower its price."),
                evidence=(earner.price, earner.base_income, rival.price, rival.base_income),
            )


RULES = Rules((no_first_earner, prices_above_maximum, unfit_tracks, outclassed), (SavedIds(EARNERS),))
