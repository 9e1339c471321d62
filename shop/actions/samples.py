import csv

from django.db import transaction

from economy.editing import Add, Edit, Update
from shop.actions.edit import apply_edits
from shop.actions.games import create_game
from shop.actions.permissions import Author
from shop.models import Door, Draft
from shop.samples import SAMPLES, sample_files
from shop.snapshots import snapshot_of


@transaction.atomic
def load_sample(sample: str, *, author: Author = None) -> Draft:
    draft = create_game(sample, SAMPLES[sample], author=author)
    edits: list[Edit] = []
    for table, path in sample_files(sample).items():
        for values in csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()):
            stored = snapshot_of(draft).rows(table).find(next(iter(values.values())))
            edits.append(Update(table, stored.uid, values) if stored else Add(table, values))
    apply_edits(draft, edits, author=None, door=Door.SETUP)
    return draft
