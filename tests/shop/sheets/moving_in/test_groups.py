"""New tables come in groups."""

import pytest

from shop.models import Draft
from shop.sheets.moving_in.groups import proposed_groups
from tests.building import stored

OTHERS = [f"{letter}x" for letter in "abcdefghijklmnopqr"]


def test_a_subfolder_is_a_group(command, db, tmp_path):
    for name in ("heroes", "전투/monsters", "전투/caves/waves"):
        (path := tmp_path / "game" / "tables" / f"{name}.csv").parent.mkdir(parents=True, exist_ok=True)
        path.write_text("id\n1\n")
    command("import_tables", tmp_path / "game", "--new-game", "cards")
    tables = stored(Draft.objects.get(game__slug="cards")).rows("own_tables")
    assert {table.name: table.group for table in tables} == {"heroes": "", "monsters": "전투", "waves": "전투"}


@pytest.mark.parametrize("start", ["", "tb_"])
def test_many_tables_are_grouped_by_the_word_that_they_start_with(start):
    titles = [start + title for title in ("ItemPrice", "item_flags", "Item", "hero", "hero skills", *OTHERS)]
    assert proposed_groups(titles, [""] * len(titles)) == ["Item"] * 3 + [""] * 20


def test_a_few_tables_of_one_workbook_need_no_group():
    assert proposed_groups(["item_a", "item_b", "item_c"], ["data"] * 3) == ["", "", ""]
