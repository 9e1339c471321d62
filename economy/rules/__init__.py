"""Snapshot -> findings. Rules look across rows; they never block a save, and an error blocks the export."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from economy.modules import ALWAYS
from economy.rules import (
    circle,
    currencies,
    earners,
    gold,
    holding,
    items,
    ladder,
    loot,
    merchant,
    pools,
    rewards,
    upgrades,
    wallet,
)
from economy.rules.finding import Finding, Mend, Rule, Severity
from economy.rules.live import against_live
from economy.schema.loot import LOOT_ENTRIES, LOOT_TABLES
from economy.schema.merchant import MERCHANT_OFFERS
from economy.schema.rewards import MISSIONS, REWARD_TRACKS, STAGE_STARS, TRACK_REWARDS
from economy.schema.team import ACCEPTED_WARNINGS
from economy.snapshot import Snapshot, once_per_snapshot

__all__ = [
    "Finding",
    "Findings",
    "Mend",
    "Severity",
    "raised_and_cleared",
    "validate",
    "validate_against",
    "with_findings",
]


# By module.
RULES: dict[str, tuple[Rule, ...]] = {
    "shop": (
        circle.forbidden_items,
        circle.missing_prices,
        pools.too_small,
        gold.offers_not_basic,
        gold.resale_profits,
        gold.missing_sell_prices,
        items.retired_items,
        ladder.shape,
        ladder.unpayable_steps,
        wallet.shrinking_migrations,
        wallet.unpayable_passes,
        ladder.nothing_on_sale,
        ladder.falling_costs,
        ladder.first_unlock_pace,
        pools.items_never_offered,
        circle.unused_biome_tags,
        items.sellable_scrap,
        items.unsellable_materials,
        items.wallet_wording,
    ),
    "currencies": (currencies.references_into_modules_off, currencies.unused),
    "upgrades": (
        upgrades.no_levels,
        upgrades.missing_levels,
        upgrades.broken_formulas,
        upgrades.ignored_levels,
        upgrades.odd_costs,
        upgrades.inexact_costs,
        upgrades.costs_above_maximum,
        upgrades.odd_effects,
    ),
    "earners": (earners.no_first_earner, earners.prices_above_maximum, earners.unfit_tracks, earners.outclassed),
    "rewards": (
        rewards.last_rewards,
        rewards.empty_tracks,
        rewards.stage_stars,
        rewards.calendar_gaps,
        rewards.slow_missions,
        holding.unpayable_prices(REWARD_TRACKS),
        *map(holding.overflowing_rewards, (TRACK_REWARDS, MISSIONS, STAGE_STARS)),
    ),
    "loot": (
        loot.cycles,
        loot.too_large,
        loot.forbidden_drops,
        loot.empty_tables,
        loot.idle_pity,
        loot.unused_groups,
        loot.self_paying,
        holding.unpayable_prices(LOOT_TABLES),
        holding.overflowing_rewards(LOOT_ENTRIES),
    ),
    "merchant": (
        merchant.profitable_loops,
        merchant.endless_gifts,
        merchant.worse_bundles,
        merchant.empty_categories,
        holding.unpayable_prices(MERCHANT_OFFERS),
        holding.overflowing_rewards(MERCHANT_OFFERS),
    ),
    ALWAYS: (items.unconfirmed_values,),
}


@dataclass(frozen=True)
class Findings:
    errors: list[Finding]
    # Open warnings only.
    warnings: list[Finding]
    accepted: list[Finding]

    def __iter__(self) -> Iterator[Finding]:
        return iter((*self.errors, *self.warnings, *self.accepted))

    def named(self, name: str) -> Finding | None:
        return next((finding for finding in self if finding.name == name), None)


@once_per_snapshot
def validate(snapshot: Snapshot) -> Findings:
    rules = [rule for module, own in RULES.items() if module in snapshot.modules for rule in own]
    return with_findings(Findings([], [], []), snapshot, (finding for rule in rules for finding in rule(snapshot)))


def validate_against(snapshot: Snapshot, live: Snapshot) -> Findings:
    """With the rules that compare it to the release that players have."""
    return with_findings(validate(snapshot), snapshot, against_live(snapshot, live))


def with_findings(known: Findings, snapshot: Snapshot, more: Iterable[Finding]) -> Findings:
    """`more` stand first, and those that the snapshot has accepted are set apart."""
    findings = Findings([], [], [])
    acceptances = snapshot[ACCEPTED_WARNINGS]
    for finding in more:
        if finding.severity is Severity.ERROR:
            findings.errors.append(finding)
        elif acceptances and (row := acceptances.find(finding.name)) and row.fingerprint == finding.fingerprint:
            findings.accepted.append(replace(finding, accepted_because=row.reason))
        else:
            findings.warnings.append(finding)
    return Findings(
        findings.errors + known.errors, findings.warnings + known.warnings, findings.accepted + known.accepted
    )


def raised_and_cleared(before: Findings, after: Findings) -> tuple[list[Finding], list[Finding]]:
    """What a change opens and what it closes. A warning that becomes an error is raised, and is not cleared."""
    was, now = ({each.name: each for each in (*side.errors, *side.warnings)} for side in (before, after))
    raised = [each for name, each in now.items() if name not in was or was[name].severity is not each.severity]
    return raised, [each for name, each in was.items() if name not in now]
