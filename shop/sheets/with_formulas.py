"""The last step of reading a file. What it means for a computed cell shows only once the formulas have run."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from economy.changes import Add, Edit, Plan, Refused, Update, plan_edits
from economy.formulas.tables import FORMULAS
from economy.tables.snapshot import Snapshot
from shop.sheets.comparing import holds
from shop.sheets.live_formulas.offering import Offering
from shop.sheets.part import ComputedCell, Part
from shop.sheets.proposal import Proposal


def settle_formulas(proposal: Proposal) -> None:
    """Adds the workbook's formulas that are taken, and the overrides of cells that would not get the file's value."""
    sheets = [*(part.sheet for part in proposal.parts), *(table.sheet for table in proposal.new_tables)]
    has_own = any(sheet.formulas and sheet.formulas.cells for sheet in sheets)
    if proposal.problems or not (has_own or any(part.header.computed for part in proposal.parts)):
        return
    # `Proposal.plan` meets the same refusal, and reports it.
    with suppress(Refused):
        plan = plan_edits(proposal.snapshot, proposal.edits)
        offering = Offering(proposal, plan.after)
        proposal.edits, proposal.planned = _with_offers(proposal, offering, plan)
        proposal.formula_offers = offering.offers
        for part in proposal.parts:
            _note_cells(part, proposal, proposal.planned.after)


def _with_offers(proposal: Proposal, offering: Offering, plain: Plan) -> tuple[list[Edit], Plan]:
    """Each turn but the last withdraws an offer."""
    while True:
        more = list(offering.edits())
        taken = {offer.name: offer for offer in offering.offers if offer.taken}
        edits = [*proposal.edits, *more]
        try:
            plan = plan_edits(proposal.snapshot, edits) if more else plain
            if insisting := [edit for part in proposal.parts for edit in _insisting(part, plan.after, [*taken])]:
                plan = plan_edits(proposal.snapshot, edits := [*edits, *insisting])
        except Refused as refused:
            if not taken:
                raise
            problem = refused.problems[0]
            name = _formula_names(more, plain.after).get(problem.uid, f"{problem.table}.{problem.column}")
            offering.withdraw([taken[name]] if name in taken else taken.values(), problem.message)
        else:
            if not offering.withdraw_wrong(plan.after):
                return edits, plan


def _formula_names(edits: Sequence[Edit], snapshot: Snapshot) -> dict[str | None, str]:
    """By the uid of a formula's row, `table.column`."""
    added = (edit for edit in edits if isinstance(edit, Add) and edit.table == FORMULAS.name)
    names: dict[str | None, str] = {row.uid: f"{row.table}.{row.column}" for row in snapshot[FORMULAS]}
    return names | {edit.uid: f"{edit.values['table']}.{edit.values['column']}" for edit in added}


def _insisting(part: Part, after: Snapshot, live: Sequence[str]) -> Iterator[Update]:
    """A file that does not name its overrides means every value, also one whose inputs it has changed."""
    names = [name for name in part.header.computed if f"{part.table.name}.{name}" not in live]
    if part.header.overrides or not any(_differing(part, after, names)):
        return
    for row in part.body.rows:
        if (uid := part.comparison.uid_by_number.get(row.number, "")) in part.stored.by_uid:
            wanted = {name: row.values.get(name) for name in names if name not in part.stored.by_uid[uid].overrides}
            values = {name: value for name, value in wanted.items() if value is not None}
            if values and row.number not in part.comparison.remembered:
                yield Update(part.table.name, uid, values, insists=True)


def _differing(part: Part, after: Snapshot, names: Sequence[str]) -> Iterator[ComputedCell]:
    """The file's computed cells that the draft would not hold. A download's own stale results are of no interest."""
    rows, comparison = after.by_uid(part.table.name), part.comparison
    columns = [column for column in part.table.columns if column.name in names]
    for row in part.body.rows if columns else ():
        if row.number in comparison.remembered or not (held := rows.get(comparison.uid_by_number.get(row.number, ""))):
            continue
        for column in columns:
            if column.name in row.bad:
                yield ComputedCell(row.number, column, row.bad[column.name][0], column.of(held))
            elif (value := row.values.get(column.name)) is not None and not holds(held, column, value):
                yield ComputedCell(row.number, column, value, column.of(held))


def _note_cells(part: Part, proposal: Proposal, after: Snapshot) -> None:
    live = {
        offer.column.name for offer in proposal.formula_offers if offer.taken and offer.table.name == part.table.name
    }
    part.ignored_cells = list(_differing(part, after, [*(part.header.computed - live)]))
    rows, columns = after.by_uid(part.table.name), part.table.column_by_name
    for number, uid in part.comparison.uid_by_number.items() if part.header.computed else ():
        row, was = rows.get(uid), part.stored.by_uid.get(uid)
        if row and (new := [name for name in row.overrides if not was or name not in was.overrides]):
            part.overridden_cells += ((number, columns[name]) for name in new)
            part.more_updated += uid not in part.comparison.row_by_uid
        elif was and was == row and uid in part.comparison.row_by_uid:
            part.more_updated -= 1
