"""Values that are still in doubt, in any table."""

from collections.abc import Iterator

from economy.checks.finding import Finding, Severity
from economy.checks.validation import Rules
from economy.tables.accepted_warnings import WarningTitles
from economy.tables.provenance import DOUBTFUL_SOURCES
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, listing


def unconfirmed_values(snapshot: Snapshot) -> Iterator[Finding]:
    for table in snapshot.active_tables.values():
        sources = [row.source for row in snapshot[table].by_uid.values()]
        conflicting, placeholder = map(sources.count, DOUBTFUL_SOURCES)
        counts = [Message("{count:,} conflicting", count=conflicting)] if conflicting else []
        counts += [Message("{count:,} placeholder", count=placeholder)] if placeholder else []
        if counts:
            yield Finding(
                "unconfirmed-values",
                Severity.WARNING,
                table,
                None,
                None,
                Plural(
                    "{table} has a row to confirm: {counts}.",
                    "{table} has rows to confirm: {counts}.",
                    table=table.title,
                    counts=listing(counts),
                    count=conflicting + placeholder,
                ),
                Message("Players would get numbers that nobody has decided on."),
                Message("Change or confirm each marked cell."),
                evidence=(conflicting, placeholder),
            )


RULES = Rules((unconfirmed_values,))
WARNING_TITLES = WarningTitles(
    {
        "released-id-removed": Message("An id that players have now is gone."),
        "unconfirmed-values": Message("Some values are not confirmed."),
    }
)
