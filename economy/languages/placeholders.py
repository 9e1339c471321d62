"""The marks in a text that the game fills in, which a translation must keep."""

import re

# Doubled braces and %% stand for themselves. A printf mark has no space, so “5% stronger” holds none.
_MARKS = re.compile(
    r"\{\{(?P<twice>\w+)\}\}|\{\{|%%|\{\s*(?P<braces>[\w.]+)\s*(?=[,:}])"
    r"|(?<!\d)%(?:\d+\$)?(?P<printf>(?:0\d+)?(?:\.\d+)?[sdif@])(?![A-Za-z])"
)


def placeholders(text: str) -> set[str]:
    """Without what a language may choose for itself: `{0:N0}` is `{0}`, and `%2$s` is `%s`."""
    forms = {"twice": "{{{{{}}}}}", "braces": "{{{}}}", "printf": "%{}"}
    return {forms[mark.lastgroup].format(mark[mark.lastgroup]) for mark in _MARKS.finditer(text) if mark.lastgroup}


def lost_and_added(source: str, translation: str) -> tuple[list[str], list[str]]:
    # Most texts have no mark, and this is asked for each of a table's.
    if "{" not in (both := source + translation) and "%" not in both:
        return [], []
    wanted, found = placeholders(source), placeholders(translation)
    return sorted(wanted - found), sorted(found - wanted)
