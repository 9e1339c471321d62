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
    # By write: the copy that it first came from.
    heard: dict = field(default_factory=dict)

    @classmethod
    def of(cls, values):
        now = {cell: Write(cell, value) for cell, value in values.items()}
        return cls(now, set(now.values()))

    def fork(self):
        return Copy(dict(self.now), set(self.seen))

    def write(self, cell, value):
        self.now[cell] = Write(cell, value, frozenset(each for each in self.seen if each.cell == cell))
        self.seen.add(self.now[cell])

    def knows_without(self, other, write):
        """Whether it has seen the write, and not thanks to `other`."""
        if self is other or write not in self.seen:
            return False
        return write not in self.heard or self.heard[write].knows_without(other, write)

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
    into.heard |= dict.fromkeys(source.seen - into.seen, source)
    into.seen |= source.seen
    into.taken[source] = dict(source.now)
    for cell, value in values.items():
        theirs = source.now[cell]
        if cell not in conflicts and value == theirs.value and into.now[cell] in theirs.after:
            into.now[cell] = theirs
        elif cell in offered or theirs not in into.now[cell].after | {into.now[cell]}:
            into.write(cell, value)
    return Merge(source, into, offered, conflicts, alike)


def reverted(merge, values, copies):
    """Those who had the changes offer them again. To them the revert is no change."""
    changed = merge.into.edit(values)
    merge.into.seen -= {theirs for theirs, ours in merge.alike if ours not in merge.source.seen}
    for cell, (offer, gave) in merge.offered.items():
        givers = [each for each in copies if each is merge.source or each.knows_without(merge.into, offer)]
        if cell in merge.conflicts:
            merge.into.write(cell, values[cell])
        elif cell in changed:
            for giver in givers:
                giver.seen.add(merge.into.now[cell])
        again = {value: Write(cell, value, frozenset([offer, *offer.after])) for value in (offer.value, gave)}
        for giver in givers:
            giver.seen.add(again[offer.value])
            giver.now[cell] = again.get(giver.now[cell].value, giver.now[cell])
            giver.seen.add(giver.now[cell])


def redone(merge, values, copies):
    """The offer is taken again. If its draft has been merged without it since, this is just an edit."""
    changed = merge.into.edit(values)
    merge.into.seen |= {theirs for theirs, _ in merge.alike}
    for cell, (offer, _) in merge.offered.items():
        for giver in (each for each in copies if each is merge.source or each.knows_without(merge.into, offer)):
            if merge.into.taken.get(giver, {cell: offer})[cell].value != offer.value:
                continue
            if cell not in changed:
                # Only a decision is made again, and others may have been made since. Neither side is sure to win.
                for side in (giver, merge.into):
                    side.write(cell, side.now[cell].value)
            elif giver.now[cell].value == offer.value:
                merge.into.seen.add(giver.now[cell])
                merge.into.write(cell, values[cell])
            elif cell not in merge.conflicts:
                giver.seen.add(merge.into.now[cell])
