"""Bytes to a Book. What a file is shows in its content; its name may lie."""

import io
import re
import unicodedata
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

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
from shop.sheets.decoding import is_utf8
from shop.sheets.delimited import read_delimited
from shop.sheets.folders import Members, book_of, members_of_folder, members_of_zip
from shop.sheets.game_data import open_json
from shop.sheets.workbook import WORKBOOK_PART, open_workbook

_ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
_NOTHING = b"\xef\xbb\xbf,;\t\r\n "
_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*["}]|\[\s*[{\]])')


def open_book(name: str, data: bytes, encoding: str | None = None) -> Book:
    """Raises UnreadableFile, as may each sheet when it is read."""
    return _open_file(name, data, encoding, _open_members)


def open_path(path: Path, encoding: str | None = None) -> Book:
    """A file or a folder. Raises OSError too."""
    if path.is_dir():
        return _open_members(path.resolve().name, members_of_folder(path), encoding)
    with path.open("rb") as file:
        return open_book(path.name, file.read(MOST_BYTES + 1), encoding)


def _open_file(
    name: str, data: bytes, encoding: str | None, open_members: Callable[[str, Members, str | None], Book]
) -> Book:
    if len(data) > MOST_BYTES:
        raise too_large()
    name = unicodedata.normalize("NFC", name)
    if data.startswith(_ZIP_START):
        archive = _checked_archive(data)
        if WORKBOOK_PART in archive.namelist():
            return open_workbook(name, data, archive)
        return open_members(name, members_of_zip(archive), encoding)
    if data.startswith(_OLD_OFFICE_START):
        raise UnreadableFile(
            Message("This is an old .xls workbook, or one with a password. Save it as .xlsx without a password.")
        )
    if _JSON_START.match(data):
        return open_json(name, data)
    stem = PurePosixPath(name).stem
    return Book(name, {stem: partial(_only_sheet, stem, data, encoding)}, is_empty=lambda _: not data.strip(_NOTHING))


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


def _open_members(name: str, members: Members, encoding: str | None) -> Book:
    if data_file := next((member for path, member in members.items() if path.name == DATA_FILE), None):
        if data_file.size > MOST_BYTES:
            raise too_large()
        return open_json(name, data_file.read())

    def open_file(file_name: str, data: bytes) -> Book:
        # One file in an old encoding does not make its neighbours so.
        return _open_file(file_name, data, None if encoding and is_utf8(data) else encoding, _no_folder)

    book = book_of(name, members, open_file)
    if not book.readers:
        message = Message("This is neither an .xlsx workbook nor a folder or zip of tables. Export it as .xlsx or CSV.")
        raise UnreadableFile(message)
    return book


def _no_folder(name: str, members: Members, encoding: str | None) -> Book:
    raise UnreadableFile(Message("“{name}” is a zip. Unpack it first.", name=excerpt(name)))
