"""The images in a folder, a zip or some files, each one shrunk or refused."""

import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from lzma import LZMAError
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile

from economy.text.messages import Message, Wording
from shop.images.shrinking import BadImage, Shrunk, pixels_in, require_light, shrunk
from shop.sheets.cells import MEGABYTE, MOST_UNPACKED_BYTES
from shop.sheets.folders import Member, Members, members_of_zip

MOST_FILES = 2000
# Room for that many at the size that is stored. Larger ones take long to shrink, though their files may be tiny.
_MOST_MEGAPIXELS = 600
# What lies beside images without being meant as one.
BESIDE_IMAGES = (".meta", ".import", ".txt", ".md", ".json", ".xml", ".csv", ".xlsx", ".db", ".ini")
_ZIP_FAULTS = (BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, ValueError, OSError)


@dataclass(frozen=True)
class Dropped:
    """By each file's path."""

    images: dict[str, Shrunk] = field(default_factory=dict)
    refused: dict[str, Wording] = field(default_factory=dict)

    @property
    def paths(self) -> dict[str, str]:
        return {file: image.path for file, image in self.images.items()}


def members_of_file(path: PurePosixPath, member: Member) -> Members:
    """What a zip holds, or else the file itself."""
    if path.suffix.lower() != ".zip":
        return {path: member}
    _require_few_bytes(member.size)
    try:
        return members_of_zip(ZipFile(io.BytesIO(member.read())))
    except _ZIP_FAULTS:
        raise BadImage(Message("“{name}” is not a whole zip file.", name=path.name)) from None


def read_images(members: Members) -> Dropped:
    """Raises BadImage, before any is shrunk, where they are too many or too large together."""
    meant = {path: members[path] for path in sorted(members) if _is_meant(path)}
    if len(meant) > MOST_FILES:
        raise too_many_files()
    _require_few_bytes(sum(member.size for member in meant.values()))
    dropped = Dropped()
    readable = list(_readable(meant, dropped))
    if sum(pixels for _, _, pixels in readable) > _MOST_MEGAPIXELS * 10**6:
        message = Message(
            "Together the images have over {limit} million pixels. Bring fewer at a time.", limit=_MOST_MEGAPIXELS
        )
        raise BadImage(message)
    for path, content, _ in readable:
        try:
            dropped.images[str(path)] = shrunk(path.name, content)
        except BadImage as bad:
            dropped.refused[str(path)] = bad.message
    return dropped


def too_many_files() -> BadImage:
    return BadImage(Message("These are over {limit:,} files. Bring fewer at a time.", limit=MOST_FILES))


def _readable(members: Members, dropped: Dropped) -> Iterator[tuple[PurePosixPath, bytes, int]]:
    for path, member in members.items():
        try:
            require_light(member.size)
            content = member.read()
            yield path, content, pixels_in(content)
        except BadImage as bad:
            dropped.refused[str(path)] = bad.message
        except _ZIP_FAULTS:
            dropped.refused[str(path)] = Message("It cannot be read. A zip must be whole and have no password.")


def _is_meant(path: PurePosixPath) -> bool:
    is_hidden = any(part.startswith((".", "__MACOSX")) and part != ".." for part in path.parts)
    return not is_hidden and path.suffix.lower() not in BESIDE_IMAGES


def _require_few_bytes(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        limit = MOST_UNPACKED_BYTES // MEGABYTE
        raise BadImage(Message("Together the files are over {limit} MB. Bring fewer at a time.", limit=limit))
