"""The levels that a team has given the built-in rules."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from economy.checks.finding import Finding, Severity
from economy.tables.caching import cached
from economy.tables.rule_codes import rule_codes
from economy.tables.snapshot import Snapshot
from economy.tables.team_rules import OFF, RULE_LEVELS


@cached
def levels_of(snapshot: Snapshot) -> Mapping[str, str]:
    """By code. A rule that a later version has fixed or dropped may still have a row, which then does nothing."""
    known = rule_codes(snapshot.declared)
    levels = {row.code.lower(): row.level for row in snapshot[RULE_LEVELS]}
    return {code: level for code, level in levels.items() if code in known and not known[code].fixed_because}


def at_team_levels(snapshot: Snapshot, findings: Iterable[Finding]) -> Iterator[Finding]:
    levels = levels_of(snapshot)
    return _at_levels(levels, findings) if levels else iter(findings)


def _at_levels(levels: Mapping[str, str], findings: Iterable[Finding]) -> Iterator[Finding]:
    for finding in findings:
        if (level := levels.get(finding.code)) in (None, finding.severity):
            yield finding
        elif level != OFF:
            yield replace(finding, severity=Severity(str(level)))
