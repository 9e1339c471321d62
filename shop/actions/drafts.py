"""Forking and deleting drafts."""

import re
import unicodedata
from itertools import count

from django.core.exceptions import ValidationError
from django.utils.text import slugify
from django.utils.translation import gettext

from economy.changes.diff import diff
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, excerpt, listing
from shop import snapshots
from shop.actions.edit import locked, write_rows
from shop.actions.guards import game_locked, refusal
from shop.actions.permissions import Author, require_editor, require_role, signed_by, username_of
from shop.actions.reversals import follow_reversals
from shop.lineage import checkpoint_of
from shop.models import MAIN_DRAFT, Checkpoint, Door, Draft, Release, Role
from shop.versions import release_snapshot

_NAME = re.compile(r"\w[\w-]{0,49}")


def fork_draft(source: Draft, name: str, *, author: Author) -> Draft:
    """Raises ValidationError for a bad name, and Refused for a taken one. A user may leave it empty."""
    require_editor(author, source)
    with game_locked(source.game), locked(source) as snapshot:
        follow_reversals(source.game)
        start, origin = checkpoint_of(source, snapshot), f"{source.name} r{source.revision}"
        fork = Draft(game=source.game, parent=source, release_id=source.release_id)
        return _create(fork, name, start, snapshot, origin, author)


def open_release(release: Release, name: str, *, author: Author) -> Draft:
    """A new draft with the release's tables, as for a fix to what is live."""
    require_role(author, release.game, Role.DESIGNER)
    snapshot = release_snapshot(release)
    with game_locked(release.game):
        hotfix = Draft(game=release.game, release=release)
        return _create(hotfix, name, release.checkpoint, snapshot, f"#{release.number}", author)


def delete_draft(draft: Draft, *, author: Author) -> None:
    """With its history and comments. What it gave to releases and other drafts stays."""
    require_editor(author, draft)
    if draft.name == MAIN_DRAFT:
        raise refusal(Message("The draft main cannot be deleted."))
    with game_locked(draft.game):
        if followers := list(draft.followers.all()):
            message = Plural(
                "{channels} follows this draft. Point it elsewhere first.",
                "{channels} follow this draft. Point them elsewhere first.",
                count=len(followers),
                channels=listing(followers),
            )
            raise refusal(message)
        Draft.objects.select_for_update().filter(pk=draft.pk).first()
        draft.delete()


def typed_name(text: str) -> str:
    """People type a name with spaces. A script must get the name that it gave, so only pages use this."""
    return "-".join(text.split())


def _checked_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    if foreign := re.search(r"[^\w-]", name):
        message = gettext("A draft's name cannot hold “%(mark)s”. Use letters, digits, “_” and “-”.")
        raise ValidationError(message % {"mark": excerpt(foreign[0])})
    if not _NAME.fullmatch(name):
        message = gettext("“%(name)s” cannot name a draft. Use 1 to 50 characters, and do not start with “-”.")
        raise ValidationError(message % {"name": excerpt(name)})
    if name.isdigit():
        raise ValidationError(gettext("A draft's name cannot be all digits: a number means a release."))
    return name


def _free_name(author: Author, taken: set[str]) -> str:
    stem = slugify(username_of(author).partition("@")[0], allow_unicode=True)[:40] or "draft"
    return next(name for number in count(1) if (name := f"{stem}-{number}") not in taken)


def _create(draft: Draft, name: str, start: Checkpoint, snapshot: Snapshot, origin: str, author: Author) -> Draft:
    taken = set(map(str.lower, draft.game.drafts.values_list("name", flat=True)))
    name = _checked_name(name) if name.strip() or author is None else _free_name(author, taken)
    if name.lower() in taken:
        raise refusal(Message("There is a draft “{name}” already.", name=name))
    draft.name, draft.revision = name, 1
    draft.save()
    # The copy is where the fork's history starts, not an edit that could be undone.
    draft.change_sets.create(
        revision=1, stamp=draft.stamp, door=Door.SETUP, reason=f"{origin} → {name}", **signed_by(author)
    )
    draft.intakes.create(brought=[*start.ancestors, start.pk])
    write_rows(draft, diff(Snapshot.of(snapshot.declared), snapshot))
    snapshots.remember(draft, snapshot.apart())
    return draft
