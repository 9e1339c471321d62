"""Writes the reference tables in docs/ from the schema. Each stands between two comments that name it:

<!-- generated: rules loot -->
<!-- end of generated -->
"""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from pathlib import Path

from economy.modules import built_in_schema
from economy.tables.column_types import ColumnType, NumberType
from economy.tables.columns import Column
from economy.tables.module import ALWAYS
from economy.tables.own_tables import OWN_TABLES
from economy.tables.rule_codes import RuleCode, rule_codes
from economy.tables.table import Row, Table
from economy.tables.values import show_value

DOCS = Path(__file__).resolve().parent.parent / "docs"
_BLOCK = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end of generated -->)", re.DOTALL)
# docs/modules.md states this limit once, for every plain number.
_USUAL_MAXIMUM = 2**31 - 1
_MOST_CHOICES_LISTED = 20


def _markdown_table(headings: tuple[str, ...], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    for row in (headings, ["---"] * len(headings), *rows):
        yield "| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |"


def _as_code(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _holds(kind: ColumnType) -> str:
    if kind.is_list:
        return f"list of {_holds(kind.single)}"
    if kind.refers_to:
        return "a table's name" if kind.refers_to == OWN_TABLES.name else f"a row of `{kind.refers_to}`"
    if len(kind.choices) > _MOST_CHOICES_LISTED:
        return f"one of {len(kind.choices)} choices"
    if kind.choices:
        return _as_code(choice.value for choice in kind.choices)
    if kind.is_id:
        return "id"
    words = str(kind.called.label).lower() + (" of any size" if kind.any_size else "")
    if not isinstance(kind, NumberType) or kind.minimum is None:
        return words
    least = f"{Decimal(str(kind.minimum)):,f}"
    if kind.maximum is None or kind.maximum == _USUAL_MAXIMUM:
        return f"{words}, from {least}"
    return f"{words}, {least} to {kind.maximum:,}"


def _default(column: Column) -> str:
    if column.key or column.required:
        return "key" if column.key else "required"
    if column.is_position:
        return "last"
    return f"`{shown}`" if (shown := show_value(column.default)) else ""


def _meaning(column: Column) -> str:
    """The label is left out where the name says the same."""
    repeats = str(column.label).lower() == column.name.replace("_", " ")
    return str(column.help) if repeats else f"*{column.label}.* {column.help}".strip()


def _table(table: Table[Row]) -> Iterator[str]:
    exported = f"The export calls it `{table.constant}`." if table.constant else ""
    yield from (f"### `{table.name}`", "", " ".join(f"**{table.title}.** {table.about} {exported}".split()), "")
    rows = ((f"`{each.name}`", _holds(each.type), _default(each), _meaning(each)) for each in table.data_columns)
    yield from _markdown_table(("column", "holds", "default", "meaning"), rows)


def _tables(module: str) -> Iterator[str]:
    for table in built_in_schema().tables.values():
        if table.module == module:
            yield from (*_table(table), "")


def _level(rule: RuleCode) -> str:
    return "always an error" if rule.fixed_because else " or ".join(rule.severities)


def _rules(module: str) -> Iterator[str]:
    rules = sorted(rule_codes(built_in_schema(), [module]).items())
    rows = ((f"`{code}`", _level(rule), rule.title) for code, rule in rules)
    yield from (*_markdown_table(("code", "level", "what it finds"), rows), "")


def _modules() -> Iterator[str]:
    schema = built_in_schema()
    rows = (
        (
            f"[{module.title}](modules/{name}.md)",
            f"`{name}`",
            f"{module.about} It is always on." if name == ALWAYS else module.about,
            _as_code(sorted(schema.with_needed(module.needs))),
        )
        for name, module in schema.modules.items()
    )
    yield from (*_markdown_table(("module", "name", "what it holds", "also switches on"), rows), "")


_WRITERS: dict[str, Callable[..., Iterator[str]]] = {"tables": _tables, "rules": _rules, "modules": _modules}


def regenerated(page: str) -> str:
    def block(found: re.Match[str]) -> str:
        kind, *arguments = found[2].split()
        return "\n".join((found[1], *_WRITERS[kind](*arguments), found[3]))

    return _BLOCK.sub(block, page)


def main() -> None:
    for path in sorted(DOCS.rglob("*.md")):
        page = path.read_text(encoding="utf-8")
        if (fresh := regenerated(page)) != page:
            path.write_text(fresh, encoding="utf-8", newline="\n")
            print(f"Updated {path.relative_to(DOCS.parent)}")


if __name__ == "__main__":
    main()
