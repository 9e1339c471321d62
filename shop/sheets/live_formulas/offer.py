"""What the import says about one column of formulas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from economy.tables.columns import Column
from economy.tables.table import Row, Table
from economy.text.messages import Message, Plural, excerpt


@dataclass(frozen=True)
class FixedCell:
    # `Settings!B2`, or a name that the workbook gives to a number.
    place: str
    value: str
    label: str = field(compare=False)
    # It is imported as a table's cell too.
    is_copy: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class OfferedConstant:
    name: str
    cell: FixedCell
    # What the draft's constant of this name holds. None for a new one.
    was: str | None
    changes: bool


@dataclass(frozen=True)
class FormulaOffer:
    table: Table[Row]
    column: Column
    # A cell that has the formula, and the formula as it stands there.
    cell: str
    in_workbook: str
    # Empty when only the values can come in.
    formula: str = ""
    why_not: Message | None = None
    constants: Sequence[OfferedConstant] = ()
    # The formula that the column has in the draft, if it is another.
    replaces: str = ""
    is_known: bool = False
    # The uids of the rows that the file lacks, to which the formula would give other values.
    spared: Sequence[str] = ()
    taken: bool = False

    @property
    def name(self) -> str:
        return f"{self.table.name}.{self.column.name}"

    @property
    def notes(self) -> Iterator[Message]:
        if self.is_known:
            yield Message("The column has this formula already.")
        if self.replaces:
            yield Message("It replaces the formula {formula}.", formula=excerpt(self.replaces, 200))
        for each in self.constants:
            said = {"name": each.name, "value": excerpt(each.cell.value), "cell": excerpt(each.cell.place)}
            if each.changes:
                yield Message("{cell} moves the constant {name} from {old} to {value}.", old=excerpt(each.was), **said)
            elif each.was is None and each.cell.is_copy:
                yield Message(
                    "{cell} becomes the constant {name} = {value}. Change that from now on, not the cell in its table.",
                    **said,
                )
            elif each.was is None:
                yield Message("{cell} becomes the constant {name} = {value}.", **said)
        if self.spared:
            yield Plural(
                "{count:,} row that the file lacks keeps its value, as an override.",
                "{count:,} rows that the file lacks keep their values, as overrides.",
                count=len(self.spared),
            )
