"""The headings under which new tables stand in the side bar."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

# A side bar with no more tables than this is read at a glance.
_FEW_TABLES = 20
_SMALLEST_GROUP = 3
_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z0-9])")


def proposed_groups(titles: Sequence[str], homes: Sequence[str]) -> list[str]:
    """A table's subfolder or workbook. Where many have none, the word with which several of their titles start."""
    if len(set(homes)) == 1:
        homes = [""] * len(homes)
    loose = [title for title, home in zip(titles, homes, strict=True) if not home]
    by_title = _by_first_word(loose) if len(loose) > _FEW_TABLES else {}
    return [home or by_title.get(title, "") for title, home in zip(titles, homes, strict=True)]


def _by_first_word(titles: Sequence[str]) -> dict[str, str]:
    words = [list(filter(None, _BETWEEN_WORDS.split(title))) for title in titles]
    # Such as `tb` in `tb_item` and `tb_stage`.
    shared = len(list(takewhile(lambda same_place: len(set(same_place)) == 1, zip(*words, strict=False))))
    firsts = {title: each[shared] for title, each in zip(titles, words, strict=True) if len(each) > shared}
    sizes = Counter(word.casefold() for word in firsts.values())
    spelt = {word.casefold(): word for word in reversed(firsts.values())}
    folded = {title: word.casefold() for title, word in firsts.items()}
    return {title: spelt[word] for title, word in folded.items() if sizes[word] >= _SMALLEST_GROUP}
