"""The names that are kept for what later versions build in, so that none of those can hide a team's own."""

from economy.tables.columns import squash
from economy.text.messages import Message, excerpt

LATER_PREFIX = "shopsmith"


def is_later_name(name: str) -> bool:
    return squash(name).startswith(LATER_PREFIX)


def later_name_fault(name: str) -> Message | None:
    if not is_later_name(name):
        return None
    return Message(
        "A name that starts with “shopsmith” is kept for later versions. Choose another in place of “{name}”.",
        name=excerpt(name),
    )
