"""What is wrong with a snapshot, and what a change to it does to players. The modules bring the rules and sentences."""

from economy.checks.finding import Finding, Mend, Severity
from economy.checks.validation import Findings, Rules, raised_and_cleared, validate, validate_against, with_findings

__all__ = [
    "Finding",
    "Findings",
    "Mend",
    "Rules",
    "Severity",
    "raised_and_cleared",
    "validate",
    "validate_against",
    "with_findings",
]
