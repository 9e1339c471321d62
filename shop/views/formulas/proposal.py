"""What is typed in the formula editor, as edits: the formula, and the constants that it brings along."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from economy.changes import Add, Delete, Edit, Update
from economy.formulas.compiling import Formula, compiled
from economy.formulas.names import TableColumn
from economy.formulas.parsing import parse
from economy.formulas.syntax import BadFormula, Name, walk
from economy.formulas.tables import CONSTANTS, FORMULAS, FormulaConstant
from economy.tables.columns import read_value
from economy.tables.snapshot import Snapshot
from economy.text.numbers import BadValue

_MOST_NEW_CONSTANTS = 6


@dataclass
class Proposal:
    """`snapshot` has the new constants, but not the formula."""

    snapshot: Snapshot
    target: TableColumn
    text: str
    # None while the text is empty or at fault.
    formula: Formula | None = None
    fault: BadFormula | None = None
    # The unknown names that could be constants, each with the value that is typed for it, if any.
    new_constants: dict[str, str] = field(default_factory=dict)
    # The fault is only a new name, close to no known one, whose constant has no value yet.
    awaits_value: bool = False

    @property
    def stored_text(self) -> str:
        return self.text.strip().removeprefix("=").strip()

    def edits(self) -> list[Edit]:
        """With no text, the formula is removed."""
        row = self.snapshot[FORMULAS].find(*self.target.address)
        if not self.stored_text:
            return [Delete(FORMULAS.name, row.uid)] if row else []
        values = {"table": self.target.table.name, "column": self.target.column.name, "formula": self.stored_text}
        return [
            *(
                Add(CONSTANTS.name, {"name": name, "value": value})
                for name, value in self.new_constants.items()
                if value
            ),
            Update(FORMULAS.name, row.uid, values) if row else Add(FORMULAS.name, values),
        ]


def proposed(snapshot: Snapshot, target: TableColumn, text: str, values: Mapping[str, str]) -> Proposal:
    """`values` are by name. Only those count that the formula names, and that are nothing else."""
    proposal = Proposal(snapshot, target, text.replace("\r\n", "\n"))
    while proposal.stored_text and not proposal.formula:
        try:
            proposal.formula = compiled(proposal.snapshot, target.table.name, proposal.text)
        except BadFormula as fault:
            name = _constant_to_be(proposal, fault)
            value = values.get(name, "").strip() if name else ""
            if not (proposal.fault or value):
                proposal.fault, proposal.awaits_value = fault, bool(name) and not fault.guess
            if not name:
                break
            proposal.new_constants[name] = value
            proposal.snapshot = _with_constant(proposal.snapshot, name, value)
    if proposal.fault:
        proposal.formula = None
    return proposal


def _constant_to_be(proposal: Proposal, fault: BadFormula) -> str | None:
    """The word at fault, if a constant of that name would mend it."""
    table = proposal.target.table.name
    if len(proposal.new_constants) >= _MOST_NEW_CONSTANTS:
        return None
    try:
        words = (node.words for node in walk(parse(proposal.text)) if isinstance(node, Name))
        typed = next((each[0].text for each in words if len(each) == 1 and each[0].span == fault.span), "")
        name = str(read_value(CONSTANTS.key_columns[0], typed))
    except BadValue:
        return None
    try:
        compiled(_with_constant(proposal.snapshot, name, ""), table, proposal.text)
    except BadFormula as remaining:
        return name if remaining.span != fault.span else None
    return name


def _with_constant(snapshot: Snapshot, name: str, value: str) -> Snapshot:
    row = FormulaConstant(name=name, value=value)
    return snapshot.with_rows({CONSTANTS.name: {row.uid: row}})
