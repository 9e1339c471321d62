"""For each imported column that holds formulas: the live formula that it could have, or why it cannot."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial

from economy.changes import Add, Edit, Update
from economy.formulas.compiling import compiled
from economy.formulas.names import TableColumn
from economy.formulas.order import Computed, why_not_computable
from economy.formulas.parsing import written
from economy.formulas.recalculation import Outcome, outcome
from economy.formulas.syntax import BadFormula
from economy.formulas.tables import CONSTANTS, FORMULAS, FormulaConstant
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.tables.values import show_value
from economy.text.messages import Message, Plural, excerpt, listing
from shop.sheets.live_formulas.addresses import address, shape_of
from shop.sheets.live_formulas.checking import check_kept, check_order, check_values
from shop.sheets.live_formulas.excel_syntax import NotLive
from shop.sheets.live_formulas.fixed_cells import ConstantNames, Pieces
from shop.sheets.live_formulas.laid_sheets import LaidSheet, LaidSheets
from shop.sheets.live_formulas.offer import FormulaOffer
from shop.sheets.live_formulas.translating import translated
from shop.sheets.proposal import Proposal
from shop.sheets.vocabulary import known_as
from shop.sheets.workbook_formulas import CellFormula


class Offering:
    """`after` is the draft as the file's values alone would leave it."""

    def __init__(self, proposal: Proposal, after: Snapshot) -> None:
        self._after, self._options = after, proposal.options
        self._sheets, self._names = LaidSheets(proposal, after), ConstantNames(after)
        self._laid = {each.table.name: each for each in self._sheets.imported}
        columns = [(laid, place, cells) for laid in self._laid.values() for place, cells in _formula_columns(laid)]
        self._tables = list({laid.table.name: laid.table for laid, _, _ in columns}.values())
        self._as_in_file = _with_stored_values(after, [(laid, place) for laid, place, _ in columns])
        # The formulas that the draft has already come first, so that their cells keep their constants.
        drafted = [self._drafted(*column) for column in columns]
        self.offers = [self._checked(offer, pieces) if pieces else offer for offer, pieces in drafted]

    def edits(self) -> Iterator[Edit]:
        """For the offers that are taken."""
        taken = [offer for offer in self.offers if offer.taken]
        for each in {each.name: each for offer in taken for each in offer.constants}.values():
            if not (held := self._after[CONSTANTS].find(each.name)):
                yield Add(CONSTANTS.name, {"name": each.name, "value": each.cell.value})
            elif each.changes:
                yield Update(CONSTANTS.name, held.uid, {"value": each.cell.value})
        spared = defaultdict(list)
        for offer in taken:
            table, name = offer.table.name, offer.column.name
            if not (known := self._after[FORMULAS].find(table, name)):
                yield Add(FORMULAS.name, {"table": table, "column": name, "formula": offer.formula})
            else:
                if not offer.is_known:
                    yield Update(FORMULAS.name, known.uid, {"formula": offer.formula})
                yield from self._following(offer)
            for uid in offer.spared:
                spared[table, uid].append(name)
        for (table, uid), names in spared.items():
            yield Update(table, uid, {}, overrides=(*self._after.by_uid(table)[uid].overrides, *names))

    def _following(self, offer: FormulaOffer) -> Iterator[Update]:
        """The file's rows hold the formula, so none of them overrides it."""
        table, values = offer.table.name, {offer.column.name: None}
        return (Update(table, uid, values) for uid in self._laid[table].uids.values())

    def withdraw_wrong(self, result: Snapshot) -> bool:
        """One row at a time a formula may be right, and yet drift along a chain. Says whether one had to go."""
        for offer in (offer for offer in self.offers if offer.taken):
            try:
                check_values(result, self._laid[offer.table.name], offer.column, partial(_as_held, offer))
            except NotLive as wrong:
                self.withdraw([offer], wrong.message)
                return True
        return False

    def withdraw(self, offers: Iterable[FormulaOffer], why: Message) -> None:
        names = {offer.name for offer in offers}
        self.offers = [_values_only(offer, why) if offer.name in names else offer for offer in self.offers]

    def _drafted(self, laid: LaidSheet, place: int, cells: Mapping[int, CellFormula]) -> tuple[FormulaOffer, Pieces]:
        column, shape = laid.columns[place], lru_cache(maxsize=4)(shape_of)
        shapes = {number: shape(formula) for number, formula in cells.items()}
        # Between two that are as common, the later one: the first row may be a seed.
        usual = Counter(reversed(shapes.values())).most_common(1)[0][0]
        formula = cells[next(number for number, each in shapes.items() if each == usual)]
        offer = FormulaOffer(laid.table, column, address(formula.row, formula.column), f"={formula.text}")
        try:
            if objection := why_not_computable(laid.table, column):
                raise NotLive(objection)
            first, *others = laid.uids
            _check_alike([number for number in others if shapes.get(number) != usual], cells)
            pieces = translated(self._sheets, laid, place, formula)
            if shapes.get(first) != usual:
                if not any(isinstance(piece, str) and piece.startswith("PREV(") for piece in pieces):
                    _check_alike([first], cells)
                pieces = self._seeded(laid, place, first, cells.get(first), pieces)
        except NotLive as not_live:
            return _values_only(offer, not_live.message), []
        if known := self._after[FORMULAS].find(laid.table.name, column.name):
            is_known = self._names.recognise(pieces, known.formula)
            offer = replace(offer, is_known=is_known, replaces="" if is_known else known.formula)
        return offer, pieces

    def _seeded(self, laid: LaidSheet, place: int, row: int, own: CellFormula | None, pieces: Pieces) -> Pieces:
        """The first row has no row above, so it holds the value that the others grow from."""
        column = laid.columns[place]
        if own:
            seed = translated(self._sheets, laid, place, own)
        else:
            value = laid.values[row].get(column.name)
            text = show_value(value) if column.numeric or isinstance(value, bool) else ""
            seed = [text or '"{}"'.format(column.type.show(value).replace('"', '""'))]
        marker = written(known_as(laid.table, (*laid.table.key_columns, column)[0]))
        return [f"IF(ISBLANK(PREV({marker})), ", *seed, ", ", *pieces, ")"]

    def _checked(self, offer: FormulaOffer, pieces: Pieces) -> FormulaOffer:
        laid, column = self._laid[offer.table.name], offer.column
        text, constants = self._names.spelt(pieces, self._tables)
        rows: dict[str, Row] = {}
        for each in constants:
            row = self._after[CONSTANTS].find(each.name) or FormulaConstant(name=each.name, value="")
            rows[row.uid] = replace(row, value=each.cell.value)
        snapshot = self._as_in_file.with_rows({CONSTANTS.name: rows})
        try:
            formula = compiled(snapshot, laid.table.name, text)
            result = partial(outcome, snapshot, computed=Computed(TableColumn(laid.table, column), formula))
            if any(each.rows == "before" for each in formula.inputs):
                check_order(snapshot, laid)
            check_values(snapshot, laid, column, result)
            check_kept(self._after, laid, column, is_computed=offer.is_known or bool(offer.replaces))
        except BadFormula as bad:
            return _values_only(offer, bad.problem)
        except NotLive as not_live:
            return _values_only(offer, not_live.message)
        spared = []
        if not (offer.is_known or offer.replaces):
            in_file = set(laid.uids.values())
            lacking = (row for row in snapshot[laid.table] if row.uid not in in_file)
            spared = [row.uid for row in lacking if result(row) != _as_held(offer, row)]
        taken = self._options.formula_choices.get(offer.name, self._options.formulas or offer.is_known)
        return replace(offer, formula=text, constants=constants, spared=spared, taken=taken)


def _formula_columns(laid: LaidSheet) -> Iterator[tuple[int, dict[int, CellFormula]]]:
    """With the formulas of their rows of data. LibreOffice stores a plain yes or no as `TRUE()` or `FALSE()`."""
    for place in laid.columns:
        cells = laid.formulas.cells.get(place, {})
        cells = {number: formula for number, formula in cells.items() if number in laid.uids}
        if any(formula.text not in ("TRUE()", "FALSE()") for formula in cells.values()):
            yield place, cells


def _with_stored_values(after: Snapshot, columns: Iterable[tuple[LaidSheet, int]]) -> Snapshot:
    """Where a column has a formula in the draft, `after` may hold its results instead."""
    for laid, place in columns:
        column, rows, differing = laid.columns[place], after.by_uid(laid.table.name), {}
        for number, uid in laid.uids.items() if after[FORMULAS].find(laid.table.name, column.name) else ():
            if (value := laid.values[number].get(column.name)) != column.of(rows[uid]):
                differing[uid] = laid.table.make_row({column.name: value}, base=rows[uid])
        after = after.with_rows({laid.table.name: differing})
    return after


def _check_alike(odd: list[int], cells: Mapping[int, CellFormula]) -> None:
    if typed := [number for number in odd if number not in cells]:
        message = Plural(
            "Row {rows} holds no formula.", "Rows {rows} hold no formula.", count=len(typed), rows=listing(typed)
        )
        raise NotLive(message)
    if odd:
        message = Plural(
            "Row {rows} holds another formula: {formula}",
            "Rows {rows} hold other formulas, such as {formula}",
            count=len(odd),
            rows=listing(odd),
            formula=excerpt(f"={cells[odd[0]].text}"),
        )
        raise NotLive(message)


def _as_held(offer: FormulaOffer, row: Row) -> Outcome:
    return Outcome(offer.column.of(row))


def _values_only(offer: FormulaOffer, why: Message) -> FormulaOffer:
    return FormulaOffer(offer.table, offer.column, offer.cell, offer.in_workbook, why_not=why)
