from functools import partial

from shop.actions.importing import create_game_from
from shop.actions.permissions import Author
from shop.models import Draft
from shop.samples import SAMPLES, sample_files
from shop.sheets.cells import Book
from shop.sheets.delimited import read_delimited


def load_sample(sample: str, *, author: Author = None, slug: str | None = None, name: str | None = None) -> Draft:
    """A new game, by default under the sample's own names."""
    readers = {table: partial(read_delimited, table, path.read_bytes()) for table, path in sample_files(sample).items()}
    draft, _ = create_game_from(slug or sample, name or SAMPLES[sample], Book(SAMPLES[sample], readers), author=author)
    return draft
