"""Short ways to make a team's own tables."""

from functools import cache

from economy.changes import Add, plan_edits
from tests.building import empty_snapshot


def own_table(name, columns, rows=(), key=("id",), **fields):
    """The edits that make a table. `columns` gives each name a type, or its definition's fields. Rows are tuples."""
    definitions = {each: {"type": spec} if isinstance(spec, str) else spec for each, spec in columns.items()}
    places = {each: {"key_position": place} for place, each in enumerate(key, 1)}
    return [
        Add("own_tables", {"name": name, **fields}),
        *(
            Add("own_columns", {"table": name, "name": each, **places.get(each, {}), **definition})
            for each, definition in definitions.items()
        ),
        *(Add(name, dict(zip(columns, row, strict=False))) for row in rows),
    ]


def refers_to(table, **fields):
    return {"type": "reference", "references": table, **fields}


def hero_edits():
    """Keys that are text, a number, composite and absent, with references in cells, in a list and in a key."""
    hero = {"id": "text", "name": "text", "hp": "whole", "ultimate": refers_to("skills")}
    hero["rivals"] = {"type": "list", "entry_type": "reference"}
    return [
        *own_table(
            "skills", {"id": "whole", "name": "text", "power": "decimal"}, [(2, "Heal", 0.5), (1, "Slash", 1.5)]
        ),
        *own_table("heroes", hero, [("bo", "Bo", 80, 2, "ari"), ("ari", "Ari", 120, 1)], title="Heroes", group="Cast"),
        *own_table(
            "hero_skills",
            {"hero": refers_to("heroes"), "slot": "whole", "skill": refers_to("skills")},
            [("ari", 1, 1), ("ari", 2, 2), ("bo", 1, 2)],
            key=("hero", "slot"),
        ),
        *own_table("tips", {"text": "text", "weight": "whole"}, [("Rest", 1), ("Rest", 1), ("Block", 3)], key=()),
    ]


def with_edits(snapshot, edits):
    return plan_edits(snapshot, edits).after


@cache
def hero_snapshot():
    return with_edits(empty_snapshot(), hero_edits())


def cells(snapshot, table):
    """The data of each row as a tuple, in the table's order."""
    return [tuple(snapshot.tables[table].data_of(row).values()) for row in snapshot.rows(table)]
