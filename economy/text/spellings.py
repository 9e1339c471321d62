"""Which choice a typed word means. Case and spacing are forgiven; signs are not, so `A`, `A-` and `A+` are three."""

import re
import unicodedata
from collections.abc import Mapping

_INVISIBLE = re.compile("[\u200b\ufeff]")
_GAP = re.compile(r"(?<=\d)([\s_]+)(?=\d)|[\s_]+")
_HYPHEN_IN_A_WORD = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")


def loosely(word: str) -> str:
    """`Two-handed`, `two handed` and `twoHanded` are one word. `11-2`, `1-12`, `11 2` and `112` are four."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", word)).lower()
    return _HYPHEN_IN_A_WORD.sub("", _GAP.sub(lambda gap: " " if gap[1] else "", text))


class Spellings:
    """A word as it is spelt, else in another case, else loosely. One that could mean two things means neither."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        self.exact = meanings
        self._any_case: dict[str, str | None] = {}
        self._loose: dict[str, str | None] = {}
        for word, meaning in meanings.items():
            for known, key in ((self._any_case, word.lower()), (self._loose, loosely(word))):
                known[key] = meaning if known.get(key, meaning) == meaning else None

    def in_any_case(self, word: str) -> str | None:
        return self.exact[word] if word in self.exact else self._any_case.get(word.lower())

    def get(self, word: str) -> str | None:
        meaning = self.in_any_case(word)
        return self._loose.get(loosely(word)) if meaning is None else meaning

    def __contains__(self, word: str) -> bool:
        return self.get(word) is not None
