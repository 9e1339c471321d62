"""Bytes to text."""

import codecs

import chardet

from economy.text.messages import Message, excerpt
from shop.sheets.cells import MOST_BYTES, UnreadableFile, WrongOption

# Each further encoding would add misreadings. Without ASCII, a few plain files such as `,,` get no answer.
_DETECTED = ["ascii", "utf-8", "utf-8-sig", "cp949", "utf-16"]
_NAMES = {"ascii": "utf-8", "utf-8-sig": "utf-8"}


def decode(data: bytes, chosen: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    encoding = chosen
    if encoding is None:
        found = chardet.detect(data, include_encodings=_DETECTED, no_match_encoding=None, max_bytes=MOST_BYTES)
        encoding = found["encoding"]
    if encoding is None:
        raise _not_in(None)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
        text.encode()  # UTF-7 and the like can spell half a character, which nothing can show.
        name = codecs.lookup(encoding).name
        return text, _NAMES.get(name, name)
    except UnicodeError as error:
        raise _not_in(chosen) from error
    except (LookupError, ValueError) as error:
        raise WrongOption(Message("There is no encoding “{encoding}”.", encoding=excerpt(encoding))) from error


def is_utf8(data: bytes) -> bool:
    try:
        return "\0" not in data.decode()
    except UnicodeError:
        return False


def _not_in(chosen: str | None) -> UnreadableFile:
    if chosen:
        return UnreadableFile(
            Message("The file is not text in {encoding}. Choose another encoding.", encoding=excerpt(chosen))
        )
    message = Message(
        "The file is not text in UTF-8, CP949 or UTF-16, or it is full of control characters. "
        "Choose its encoding, or save it as CSV UTF-8."
    )
    return UnreadableFile(message, option="--encoding cp1252, for one")
