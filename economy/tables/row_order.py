"""Where a row stands in an own table. Places compare as tuples do, so there is always room between two of them."""

RowOrder = tuple[int, ...]


def places_between(before: RowOrder | None, after: RowOrder | None, count: int = 1) -> list[RowOrder]:
    """Rising places for `count` rows between two neighbours. None is an end of the table."""
    stem: RowOrder = ()
    if not before:
        first = after[0] - count if after else 1
    elif not after:
        first = before[0] + 1
    elif len(after) > len(before) and after[: len(before)] == before:
        stem, first = before, after[len(before)] - count
    elif after[: len(before) - 1] != before[:-1] or (after > before and after[len(before) - 1] > before[-1] + count):
        stem, first = before[:-1], before[-1] + 1
    else:
        stem, first = before, 1
    return [(*stem, first + step) for step in range(count)]
