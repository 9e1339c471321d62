"""Seeded work on any game: edits, new definitions, module switches, undoing and merging."""

from contextlib import suppress

from economy.changes import Add, Delete, Refused, Update, plan_edits
from economy.changes.diff import diff
from economy.changes.merge import Side, merge
from economy.changes.reverting import reverting_edits
from economy.checks import validate
from economy.tables.values import show_value
from tests.building import row_of

_COLUMN_CHANGES = (
    *({"name": name} for name in ("name", "name_en", "rank")),
    *({"type": name} for name in ("text", "whole", "decimal", "list")),
    *({"key_position": place} for place in (None, 1, 2)),
    *({"designers_only": yes} for yes in (True, False)),
    {"label": "이름"},
    {"position": 0},
    {"default": "3"},
    {"none_mark": "1"},
)
_TABLE_CHANGES = (
    *({"name": name} for name in ("cards", "pets")),
    *({"shape": shape} for shape in ("list", "by_key")),
    *({"designers_only": yes} for yes in (True, False)),
    {"title": "영웅"},
    {"delimiter": "tab"},
)


class RandomWork:
    """Each kind of work is a method that gives the snapshot after it, or None if there is no such work to do."""

    def __init__(self, pick, start):
        self.pick, self.revisions = pick, [start]
        # For each revision but the first, the one that it was made from.
        self._steps = []

    def step(self):
        """The kind of work that made a new revision."""
        pick = self.pick
        # Now and then from an older revision, as another draft or a preview would, and soon away from errors.
        recent = [each for each in self.revisions[-6:] if not validate(each).errors] or self.revisions[:1]
        before = pick.choice([recent[-1], recent[-1], self.revisions[-1], pick.choice(self.revisions)])
        kinds = {self.edit: 10, self.redefine: 4, self.switch: 1, self.undo: 2, self.merge: 2}
        while True:
            [work] = pick.choices(list(kinds), list(kinds.values()))
            for _ in range(10):
                with suppress(Refused):
                    if (after := work(before)) and after != before:
                        self.revisions.append(after)
                        self._steps.append((before, after))
                        return work.__name__

    def edit(self, snapshot):
        return plan_edits(snapshot, self.edits(snapshot)).after

    def edits(self, snapshot):
        return [self._row_edit(snapshot) for _ in range(self.pick.choice([1, 1, 2, 4]))]

    def redefine(self, snapshot):
        pick = self.pick
        table = pick.choice([each for each in snapshot.active_tables.values() if each.customisable and snapshot[each]])
        holder = snapshot.schema.column_definitions(table.name)
        new = {"name": pick.choice(["rank", "next"]), "type": pick.choice(["text", "whole", "reference"])}
        edits = [Add(holder.name, new | ({"table": table.name} if holder.name == "own_columns" else {}), self._uid())]
        for column in (each for each in table.columns if each.definition):
            uid = column.definition.uid
            edits += [Update(holder.name, uid, pick.choice(_COLUMN_CHANGES)) for _ in range(3)]
            edits.append(Delete(holder.name, uid))
        if table.own:
            uid = row_of(snapshot, "own_tables", table.name).uid
            edits += [Update("own_tables", uid, values) for values in _TABLE_CHANGES] + [Delete("own_tables", uid)]
        return plan_edits(snapshot, [pick.choice(edits)]).after

    def switch(self, snapshot):
        module = self.pick.choice(list(snapshot.declared.switchable))
        edits = [Delete("modules", row.uid) for row in snapshot.rows("modules") if row.module == module]
        edits.append(Add("modules", {"module": module, "on": module not in snapshot.modules}, self._uid()))
        return plan_edits(snapshot, edits).after

    def undo(self, snapshot):
        """Of a step that led here."""
        if steps := self._steps_to(snapshot)[:4]:
            before, then = self.pick.choice(steps)
            return plan_edits(snapshot, reverting_edits(snapshot, diff(before, then), then)).after
        return None

    def merge(self, snapshot):
        """With a draft that was forked a few steps ago, and has changed too."""
        if steps := self._steps_to(snapshot)[:4]:
            base, _ = self.pick.choice(steps)
            theirs = self.edit(self.pick.choice([self.edit, self.redefine])(base.apart()))
            merged = merge(base, snapshot, theirs, otherwise=self.pick.choice(list(Side)))
            return merged.plan.after if merged.whole else None
        return None

    def _steps_to(self, snapshot):
        """The last first."""
        step = next((each for each in self._steps if each[1] is snapshot), None)
        return [step, *self._steps_to(step[0])] if step else []

    def _row_edit(self, snapshot):
        """Larger tables are likelier."""
        pick, tables = self.pick, [table for table in snapshot.tables.values() if snapshot[table]]
        [table] = pick.choices(tables, [len(snapshot[table]) ** 0.5 for table in tables])
        row, kind = pick.choice(list(snapshot[table])), pick.random()
        if table.own and kind > 0.95:
            return Update(table.name, row.uid, {}, row_order=(0, pick.randrange(1000)))
        columns = table.key_columns if kind < 0.3 else pick.sample(table.columns, 2)
        values = {column.name: self._value(snapshot, table, column) for column in columns}
        if kind < 0.2:
            return Add(table.name, table.data_of(row) | values, self._uid())
        return Delete(table.name, row.uid) if kind > 0.85 else Update(table.name, row.uid, values)

    def _value(self, snapshot, table, column):
        pick = self.pick
        if column.refers_to in snapshot.tables and (targets := list(snapshot.rows(column.refers_to))):
            return snapshot.tables[column.refers_to].key_text(pick.choice(targets))
        if column.type.options:
            return pick.choice(column.type.options).value
        seen = show_value(column.of(pick.choice(list(snapshot[table]))))
        others = ["0", "1", "3", "40"] if column.numeric else [f"{seen}x", seen.upper()]
        return pick.choice([seen, seen, "", *others])

    def _uid(self):
        return f"{self.pick.getrandbits(64):016x}"
