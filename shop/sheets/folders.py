"""The files of a folder or a zip as one Book. A file that holds no table is left out and listed."""

import os
import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

from economy.text.messages import Message
from shop.sheets.cells import MOST_BYTES, MOST_UNPACKED_BYTES, Book, Sheet, UnreadableFile, too_large, unpacks_too_large

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".tab")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls")
_PROSE = re.compile(r"(read[ _-]?me|licen[cs]e|copying|change(log|s)|notice|todo)([ ._-].*)?\.txt", re.IGNORECASE)
_UTF8_NAMES = 0x800


@dataclass(frozen=True)
class Member:
    size: int
    read: Callable[[], bytes]


Members = Mapping[PurePosixPath, Member]


def members_of_zip(archive: ZipFile) -> Members:
    files = (info for info in archive.infolist() if not info.is_dir())
    return {member_path(_name_in_zip(info)): Member(info.file_size, partial(archive.read, info)) for info in files}


def members_of_folder(folder: Path) -> Members:
    members = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in filter(Path.is_file, (Path(parent, name) for name in names)):
            name = _decoded(os.fsencode(path.relative_to(folder).as_posix()))
            members[member_path(name)] = Member(path.stat().st_size, path.read_bytes)
    return members


def book_of(name: str, members: Members, open_file: Callable[[str, bytes], Book]) -> Book:
    """A sheet is named after its file, unless it is one of a workbook's several."""
    left_out = {str(path): why for path in sorted(members) if (why := _why_no_table(path, members[path]))}
    paths = [path for path in sorted(members) if str(path) not in left_out]
    if sum(members[path].size for path in paths) > MOST_UNPACKED_BYTES:
        raise unpacks_too_large()
    found = [(path, *sheet) for path in paths for sheet in _sheets(path, members[path], open_file)]
    shared = len(PurePosixPath(posixpath.commonpath([str(path.parent) for path in paths] or [""])).parts)
    names = _told_apart([_names(PurePosixPath(*path.parts[shared:]), sheet) for path, sheet, _ in found])
    readers = {name: partial(_renamed, name, read) for name, (_, _, read) in zip(names, found, strict=True)}
    homes = {name: _home(path.parts[shared:], sheet) for name, (path, sheet, _) in zip(names, found, strict=True)}
    return Book(name, readers, left_out=left_out, homes=homes)


def _home(parts: tuple[str, ...], sheet: str | None) -> str:
    if len(parts) > 1:
        return parts[0]
    return "" if sheet is None else PurePosixPath(*parts).stem


def _name_in_zip(info: ZipInfo) -> str:
    """Korean Windows writes names in CP949 and macOS in UTF-8, and neither says so."""
    with suppress(UnicodeError):
        return info.filename if info.flag_bits & _UTF8_NAMES else _decoded(info.filename.encode("cp437"))
    return info.filename


def _decoded(name: bytes) -> str:
    try:
        return name.decode()
    except UnicodeError:
        return name.decode("cp949", errors="replace")


def member_path(name: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))


def _why_no_table(path: PurePosixPath, member: Member) -> Message | None:
    # Excel keeps `~$items.xlsx` beside an open workbook, and macOS packs `._items.csv` beside each file.
    if any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in path.parts):
        return Message("hidden or temporary")
    if path.suffix.lower() not in (*_TEXT_SUFFIXES, *_WORKBOOK_SUFFIXES) or _PROSE.fullmatch(path.name):
        return Message("not a table")
    return None if member.size else Message("empty")


def _sheets(
    path: PurePosixPath, member: Member, open_file: Callable[[str, bytes], Book]
) -> Iterator[tuple[str | None, Callable[[], Sheet]]]:
    """Each with its name, or None for a file's only one. A fault of the file comes up when that one is read."""

    def opened() -> Book:
        if member.size > MOST_BYTES:
            raise too_large()
        return open_file(path.name, member.read())

    def only_sheet(book: Book | None) -> Sheet:
        book = book or opened()
        return book.sheet(book.filled[0]) if book.filled else Sheet(path.stem, [])

    book = None
    if path.suffix.lower() in _WORKBOOK_SUFFIXES:
        with suppress(UnreadableFile):
            book = opened()
    if book and len(book.filled) > 1:
        yield from ((name, partial(book.sheet, name)) for name in book.filled)
    else:
        yield None, partial(only_sheet, book)


def _names(path: PurePosixPath, sheet: str | None) -> list[str]:
    """From the shortest to the one that no other sheet can have."""
    files = [path.stem, str(path.with_suffix("")), str(path)]
    return files if sheet is None else [sheet, *(f"{file}/{sheet}" for file in files)]


def _told_apart(candidates: list[list[str]]) -> list[str]:
    while True:
        counts = Counter(names[0].casefold() for names in candidates)
        longer = [names[1:] if counts[names[0].casefold()] > 1 and names[1:] else names for names in candidates]
        if longer == candidates:
            return [names[0] for names in candidates]
        candidates = longer


def _renamed(name: str, read: Callable[[], Sheet]) -> Sheet:
    return replace(read(), name=name)
