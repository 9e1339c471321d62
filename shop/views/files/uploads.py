"""What the browser sent: one file, or several that folders.js has packed as one."""

import json
import zlib
from collections.abc import Iterator, Mapping
from functools import partial

from django.core.files.uploadedfile import UploadedFile

from economy.text.messages import Message
from shop.sheets.cells import MOST_BYTES, MOST_UNPACKED_BYTES, Book, UnreadableFile, too_large, unpacks_too_large
from shop.sheets.folders import Member, book_of, member_path
from shop.sheets.opening import open_book

_GZIP = 16 + zlib.MAX_WBITS


def uploaded_book(uploads: "list[UploadedFile[bytes]]", posted: Mapping[str, str]) -> Book:
    """Raises UnreadableFile."""
    if not uploads:
        raise UnreadableFile(Message("Choose a file."))
    if sum(upload.size or 0 for upload in uploads) > MOST_BYTES:
        raise too_large()
    files = {upload.name or "": upload.read() for upload in uploads}
    name, open_file = next(iter(files)), partial(open_book, encoding=posted.get("encoding") or None)
    if listing := posted.get("listing"):
        files = dict(_unpacked(files[name], listing))
    elif len(files) == 1:
        return open_file(name, files[name])
    members = {member_path(path): Member(len(data), partial(bytes, data)) for path, data in files.items()}
    return book_of(name, members, open_file)


def _unpacked(packed: bytes, listing: str) -> Iterator[tuple[str, bytes]]:
    try:
        content, start = zlib.decompressobj(_GZIP).decompress(packed, MOST_UNPACKED_BYTES + 1), 0
        if len(content) > MOST_UNPACKED_BYTES:
            raise unpacks_too_large()
        for path, size in json.loads(listing):
            yield path.encode(errors="replace").decode(), content[start : start + size]
            start += size
        if start != len(content):
            raise ValueError(start)
    except (zlib.error, ValueError, TypeError, AttributeError, RecursionError):
        raise UnreadableFile(Message("The files did not arrive whole. Drop them again.")) from None
