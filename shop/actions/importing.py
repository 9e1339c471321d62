"""Imports. A preview only reads; confirming reads the file again and goes through the write path."""

from hashlib import sha256

from django.db import transaction

from economy.diff import replay_cells
from economy.editing import Refused
from economy.messages import excerpt
from economy.snapshot import Snapshot
from shop.actions.edit import apply_edits, locked
from shop.actions.games import create_game
from shop.actions.mappings import remember_mappings
from shop.actions.permissions import Author, require_editor
from shop.models import Change, ChangeSet, Door, Draft
from shop.sheets.cells import Book, Origin
from shop.sheets.new_columns import takes_new_columns
from shop.sheets.options import WHOLE_GAME, Corrections, ImportOptions
from shop.sheets.proposal import Proposal, propose
from shop.snapshots import snapshot_at, snapshot_of


class ImportRefused(Exception):
    """Nothing was written. The proposal has every problem."""

    def __init__(self, proposal: Proposal) -> None:
        super().__init__(proposal.problems[0].message)
        self.proposal = proposal


class PreviewOutdated(Exception):
    """The file would now do something other than what was previewed. Nothing was written."""

    def __init__(self, proposal: Proposal) -> None:
        super().__init__()
        self.proposal = proposal


def origin_of(draft: Draft) -> Origin:
    """What a workbook remembers. Take the snapshot first: taking it may move `draft` on."""
    return Origin(str(draft), draft.revision, draft.stamp)


def propose_import(draft: Draft, book: Book, options: ImportOptions, author: Author = None) -> Proposal:
    """Writes nothing and takes no lock. Raises WrongOption."""
    exported = None if options.overwrite else _as_exported(draft, book, author)
    return propose(book, snapshot_of(draft), options, exported)


def apply_import(
    draft: Draft,
    proposal: Proposal,
    *,
    author: Author,
    door: Door = Door.IMPORT,
    reason: str = "",
    token: str = "",
    previewed: str | None = None,
) -> tuple[Proposal, ChangeSet | None]:
    """One change set, or ImportRefused. Given the fingerprint that was `previewed`, that or PreviewOutdated.

    The proposal is made again if the draft has moved on. A `token` seen before returns that earlier change set.
    """
    require_editor(author, draft)
    with locked(draft) as snapshot:
        if token and (earlier := draft.change_sets.filter(token=token).first()):
            return proposal, earlier
        if snapshot is not proposal.snapshot:
            proposal = propose(proposal.book, snapshot, proposal.options, proposal.exported)
        if previewed is not None and previewed != proposal.fingerprint:
            raise PreviewOutdated(proposal)
        if not proposal.problems:
            try:
                reason = reason or _printable(proposal.book.name)
                change_set = apply_edits(draft, proposal.edits, author=author, door=door, reason=reason, token=token)
            except Refused as refused:
                proposal.add_refusals(refused.problems)
                raise ImportRefused(proposal) from None
            if change_set and proposal.book.origin:
                draft.change_sets.filter(pk=change_set.pk).update(workbook=_digest(proposal.book))
            remember_mappings(draft.game, proposal)
            return proposal, change_set
    proposal.plan()
    raise ImportRefused(proposal)


@transaction.atomic
def create_game_from(
    slug: str, name: str, book: Book, *, author: Author, keep_unknown_columns: bool = False
) -> tuple[Draft, Proposal]:
    """No game is left behind when the file is refused. Raises ValidationError for a bad name."""
    draft = create_game(slug, name, author=author)
    proposal = propose_import(draft, book, ImportOptions(WHOLE_GAME))
    if keep_unknown_columns:
        corrections = {
            part.table.name: Corrections(new_columns={heading.title: "" for heading in part.unknown})
            for part in proposal.parts
            if takes_new_columns(part.table.name)
        }
        proposal = propose_import(draft, book, ImportOptions(WHOLE_GAME, corrections=corrections))
    apply_import(draft, proposal, author=None, door=Door.SETUP)
    return draft, proposal


def _as_exported(draft: Draft, book: Book, author: Author) -> Snapshot | None:
    """The stamp proves that the workbook is this draft's, and not another installation's of the same name."""
    origin = book.origin
    if not origin or not draft.change_sets.filter(revision=origin.revision, stamp=origin.stamp).exists():
        return None
    exported = snapshot_at(draft, origin.revision)
    if author is None:
        return exported  # The command line may be several people, each with a copy of their own.
    # Someone who goes on in a workbook that they have imported goes on from that import.
    own = draft.change_sets.filter(author=author, workbook=_digest(book), reverted_by=None)
    return replay_cells(exported, (each.as_row_change() for each in Change.objects.filter(change_set__in=own)))


def _digest(book: Book) -> str:
    return sha256(ascii((book.origin, book.name)).encode()).hexdigest()


def _printable(file_name: str) -> str:
    return "".join(filter(str.isprintable, excerpt(file_name, 200)))
