"""What the table of accepted warnings says beside each of its rows."""

from economy.checks import validate
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS
from economy.tables.derived import Figures, derived
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message


@derived(Message("Warning"), decimals=None)
def accepted_sentences(snapshot: Snapshot) -> Figures:
    """With its figures, while the draft alone still raises it as it was accepted."""
    standing = {finding.name.lower(): finding.problem for finding in validate(snapshot).accepted}
    return {
        row.uid: standing.get(row.finding.lower()) or row_title(snapshot, ACCEPTED_WARNINGS, row)
        for row in snapshot[ACCEPTED_WARNINGS]
    }
