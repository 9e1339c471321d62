"""After any edits, what is cached or worked out from an earlier revision is what a cold start gives."""

import random
from contextlib import suppress
from itertools import accumulate

import pytest

from economy.changes import Add, Delete, Refused, Update, plan_edits
from economy.changes.dependents import dependents
from economy.changes.diff import diff
from economy.checks import validate_against
from economy.checks.impact import impact
from economy.export import ExportBlocked, export_files
from economy.modules.academy.circle.weights import weigher_of
from economy.modules.academy.impact import pace
from economy.tables import patches
from economy.tables.derived import grid_of
from economy.tables.snapshot import Snapshot
from economy.tables.values import show_value
from shop.samples import SAMPLES
from tests.building import add, edited, sample_snapshot

STEPS = 40
RESHAPINGS = (
    add("custom_columns", name="becomes", type="reference"),
    add("custom_categories", name="relic", counts_as="accessory"),
)


@pytest.fixture(autouse=True)
def small_and_quick(monkeypatch):
    """The samples' tables are patched as large ones are, and the simulations have few players."""
    monkeypatch.setattr(patches, "_MOST_COPIED", 0)
    monkeypatch.setattr(pace, "_RUNS", 10)
    monkeypatch.setattr("economy.modules.academy.simulate.targets.LONGEST_CHECK", 10)


def cold(snapshot):
    return Snapshot.of(snapshot.declared, {name: snapshot.by_uid(name).values() for name in snapshot.tables})


def random_value(pick, snapshot, table, column):
    if column.refers_to and (targets := list(snapshot.rows(column.refers_to))):
        return snapshot.tables[column.refers_to].key_text(pick.choice(targets))
    if column.type.options:
        return pick.choice(column.type.options).value
    seen = show_value(column.of(pick.choice(list(snapshot[table]))))
    return pick.choice([seen, seen, "", *(["0", "1", "3", "40"] if column.numeric else [f"{seen}x", seen.upper()])])


def random_edit(pick, snapshot):
    """Larger tables are likelier."""
    tables = [table for table in snapshot.tables.values() if snapshot[table]]
    [table] = pick.choices(tables, [len(snapshot[table]) ** 0.5 for table in tables])
    row, kind = pick.choice(list(snapshot[table])), pick.random()
    columns = table.key_columns if kind < 0.3 else pick.sample(table.columns, 2)
    values = {column.name: random_value(pick, snapshot, table, column) for column in columns}
    if kind < 0.2:
        return Add(table.name, table.data_of(row) | values, f"{pick.getrandbits(64):016x}")
    return Delete(table.name, row.uid) if kind > 0.85 else Update(table.name, row.uid, values)


def randomly_edited(pick, snapshot):
    while True:
        with suppress(Refused):
            if pick.random() < 0.08:
                module = pick.choice(list(snapshot.declared.switchable))
                edits = [Delete("modules", row.uid) for row in snapshot.rows("modules") if row.module == module]
                edits.append(Add("modules", {"module": module, "on": module not in snapshot.modules}))
            else:
                edits = [random_edit(pick, snapshot) for _ in range(pick.choice([1, 1, 2, 4]))]
            return plan_edits(snapshot, edits).after


def findings(live, snapshot):
    return [(each.name, each.message, each.evidence, each.about) for each in validate_against(snapshot, live)]


def figures(live, snapshot):
    columns = (column for name in snapshot.active_tables for column in grid_of(snapshot, name).derived)
    return [{uid: str(each) for uid, each in column.figures(snapshot).items()} for column in columns]


def sentences(live, snapshot):
    return [str(each) for section in impact(live, snapshot) for each in section.sentences]


def exported(live, snapshot):
    with suppress(ExportBlocked):
        return export_files(snapshot)


def tables(live, snapshot):
    changes = {(each.table, each.row.uid) for each in diff(live, snapshot)}
    return changes, {name: (list(rows := snapshot.rows(name)), dict(rows.by_key)) for name in snapshot.tables}


def users(live, snapshot):
    firsts = ((table, row) for table in snapshot.tables.values() for row in list(snapshot[table])[:1])
    return [[each.row.uid for each in dependents(snapshot, table, row)] for table, row in firsts]


def circle_weights(live, snapshot):
    weigher = weigher_of(snapshot)
    weights = [weigher.weights(5, biome, True).tolist() for biome in snapshot.rows("biomes")]
    return weigher.items, weights, {tag: sorted(places) for tag, places in weigher.by_tag.items()}


@pytest.mark.parametrize("name", SAMPLES)
def test_cached_results_equal_fresh_ones_after_any_edits(name):
    pick, live = random.Random(name), cold(sample_snapshot(name))
    revisions = list(accumulate(RESHAPINGS, edited, initial=live))
    for step in range(STEPS):
        # Now and then from an older revision, as another draft or a preview would.
        earlier = revisions[-1] if pick.random() < 0.7 else pick.choice(revisions)
        snapshot = randomly_edited(pick, earlier)
        revisions.append(snapshot)
        fresh = cold(live), cold(snapshot)
        # Some are skipped, so that results are also carried over several revisions.
        for ask in (findings, *pick.sample([figures, sentences, exported, tables, users, circle_weights], 4)):
            assert ask(live, snapshot) == ask(*fresh), f"{ask.__name__} after step {step}"
