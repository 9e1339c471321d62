"""Rules on what depends on the ladder: old saves and carriage passes."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Severity, set_cell
from economy.modules.academy.tables import CARRIAGE_PASSES, WALLET_LADDER, WALLET_MIGRATIONS
from economy.modules.academy.wallet import first_step_holding, steps_on_sale
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message


def shrinking_migrations(snapshot: Snapshot) -> Iterator[Finding]:
    for row in snapshot[WALLET_MIGRATIONS]:
        step = snapshot[WALLET_LADDER].find(row.step)
        if step is None or step.capacity >= row.legacy_capacity:
            continue
        enough = first_step_holding(snapshot[WALLET_LADDER], row.legacy_capacity)
        yield Finding(
            "migration-shrinks",
            Severity.ERROR,
            Place(WALLET_MIGRATIONS, row, "step"),
            Message(
                "The old wallet “{tier}” held {old:,}, but step {step} holds {capacity:,}.",
                tier=row.legacy_tier,
                old=row.legacy_capacity,
                step=step.step,
                capacity=step.capacity,
            ),
            Message("Players with an old save would lose capacity."),
            Message("Map it to a higher step, or raise that step's capacity."),
            evidence=(row.legacy_capacity, step.capacity),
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
            Place(CARRIAGE_PASSES, row, "price"),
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


def lowered_capacities(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    for was in live[WALLET_LADDER]:
        row = snapshot[WALLET_LADDER].find(was.step)
        if (row.capacity if row else 0) >= was.capacity:
            continue
        yield Finding(
            "capacity-below-live",
            Severity.WARNING,
            Place(WALLET_LADDER, row, "capacity", key=str(was.step)),
            Message(
                "Step {step} holds {now:,}, but {live:,} is live.", step=was.step, now=row.capacity, live=was.capacity
            )
            if row
            else Message("Step {step} is live with {live:,}, but has been deleted.", step=was.step, live=was.capacity),
            Message("Players at this step would lose wallet capacity that they paid for."),
            Message("Let it hold at least {live:,}.", live=was.capacity),
            evidence=(row and row.capacity, was.capacity),
            mend=set_cell(
                Message("Set it to {live:,}", live=was.capacity), WALLET_LADDER, row, "capacity", was.capacity
            )
            if row
            else None,
        )
