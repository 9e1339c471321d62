"""A game's versions: its drafts, their past revisions and its releases. What each holds, and its findings."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from economy.checks import Finding
from economy.checks.validation import (
    Findings,
    raised_and_cleared,
    validate,
    validate_against,
    validate_at,
    validate_so_far,
    with_findings,
)
from economy.modules.academy.simulate.targets import missed_targets
from economy.tables.snapshot import Snapshot
from economy.tables.timing import game_at
from economy.text.messages import Explained, Message, Wording, excerpt, listing
from shop.lineage import checkpoint_snapshot
from shop.models import PRODUCTION, Checkpoint, Draft, Game, Release
from shop.snapshots import snapshot_at, snapshot_of, usual_snapshot

_NUMBER = re.compile(r"[0-9]{1,9}")


class NoSuchVersion(Explained):
    """A name that is no draft, revision or release of the game."""


@dataclass(frozen=True)
class Version:
    # What `find_version` takes.
    name: str
    title: Wording
    snapshot: Snapshot
    # Set only for a draft as it is now.
    draft: Draft | None = None
    release: Release | None = None


def find_version(game: Game, name: str) -> Version:
    """`main` is a draft, `main@12` one of its revisions, and `3` a release."""
    if name.isascii() and name.isdigit():
        return release_version(find_release(game, name))
    draft_name, at, revision = name.partition("@")
    draft = find_game_draft(game, draft_name)
    if not at:
        return draft_version(draft)
    if not _NUMBER.fullmatch(revision) or not 1 <= int(revision) <= draft.revision:
        message = Message("The revisions of {draft} are 1 to {last}.", draft=draft.name, last=draft.revision)
        raise NoSuchVersion(message)
    return Version(name, f"{draft.name} r{int(revision)}", snapshot_at(draft, int(revision)))


def find_game_draft(game: Game, name: str) -> Draft:
    drafts = {draft.name: draft for draft in game.drafts.all()}
    if (draft := drafts.get(unicodedata.normalize("NFC", name))) is None:
        known = listing(drafts, most=20)
        raise NoSuchVersion(Message("There is no draft “{name}”. Drafts: {known}.", name=excerpt(name), known=known))
    return draft


def find_release(game: Game, number: str) -> Release:
    if not _NUMBER.fullmatch(number) or (release := game.releases.filter(number=int(number)).first()) is None:
        known = listing(game.releases.values_list("number", flat=True)) or "—"
        message = Message(
            "There is no release “{name}” of the game {game}. Releases: {known}.",
            name=excerpt(number),
            game=game.slug,
            known=known,
        )
        raise NoSuchVersion(message)
    return release


def draft_version(draft: Draft) -> Version:
    return Version(draft.name, draft.name, snapshot_of(draft), draft=draft)


def release_version(release: Release) -> Version:
    title = Message("Release {number}", number=release.number)
    return Version(str(release.number), title, release_snapshot(release), release=release)


def release_snapshot(release: Release) -> Snapshot:
    return checkpoint_snapshot(*Checkpoint.objects.values_list("pk", "stamp").get(pk=release.checkpoint_id))


def live_release(game: Game) -> Release | None:
    return game.releases.filter(channels__name=PRODUCTION).first()


def findings_in(game: Game, snapshot: Snapshot, rules: Callable[[Snapshot], Findings] = validate) -> Findings:
    """Those of the rules, and of the comparison with the live release."""
    # Every save asks, so the release's own warnings, which can be many, are not read.
    live = game.releases.filter(channels__name=PRODUCTION).values_list("checkpoint", "checkpoint__stamp").first()
    return validate_against(snapshot, checkpoint_snapshot(*live), rules) if live else rules(snapshot)


def findings_so_far(game: Game, snapshot: Snapshot) -> Findings:
    """For a page, which does not wait for a long calendar to be checked."""
    return findings_in(game, snapshot, validate_so_far)


def findings_changed(game: Game, before: Snapshot, after: Snapshot) -> tuple[list[Finding], list[Finding]]:
    """Those raised and those cleared, as every preview tells them."""
    return raised_and_cleared(findings_so_far(game, before), findings_so_far(game, after))


def draft_findings(draft: Draft) -> Findings:
    return findings_so_far(draft.game, usual_snapshot(draft))


def seen_findings(draft: Draft, found: Findings | None = None) -> Findings:
    """At a time or as of an event, without those of the draft that hold only at other times."""
    found, viewpoint = found or draft_findings(draft), draft.viewpoint
    if viewpoint is None:
        return found
    kinds = found.errors, found.warnings, found.accepted
    errors, warnings, accepted = (
        [each for each in kind if not each.spans or viewpoint.meets(each.events, each.spans)] for kind in kinds
    )
    return Findings(errors, warnings, accepted, found.checking)


def release_findings(game: Game, snapshot: Snapshot) -> Findings:
    """What a release of these tables is judged by. An error blocks it. The targets take a simulation."""
    return with_findings(findings_in(game, snapshot), snapshot, missed_targets(snapshot.shipped))


def findings_at(snapshot: Snapshot, time: datetime) -> Findings:
    """What is wrong at that time alone, with the targets that are missed then."""
    return with_findings(validate_at(snapshot, time), snapshot, missed_targets(game_at(snapshot, time).shipped))
