"""Own tables as the database holds them."""

from shop import snapshots
from shop.actions.edit import apply_edits
from shop.models import Door
from tests.building import stored
from tests.own_tables import cells, hero_edits, hero_snapshot


def test_one_batch_makes_tables_and_rows_that_are_read_back_in_their_order(draft):
    before = stored(draft)
    saved = apply_edits(draft, hero_edits(), author=None, door=Door.IMPORT)
    after = stored(draft)
    snapshots.forget_all()
    assert stored(draft) == after
    assert cells(stored(draft), "heroes") == cells(hero_snapshot(), "heroes")
    assert snapshots.snapshot_at(draft, saved.revision - 1) == before
