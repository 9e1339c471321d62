"""Findings, one line for each rule."""

from collections import defaultdict
from dataclasses import dataclass

from django.core.paginator import Page
from django.http import Http404, HttpResponse

from economy.checks import Finding, Findings
from economy.tables.rule_codes import rule_codes
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording, listing
from shop.models import Draft
from shop.versions import draft_findings
from shop.views.base import Request, draft_view, render_fragment
from shop.views.paging import page_of

_RULES_A_PAGE, _FINDINGS_A_PAGE = 10, 20
# A longer list is fetched when it is opened.
_MOST_AT_ONCE = 3


@dataclass(frozen=True)
class RuleGroup:
    code: str
    title: Wording
    findings: list[Finding]

    @property
    def is_short(self) -> bool:
        return len(self.findings) <= _MOST_AT_ONCE

    @property
    def where(self) -> Wording:
        return listing({each.table.name: each.table.title for each in self.findings}.values(), most=2)


def by_rule(request: Request, snapshot: Snapshot, findings: Findings, kind: str) -> Page[RuleGroup]:
    by_code = defaultdict(list)
    for finding in _of_kind(findings, kind):
        by_code[finding.code].append(finding)
    rules = rule_codes(snapshot.schema)
    groups = [
        RuleGroup(code, rules[code].title if code in rules else Message("Rows fail the check “{id}”.", id=code), found)
        for code, found in by_code.items()
    ]
    return page_of(request, groups, _RULES_A_PAGE, kind)


@draft_view
def findings_of_rule(request: Request, draft: Draft) -> HttpResponse:
    kind, code = request.GET.get("kind", "warnings"), request.GET.get("code")
    found = [each for each in _of_kind(draft_findings(draft), kind) if each.code == code]
    context = {"page": page_of(request, found, _FINDINGS_A_PAGE), "code": code}
    return render_fragment(request, draft, "shop/overview/rules.html#fetched_findings", context)


def _of_kind(findings: Findings, kind: str) -> list[Finding]:
    kinds = {"errors": findings.errors, "warnings": findings.warnings, "accepted": findings.accepted}
    if kind not in kinds:
        raise Http404
    return kinds[kind]
