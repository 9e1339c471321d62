"""After any work, what is cached or worked out from an earlier revision is what a cold start gives."""

import random
from collections import Counter
from contextlib import suppress
from functools import cache, partial

import pytest
from django.utils import translation

from economy.changes import Refused, plan_edits
from economy.changes.dependents import dependents
from economy.changes.diff import diff
from economy.checks import validate_against
from economy.checks.impact import impact
from economy.export import ExportBlocked, data_hash, export_files
from economy.modules.academy.circle.weights import weigher_of
from economy.modules.academy.impact import pace
from economy.tables import caching, patches, row_caching
from economy.tables.derived import grid_of
from economy.tables.game_settings import EXPORT_TARGETS
from economy.tables.row_lookups import RowRecorder
from economy.tables.search_index import indexed_columns
from economy.tables.snapshot import Rows, Snapshot
from shop.samples import SAMPLES
from tests.building import add, edited, empty_snapshot, sample_snapshot
from tests.economy.formulas.random_work import formula_game
from tests.economy.random_work import RandomWork
from tests.own_tables import hero_edits, own_table, refers_to, with_edits

STEPS = 40
OWN, COMPUTED = "own-tables", "formulas"


@pytest.fixture(autouse=True)
def small_and_quick(monkeypatch):
    """The samples' tables are patched as large ones are, and the simulations have few players."""
    monkeypatch.setattr(patches, "_MOST_COPIED", 0)
    monkeypatch.setattr(pace, "_RUNS", 10)
    monkeypatch.setattr("economy.modules.academy.simulate.targets.LONGEST_CHECK", 10)


@cache
def game(name):
    if name == COMPUTED:
        return formula_game()
    if name != OWN:
        becomes = add("custom_columns", name="becomes", type="reference")
        return edited(sample_snapshot(name), becomes, add("custom_categories", name="relic", counts_as="accessory"))
    columns = {"id": "whole", "title": "text", "star": "whole", "owner": refers_to("heroes")}
    gear = own_table("gear", columns, [(100 + each, f"Gear {each}", 1 + each % 3, "bo") for each in range(20)])
    supply = add("item_sources", table="gear", id_column="id", name_column="title", tier_column="star")
    switches = add("modules", module="shop", on=False), add("modules", module="items")
    return edited(with_edits(empty_snapshot(), [*hero_edits(), *gear]), supply, *switches)


def cold(snapshot):
    return Snapshot.of(snapshot.declared, {name: snapshot.by_uid(name).values() for name in snapshot.tables})


def findings(live, snapshot):
    return [
        (each.name, each.severity, each.uid, each.message, each.evidence, each.about)
        for each in validate_against(snapshot, live)
    ]


def figures(live, snapshot):
    columns = (column for name in snapshot.active_tables for column in grid_of(snapshot, name).derived)
    return [{uid: str(each) for uid, each in column.figures(snapshot).items()} for column in columns]


def sentences(live, snapshot):
    return [str(each) for section in impact(live, snapshot) for each in section.sentences]


def exported(live, snapshot):
    with suppress(ExportBlocked):
        return export_files(snapshot, tuple(EXPORT_TARGETS)), data_hash(snapshot)


def tables(live, snapshot):
    changes = {(each.table, each.row.uid) for each in diff(live, snapshot)}
    return changes, {name: (list(rows := snapshot.rows(name)), dict(rows.by_key)) for name in snapshot.tables}


def users(live, snapshot):
    firsts = ((table, row) for table in snapshot.tables.values() for row in list(snapshot[table])[:1])
    return [[each.row.uid for each in dependents(snapshot, table, row)] for table, row in firsts]


def searched(live, snapshot):
    columns = (each for name in snapshot.active_tables for each in indexed_columns(snapshot, name))
    return [(each.column.name, each.identifies, sorted(each.spelt.text.split("\0"))) for each in columns]


def circle_weights(live, snapshot):
    weigher = weigher_of(snapshot)
    weights = [weigher.weights(5, biome, True).tolist() for biome in snapshot.rows("biomes")]
    return weigher.items, weights, {tag: sorted(places) for tag, places in weigher.by_tag.items()}


def planned(edits, live, snapshot):
    """The planner reads cached indexes too."""
    try:
        after = plan_edits(snapshot, edits).after
    except Refused as refused:
        return sorted(str(each.message) for each in refused.problems)
    return {name: [table.data_of(row) for row in after[table]] for name, table in after.tables.items()}


def compare(name, seed=0):
    """Counts the kinds of work, and the questions that had something to answer."""
    pick, seen = random.Random(f"{name} {seed}"), Counter()
    work = RandomWork(pick, cold(game(name)))
    for step in range(STEPS):
        seen[work.step()] += 1
        live, snapshot = pick.choice([*work.revisions[:1] * 3, *work.revisions[-3:-1]]), work.revisions[-1]
        fresh = cold(live), cold(snapshot)
        asks = [figures, sentences, exported, tables, users, searched, circle_weights]
        # Some are skipped, so that results are also carried over several revisions. One result serves both languages.
        with translation.override(pick.choice(["en", "ko"])):
            for ask in (findings, partial(planned, work.edits(snapshot)), *pick.sample(asks, 4)):
                answer, asked = ask(live, snapshot), getattr(ask, "func", ask).__name__
                assert answer == ask(*fresh), f"{asked} after step {step}"
                seen[asked] += bool(answer)
    return seen


@pytest.mark.parametrize("name", [*SAMPLES, OWN, COMPUTED])
def test_cached_results_equal_fresh_ones_after_any_work(name):
    seen = compare(name)
    assert seen["edit"] and seen["findings"] and seen["exported"]


def _recording_all_but(forgotten):
    read = caching.Recorder.read
    return lambda self, source: self.snapshot.read(source) if source == forgotten else read(self, source)


FAULTS = {
    "definitions are not recorded": (caching.Recorder, "read", _recording_all_but(caching._SCHEMA)),
    "what a row looks up is not recorded": (
        RowRecorder,
        "stored_rows",
        lambda self, name: self.snapshot.stored_rows(name),
    ),
    "a row's new result is dropped": (row_caching, "_differs", lambda old, new: new is None),
    "a moved row keeps its place": (
        Rows,
        "_keeps_order",
        lambda self, rows: all(row and uid in self.by_uid for uid, row in rows.items()),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_comparison_notices_a_faulty_cache(fault, monkeypatch):
    game(OWN)
    monkeypatch.setattr(*FAULTS[fault])
    # A stale result differs from the fresh one, or names a row that is gone. The first seed nearly always shows it.
    with pytest.raises((AssertionError, KeyError)):
        for seed in range(10):
            compare(OWN, seed)
