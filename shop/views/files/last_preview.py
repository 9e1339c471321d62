"""The last preview's proposal, from which the next request about the same file may start.

It is kept with its snapshot, so the cache's bound counts it. Where it is gone, the file is simply read again.
"""

from collections.abc import Hashable, Iterable, Mapping
from hashlib import sha256

from django.core.files.uploadedfile import UploadedFile

from economy.tables.results import Result
from economy.tables.snapshot import Snapshot
from shop.sheets.proposal import Proposal


def upload_mark(uploads: "Iterable[UploadedFile[bytes]]", posted: Mapping[str, str]) -> Hashable:
    """Equal for uploads that open as the same book."""
    files = []
    for upload in uploads:
        digest = sha256()
        for chunk in upload.chunks():
            digest.update(chunk)
        upload.seek(0)
        files.append((upload.name, digest.digest()))
    return tuple(files), posted.get("encoding") or None, posted.get("listing") or None


def _last_preview(snapshot: Snapshot) -> None:
    """Names its place among a snapshot's results."""


def keep_preview(proposal: Proposal, mark: Hashable) -> None:
    proposal.snapshot.results[_last_preview] = Result(proposal, (), mark)


def take_preview(snapshot: Snapshot, mark: Hashable) -> Proposal | None:
    """It is taken out, so no two requests share one."""
    kept = snapshot.results.pop(_last_preview, None)
    return kept.value if kept and kept.workings == mark else None
