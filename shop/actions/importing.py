"""Imports. A preview only reads; confirming reads the file again and goes through the write path."""

from dataclasses import replace

from django.db import transaction

from economy.changes import Add, Refused, plan_edits
from economy.formulas.tables import FORMULAS
from economy.modules import built_in_schema
from economy.tables import new_uid
from economy.tables.game_settings import GAME_SETTINGS, TARGETS
from economy.tables.module import MODULE_SWITCHES
from economy.tables.team_rules import RULE_TABLES
from economy.text.messages import excerpt
from shop.actions.edit import apply_edits, locked
from shop.actions.games import blank_game, create_game
from shop.actions.mappings import remember_mappings
from shop.actions.permissions import Author, require_editor
from shop.actions.rule_guard import problems_of_role
from shop.import_history import as_exported, download_mark, past_of
from shop.models import ChangeSet, Door, Draft
from shop.sheets.assigning import Assigning
from shop.sheets.cells import Book, Origin, UnreadableFile
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.proposal import Proposal
from shop.sheets.proposing import propose
from shop.snapshots import snapshot_of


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
    return Origin(str(draft), draft.revision, draft.stamp, new_uid())


def propose_import(
    draft: Draft, book: Book, options: ImportOptions, author: Author = None, earlier: Proposal | None = None
) -> Proposal:
    """Writes nothing and takes no lock. Raises WrongOption."""
    snapshot = snapshot_of(draft)
    exported = None if options.overwrite else as_exported(draft, book.origin)
    past = past_of(draft, None if exported is None else book.origin, author)
    if options.overwrite and snapshot[FORMULAS]:
        past = replace(past, downloaded=as_exported(draft, book.origin))
    proposal = propose(book, snapshot, options, exported, past, earlier)
    # Saving would refuse it all the same, but the preview should not promise it.
    changes_rules = any(part.table.name in RULE_TABLES and part.comparison.edits for part in proposal.parts)
    if changes_rules and (plan := proposal.plan()):
        proposal.add_refusals(problems_of_role(draft, plan, author, Door.IMPORT))
    return proposal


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
            proposal = propose_import(draft, proposal.book, proposal.options, author)
        if previewed is not None and previewed != proposal.fingerprint:
            raise PreviewOutdated(proposal)
        if not proposal.problems:
            try:
                reason = reason or _printable(proposal.book.name)
                change_set = apply_edits(
                    draft,
                    proposal.edits,
                    author=author,
                    door=door,
                    reason=reason,
                    token=token,
                    planned=proposal.planned,
                )
            except Refused as refused:
                proposal.add_refusals(refused.problems)
                raise ImportRefused(proposal) from None
            if change_set and proposal.book.origin:
                draft.change_sets.filter(pk=change_set.pk).update(workbook=download_mark(proposal.book.origin))
            remember_mappings(draft.game, proposal)
            return proposal, change_set
    proposal.plan()
    raise ImportRefused(proposal)


def propose_game(book: Book, options: ImportOptions) -> Proposal:
    """What a new game would hold. Writes nothing. Raises WrongOption."""
    return propose(book, plan_edits(blank_game(), _start(book, options)).after, options)


@transaction.atomic
def create_game_from(
    slug: str, name: str, book: Book, *, author: Author, options: ImportOptions | None = None, reason: str = ""
) -> tuple[Draft, Proposal]:
    """No game is left behind when the file is refused. Raises ValidationError for a bad name."""
    draft = create_game(slug, name, author=author)
    options = options or ImportOptions(WHOLE_GAME)
    apply_edits(draft, _start(book, options), author=None, door=Door.SETUP)
    proposal = propose_import(draft, book, options)
    # Moving in is the designer's own change, which one undo takes back.
    by, door = (author, Door.IMPORT) if options.new_tables else (None, Door.SETUP)
    apply_import(draft, proposal, author=by, door=door, reason=reason)
    return draft, proposal


def _start(book: Book, options: ImportOptions) -> list[Add]:
    """A game that moves in has every module off, and the target csv on. Fixed uids let two previews be compared."""
    if not options.new_tables or _sets_itself_up(book, options):
        return []
    modules = (name for name, module in built_in_schema().switchable.items() if module.on_by_default)
    switches = [Add(MODULE_SWITCHES.name, {"module": name, "on": False}, f"off-{name}") for name in modules]
    return [*switches, Add(GAME_SETTINGS.name, {"name": TARGETS, "value": "typescript, csv"}, TARGETS)]


def _sets_itself_up(book: Book, options: ImportOptions) -> bool:
    """A whole game that shopsmith wrote. What it does not say of modules and targets is at its default."""
    if book.is_export:
        return len(book.readers) > 1
    try:
        return bool(Assigning(book, blank_game(), options).sheets_for([MODULE_SWITCHES]))
    except UnreadableFile:
        return False  # The proposal reports it.


def _printable(file_name: str) -> str:
    return "".join(filter(str.isprintable, excerpt(file_name, 200)))
