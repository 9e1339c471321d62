"""A difference as --json prints it."""

from economy.changes.comparison import Difference


def difference_record(difference: Difference) -> dict[str, object]:
    return {
        "table": difference.table.name,
        "key": difference.key,
        "column": difference.column_name,
        "before": difference.before,
        "after": difference.after,
    }
