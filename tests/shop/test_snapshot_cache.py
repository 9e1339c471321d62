"""The process keeps as much as its one setting allows."""

import gc
import tracemalloc

import pytest

from economy.changes import Add, plan_edits
from economy.checks import validate
from economy.tables.sizes import Scales
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from shop.snapshot_cache import KEPT_REVISIONS, SnapshotCache
from tests.building import change, edited, sample_snapshot


@pytest.fixture(scope="module")
def read():
    """Gives a game of 2,000 items that shares nothing with the last that it gave."""
    items = (
        {"id": f"item{each}", "name": f"물건 {each}", "category": "weapon", "shop_pool": True} for each in range(2000)
    )
    game = plan_edits(sample_snapshot(), [Add("items", item) for item in items]).after
    stored = to_bytes(game)
    return lambda: from_bytes(game.declared, stored)


def revisions(snapshot, count):
    for weight in range(count):
        snapshot = edited(snapshot, change("items", f"item{weight}", weight=100 + weight))
        validate(snapshot)
        yield snapshot


def test_the_estimate_is_near_what_python_allocates(read):
    validate(read())
    gc.collect()
    tracemalloc.start()
    validate(game := read())
    gc.collect()
    allocated, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert Scales().weigh(game) == pytest.approx(allocated, rel=0.35)


def test_what_revisions_share_counts_once(read):
    cache, sizes = SnapshotCache(), []
    for number, snapshot in enumerate(revisions(read(), 60)):
        cache.put(str(number), snapshot, draft_id=1)
        if number in (0, 59):
            sizes.append(cache.trim())
    assert sizes[1] < 2.5 * sizes[0]
    assert [number for number in range(60) if cache.get(str(number))] == list(range(60 - KEPT_REVISIONS, 60))


def test_what_was_used_longest_ago_goes_when_the_bytes_run_out(read, settings):
    cache, settings.CACHE_BYTES = SnapshotCache(), 2.5 * Scales().weigh(read())
    cache.put("first", read()), cache.put("second", read()), cache.get("first"), cache.put("third", read())
    assert cache.trim() <= settings.CACHE_BYTES
    assert [stamp for stamp in ("first", "second", "third") if cache.get(stamp)] == ["first", "third"]
    settings.CACHE_BYTES = 0
    cache.trim()
    assert [stamp for stamp in ("first", "third") if cache.get(stamp)] == ["third"]


def test_results_count_though_they_come_after_the_snapshot(read):
    cache = SnapshotCache()
    cache.put("only", game := read())
    bare = cache.trim()
    validate(game)
    assert cache.trim() > 1.2 * bare


def test_what_must_stay_elsewhere_leaves_less_room(read, settings):
    cache, size, served = SnapshotCache(), Scales().weigh(read()), []
    settings.CACHE_BYTES = 2.5 * size
    cache.make_room_for(lambda: served)
    cache.put("first", read()), cache.put("second", read()), cache.trim()
    assert cache.get("first") and cache.get("second")
    served.append(bytes(size))
    assert cache.trim() <= settings.CACHE_BYTES
    assert [stamp for stamp in ("first", "second") if cache.get(stamp)] == ["second"]
