"""Findings as the commands print them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from economy.checks import Finding
from economy.checks.validation import Findings


def findings_document(findings: Findings) -> dict[str, Any]:
    return {
        "errors": len(findings.errors),
        "warnings": len(findings.warnings),
        "findings": list(map(finding_record, findings)),
    }


def finding_record(finding: Finding) -> dict[str, Any]:
    return {
        "code": finding.code,
        "severity": finding.severity.value,
        "table": finding.table.name,
        "key": finding.key,
        "column": finding.column,
        "message": finding.message,
        "accepted": finding.accepted,
        **_occasion(finding),
    }


def _occasion(finding: Finding) -> dict[str, object]:
    """Of one that holds only at times."""
    periods = [{"starts": _in_utc(start), "ends": _in_utc(end)} for start, end in finding.spans]
    return {"events": list(finding.events), "periods": periods} if periods else {}


def _in_utc(time: datetime | None) -> str | None:
    return time.isoformat().replace("+00:00", "Z") if time else None


def finding_lines(findings: Iterable[Finding]) -> list[str]:
    return [
        f"{'accepted' if finding.accepted else finding.severity} {finding.code} "
        f"({' '.join(filter(None, (finding.table.name, finding.key, finding.column)))}): {finding.message}"
        for finding in findings
    ]


def findings_text(findings: Findings) -> str:
    counts = f"Errors: {len(findings.errors)}. Warnings: {len(findings.warnings)}. Accepted: {len(findings.accepted)}."
    return "\n".join([*finding_lines(findings), counts])
