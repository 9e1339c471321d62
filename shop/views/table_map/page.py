"""What the map shows: every table, one group, or one table's neighbours. Too many tables are shown as their groups."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.http import HttpResponse

from economy.changes.dependents import owner_column
from economy.tables.columns import Column
from economy.tables.module import ALWAYS
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Plural, Wording, joined, listing
from shop.models import Draft
from shop.navigation import group_of
from shop.pages import pages_in
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, render_page
from shop.views.table_map.drawing import Box, Drawing, Link, drawn

_MOST_BOXES = 45
# On each side of a table. More would push the table itself off the screen.
_MOST_NEIGHBOURS = 15


@dataclass(frozen=True)
class Relation:
    table: Table[Row]
    target: Table[Row]
    columns: list[Column]

    @property
    def link(self) -> Link:
        labels = listing(column.label for column in self.columns)
        about = joined(self.table.title, " › ", labels, " → ", self.target.title, by="")
        return Link(self.table.name, self.target.name, about, owner_column(self.table) in self.columns)


class _Map:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.snapshot = draft, snapshot_of(draft)
        self.tables = {name: table for name, table in self.snapshot.active_tables.items() if _is_game_data(table)}
        self.relations = _relations(self.snapshot, self.tables)
        self.group_by_table = {name: str(group_of(self.snapshot, table)) for name, table in self.tables.items()}

    def around(self, name: str, among: list[Relation]) -> tuple[Drawing | None, Wording]:
        """Also says what had to be left out."""
        users = [each for each in among if each.target.name == name != each.table.name]
        targets = [each for each in among if each.table.name == name != each.target.name]
        shown = [*users[:_MOST_NEIGHBOURS], *targets[:_MOST_NEIGHBOURS]]
        left_out = len(users) + len(targets) - len(shown)
        caveat = Message("Neighbours that are only in the list below: {count:,}.", count=left_out) if left_out else ""
        return self._of_tables(shown, name), caveat

    def within(self, names: Collection[str]) -> tuple[Drawing | None, Wording]:
        """With their neighbours, if there is room. Also says what had to be left out."""
        touching = [each for each in self.relations if each.table.name in names or each.target.name in names]
        inner = [each for each in touching if each.table.name in names and each.target.name in names]
        if len(_ends(touching)) <= _MOST_BOXES:
            return self._of_tables(touching, inside=names), ""
        if inner and len(_ends(inner)) <= _MOST_BOXES:
            return self._of_tables(inner), Message("The tables of other groups are too many to show here.")
        if len({self.group_by_table[name] for name in names}) > 1 and (groups := self._of_groups()):
            return groups, Message("There are too many tables for one map, so these are their groups.")
        [(busiest, _)] = _ends(touching).most_common(1)
        drawing, left_out = self.around(busiest, touching)
        return drawing, joined(
            Message("There are too many tables for one map. This one has the most references."), left_out
        )

    def _of_tables(self, relations: list[Relation], focus: str = "", inside: Collection[str] = ()) -> Drawing | None:
        circular = {each.table.name for each in self.relations if each.table is each.target}

        def box(name: str) -> Box:
            rows = Plural("{count:,} row", "{count:,} rows", count=len(self.snapshot.rows(name)))
            urls = self.draft.url("table", name), self.draft.url("table_map", table=name)
            note = joined(rows, "↻") if name in circular else rows
            return Box(self.tables[name].title, note, *urls, name == focus, bool(inside) and name not in inside)

        return drawn({name: box(name) for name in _ends(relations)}, [each.link for each in relations])

    def _of_groups(self) -> Drawing | None:
        crossing = defaultdict(list)
        for link in (each.link for each in self.relations):
            crossing[self.group_by_table[link.start], self.group_by_table[link.end]].append(link.about)
        boxes = {
            group: Box(
                group,
                Plural("{count:,} table", "{count:,} tables", count=size),
                self.draft.url("table_map", group=group),
            )
            for group, size in Counter(self.group_by_table.values()).items()
        }
        return drawn(boxes, [Link(start, end, listing(abouts)) for (start, end), abouts in crossing.items()])


def _is_game_data(table: Table[Row]) -> bool:
    return table.own or not (table.defines or table.module == ALWAYS)


def _relations(snapshot: Snapshot, shown: Collection[str]) -> list[Relation]:
    columns = defaultdict(list)
    for name in shown:
        for column in snapshot.tables[name].columns:
            if column.refers_to and column.refers_to in shown:
                columns[name, column.refers_to].append(column)
    for tie in (tie for pages in pages_in(snapshot) for tie in pages.ties(snapshot)):
        columns[tie.table, tie.target].append(snapshot.tables[tie.table].column_by_name[tie.column])
    return [Relation(snapshot.tables[name], snapshot.tables[to], each) for (name, to), each in columns.items()]


def _ends(relations: list[Relation]) -> Counter[str]:
    return Counter(table.name for each in relations for table in (each.table, each.target))


@draft_view
def map_page(request: Request, draft: Draft) -> HttpResponse:
    whole = _Map(draft)
    focus, group = whole.tables.get(request.GET.get("table", "")), request.GET.get("group", "")
    members = [name for name, title in whole.group_by_table.items() if title == group]
    listed = {focus.name} if focus else set(members or whole.tables)
    drawing, caveat = whole.around(focus.name, whole.relations) if focus else whole.within(listed)
    outgoing, incoming = defaultdict(list), defaultdict(list)
    for each in whole.relations:
        outgoing[each.table.name].append(each)
        incoming[each.target.name].append(each)
    context = {
        "drawing": drawing,
        "caveat": caveat,
        "focus": focus,
        "group": group if members else "",
        "groups": list(dict.fromkeys(whole.group_by_table.values())),
        "tables": sorted(whole.tables.values(), key=lambda table: str(table.title).lower()),
        "lines": [(table, outgoing[name], incoming[name]) for name, table in whole.tables.items() if name in listed],
    }
    return render_page(request, draft, "shop/table_map.html", context, partial="map")
