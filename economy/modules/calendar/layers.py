"""The differences of all combinations of events, as few patches. The exported runtimes lay them as `laid` does.

A patch applies while all of its events hold. Each event has its own, and a combination only has those that put right
what its events' patches get wrong, as where two percents meet or feed one formula.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TypedDict

from economy.modules.calendar.json_differences import Path
from economy.modules.calendar.periods import Combination

REPLACE, HIDE, USUAL = "set", "hide", "usual"
# By path, the JSON that stands there instead, or None where nothing does.
Differences = Mapping[Path, str | None]


class Patch(TypedDict):
    events: list[str]
    how: str
    path: list[str]
    json: str | None


def patches_for(
    combinations: Iterable[Combination], differences_of: Callable[[Combination], Differences]
) -> list[Patch]:
    """Those of fewer events come first, so a patch never spoils a combination that is done."""
    layers: dict[frozenset[str], list[Patch]] = {}
    for ids in sorted(combinations, key=lambda each: (len(each), each)):
        holding, wanted = frozenset(ids), differences_of(ids)
        got = laid((patch for events, layer in layers.items() if events <= holding for patch in layer), holding)
        steps = [(USUAL, path, None) for path in got if path not in wanted] + [
            (HIDE if json is None else REPLACE, path, json)
            for path, json in wanted.items()
            if path not in got or got[path] != json
        ]
        if steps:
            layers[holding] = [
                Patch(events=list(ids), how=how, path=list(path), json=json) for how, path, json in steps
            ]
    return [patch for layer in layers.values() for patch in layer]


def laid(patches: Iterable[Patch], holding: frozenset[str]) -> Differences:
    """A later patch takes the place of an earlier one with the same path."""
    found: dict[Path, str | None] = {}
    for patch in patches:
        if holding.issuperset(patch["events"]):
            if patch["how"] == USUAL:
                found.pop(tuple(patch["path"]), None)
            else:
                found[tuple(patch["path"])] = patch["json"]
    return found
