"""What the import commands say of cells that are back at their download's value, and their `--put-back`."""

from collections.abc import Iterator
from typing import Any

from economy.text.messages import excerpt, listing
from shop.management.base import WrongCall
from shop.sheets.back_at_download import ALL
from shop.sheets.proposal import Proposal

_MOST_IN_TEXT = 20


def check_put_back(proposal: Proposal) -> None:
    """Raises WrongCall for a name that is not listed. Of a refused file, the list may not be whole."""
    names = [back.name for back in proposal.back_at_download]
    unknown = set(proposal.options.put_back) - {ALL, *names}
    if unknown and not proposal.problems:
        listed = listing(names, most=_MOST_IN_TEXT) or "none"
        raise WrongCall(f"“{excerpt(min(unknown))}” is not back at the download's value. Those that are: {listed}.")


def back_at_download_records(proposal: Proposal) -> list[dict[str, Any]]:
    return [
        {
            "name": back.name,
            "table": back.table.name,
            "key": back.key,
            "column": back.column.name if back.column else None,
            "draft": back.in_draft,
            "file": back.in_file,
            "put_back": back.is_among(proposal.options.put_back),
        }
        for back in proposal.back_at_download
    ]


def back_at_download_lines(proposal: Proposal) -> Iterator[str]:
    backs = proposal.back_at_download
    if backs:
        yield "Changed by an earlier import, and back at the download's value in this file (--put-back NAME, or all):"
    for back in backs[:_MOST_IN_TEXT]:
        in_draft, in_file = back.shown
        outcome = "Put back." if back.is_among(proposal.options.put_back) else "The draft stays."
        since = " It has been changed since that import, so “all” leaves it out." if back.changed_since else ""
        yield f"  {back.name}: the draft has {in_draft} and the file has {in_file}. {outcome}{since}"
    if len(backs) > _MOST_IN_TEXT:
        yield f"  … and {len(backs) - _MOST_IN_TEXT:,} more (--json lists them)."
