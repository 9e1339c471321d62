"""What is wrong with a snapshot, and what a change to it does to players. The modules bring the rules and sentences."""

from economy.checks.finding import Finding, Mend, Place, Rule, Severity, delete_row, row_rule, set_cell
from economy.checks.released_ids import SavedIds
from economy.checks.validation import Findings, Rules, raised_and_cleared, validate, validate_against, with_findings

__all__ = [
    "Finding",
    "Findings",
    "Mend",
    "Place",
    "Rule",
    "Rules",
    "SavedIds",
    "Severity",
    "delete_row",
    "raised_and_cleared",
    "row_rule",
    "set_cell",
    "validate",
    "validate_against",
    "with_findings",
]
