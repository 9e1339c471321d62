"""What a merge should give, worked out with no base and no snapshot.

Every value is a write that somebody made, and each draft knows which writes it has seen. Of two values, the one that
the other draft has not seen wins. Where neither has seen the other's, a person is asked.
"""

from dataclasses import dataclass, field

CONFLICT = "conflict"


@dataclass(frozen=True, eq=False)
class Write:
    cell: str
    # None is a row that is not there.
    value: int | None
    # The writes to the cell that its draft had seen.
    after: frozenset = frozenset()


@dataclass(eq=False)
class Copy:
    now: dict
    seen: set
    # By the copy that was merged in: its writes at the time.
    taken: dict = field(default_factory=dict)

    @classmethod
    def of(cls, values):
        now = {cell: Write(cell, value) for cell, value in values.items()}
        return cls(now, set(now.values()))

    def fork(self):
        return Copy(dict(self.now), set(self.seen))

    def write(self, cell, value):
        self.now[cell] = Write(cell, value, frozenset(each for each in self.seen if each.cell == cell))
        self.seen.add(self.now[cell])

    def edit(self, values):
        changed = [cell for cell, value in values.items() if value != self.now[cell].value]
        for cell in changed:
            self.write(cell, values[cell])
        return changed


@dataclass
class Merge:
    source: Copy
    into: Copy
    # For each cell that the merge took or asked about: the source's write, and the value that the merge gave.
    offered: dict
    conflicts: set
    # For each cell that both had changed alike: the source's write, and the other's.
    alike: list

    def stands(self, cell):
        """Whether no later merge has brought another value."""
        return self.into.taken[self.source][cell].value == self.offered[cell][0].value


def outcomes(source, into, cell):
    """The values that a merge may give the cell, or CONFLICT."""
    ours, theirs = into.now[cell], source.now[cell]
    if ours.value == theirs.value:
        return {ours.value}
    if (theirs in into.seen) != (ours in source.seen):
        return {ours.value if theirs in into.seen else theirs.value}
    # A side that is back at a value which both once had may count as unchanged.
    earlier = {each.value for each in source.seen & into.seen if each.cell == cell}
    return {CONFLICT} | {other.value for one, other in ((ours, theirs), (theirs, ours)) if one.value in earlier}


def merged(source, into, values, conflicts):
    offered = {
        cell: (source.now[cell], value)
        for cell, value in values.items()
        if cell in conflicts or value != into.now[cell].value
    }
    pairs = ((source.now[cell], into.now[cell]) for cell in values.keys() - offered.keys())
    alike = [(theirs, ours) for theirs, ours in pairs if theirs not in into.seen]
    into.seen |= source.seen
    into.taken[source] = dict(source.now)
    for cell, value in values.items():
        theirs = source.now[cell]
        if cell not in conflicts and value == theirs.value and into.now[cell] in theirs.after:
            into.now[cell] = theirs
        elif cell in offered or theirs not in into.now[cell].after | {into.now[cell]}:
            into.write(cell, value)
    return Merge(source, into, offered, conflicts, alike)


def reverted(merge, values):
    """The source offers the changes again, and to it the revert is no change. This models two drafts only."""
    source, into = merge.source, merge.into
    changed = into.edit(values)
    into.seen -= {theirs for theirs, ours in merge.alike if ours not in source.seen}
    for cell, (offer, gave) in merge.offered.items():
        if cell in changed and cell not in merge.conflicts and merge.stands(cell):
            source.seen.add(into.now[cell])
        else:
            into.write(cell, values[cell])
        if source.now[cell].value in (offer.value, gave):
            source.write(cell, source.now[cell].value)


def redone(merge, values):
    """The offer is taken again. To a source that has moved on, the redo is no change."""
    source, into = merge.source, merge.into
    changed = into.edit(values)
    into.seen |= {theirs for theirs, _ in merge.alike}
    for cell, (offer, _) in merge.offered.items():
        if cell not in changed or not merge.stands(cell):
            # Other decisions may have been made since. Neither side is sure to win.
            for side in (source, into):
                side.write(cell, side.now[cell].value)
        elif source.now[cell].value == offer.value:
            into.seen.add(source.now[cell])
            into.write(cell, values[cell])
        elif cell not in merge.conflicts:
            source.seen.add(into.now[cell])
