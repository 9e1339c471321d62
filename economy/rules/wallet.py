"""Rules on what depends on the ladder: old saves and carriage passes."""

from collections.abc import Iterator

from economy.messages import Message
from economy.rules.finding import Finding, Severity, set_cell
from economy.schema.shop import CARRIAGE_PASSES, WALLET_LADDER, WALLET_MIGRATIONS
from economy.snapshot import Snapshot
from economy.wallet import first_step_holding, steps_on_sale


def shrinking_migrations(snapshot: Snapshot) -> Iterator[Finding]:
    for row in snapshot[WALLET_MIGRATIONS]:
        step = snapshot[WALLET_LADDER].find(row.step)
        if step is None or step.capacity >= row.legacy_capacity:
            continue
        enough = first_step_holding(snapshot[WALLET_LADDER], row.legacy_capacity)
        yield Finding(
            "migration-shrinks",
            Severity.ERROR,
            WALLET_MIGRATIONS,
            row,
            "step",
            Message(
                "The old wallet “{tier}” held {old:,}, but step {step} holds {capacity:,}.",
                tier=row.legacy_tier,
                old=row.legacy_capacity,
                step=step.step,
                capacity=step.capacity,
            ),
            Message("Players with an old save would lose capacity."),
            Message("Map it to a higher step, or raise that step's capacity."),
            mend=set_cell(
                Message("Map it to step {step}", step=enough.step), WALLET_MIGRATIONS, row, "step", enough.step
            )
            if enough
            else None,
        )


def unpayable_passes(snapshot: Snapshot) -> Iterator[Finding]:
    wallets = steps_on_sale(snapshot)
    for row in snapshot[CARRIAGE_PASSES]:
        if not wallets or row.price <= wallets[0].capacity:
            continue
        enough = first_step_holding(wallets, row.price)
        yield Finding(
            "carriage-unpayable",
            Severity.WARNING if enough else Severity.ERROR,
            CARRIAGE_PASSES,
            row,
            "price",
            Message(
                "The {hours}-hour pass costs {price:,} Ochl, but the first wallet holds {capacity:,}.",
                hours=row.hours,
                price=row.price,
                capacity=wallets[0].capacity,
            ),
            Message("Players who unlock the wallet lose this pass until step {step}.", step=enough.step)
            if enough
            else Message("Players who unlock the wallet can never buy this pass again."),
            Message("Lower its price to {capacity:,}, or let step 1 hold more.", capacity=wallets[0].capacity),
            evidence=(row.price, wallets[0].capacity, enough.step if enough else None),
        )
