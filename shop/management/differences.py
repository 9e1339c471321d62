"""A difference as --json prints it."""

from economy.changes.comparison import Difference
from economy.maths.amounts import is_beyond_doubles


def difference_record(difference: Difference) -> dict[str, object]:
    return {
        "table": difference.table.name,
        "key": difference.key,
        "column": difference.column_name,
        "before": for_json(difference.before),
        "after": for_json(difference.after),
    }


def for_json(value: object) -> object:
    """A cell or a row. An amount that a JSON number would not keep is text."""
    if isinstance(value, dict):
        return {name: for_json(cell) for name, cell in value.items()}
    return str(value) if is_beyond_doubles(value) else value
