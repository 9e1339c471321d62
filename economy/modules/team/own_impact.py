"""What changes in a team's own tables. Shopsmith does not know what they mean, so it says what the game will get."""

from collections import defaultdict
from collections.abc import Iterator

from economy.changes.comparison import ROW_ORDER, Difference, table_differences
from economy.changes.renaming import with_names_of
from economy.changes.reshaping import Reshaping
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE, Row, Table
from economy.text.messages import Message, Plural, Wording, excerpt, listing

_MOST_NAMED = 8


def own_tables(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    old = {name: table for name, table in before.tables.items() if table.own}
    successors = {name: new for name, new in Reshaping(before, after).tables.items() if name in old}
    for name, table in old.items():
        if _is_shipped(table) and not ((new := successors[name]) and _is_shipped(new)):
            yield Message("The game loses the table {table}.", table=table.title)
    formers = {new.name: old[name] for name, new in successors.items() if new and _is_shipped(old[name])}
    renamed = with_names_of(after, before)
    for table in filter(_is_shipped, after.tables.values()):
        if (former := formers.get(table.name)) is None:
            yield Plural(
                "The game gains the table {table}, with {count:,} row.",
                "The game gains the table {table}, with {count:,} rows.",
                table=table.title,
                count=len(after[table]),
            )
        else:
            yield from _columns(former, table)
            yield from _rows(renamed, after, table)


def _is_shipped(table: Table[Row]) -> bool:
    return table.definition is not None and not table.definition.designers_only


def _columns(old: Table[Row], new: Table[Row]) -> Iterator[Message]:
    if old.name != new.name:
        yield Message("The table {was} is called {now} in code.", was=old.name, now=new.name)
    was, now = ([each.name for each in table.data_columns if not each.designers_only] for table in (old, new))
    if lost := [name for name in was if name not in now]:
        yield Message("{table} loses these columns: {columns}.", table=new.title, columns=listing(lost))
    if gained := [name for name in now if name not in was]:
        yield Message("{table} gains these columns: {columns}.", table=new.title, columns=listing(gained))


def _rows(before: Snapshot, after: Snapshot, table: Table[Row]) -> Iterator[Message]:
    def named(differences: list[Difference]) -> Wording:
        return listing((row_title(after, table, each.row) for each in differences), _MOST_NAMED)

    differences = table_differences(before, after, table)
    if gone := [each for each in differences if each.deleted]:
        yield Message("Gone from {table}: {rows}.", table=table.title, rows=named(gone))
    if added := [each for each in differences if each.added]:
        yield Message("New in {table}: {rows}.", table=table.title, rows=named(added))
    by_column = defaultdict(list)
    for each in differences:
        column = each.column
        if column and column.name not in PROVENANCE and not column.designers_only:
            by_column[column.name].append(each)
    if by_column.pop(ROW_ORDER.name, None):
        yield Message("The rows of {table} are in another order.", table=table.title)
    for name, cells in by_column.items():
        if name not in table.column_by_name:
            continue
        place = {"table": table.title, "column": table.label_of(name), "rows": named(cells)}
        if len(cells) == 1 and not table.column_by_name[name].type.single.is_image:
            was, now = (excerpt(text) or "—" for text in cells[0].worded)
            yield Message("{table} › {rows} › {column} is {now}, was {was}.", **place, now=now, was=was)
        else:
            yield Message("{table} › {column} has changed for {rows}.", **place)
