"""Where today's answer no longer says what a released version's did. What was only added is no loss."""

import json
from math import isclose

# In a report. Their words may change.
_WORDING = {"message", "error", "detail", "text", "title", "notes", "doubt", "reason"}
# These follow from every added field or rule, or are made afresh each time, or by a library.
_VARYING = {"sha256", "warnings", "token", "image", "rows", "unchanged"}
# A later version has more of these.
_GROWING = {"tables", "columns", "files", "findings", "raised", "cleared", "not_run", "missing", "ignored_sheets"}
# NumPy picks its routines by the processor, so the last digits of the circle's odds differ between machines.
_INTEGRATED = {"probability", "expected_price"}


def lost(old, new, place=""):
    """For data. An object may have gained fields, and nothing else may differ."""
    return _compared(old, new, place, _lost_from_field)


def lost_from_report(old, new, place=""):
    """For what a command or a request says about its work."""
    return _compared(old, new, place, _lost_from_member, lost_from_report)


def lost_shape(old, new, place=""):
    """Only the fields and the kinds of their values count."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [each for key in old for each in lost_shape(old[key], new.get(key, ...), f"{place}/{key}")]
    if isinstance(old, list) and isinstance(new, list):
        return lost_shape(old[0], new[0], f"{place}/0") if old and new else []
    kinds = {type(old), type(new)}
    is_alike = new is not ... and (len(kinds) == 1 or kinds == {int, float} or type(None) in kinds)
    return [] if is_alike else [_became(old, new, place)]


def lost_from_file(old, new):
    """Of two paths. Source code is compared by its signatures, and a workbook by importing it."""
    if not new.is_file():
        return [f"{new} is no longer written"]
    if old.name in ("shop-vectors.json", "package.json", "shop-data.schema.json", ".shopsmith-files.json"):
        return []
    if old.suffix == ".json":
        return lost(*(json.loads(path.read_bytes()) for path in (old, new)), str(new))
    is_exact = old.suffix in (".csv", ".txt", ".png", ".jpg")
    return [f"{new} has other bytes"] if is_exact and old.read_bytes() != new.read_bytes() else []


def _compared(old, new, place, of_member, of_entry=lost):
    if isinstance(old, dict) and isinstance(new, dict):
        return [each for key in old for each in of_member(key, old[key], new.get(key, ...), f"{place}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [each for index, entry in enumerate(old) for each in of_entry(entry, new[index], f"{place}/{index}")]
    return [] if old == new and isinstance(old, bool) == isinstance(new, bool) else [_became(old, new, place)]


def _lost_from_field(name, old, new, place):
    if name in _INTEGRATED and type(old) is type(new) is float and isclose(old, new, rel_tol=1e-10):
        return []
    return lost(old, new, place)


def _lost_from_member(name, old, new, place):
    # The simulator's figures may shift, and the impact report is made of sentences.
    if name in _WORDING | _VARYING or (name == "printed" and (" simulate " in place or " impact " in place)):
        return lost_shape(old, new, place)
    if name in _GROWING and isinstance(old, list) and isinstance(new, list):
        return [_became(entry, ..., place) for entry in old if all(lost_from_report(entry, each) for each in new)]
    return lost_from_report(old, new, place)


def _became(old, new, place):
    return f"{place}: {old!r:.80} " + ("is gone" if new is ... else f"became {new!r:.80}")
