import pytest

from economy.changes import Add, Refused, Update
from economy.changes.typed_names import with_keys_for_names
from economy.tables.row_lookup import likely_keys
from economy.tables.row_names import name_columns
from economy.tables.row_titles import row_title
from economy.tables.search import search_game, search_words
from tests.building import empty_snapshot, row_of
from tests.own_tables import cells, hero_snapshot, own_table, refers_to, with_edits


def titles(snapshot, name):
    return [str(row_title(snapshot, snapshot.tables[name], row)) for row in snapshot.rows(name)]


@pytest.mark.parametrize(
    ("headers", "own", "english"),
    [
        (["description", "identifier", "Title"], "Title", None),
        (["formula", "identifier"], "identifier", None),
        (["Name (EN)", "설명", "이름"], "이름", "Name (EN)"),
        (["name", "name_ko", "English name"], "name_ko", "English name"),
        (["IconName", "SkillName"], "SkillName", None),
        (["설명", "스킬명", "영문명"], "스킬명", "영문명"),
        (["description", "file_name"], None, None),
    ],
)
def test_the_best_column_names_a_row(headers, own, english):
    columns = {"id": "whole"} | {f"c{at}": {"type": "text", "label": header} for at, header in enumerate(headers)}
    table = with_edits(empty_snapshot(), own_table("things", columns)).tables["things"]
    assert [column and column.label for column in name_columns(table)] == [own, english]


def test_a_row_is_called_by_its_name_its_key_s_rows_or_its_first_cells():
    edits = own_table("costs", {"skill": refers_to("skills"), "gold": "whole"}, [(1, 5), (9, 5)], key=("skill",))
    snapshot = with_edits(hero_snapshot(), edits)
    assert titles(snapshot, "skills") == ["Heal (2)", "Slash (1)"]
    assert titles(snapshot, "hero_skills")[0] == "Ari / slot 1"
    assert titles(snapshot, "costs") == ["Slash (1)", "9"]
    assert titles(snapshot, "tips")[2] == "Block / weight 3"


def typed(snapshot, **values):
    edits = with_keys_for_names(snapshot, [Update("heroes", row_of(snapshot, "heroes", "bo").uid, values)])
    return cells(with_edits(snapshot, edits), "heroes")[0]


def test_a_typed_name_becomes_its_key_and_a_key_wins():
    more = [Add("heroes", {"id": "cy", "name": "Cy the Bold"}), Add("skills", {"id": 3, "name": "1"})]
    snapshot = with_edits(hero_snapshot(), more)
    assert typed(snapshot, ultimate=" SLASH", rivals="cy the  bold, ari, nobody")[3:] == (1, ("cy", "ari", "nobody"))
    assert typed(snapshot, ultimate="1")[3] == 1
    assert typed(snapshot, ultimate="")[3] is None


def test_a_name_must_be_one_row_s():
    snapshot = with_edits(hero_snapshot(), [Add("skills", {"id": 7, "name": "heal"})])
    with pytest.raises(Refused, match=r"Several rows of skills are called “Heal”.*2, 7"):
        typed(snapshot, ultimate="Heal")
    with pytest.raises(Refused, match="skills has no “Fly”"):
        typed(snapshot, ultimate="Fly")
    assert typed(snapshot, ultimate="Heal (7)")[3] == 7


def test_the_row_that_is_called_so_is_suggested_before_those_that_start_so():
    more = [Add("skills", {"id": key, "name": name}) for key, name in [(5, "Big ice"), (6, "Icebolt"), (7, "Ice")]]
    snapshot = with_edits(hero_snapshot(), more)
    assert likely_keys(snapshot, "skills", "ice", 5) == [7, 6, 5]
    assert likely_keys(snapshot, "skills", "", 2) == [2, 1]


def test_a_search_of_many_tables_starts_with_the_row_of_that_name_and_lists_the_other_tables():
    columns = {"id": "whole", "name": "text"}
    edits = [edit for number in range(5) for edit in own_table(f"a{number}", columns, [(1, "Slashing wind")])]
    best, further = search_game(with_edits(hero_snapshot(), edits), search_words("slash"), 3, 5)
    assert (best[0].table.name, best[0].rank) == ("skills", 0)
    assert {each.table.name for each in best[1:]} == {"heroes", "hero_skills"}
    assert [table.name for table in further] == ["a0", "a1", "a2", "a3", "a4"]
