"""Keys and references as they are proposed, and as the designer corrects them."""

import pytest

from shop.sheets.cells import WrongOption
from shop.sheets.options import NewColumnCorrections, NewTableCorrections
from tests.building import sample_snapshot
from tests.shop.sheets.moving_in.moved import Moved

_SKILLS = "id,name\n" + "".join(f"{number},s{number}\n" for number in range(1001, 1021))


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("a,b\n1,1\n2,1\n", ["a"]),
        ("a,b,c\n1,1,1\n1,2,2\n", ["a", "b"]),
        ("a,b\nFire,1\nfire,2\n", ["a", "b"]),
        ("a,b\n1.5,1\n1.50,2\n", ["a", "b"]),
        ("a,b\nx,1\n,2\n", []),
        ("a,b\n1,2\n1,2\n", []),
        (",a\n,1\n,2\n", ["a"]),
        ("a,b\nx|y,1\nx,2\n", ["a"]),
    ],
)
def test_the_key_is_the_fewest_leading_columns_that_are_unique(text, key):
    assert Moved(text).key() == key


def test_a_first_column_that_is_nearly_unique_names_its_repeats():
    assert "“id” would be the key, but it is empty or repeated in rows 2, 22." in Moved(_SKILLS + "1001,x\n").remarks


@pytest.mark.parametrize(
    ("title", "header"),
    [
        ("skills", "skill_id"),
        ("SkillTable", "UltimateSkillID"),
        ("hero_abilities", "ability_id2"),
        ("classes", "class"),
        ("skill", "SKILLID"),
        ("스킬", "필살스킬ID"),
    ],
)
def test_a_header_that_names_a_table_of_its_values_is_a_reference(title, header):
    moved = Moved({f"{title}.csv": _SKILLS, "t.csv": f"id,{header}\n1,1002\n2,\n"})
    assert [*moved.references("t").values()] == [
        next(each.name for each in moved.proposal.new_tables if each.title == title)
    ]


def test_lists_keys_and_a_tables_own_rows_refer_too():
    files = {"skills.csv": _SKILLS, "heroes.csv": "hero_id,skill_ids,rival_hero_id\nbo,1001|1002,al\nal,1003,\n"}
    moved = Moved(files | {"stats.csv": "hero_id,hp\nbo,1\n"})
    assert moved.references("heroes") == {"skill_ids": "skills", "rival_hero_id": "heroes"}
    assert moved.references("stats") == {"hero_id": "heroes"}
    assert moved.rows("heroes")[0] == ("bo", (1001, 1002), "al")


def test_a_built_in_table_can_be_referred_to():
    assert Moved("id,item_id\n1,bow.basic\n", sample_snapshot()).references("t") == {"item_id": "items"}


def test_nearly_all_is_enough_and_0_means_none():
    text = "id,skill_id\n" + "".join(f"{number},{1000 + number}\n" for number in range(1, 22)) + "22,0\n"
    moved = Moved({"skills.csv": _SKILLS, "t.csv": text})
    assert (moved.references("t"), moved.rows()[-2:]) == ({"skill_id": "skills"}, [(21, 1021), (22, None)])
    assert "“0” is no key of “skills”, and is read as none." in moved.remarks
    assert "These are no keys of “skills”: “1021”." in moved.remarks
    assert moved.written() == text


@pytest.mark.parametrize(
    ("text", "suggested"),
    [("id,ultimate\n1,1001\n2,1002\n", ["skills"]), ("id,skill_id\n1,7\n2,1002\n", []), ("id,max_skill\n1,1001\n", [])],
)
def test_values_alone_only_suggest_and_a_header_alone_does_nothing(text, suggested):
    moved = Moved({"skills.csv": _SKILLS, "t.csv": text})
    assert (moved.references("t"), moved.proposal.new_tables[1].columns[1].suggested) == ({}, suggested)


def test_a_reference_that_would_change_the_case_of_a_cell_is_only_suggested():
    text = "id,tag\n" + "".join(f"{number},ice\n" for number in range(20)) + "20,fire\n21,Fire\n"
    moved = Moved({"tags.csv": "id\nice\nfire\n", "t.csv": text})
    assert (moved.references("t"), moved.written()) == ({}, text)
    assert "“Fire” would become “fire”." in moved.remarks


def test_corrections():
    columns = {
        1: NewColumnCorrections(references="skills", none_mark="-1"),
        2: NewColumnCorrections(type="list", entry_type="whole"),
        3: NewColumnCorrections(references=""),
        4: NewColumnCorrections(skip=True),
        5: NewColumnCorrections(none_mark="?"),
    }
    given = NewTableCorrections(
        title="Heroes", header_row=2, skip_rows=[4], keep_comments=True, key=[3], columns=columns
    )
    text = (
        'a,b,c,d,e,f\nid,best,pair,skill_id,memo,hp\n_x,-1,"310,320",1001,,?\ny,1,1,1,1,1\nz,1002,"100,200",1002,m,5\n'
    )
    files = {"skills.csv": _SKILLS, "t.csv": text, "junk.csv": '"'}
    moved = Moved(files, given={"t": given, "junk": NewTableCorrections(skip=True)})
    assert moved.rows("heroes") == [("_x", None, (310, 320), 1001, None), ("z", 1002, (100, 200), 1002, 5)]
    assert (moved.key("heroes"), moved.references("heroes")) == (["skill_id"], {"best": "skills"})
    assert moved.proposal.ignored_sheets == ["junk"]


@pytest.mark.parametrize(
    ("given", "place", "message"),
    [
        (NewTableCorrections(key=["b"]), ("t", 3, "b"), "“x” stands in rows 2 and 3."),
        (NewTableCorrections(columns={2: NewColumnCorrections(type="whole")}), ("t", 3, "c"), "not a whole number"),
    ],
)
def test_a_correction_that_the_cells_do_not_fit_is_refused_by_row(given, place, message):
    moved = Moved("a,b,c\n1,x,1\n2,x,1.5\n", given={"t": given})
    assert moved.places == [place] and message in moved.messages


@pytest.mark.parametrize(
    "given",
    [
        NewTableCorrections(key=["nope"]),
        NewTableCorrections(header_row=9),
        NewTableCorrections(columns={1: NewColumnCorrections(type="colour")}),
        NewTableCorrections(columns={1: NewColumnCorrections(references="nope")}),
    ],
)
def test_a_correction_that_names_nothing_is_a_wrong_option(given):
    with pytest.raises(WrongOption):
        Moved("a,b\n1,x\n", given={"t": given})


@pytest.mark.parametrize(
    ("given", "first"),
    [
        (NewColumnCorrections(type="reference"), None),
        (NewColumnCorrections(references="skills"), None),
        (NewColumnCorrections(references="skills", none_mark=""), 0),
    ],
)
def test_a_reference_that_is_chosen_reads_0_as_none_as_a_guessed_one_does(given, first):
    text = "id,best\na,0\nb,1001\nc,1002\n"
    moved = Moved({"skills.csv": _SKILLS, "t.csv": text}, given={"t": NewTableCorrections(columns={1: given})})
    assert (moved.references("t"), moved.rows()[0], moved.written()) == ({"best": "skills"}, ("a", first), text)
