"""Findings for the loops, and for a search that did not finish."""

from collections.abc import Iterator

from economy.checks import Finding, Mend, Place, Severity, set_cell
from economy.flows.flow import Flow
from economy.flows.loops.loop import Loop
from economy.flows.loops.search import MOST_LOOPS, STAGES, Unfinished, profit_loops
from economy.flows.loops.wording import loop_effect, loop_problem
from economy.flows.wording import Figure, place_of, title_of
from economy.tables.columns import read_value
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording
from economy.text.numbers import BadValue
from economy.text.short_numbers import LARGE, short_if_exact

LOOP_CODE = "merchant-profit-loop"
UNCHECKED_CODE = "loops-unchecked"
# Python would refuse to write a number out long before any cell took it.
_MOST_BITS_IN_A_CELL = 2_000


def profitable_loops(snapshot: Snapshot) -> Iterator[Finding]:
    loops = profit_loops(snapshot)
    yield from (finding_of(snapshot, loop) for loop in loops.found)
    if loops.unfinished:
        yield _unchecked(snapshot, loops.unfinished)


def finding_of(snapshot: Snapshot, loop: Loop) -> Finding:
    place, offer, start = (
        place_of(snapshot, loop.marked),
        title_of(snapshot, loop.marked),
        loop.steps.index(loop.marked),
    )
    advice, mend = Message("Let a step in the loop cost more or give less."), None
    if rise := loop.fair_rise:
        price = getattr(place.row, loop.marked.cell.column) + rise
        advice = Message(
            "Raise the price of {offer} to at least {price}, or let an offer in the loop give less.",
            offer=offer,
            price=_with_every_digit(price),
        )
        mend = _raising(place, price)
    return Finding(
        LOOP_CODE,
        Severity.ERROR if loop.is_endless and not loop.lucky else Severity.WARNING,
        place,
        loop_problem(snapshot, loop),
        loop_effect(snapshot, loop),
        advice,
        evidence=tuple(map(_evidence, (*loop.steps[start:], *loop.steps[:start]))),
        mend=mend,
    )


def _with_every_digit(price: int) -> Wording:
    """A price to type. Rounded, it may be the one that makes the loop."""
    return short_if_exact(price) if LARGE <= price < 2**_MOST_BITS_IN_A_CELL else Figure(price)


def _evidence(step: Flow) -> tuple[object, ...]:
    """Stored acceptances hold a swap's in this form."""
    if step.is_swap:
        return step.key, *(int(each) for each in (*step.get.values(), *step.pay.values())), step.limit, step.reset
    sides = (
        [(*good, f"{count.numerator:x}/{count.denominator:x}") for good, count in side.items()]
        for side in (step.expected, step.pay)
    )
    return step.key, *sides, step.limit, step.reset


def _raising(place: Place, price: int) -> Mend | None:
    if not (place.row and place.column) or price.bit_length() > _MOST_BITS_IN_A_CELL:
        return None
    try:
        read_value(place.table.column_by_name[place.column], price)
    except BadValue:
        return None
    label = Message("Raise the price to {price}", price=_with_every_digit(price))
    return set_cell(label, place.table, place.row, place.column, price)


def _unchecked(snapshot: Snapshot, unfinished: Unfinished) -> Finding:
    place, offer = place_of(snapshot, unfinished.step), title_of(snapshot, unfinished.step)
    if unfinished.too_hard:
        problem = Message("The trades around {offer} are too entangled to check exactly for loops.", offer=offer)
        advice = Message("Let fewer of them just break even, or check them by hand and lower this rule's level.")
    else:
        problem = Message(
            "The search for loops lists at most {most}, and stopped at {offer}.", most=MOST_LOOPS, offer=offer
        )
        advice = Message("Mend the loops that are listed, and the others will show.")
    return Finding(
        UNCHECKED_CODE,
        Severity.ERROR if unfinished.stage == STAGES[0] else Severity.WARNING,
        place,
        problem,
        Message("Players might find a loop that is not reported here."),
        advice,
        evidence=(*unfinished.stage, unfinished.too_hard),
    )
