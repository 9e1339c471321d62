"""Rules on the wallet ladder."""

from collections.abc import Iterator
from itertools import pairwise

from economy.changes import Add
from economy.checks import Finding, Mend, Place, Severity, set_cell
from economy.modules.academy.tables import BANDS, SETTINGS, WALLET_LADDER, LadderStep, setting
from economy.tables.snapshot import Snapshot
from economy.tables.wording import worded
from economy.text.messages import Message

_BAND_RANK = {band.value: rank for rank, band in enumerate(BANDS)}


def _misshapen(
    step: LadderStep | int, column: str, problem: Message, advice: Message, mend: Mend | None = None
) -> Finding:
    """`step` is a number where its row is missing."""
    row, key = (None, str(step)) if isinstance(step, int) else (step, None)
    effect = Message("Players could not climb the ladder as designed.")
    return Finding(
        "ladder-shape", Severity.ERROR, Place(WALLET_LADDER, row, column, key), problem, effect, advice, mend=mend
    )


def shape(snapshot: Snapshot) -> Iterator[Finding]:
    ladder = list(snapshot[WALLET_LADDER])
    yield from _step_zero(snapshot[WALLET_LADDER].find(0))
    for before, row in pairwise(ladder):
        yield from _rise(before, row)
    for row in ladder:
        if row.step > 0:
            yield from _later_step(row)
    max_step = setting(snapshot, "walletMaxStep")
    if ladder and max_step > ladder[-1].step and (limit_row := snapshot[SETTINGS].find("walletMaxStep")):
        last = ladder[-1].step
        yield _misshapen(
            max_step,
            "step",
            Message("walletMaxStep is {max_step}, but the ladder ends at step {last}.", max_step=max_step, last=last),
            Message("Add the missing steps, or lower walletMaxStep."),
            set_cell(Message("Set walletMaxStep to {last}", last=last), SETTINGS, limit_row, "value", last),
        )


def _step_zero(row: LadderStep | None) -> Iterator[Finding]:
    advice = Message("Step 0 is the locked wallet: capacity 0, cost 0, no band and no pay source.")
    if row is None:
        mend = Mend(Message("Add step 0"), (Add(WALLET_LADDER.name, {"step": 0, "capacity": 0, "cost": 0}),))
        yield _misshapen(0, "step", Message("The ladder has no step 0."), advice, mend)
        return
    for name, locked in (("capacity", 0), ("cost", 0), ("band", None), ("pay_source", None)):
        column = WALLET_LADDER.column_by_name[name]
        if column.of(row) != locked:
            problem = Message(
                "Step 0 has “{value}” under {column}.", value=worded(column.of(row), column), column=column.label
            )
            yield _misshapen(
                row, name, problem, advice, set_cell(Message("Clear it"), WALLET_LADDER, row, name, locked)
            )


def _rise(before: LadderStep, row: LadderStep) -> Iterator[Finding]:
    if row.step != before.step + 1:
        problem = Message("The ladder jumps from step {before} to step {step}.", before=before.step, step=row.step)
        yield _misshapen(row, "step", problem, Message("Add the steps between, or renumber."))
    if row.capacity <= before.capacity:
        problem = Message(
            "Step {step} holds {capacity:,}, no more than the step before ({before:,}).",
            step=row.step,
            capacity=row.capacity,
            before=before.capacity,
        )
        yield _misshapen(row, "capacity", problem, Message("Make each step hold more than the last."))
    if row.band and before.band and _BAND_RANK[row.band] < _BAND_RANK[before.band]:
        problem = Message(
            "Step {step} goes back from band {before} to {band}.", step=row.step, before=before.band, band=row.band
        )
        yield _misshapen(row, "band", problem, Message("Bands run S, M, L."))


def _later_step(row: LadderStep) -> Iterator[Finding]:
    if row.band is None:
        yield _misshapen(row, "band", Message("Step {step} has no band.", step=row.step), Message("Bands run S, M, L."))
    if row.step == 1 and row.pay_source != "vault":
        yield _misshapen(
            row,
            "pay_source",
            Message("Step 1 is not paid from the vault."),
            Message("There is no wallet before step 1, so choose the vault."),
            set_cell(Message("Pay it from the vault"), WALLET_LADDER, row, "pay_source", "vault"),
        )
    elif row.pay_source is None:
        problem = Message("Step {step} has no pay source.", step=row.step)
        yield _misshapen(row, "pay_source", problem, Message("Choose vault, wallet or either."))


def unpayable_steps(snapshot: Snapshot) -> Iterator[Finding]:
    for before, row in pairwise(snapshot[WALLET_LADDER]):
        on_sale = row.step <= setting(snapshot, "walletMaxStep")
        if not on_sale or row.cost <= before.capacity or row.pay_source not in ("wallet", "either"):
            continue
        stuck = row.pay_source == "wallet"
        yield Finding(
            "ladder-unpayable",
            Severity.ERROR if stuck else Severity.WARNING,
            Place(WALLET_LADDER, row, "cost"),
            Message(
                "Step {step} costs {cost:,} Ochl, but the wallet before it holds {capacity:,}.",
                step=row.step,
                cost=row.cost,
                capacity=before.capacity,
            ),
            Message("No player gets past step {step}.", step=before.step)
            if stuck
            else Message("Players are offered the wallet, but can only ever pay from the vault."),
            Message(
                "Lower the cost to {capacity:,}, raise the capacity before it, or pay from the vault.",
                capacity=before.capacity,
            ),
            evidence=(row.cost, before.capacity),
            mend=set_cell(Message("Pay it from the vault"), WALLET_LADDER, row, "pay_source", "vault"),
        )


def nothing_on_sale(snapshot: Snapshot) -> Iterator[Finding]:
    """A new game starts with walletMaxStep at 0, which is easily missed once the ladder is filled in."""
    setting = snapshot[SETTINGS].find("walletMaxStep")
    last = max((row.step for row in snapshot[WALLET_LADDER]), default=0)
    if last and setting and not setting.value:
        yield Finding(
            "ladder-not-on-sale",
            Severity.WARNING,
            Place(SETTINGS, setting, "value"),
            Message("The ladder goes up to step {last}, but walletMaxStep is 0.", last=last),
            Message("Players could not buy any wallet step."),
            Message("Set it to the highest step that is on sale."),
            mend=set_cell(Message("Set walletMaxStep to {last}", last=last), SETTINGS, setting, "value", last),
        )


def falling_costs(snapshot: Snapshot) -> Iterator[Finding]:
    for before, row in pairwise(snapshot[WALLET_LADDER]):
        if row.cost < before.cost:
            yield Finding(
                "ladder-cost-falls",
                Severity.WARNING,
                Place(WALLET_LADDER, row, "cost"),
                Message(
                    "Step {step} costs {cost:,}, less than the step before ({before:,}).",
                    step=row.step,
                    cost=row.cost,
                    before=before.cost,
                ),
                Message("Players would get a bigger wallet for less than they last paid."),
                Message("Raise it to at least {before:,}, or lower the step before.", before=before.cost),
                evidence=(row.cost, before.cost),
            )


def first_unlock_pace(snapshot: Snapshot) -> Iterator[Finding]:
    row, spill = snapshot[WALLET_LADDER].find(1), setting(snapshot, "firstChapterSpill")
    if row and not spill < row.cost <= 2 * spill:
        yield Finding(
            "first-unlock-pace",
            Severity.WARNING,
            Place(WALLET_LADDER, row, "cost"),
            Message("Step 1 costs {cost:,} Ochl, and a Chapter I clear yields {spill:,}.", cost=row.cost, spill=spill),
            Message("Players would unlock the wallet in one clear, with nothing to save up for.")
            if row.cost <= spill
            else Message("Players would need more than two clears to unlock the wallet."),
            Message("Set the cost above {spill:,} and at most {twice:,}.", spill=spill, twice=2 * spill),
            evidence=(row.cost, spill),
        )
