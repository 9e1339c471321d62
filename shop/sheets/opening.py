"""Bytes to a Book. What a file is shows in its content; its name may lie."""

import io
import re
import unicodedata
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from economy.export import DATA_FILE
from economy.text.messages import Message, excerpt
from shop.sheets.cells import (
    MOST_BYTES,
    MOST_UNPACKED_BYTES,
    Book,
    Sheet,
    UnreadableFile,
    empty_file,
    too_large,
    unpacks_too_large,
)
from shop.sheets.delimited import read_delimited
from shop.sheets.game_data import open_json
from shop.sheets.workbook import WORKBOOK_PART, open_workbook

_ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*["}]|\[\s*[{\]])')
_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")


def open_book(name: str, data: bytes, encoding: str | None = None) -> Book:
    """Raises UnreadableFile, as may each sheet when it is read."""
    if len(data) > MOST_BYTES:
        raise too_large()
    name = unicodedata.normalize("NFC", name)
    if data.startswith(_ZIP_START):
        archive = _checked_archive(data)
        if WORKBOOK_PART in archive.namelist():
            return open_workbook(name, data, archive)
        return _open_zip(name, archive, encoding)
    if data.startswith(_OLD_OFFICE_START):
        raise UnreadableFile(
            Message("This is an old .xls workbook, or one with a password. Save it as .xlsx without a password.")
        )
    if _JSON_START.match(data):
        return open_json(name, data)
    stem = PurePosixPath(name).stem
    return Book(name, {stem: partial(_only_sheet, stem, data, encoding)})


def _only_sheet(name: str, data: bytes, encoding: str | None) -> Sheet:
    sheet = read_delimited(name, data, encoding)
    if not sheet.lines:
        raise empty_file()
    return sheet


def _checked_archive(data: bytes) -> ZipFile:
    try:
        archive = ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise unpacks_too_large()
        # Other methods unpack without a bound. The test catches a member that is larger than it says.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in archive.infolist()):
            raise BadZipFile("unusual compression")
        if damaged := archive.testzip():
            raise BadZipFile(damaged)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        message = Message("The workbook or zip is damaged or locked ({detail}). Save it again.", detail=excerpt(error))
        raise UnreadableFile(message) from error
    return archive


def _open_zip(name: str, archive: ZipFile, encoding: str | None) -> Book:
    readers: dict[str, Callable[[], Sheet]] = {}

    def content(member: ZipInfo) -> bytes:
        if member.file_size > MOST_BYTES:
            raise too_large()
        return archive.read(member)

    def read(stem: str, member: ZipInfo) -> Sheet:
        return read_delimited(stem, content(member), encoding)

    for member in archive.infolist():
        path = PurePosixPath(unicodedata.normalize("NFC", member.filename).replace("\\", "/"))
        if path.name == DATA_FILE:
            return open_json(name, content(member))
        # macOS packs a hidden `._items.csv` beside each file.
        if path.suffix.lower() in _TEXT_SUFFIXES and not path.name.startswith("."):
            if path.stem in readers:
                raise UnreadableFile(Message("The zip holds “{name}” twice.", name=excerpt(path.stem)))
            readers[path.stem] = partial(read, path.stem, member)
    if not readers:
        raise UnreadableFile(
            Message("The file is neither an .xlsx workbook nor a zip of CSV files. Export it as .xlsx or CSV.")
        )
    return Book(name, readers)
