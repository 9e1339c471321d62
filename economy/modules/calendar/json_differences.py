"""How the exported data during some events differs from the data as it is edited, in whatever shape it has."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile
from typing import Any

from economy.export.json_text import EncodedRows, literal

# Names of members and places in lists, from the top of the edited data.
Path = tuple[str, ...]
# The JSON that stands there instead, or None where nothing does.
Difference = tuple[Path, str | None]


def differences(old: Any, new: Any, path: Path = ()) -> Iterator[Difference]:
    """None lies within another. Events take rows out and change cells; any other difference is replaced whole."""
    if old is new or old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and [name for name in old if name in new] == list(new):
        for name, value in old.items():
            yield from differences(value, new[name], (*path, name)) if name in new else [((*path, name), None)]
    elif _holds_rows(old) and len(new) <= len(old):
        yield from _of_rows(_encoded(old), _encoded(new), path)
    else:
        yield path, literal([*map(json.loads, new)] if isinstance(new, EncodedRows) else new)


def with_differences(data: Any, found: Iterable[Difference]) -> Any:
    """Changes `data` itself. Raises LookupError, TypeError or ValueError where they do not fit it."""
    places = []
    for path, text in found:
        holder = data
        for step in path[:-1]:
            holder = holder[_step_in(holder, step)]
        places.append((holder, _step_in(holder, path[-1]), text))
    # From the end of each list, since a path counts the rows that another hides.
    for holder, last, text in sorted(places, key=lambda place: -place[1] if isinstance(place[1], int) else 0):
        if text is None:
            del holder[last]
        else:
            holder[last] = json.loads(text)
    return data


def _step_in(holder: object, step: str) -> int | str:
    return int(step) if isinstance(holder, list) else step


def _holds_rows(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], bytes | dict)


def _encoded(rows: list[Any]) -> Sequence[bytes]:
    return rows if isinstance(rows, EncodedRows) else [literal(row).encode() for row in rows]


def _of_rows(old: Sequence[bytes], new: Sequence[bytes], path: Path) -> Iterator[Difference]:
    """Any pairing in order gives the right data. Pairing each row with itself keeps the differences few."""
    parsed, unchanged = cache(json.loads), set(new) if len(new) < len(old) else set()
    at, spare = 0, len(old) - len(new)
    for row in new:
        if spare and old[at] != row:
            near = old[at : at + spare + 1]
            if row in near:
                skipped = near.index(row)
            else:
                rivals = takewhile(lambda each: each not in unchanged, near)
                likeness = [_likeness(parsed(each), parsed(row)) for each in rivals] or [0]
                skipped = likeness.index(max(likeness))
            yield from (((*path, str(place)), None) for place in range(at, at + skipped))
            at, spare = at + skipped, spare - skipped
        if old[at] != row:
            yield from differences(parsed(old[at]), parsed(row), (*path, str(at)))
        at += 1
    yield from (((*path, str(place)), None) for place in range(at, len(old)))


def _likeness(one: Mapping[str, object], other: Mapping[str, object]) -> float:
    """The first fields weigh most, since they mostly are the key."""
    return sum(1 / place for place, (name, value) in enumerate(one.items(), 1) if other.get(name) == value)
