from shop.actions.edit import apply_edits
from shop.models import Door
from tests.own_tables import own_table, refers_to


def boxes(client, draft, **query):
    drawing = client.get(draft.url("table_map", **query)).context["drawing"]
    return {placed.name for placed in drawing.boxes}


def add_chain(draft, group_of):
    """Sixty tables, each of which refers to the one before it."""
    edits = [
        edit
        for at in range(60)
        for edit in own_table(f"t{at}", {"id": "whole", "to": refers_to(f"t{max(at - 1, 0)}")}, group=group_of(at))
    ]
    apply_edits(draft, edits, author=None, door=Door.GRID)


def test_the_map_links_each_table_and_marks_parts(signed_in, heroes):
    page = signed_in.get(heroes.url("table_map", group="Cast"))
    links = {(link.start, link.end, link.is_part) for link, _ in page.context["drawing"].paths}
    assert links == {("hero_skills", "heroes", True), ("heroes", "skills", False)}
    assert f'<a href="{heroes.url("table", "skills")}">' in page.text and "Heroes › ultimate → skills" in page.text
    assert boxes(signed_in, heroes, table="skills") == {"skills", "heroes", "hero_skills"}


def test_a_table_that_everything_refers_to_stays_in_sight(signed_in, heroes):
    users = [edit for at in range(50) for edit in own_table(f"t{at}", {"id": refers_to("skills")}, group="Many")]
    apply_edits(heroes, users, author=None, door=Door.GRID)
    for query, left_out in (({"table": "skills"}, 37), ({"group": "Many"}, 35)):
        page = signed_in.get(heroes.url("table_map", **query))
        assert len(page.context["drawing"].boxes) == 16
        assert f"only in the list below: {left_out}." in page.text and ">t49</a>" in page.text


def test_many_tables_are_shown_as_their_groups(signed_in, other_draft):
    add_chain(other_draft, lambda at: f"Part {at // 20}")
    assert {"Part 0", "Part 1", "Part 2"} <= boxes(signed_in, other_draft)
    assert boxes(signed_in, other_draft, group="Part 1") == {f"t{at}" for at in range(19, 41)}


def test_too_many_tables_in_one_group_are_shown_around_one(signed_in, other_draft):
    add_chain(other_draft, lambda at: "All")
    assert boxes(signed_in, other_draft, group="All") == {"t0", "t1"}
