import pytest

from shop.actions.edit import apply_edits
from shop.models import Door
from tests.own_tables import hero_edits


@pytest.fixture
def heroes(other_draft):
    """A draft with the own tables of `hero_edits`."""
    apply_edits(other_draft, hero_edits(), author=None, door=Door.GRID)
    return other_draft
