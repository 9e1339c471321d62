"""Saving what a translator has sent back."""

from django.utils.translation import gettext

from economy.changes import Refused, plan_edits
from shop.actions.edit import apply_edits, locked
from shop.actions.permissions import Author, require_editor
from shop.models import Door, Draft
from shop.sheets.cells import Book
from shop.sheets.returned_workbook import Note, Returned, read_returned


def import_translations(
    draft: Draft, book: Book, *, author: Author, overwrite: bool = False, dry_run: bool = False
) -> Returned:
    """One change set or, with any problem, nothing. Raises UnreadableFile."""
    require_editor(author, draft)
    for name in book.filled:
        book.sheet(name)  # The file is read before others are made to wait.
    with locked(draft) as snapshot:
        returned = read_returned(snapshot, book, overwrite=overwrite)
        try:
            plan = plan_edits(snapshot, returned.edits)
        except Refused as refused:
            places = returned.places
            returned.problems += (Note(*places.get(p.uid or "", (book.name, 1)), p.message) for p in refused.problems)
        if not (returned.problems or dry_run):
            reason = gettext("Translations from %(file)s") % {"file": book.name[:100]}
            apply_edits(draft, returned.edits, author=author, door=Door.IMPORT, reason=reason, planned=plan)
    return returned
