"""The key of a sheet that becomes a table."""

from collections.abc import Hashable, Iterable, Sequence

# A column's index, and what its cells mean. None is an empty cell, which no key has.
KeyCandidate = tuple[int, Sequence[Hashable]]


def leading_key(columns: Iterable[KeyCandidate]) -> list[int]:
    """The first column if it is unique, else the fewest leading ones that are, else none."""
    key: list[int] = []
    groups: Sequence[Hashable] = ()
    for index, values in columns:
        if None in values:
            break
        keys = list(zip(groups, values, strict=True)) if key else values
        key.append(index)
        numbers = {each: number for number, each in enumerate(keys)}
        if len(numbers) == len(keys):
            return key
        groups = [numbers[each] for each in keys]
    return []
