"""Rules on any table: values that are still in doubt, and references into a module that is off."""

from collections.abc import Iterator, Mapping

from economy.changes import Add, Update
from economy.checks import Finding, Mend, Place, Rules, Severity
from economy.modules.team.formula_errors import formula_errors
from economy.modules.team.missing_references import missing_references
from economy.tables.module import MODULE_SWITCHES
from economy.tables.provenance import DOUBTFUL_SOURCES
from economy.tables.row_caching import Groups
from economy.tables.row_titles import mention_in, row_title
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Plural, listing


def doubtful_rows(snapshot: Snapshot, table: Table[Row]) -> Mapping[str, Rows[Row]]:
    """By their source."""
    return Groups(table.name, _doubtful_source)(snapshot)


def _doubtful_source(snapshot: Snapshot, row: Row) -> tuple[str, ...]:
    return (row.source,) if row.source in DOUBTFUL_SOURCES else ()


def unconfirmed_values(snapshot: Snapshot) -> Iterator[Finding]:
    for table in snapshot.active_tables.values():
        doubtful = doubtful_rows(snapshot, table)
        conflicting, placeholder = (len(doubtful.get(source, ())) for source in DOUBTFUL_SOURCES)
        counts = [Message("{count:,} with conflicting values", count=conflicting)] if conflicting else []
        counts += [Message("{count:,} with placeholder values", count=placeholder)] if placeholder else []
        if counts:
            yield Finding(
                "unconfirmed-values",
                Severity.WARNING,
                Place(table),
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


def references_into_modules_off(snapshot: Snapshot) -> Iterator[Finding]:
    """A game that pays only in currencies does without the items, so not every reference is among a module's needs."""
    active = snapshot.active_tables
    references = [(table, column) for table in active.values() for column in table.columns if column.refers_to]
    for table, column in references:
        if (target := snapshot.tables[column.refers_to or ""]).name in active:
            continue
        switch = snapshot[MODULE_SWITCHES].find(target.module)
        values = {"module": target.module, "on": True}
        edit = Update(MODULE_SWITCHES.name, switch.uid, values) if switch else Add(MODULE_SWITCHES.name, values)
        for row in filter(column.entries, snapshot[table]):
            yield Finding(
                "module-off",
                Severity.ERROR,
                Place(table, row, column.name),
                Message(
                    "{row} names {value}, but the module “{module}” is off.",
                    row=row_title(snapshot, table, row),
                    value=listing(mention_in(snapshot, target, key) for key in column.entries(row)),
                    module=snapshot.declared.modules[target.module].title,
                ),
                Message("The game would get an id that it does not know."),
                Message("Switch the module on, or name something else."),
                mend=Mend(Message("Switch the module on"), (edit,)),
            )


RULES = Rules((references_into_modules_off, formula_errors, missing_references))
RULES_OF_WORK = Rules((unconfirmed_values,), timeless=True)
