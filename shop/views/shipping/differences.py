"""What shop/partials/differences.html shows, on the review, merge, release and promotion pages."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from economy.changes.comparison import Difference, compare
from economy.checks.rule_changes import rule_changes
from economy.export.type_changes import type_changes
from economy.tables.snapshot import Snapshot
from shop.models import Comment, Draft
from shop.views.base import Request
from shop.views.paging import page_of

_LINES_PER_PAGE = 100
# The list of all comments has the earlier ones.
_COMMENTS_A_LINE = 5


@dataclass(frozen=True)
class Line:
    difference: Difference
    comments: list[Comment]


def impact_url(draft: Draft, before: str | int | None, after: str | int | Draft) -> str:
    """`before` is None for a first release, and empty for the draft's starting point. A draft is meant as it is now."""
    pinned = f"{after.name}@{after.revision}" if isinstance(after, Draft) else after
    return draft.url("impact", to=pinned, **{"from": before})


def differences_context(
    request: Request, before: Snapshot, after: Snapshot, comments: QuerySet[Comment] | None = None
) -> dict[str, Any]:
    differences = compare(before, after)
    counts = Counter(each.table for each in differences)
    only = next((table for table in counts if table.name == request.GET.get("table")), None)
    shown = [each for each in differences if each.table is only] if only else differences
    page = page_of(request, shown, _LINES_PER_PAGE)
    said = defaultdict(list)
    for comment in () if comments is None else comments.filter(uid__in={each.row.uid for each in page}):
        said[comment.table, comment.uid, comment.column].append(comment)
    rules = rule_changes(before, after)
    retyped = type_changes(before, after)
    return {
        "type_changes": retyped[:_LINES_PER_PAGE],
        "type_change_count": len(retyped),
        "rule_changes": rules[:_LINES_PER_PAGE],
        "rule_change_count": len(rules),
        "before": before,
        "after": after,
        "difference_count": len(differences),
        "table_counts": list(counts.items()),
        "only_table": only,
        "page": page,
        "lines": [
            Line(each, said[each.table.name, each.row.uid, each.column_name or ""][-_COMMENTS_A_LINE:]) for each in page
        ],
    }
