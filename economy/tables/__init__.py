"""What a table is, and the snapshot that holds all of a draft's."""

from secrets import token_hex


def new_uid() -> str:
    """It stays here: a released migration names it by this path."""
    return token_hex(8)
