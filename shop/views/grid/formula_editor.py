"""The grid's formula editor: what a formula would do to its column, and saving it."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from economy.changes import Problem, Refused, plan_edits
from economy.formulas.explaining import formula_texts
from economy.formulas.names import TableColumn
from economy.formulas.order import Computed, calculation, why_not_computable
from economy.formulas.recalculation import outcome
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording, excerpt, joined
from shop.actions.edit import apply_edits, locked
from shop.actions.guards import refusal
from shop.actions.permissions import require_editor
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.versions import findings_changed
from shop.views.base import Context, Request, draft_view, render_fragment
from shop.views.formulas.moves import Moves, as_in_grid
from shop.views.formulas.proposal import Proposal, proposed
from shop.views.grid.saving import Body, grid_write, of_type

_CONSTANT_FIELD = "constant."
# A longer table is worked out only when the typing pauses. Until then, only the rows that are listed.
MOST_ROWS_AT_A_KEY = 1500
_MOST_LINES = 60
_MOST_INPUTS = 3
_MOST_MESSAGES = 3


@require_POST
@draft_view
def preview(request: Request, draft: Draft, table: str) -> HttpResponse:
    snapshot, asked = snapshot_of(draft), request.POST.dict()
    try:
        at_once = "whole" in asked or len(snapshot.rows(table)) <= MOST_ROWS_AT_A_KEY
        context = _previewed(draft, snapshot, _proposal(snapshot, table, asked), asked.get("row", ""), whole=at_once)
    except Refused as refused:
        context = {"problems": refused.problems}
    return render_fragment(request, draft, "shop/formulas/preview.html", context)


@grid_write
def save(request: Request, draft: Draft, table: str, body: Body) -> str:
    """`fields` are the editor's, and `seen` is the formula that it was opened with."""
    asked = {name: of_type(text, str) for name, text in of_type(body.get("fields"), dict).items()}
    require_editor(request.user, draft)
    with locked(draft) as snapshot:
        proposal = _proposal(snapshot, table, asked)
        stored = formula_texts(snapshot, table).get(proposal.target.column.name, "")
        if stored not in (of_type(body.get("seen"), str), proposal.stored_text):
            message = Message(
                "Someone has changed the formula meanwhile, to “{formula}”. Save again to put yours over theirs.",
                formula=excerpt(stored or "—", 200),
            )
            raise refusal(message, conflict=True)
        if proposal.fault:
            raise refusal(proposal.fault.message)
        options = {"reason": body["reason"], "token": body["token"]}
        if not apply_edits(draft, proposal.edits(), author=request.user, door=Door.GRID, **options):
            return ""
    if proposal.stored_text:
        return str(
            Message("{column} follows its formula. Ctrl+Z takes that back.", column=proposal.target.column.label)
        )
    return str(Message("The formula is removed. The cells keep their values."))


def _proposal(snapshot: Snapshot, table_name: str, asked: dict[str, str]) -> Proposal:
    table, name = snapshot.tables[table_name], asked.get("column", "")
    if not (column := table.column_by_name.get(name)):
        raise refusal(Message("{table} has no column “{name}”.", table=table.title, name=excerpt(name)))
    if objection := why_not_computable(table, column):
        raise refusal(objection)
    values = {key.removeprefix(_CONSTANT_FIELD): text for key, text in asked.items() if key.startswith(_CONSTANT_FIELD)}
    return proposed(snapshot, TableColumn(table, column), asked.get("formula", ""), values)


def _previewed(draft: Draft, snapshot: Snapshot, proposal: Proposal, uid: str, *, whole: bool) -> Context:
    """Whatever is wrong, the column's present values stay in view."""
    target, after = proposal.target, snapshot
    context: Context = {"proposal": proposal, "chosen": uid, "for_one_cell": _for_one_cell(proposal, uid)}
    if proposal.formula and not whole:
        after, context["is_partial"] = (
            _with_rows_around(proposal.snapshot, Computed(target, proposal.formula), uid),
            True,
        )
    elif proposal.formula:
        try:
            after = plan_edits(snapshot, proposal.edits()).after
        except Refused as refused:
            context["problems"] = [_placed(snapshot, each) for each in refused.problems[:_MOST_MESSAGES]]
            context["more_problems"] = len(refused.problems[_MOST_MESSAGES:])
        else:
            raised, cleared = findings_changed(draft.game, snapshot, after)
            others = (each.target for each in calculation(after).by_address.values() if each.target != target)
            context |= {
                "is_sound": True,
                "raised": [each for each in raised if each.code != "formula-error"][:_MOST_MESSAGES],
                "raised_count": len(raised),
                "cleared_count": len(cleared),
                "moved_too": sum(len(Moves(snapshot, after, each).changed) for each in others),
            }
    read = (each.source.column for each in proposal.formula.inputs if each.rows == "same") if proposal.formula else ()
    inputs = [each for each in dict.fromkeys(read) if not each.key and each != target.column][:_MOST_INPUTS]
    moves = Moves(snapshot, after, target, is_worked_out="is_sound" in context)
    return context | {"moves": moves, "inputs": inputs, "lines": moves.lines(_MOST_LINES, inputs, uid)}


def _with_rows_around(snapshot: Snapshot, computed: Computed, uid: str) -> Snapshot:
    """A formula that reads results, as PREV may, needs all the rows before."""
    table, name = computed.target.table, computed.target.column.name
    if any(each.source.address == computed.target.address for each in computed.formula.inputs):
        return snapshot
    rows = snapshot[table]
    middle = rows.uids.index(uid) if uid in rows.by_uid else 0
    listed = (rows.by_uid[each] for each in rows.uids[max(middle - _MOST_LINES, 0) : middle + _MOST_LINES])
    results = ((row, outcome(snapshot, row, computed).value) for row in listed if name not in row.overrides)
    return snapshot.with_rows(
        {table.name: {row.uid: table.make_row({name: value}, base=row) for row, value in results}}
    )


def _for_one_cell(proposal: Proposal, uid: str) -> tuple[str, Wording] | None:
    """The result for the selected row alone, as it is typed and as it is shown. There, price * 1.1 is no circle."""
    row, column = proposal.snapshot[proposal.target.table].by_uid.get(uid), proposal.target.column
    if not row or not proposal.formula:
        return None
    found = outcome(proposal.snapshot, row, Computed(proposal.target, proposal.formula))
    return None if found.failure else (column.type.show(found.value), as_in_grid(column, found.value))


def _placed(snapshot: Snapshot, problem: Problem) -> Wording:
    table = snapshot.tables.get(problem.table)
    row = snapshot[table].by_uid.get(problem.uid or "") if table and table.customisable else None
    return joined(row_title(snapshot, table, row), problem.message, by=": ") if table and row else problem.message
