"""Turning a reviewed revision into a release."""

from hashlib import sha256

from django.db.models import Max

from economy.export import DATA_FILE, ExportBlocked, export_files, zipped
from economy.export.image_list import listed_images
from economy.text.messages import Message
from shop.actions import news
from shop.actions.edit import locked
from shop.actions.guards import cleaned, game_locked, refusal
from shop.actions.images import keep_images
from shop.actions.permissions import Author, require_role, signed_by
from shop.actions.reviews import lacks_approval, require_revision, standing_approvals
from shop.images.stored import require_images
from shop.lineage import checkpoint_of
from shop.models import Draft, Release, Role
from shop.release_warnings import to_keep
from shop.snapshots import snapshot_of
from shop.versions import release_findings


def release_draft(
    draft: Draft, *, author: Author, note: str = "", reviewed: int | None = None, token: str = ""
) -> Release:
    """Raises ExportBlocked on any error, and Refused unless the draft is at the `reviewed` revision and approved."""
    game = draft.game
    require_role(author, game, Role.PUBLISHER)
    note, token = cleaned(note), cleaned(token)[:64]
    if token and (clicked_before := game.releases.filter(token=token).first()):
        return clicked_before
    # The slow part comes before the locks, which then only confirm that the draft has not moved.
    draft.refresh_from_db(fields=["revision", "stamp"])
    snapshot = snapshot_of(draft)
    revision = draft.revision if reviewed is None else reviewed
    require_revision(draft, revision)
    findings = release_findings(game, snapshot)
    if findings.errors:
        raise ExportBlocked(findings.errors)
    files = export_files(snapshot)
    require_images(game.pk, files)
    archive, warnings = zipped(files), to_keep(findings.warnings)
    with game_locked(game), locked(draft):
        if token and (clicked_before := game.releases.filter(token=token).first()):
            return clicked_before
        require_revision(draft, revision)
        if lacks_approval(draft, author):
            message = Message("A second person has to approve revision {revision} first.", revision=revision)
            raise refusal(message)
        release = game.releases.create(
            number=game.releases.aggregate(last=Max("number", default=0))["last"] + 1,
            note=note,
            draft_name=draft.name,
            revision=revision,
            checkpoint=checkpoint_of(draft, snapshot),
            archive=archive,
            sha256=sha256(files[DATA_FILE]).hexdigest(),
            approved_by=[approval.author_name for approval in standing_approvals(draft)],
            warnings=warnings,
            token=token,
            **signed_by(author),
        )
        keep_images(game.pk, listed_images(files))
        news.of_release(release)
        return release
