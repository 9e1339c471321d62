"""Bytes to text."""

import codecs

from charset_normalizer import from_bytes

from economy.messages import Message, excerpt
from shop.sheets.cells import UnreadableFile, WrongOption


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    if encoding is None:
        # The library's defaults misread most small CP949 tables, and each further encoding adds misreadings.
        best = from_bytes(data, cp_isolation=["utf_8", "cp949", "utf_16"], threshold=1.0).best()
        if best is None:
            raise UnreadableFile(
                Message(
                    "The file is not text in UTF-8, CP949 or UTF-16. Choose its encoding, or save it as CSV UTF-8."
                ),
                option="--encoding cp1252, for one",
            )
        return str(best), codecs.lookup(best.encoding).name
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
        text.encode()  # UTF-7 and the like can spell half a character, which nothing can show.
        return text, codecs.lookup(encoding).name
    except UnicodeError as error:
        message = Message("The file is not text in {encoding}. Choose another encoding.", encoding=excerpt(encoding))
        raise UnreadableFile(message) from error
    except (LookupError, ValueError) as error:
        raise WrongOption(Message("There is no encoding “{encoding}”.", encoding=excerpt(encoding))) from error
