"""What the grid's script is told of each column: what it can do, and never which type it is."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import astuple

from economy.formulas.explaining import formula_texts
from economy.formulas.order import calculation, why_not_computable
from economy.tables.columns import Column
from economy.tables.derived import Derived, Grid, derived_name, idle_columns
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE, Row, Table
from economy.tables.values import Value
from economy.tables.wording import is_coded
from economy.text.short_numbers import is_large
from shop.sheets.vocabulary import column_words
from shop.views.grid.identity import identity_of


def grid_columns(snapshot: Snapshot, table: Table[Row], grid: Grid) -> list[dict[str, object]]:
    """A pasted header row may name a column by any word that an import knows."""
    words, headings = column_words(table), defaultdict(list)
    for word in words:
        if column := words.column(word):
            headings[column.name].append(word)
    formulas = formula_texts(snapshot, table.name)
    after = dict(grid.shown_after)
    idle = idle_columns(snapshot, table.name)
    stored = (
        _stored(column)
        | {"headings": headings[column.name], "coded": is_coded(table, column)}
        | ({"shownAfter": after[column.name]} if column.name in after else {})
        | ({"startsHidden": True} if column.name in idle else {})
        | _formula(snapshot, table, column, formulas.get(column.name))
        for column in table.columns
    )
    return [*stored, *(_derived(*each) for each in enumerate(grid.derived))]


def grid_value(column: Column, value: Value) -> Value:
    if column.type.any_size:
        return str(value) if is_large(value) else value
    return column.type.show(value) if value is not None and _is_sent_as_text(column) else value


def cell_reader(column: Column) -> Callable[[Row], Value]:
    is_plain = not (column.type.any_size or _is_sent_as_text(column))
    return column.of if is_plain else lambda row: grid_value(column, column.of(row))


def _is_sent_as_text(column: Column) -> bool:
    """Only the server knows the game's time zone, and how a team's list writes its entries."""
    return column.type.takes_dates or (column.type.is_list and column.custom and not column.refers_to)


def _stored(column: Column) -> dict[str, object]:
    holds = column.type
    return {
        "id": identity_of(column),
        "name": column.name,
        "label": str(column.label),
        "help": str(column.help),
        "numeric": holds.is_amount,
        "inDigits": holds.in_digits,
        "isTick": holds.is_tick,
        "isImage": holds.single.is_image,
        "isList": holds.is_list,
        "isMoment": holds.takes_dates and not holds.is_list,
        "isId": holds.is_id or (column.custom and column.key and holds.takes_any_text),
        "suggests": holds.suggests,
        "takesAnyText": holds.takes_any_text,
        "key": column.key,
        "isPosition": column.is_position,
        "provenance": column.name in PROVENANCE,
        "prose": column.prose,
        "refersTo": column.refers_to,
        "choices": [(choice.value, str(choice.label)) for choice in holds.single.choices],
    } | ({"listForm": astuple(holds.list_form)} if holds.list_form else {})


def _formula(snapshot: Snapshot, table: Table[Row], column: Column, text: str | None) -> dict[str, object]:
    if text is None:
        return {"computable": not why_not_computable(table, column)}
    computed = calculation(snapshot).by_address.get((table.name, column.name))
    inputs = [each.source.column.name for each in computed.formula.inputs if each.rows == "same"] if computed else []
    return {"computable": True, "formula": text, "inputs": inputs}


def _derived(index: int, derived: Derived) -> dict[str, object]:
    return {
        "id": derived_name(index),
        "name": derived_name(index),
        "label": str(derived.label),
        "derived": True,
        "numeric": derived.decimals is not None,
        "decimals": None if derived.ready_rounded else derived.decimals,
        "suffix": derived.suffix,
        "choices": [],
    }
