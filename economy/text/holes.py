"""A team's own sentence with holes in it, such as “It costs {price}.” Doubled braces stand for themselves."""

import re
from typing import NamedTuple

_MARKS = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")


class Hole(NamedTuple):
    # Where its text starts in the sentence.
    start: int
    text: str


class Sentence(NamedTuple):
    # Before, between and after the holes.
    texts: list[str]
    holes: list[Hole]


def split_at_holes(sentence: str) -> Sentence:
    texts, holes, done = [""], [], 0
    for mark in _MARKS.finditer(sentence):
        texts[-1] += sentence[done : mark.start()]
        done = mark.end()
        if mark[1] is None:
            texts[-1] += mark[0][0]
        else:
            holes.append(Hole(mark.start(1), mark[1]))
            texts.append("")
    texts[-1] += sentence[done:]
    return Sentence(texts, holes)
