"""What every type that a team can choose must do."""

import json

import pytest

from economy.changes import Refused
from economy.export.files import export_files
from economy.tables.column_types import TYPE_BY_NAME
from economy.tables.columns import read_value
from economy.tables.values import show_value
from tests.building import add, change, edited, row_of

# By type: what is typed, the value, how people read it, and an entry that is refused.
EXAMPLES = {
    "whole": ("1,150G", 1150, "1,150", "1.5"),
    "decimal": ("0.50", 0.5, "0.5", "half"),
    "text": (" - ", "-", "-", "bell\a"),
    "yes_no": ("O", True, "Yes", "maybe"),
    "choice": ("FIRE", "fire", "fire", "ice"),
    "list": ("b|a", ("b", "a"), "b, a", "a, bell\a"),
    "reference": ("SWORD.short", "sword.short", "sword.short", "no.such.item"),
    "datetime": ("2026-12-25T15:00+09:00", "2026-12-25T06:00:00Z", "2026-12-25 06:00", "03/04/2026"),
    "big": ("12345678901234567890.50", "12345678901234567890.5", "12,345,678,901,234,567,890.5", "many"),
    "image": (f"Images/{'A1' * 10}.PNG", *[f"images/{'a1' * 10}.png"] * 2, "sword.png"),
}


@pytest.mark.parametrize("name", TYPE_BY_NAME)
def test_a_type_reads_words_exports_and_refuses(sample, name):
    typed, value, worded, refused = EXAMPLES[name]
    before = edited(sample, add("custom_columns", name="own", type=name, choices="fire"))
    after = edited(before, change("items", "dagger.basic", own=typed))
    column = after.tables["items"].column_by_name["own"]
    assert column.of(row_of(after, "items", "dagger.basic")) == value == read_value(column, show_value(value))
    assert str(column.type.worded(value)) == worded
    items = json.loads(export_files(after)["shop-data.json"])["ITEM_DEFS"]
    assert json.loads(json.dumps(value)) in [item["own"] for item in items]
    with pytest.raises(Refused):
        edited(before, change("items", "dagger.basic", own=refused))
