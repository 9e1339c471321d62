"""The C# of many random schemas, and of each module alone, compiles without a warning and reads its data whole."""

import pytest

from tests.building import MODULES, add, edited, empty_snapshot
from tests.economy.export.csharp.random_schemas import check_compiles_and_reads_whole, random_game


@pytest.mark.parametrize("seed", range(2, 32))
def test_a_random_schema(seed, tmp_path):
    assert check_compiles_and_reads_whole(random_game(seed), tmp_path) > 0


@pytest.mark.parametrize("module", [None, *MODULES])
def test_a_module_alone(module, tmp_path):
    switches = (add("modules", module=name, on=name == module) for name in MODULES)
    check_compiles_and_reads_whole(edited(empty_snapshot(), *switches), tmp_path)
