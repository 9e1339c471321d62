from functools import partial

from django.utils.timezone import localdate

from shop.actions.importing import create_game_from
from shop.actions.permissions import Author
from shop.models import Draft
from shop.samples import SAMPLES, sample_tables
from shop.sheets.cells import Book
from shop.sheets.delimited import read_delimited


def load_sample(sample: str, *, author: Author = None, slug: str | None = None, name: str | None = None) -> Draft:
    """A new game, by default under the sample's own names."""
    tables = sample_tables(sample, localdate())
    readers = {table: partial(read_delimited, table, content) for table, content in tables.items()}
    draft, _ = create_game_from(slug or sample, name or SAMPLES[sample], Book(SAMPLES[sample], readers), author=author)
    return draft
