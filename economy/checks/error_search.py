"""Whether there is any error, asked of one revision after another."""

from economy.checks.finding import Rule, Severity
from economy.checks.levels import at_team_levels
from economy.checks.validation import Rules, validate
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot


class ErrorSearch:
    """An error mostly lasts, so the rule that found the last one is asked first, and then no other need run."""

    def __init__(self) -> None:
        self._suspect: Rule | None = None

    def finds_any(self, snapshot: Snapshot) -> bool:
        rules = [rule for part in snapshot.parts(Rules) for rule in part.on_save]
        if self._suspect in rules and _finds_error(snapshot, self._suspect):
            return True
        if not validate(snapshot).errors:
            return False
        self._suspect = next((rule for rule in rules if _finds_error(snapshot, rule)), None)
        return True


@cached
def _finds_error(snapshot: Snapshot, rule: Rule) -> bool:
    return any(finding.severity is Severity.ERROR for finding in at_team_levels(snapshot, rule(snapshot)))
