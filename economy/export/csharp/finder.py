"""`ShopData.Find`, which has a method for each table with a key."""

from collections.abc import Iterable
from dataclasses import dataclass

from economy.export.csharp.classes import ROOT, Classes, Property, RowClass
from economy.export.csharp.spelling import INHERITED, Names, block, pascal, summary

_FINDER = "Finder"


@dataclass(frozen=True)
class Lookup:
    name: str
    row: RowClass
    key: list[Property]

    @property
    def is_offered(self) -> bool:
        """The runtime's code may also look into a table that the client's data lacks."""
        return bool(self.row.table and self.row.table.ships)


def lookups_of(classes: Classes) -> dict[str, Lookup]:
    """By table, where the game gets all of its key."""
    names, lookups = Names([_FINDER, *INHERITED]), {}
    for row in sorted(classes.all, key=lambda each: bool(each.table and each.table.own)):
        if row.table:
            by_column = {each.column.name: each for each in row.properties if each.column}
            wanted = [column.name for column in row.table.key_columns]
            if wanted and by_column.keys() >= set(wanted):
                key = [by_column[name] for name in wanted]
                lookups[row.table.name] = Lookup(names.claim(pascal(row.table.name)), row, key)
    return lookups


def finder_lines(lookups: Iterable[Lookup]) -> list[str]:
    methods, fields, indexes = [], [], []
    for each in lookups:
        declared, index = [part.cell.type for part in each.key], f"of{each.name}"
        names = ["key"] if len(declared) == 1 else [f"key{at}" for at in range(1, len(declared) + 1)]
        parameters = ", ".join(map(" ".join, zip(declared, names, strict=True)))
        methods += summary(f"By {', '.join(part.name for part in each.key)}")
        access = "public" if each.is_offered else "internal"
        methods += [f"{access} {each.row.name} {each.name}({parameters}) => {index}.Find({_key(names, declared)});", ""]
        fields.append(f"private readonly RowIndex<{each.row.name}> {index};")
        key = _key([f"row.{part.stored}" for part in each.key], declared)
        indexes.append(f"{index} = new RowIndex<{each.row.name}>({each.row.rows}, row => {key});")
    members = [*methods, *fields, "", *block(f"internal {_FINDER}({ROOT} data)", indexes)]
    heading = summary("Each method gives the row with this key, or null. Text matches in any case.")
    return [*heading, *block(f"public sealed class {_FINDER}", members)]


def _key(parts: list[str], declared: list[str]) -> str:
    return parts[0] if declared == ["string"] else f"global::Shopsmith.Rows.Key({', '.join(parts)})"
