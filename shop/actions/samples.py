from functools import partial

from django.db import transaction
from django.utils.timezone import localdate

from economy.changes import Edit
from shop.actions.images import apply_images, store_for_preview
from shop.actions.importing import create_game_from
from shop.actions.permissions import Author
from shop.images.dropped import read_images
from shop.images.placing import placing
from shop.models import Door, Draft
from shop.samples import SAMPLES, sample_images, sample_tables
from shop.sheets.cells import Book
from shop.sheets.delimited import read_delimited
from shop.sheets.folders import members_of_folder
from shop.snapshots import snapshot_of

# Its export is for a real game, which should not get our stand-ins.
_HAS_ITS_OWN_ART = "academy"


def load_sample(sample: str, *, author: Author = None, slug: str | None = None, name: str | None = None) -> Draft:
    """A new game, by default under the sample's own names."""
    tables = sample_tables(sample, localdate())
    readers = {table: partial(read_delimited, table, content) for table, content in tables.items()}
    draft, _ = create_game_from(slug or sample, name or SAMPLES[sample], Book(SAMPLES[sample], readers), author=author)
    return draft


@transaction.atomic
def load_sample_with_icons(
    sample: str, *, author: Author = None, slug: str | None = None, name: str | None = None
) -> Draft:
    """They are brought in as a designer's would be."""
    draft = load_sample(sample, author=author, slug=slug, name=name)
    snapshot = snapshot_of(draft)
    images: set[str] = set()
    edits: list[Edit] = []
    for table, folder in sample_images(sample).items():
        dropped = read_images(members_of_folder(folder))
        store_for_preview(draft, dropped.images.values(), author=None)
        placed = placing(snapshot, snapshot.tables[table], dropped.paths, designers_only=sample == _HAS_ITS_OWN_ART)
        images |= placed.images
        edits += placed.edits
    apply_images(draft, images, edits, author=None, door=Door.SETUP)
    return draft
