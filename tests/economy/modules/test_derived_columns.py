"""Every derived column, against the figures worked out in `worked_values.py` of its module's folder here.

That file has a `game()`, and `WORKED`: by table and label, the figure beside each of some rows. None is an empty cell.
"""

from importlib import import_module
from pkgutil import iter_modules

import pytest

from economy import modules
from economy.tables.derived import Grid
from tests.building import row_of

COLUMNS = [
    pytest.param(folder, part.table.name, column, id=f"{part.table.name}: {column.label}")
    for _, folder, _ in iter_modules(modules.__path__)
    for part in import_module(f"economy.modules.{folder}").MODULE.parts
    if isinstance(part, Grid)
    for column in part.derived
]


@pytest.mark.parametrize(("folder", "table", "column"), COLUMNS)
def test_a_derived_column_gives_its_worked_values(folder, table, column):
    values = import_module(f"tests.economy.modules.{folder}.worked_values")
    worked, game = values.WORKED[table, str(column.label)], values.game()
    figures = {key: column.figures(game).get(row_of(game, table, key).uid) for key in worked}
    shown = {key: each if isinstance(each, int | float | None) else str(each) for key, each in figures.items()}
    assert any(worked.values())
    assert shown == {key: pytest.approx(each) for key, each in worked.items()}
