"""Which row a file is for."""

import unicodedata

import pytest

from economy.changes.image_matching import best_matching
from tests.building import empty_snapshot
from tests.own_tables import own_table, with_edits


def matched(rows, files):
    snapshot = with_edits(empty_snapshot(), own_table("things", {"id": "text", "icon": "text"}, rows))
    table = snapshot.tables["things"]
    found = best_matching(snapshot, table, files if isinstance(files, dict) else {file: file for file in files})
    return {table.key_text(each.row): each.file for each in found.matches}, found


@pytest.mark.parametrize(
    ("key", "file"),
    [
        ("sword.iron", "icons/SWORD.IRON.PNG"),
        ("sword.iron", "Sword iron.webp"),
        ("sword.iron", "sword_iron.jpeg"),
        ("철검", unicodedata.normalize("NFD", "철검.png")),
    ],
)
def test_a_file_is_named_after_the_key_however_it_is_spelt(key, file):
    assert matched([(key,), ("sword",)], [file])[0] == {key: file}


def test_a_file_that_is_just_one_row_s_is_not_given_to_a_row_that_is_spelt_like_it():
    rows, found = matched([("a.b",), ("a_b",), ("1.1",)], ["a_b.png", "11.png"])
    assert (rows, found.unmatched) == ({"a_b": "a_b.png"}, ["11.png"])


def test_a_column_of_paths_is_found_and_its_rows_share_files():
    rows, found = matched(
        [("1", r"Assets\red\gem.png"), ("2", "blue/gem"), ("3", "coin.jpg"), ("4", "coin"), ("5",)],
        ["art/red/gem.png", "art/blue/gem.png", "art/coin.png"],
    )
    assert found.by.name == "icon"
    assert rows == {"1": "art/red/gem.png", "2": "art/blue/gem.png", "3": "art/coin.png", "4": "art/coin.png"}


def test_of_two_files_that_differ_neither_is_taken():
    rows, found = matched([("a",), ("b",)], {"x/a.png": "one", "y/a.png": "two", "x/b.png": "one", "y/b.png": "one"})
    assert rows == {"b": "x/b.png"}
    assert ([files for _, files in found.ambiguous], found.unmatched) == ([["x/a.png", "y/a.png"]], [])
