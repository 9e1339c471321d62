"""Random work on the tables of `hero_snapshot`: on few names, so that two people's steps meet."""

from contextlib import suppress

from hypothesis import strategies as st

from economy.changes import Add, Delete, Refused, Update, plan_edits
from tests.building import row_of
from tests.own_tables import own_table

_TABLES = st.sampled_from(["heroes", "skills", "hero_skills", "tips", "cards"])
_NAMES = st.sampled_from(["id", "name", "hp", "power"])
_WORDS = st.sampled_from(["1", "2", "3", "ari", "bo", "ARI", ""])
_NTH = st.integers(0, 4)
_FIELDS = st.one_of(
    st.fixed_dictionaries({"name": _NAMES}),
    st.fixed_dictionaries({"type": st.sampled_from(["text", "whole", "decimal", "yes_no", "list"])}),
    st.fixed_dictionaries({"type": st.just("reference"), "references": _TABLES}),
    st.fixed_dictionaries({"key_position": st.sampled_from([None, 1, 2])}),
    st.fixed_dictionaries({"default": _WORDS}),
    st.sampled_from([{"unique": True}, {"required": True}, {"none_mark": "1"}, {"position": 0}]),
)


def _nth(values, number):
    values = list(values)
    return values[number % len(values)]


def _column(snapshot, table, number):
    return _nth(snapshot.tables[table].data_columns, number)


def _set_cell(table, row, column, value):
    return lambda s: [Update(table, _nth(s.rows(table), row).uid, {_column(s, table, column).name: value})]


def _add_row(table, values):
    return lambda s: [Add(table, dict(zip((each.name for each in s.tables[table].data_columns), values, strict=False)))]


def _move_key(table, column):
    def edits(s):
        old = [
            Update("own_columns", each.definition.uid, {"key_position": None}) for each in s.tables[table].key_columns
        ]
        return [*old, Update("own_columns", _column(s, table, column).definition.uid, {"key_position": 1})]

    return edits


own_step = st.one_of(
    st.builds(_set_cell, _TABLES, _NTH, _NTH, _WORDS),
    st.builds(_set_cell, _TABLES, _NTH, st.just(0), _WORDS),
    st.builds(_add_row, _TABLES, st.lists(_WORDS, min_size=2, max_size=3)),
    st.builds(lambda t, n: lambda s: [Delete(t, _nth(s.rows(t), n).uid)], _TABLES, _NTH),
    st.builds(lambda t, n: lambda s: [Update(t, _nth(s.rows(t), n).uid, {}, row_order=(0, n))], _TABLES, _NTH),
    st.builds(
        lambda t, n, v: lambda s: [Update("own_columns", _column(s, t, n).definition.uid, v)], _TABLES, _NTH, _FIELDS
    ),
    st.builds(
        lambda t, v: lambda s: [Add("own_columns", {"table": t, "name": "power", "type": "text", **v})],
        _TABLES,
        _FIELDS,
    ),
    st.builds(lambda t, n: lambda s: [Delete("own_columns", _column(s, t, n).definition.uid)], _TABLES, _NTH),
    st.builds(_move_key, _TABLES, _NTH),
    st.builds(
        lambda t, to: lambda s: [Update("own_tables", row_of(s, "own_tables", t).uid, {"name": to})], _TABLES, _TABLES
    ),
    st.builds(lambda t: lambda s: [Delete("own_tables", row_of(s, "own_tables", t).uid)], _TABLES),
    st.builds(lambda t, w: lambda s: own_table(t, {"id": "text", "name": "text"}, [("ari", w)]), _TABLES, _WORDS),
)
own_steps = st.lists(own_step, min_size=2, max_size=10)


def edits_of(step, snapshot):
    """None of them where the step names a table, column or row that is not there."""
    try:
        return step(snapshot)
    except (KeyError, AttributeError, ZeroDivisionError):
        return []


def plans_of(snapshot, steps):
    """Of the steps that are not refused and change something."""
    for step in steps:
        with suppress(Refused):
            if (plan := plan_edits(snapshot, edits_of(step, snapshot))).changes:
                snapshot = plan.after
                yield plan


def after_steps(snapshot, steps):
    return [snapshot, *(plan.after for plan in plans_of(snapshot, steps))][-1]
