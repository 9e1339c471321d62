"""The impact report for a pull request."""

import re

from economy.checks.impact import Section
from economy.text.messages import Message, Wording

NO_IMPACT = Message("Nothing changes for players.")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#@$]")


def as_markdown(sections: list[Section], before: Wording = "", after: Wording = "") -> str:
    title = f"## {Message('What changes for players')}"
    blocks = [f"{title}: {_plain(before)} → {_plain(after)}" if before and after else title]
    for section in sections:
        blocks += [f"### {section.title}", "\n".join(f"- {_plain(sentence)}" for sentence in section.sentences)]
    return "\n\n".join(blocks if sections else [*blocks, str(NO_IMPACT)]) + "\n"


def _plain(text: Wording) -> str:
    """On one line, because a name may hold line breaks, and what follows one could start a list or a code block."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(text).splitlines()))
