"""An own table's rows keep the order of their file. Without a key, a row is known by its cells."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from economy.changes import Add, Delete, Update
from economy.tables.row_order import RowOrder, places_between
from economy.tables.snapshot import Rows
from economy.tables.table import OwnRow, Row
from economy.tables.values import Value
from economy.text.messages import Message
from shop.sheets.comparing import Comparer, Comparison
from shop.sheets.downloaded import Download
from shop.sheets.headers import Header
from shop.sheets.reading import Body
from shop.sheets.row_reading import FileRow


class KeylessComparer(Comparer):
    """The file replaces the table. Of a download, only what was changed in it applies."""

    def __init__(
        self, header: Header, draft: Rows[Row], download: Download | None, downloaded: Rows[Row] | None
    ) -> None:
        super().__init__(
            header, download.last_read if download else draft, download.exported if download else downloaded
        )
        self._draft = draft
        # A formula's results may have moved since, so they do not tell which row it is.
        self._telling = [column for column in self._columns if column.name not in self._computed] or self._columns

    def run(self, body: Body, replace: bool) -> Comparison:
        if not self._columns:
            self._refuse(Message("No header is a column of {table}.", table=self._table.title), None, None, None)
            return self.result
        twins = self._twins(body.rows)
        for read in body.rows:
            if stored := twins.get(read.number):
                self._first_rows[stored.uid] = read.number
            row = self._entered(read, stored)
            self._place(row, (), stored)
            for name, (raw, message) in row.bad.items():
                self._refuse(message, row, name, raw)
        self._delete_the_rest(body)
        return self.result

    def _twins(self, rows: Sequence[FileRow]) -> dict[int, Row]:
        """By row number: the same row, else one that stands in its place and is more alike than not."""
        stored = list(self._current)
        places = defaultdict[object, deque[int]](deque)
        for place, each in enumerate(stored):
            places[tuple(column.type.folded(column.of(each)) for column in self._telling)].append(place)
        found = {}
        for row in rows:
            cells = tuple(column.type.folded(row.values.get(column.name)) for column in self._telling)
            if places.get(cells):
                found[row.number] = places[cells].popleft()
        free, place = set(range(len(stored))) - set(found.values()), -1
        for row in rows:
            if row.number in found:
                place = found[row.number]
            elif place + 1 in free and self._is_alike(row, stored[place + 1]):
                place = found[row.number] = place + 1
                free.remove(place)
        return {number: stored[place] for number, place in found.items()}

    def _is_alike(self, row: FileRow, stored: Row) -> bool:
        return len(self._differing(row, stored).keys() - self._computed) * 2 <= len(self._telling)

    def _in_draft(self, stored: Row) -> Row:
        return self._draft.by_uid.get(stored.uid, stored)

    def _update(self, row: FileRow, stored: Row, changed: dict[str, Value]) -> None:
        super()._update(row, stored, changed)
        if changed and self._draft is not self._current:
            entered = changed.keys() - self._computed.difference(self._in_draft(stored).overrides)
            seen = {name: self._table.column_by_name[name].of(stored) for name in entered}
            edit = self.result.edits[-1]
            assert isinstance(edit, Update)
            self.result.edits[-1] = replace(edit, seen=seen)

    def _is_dropped(self, lacking: Row) -> bool:
        # A file's empty rows are not read, so it cannot be said to lack one.
        return lacking.uid in self._draft.by_uid and bool(lacking.extra)


def put_in_order(comparison: Comparison, body: Body, draft: Rows[Row], *, moves: bool) -> None:
    """Gives the new rows their places. With `moves`, a file that has most of the rows also moves as few as it must."""
    gone = {edit.uid for edit in comparison.edits if isinstance(edit, Delete)}
    now = {uid: row.row_order for uid, row in draft.by_uid.items() if isinstance(row, OwnRow) and uid not in gone}
    new = {edit.uid for edit in comparison.edits if isinstance(edit, Add)}
    uids = [uid for row in body.rows if (uid := comparison.uid_by_number.get(row.number)) in now or uid in new]
    known = [uid for uid in uids if uid in now]
    staying = _longest_rising(known, now)
    if not moves or len(known) * 2 <= len(now):
        uids = [uid for uid in uids if uid in staying or uid in new]
    places = _places(uids, staying, now)
    for at, edit in enumerate(comparison.edits):
        if isinstance(edit, Add | Update) and edit.uid in places:
            comparison.edits[at] = replace(edit, row_order=places.pop(edit.uid))
    comparison.edits += (Update(draft.table.name, uid, {}, row_order=place) for uid, place in places.items())
    comparison.updated += len(places)
    comparison.unchanged -= len(places)


def _places(uids: Sequence[str], staying: set[str], now: Mapping[str, RowOrder]) -> dict[str, RowOrder]:
    """Each run of rows goes right before the row that follows it in the file, or else last."""
    moving = set(uids) - staying
    others = sorted(place for uid, place in now.items() if uid not in moving)
    places: dict[str, RowOrder] = {}
    after = None
    for stays, group in groupby(reversed(uids), staying.__contains__):
        run = list(group)[::-1]
        if stays:
            after = now[run[0]]
        else:
            at = len(others) if after is None else bisect_left(others, after)
            places |= zip(run, places_between(others[at - 1] if at else None, after, len(run)), strict=True)
    return places


def _longest_rising(uids: Sequence[str], places: Mapping[str, RowOrder]) -> set[str]:
    ends: list[str] = []
    before: dict[str, str | None] = {}
    for uid in uids:
        at = bisect_left(ends, places[uid], key=places.__getitem__)
        before[uid] = ends[at - 1] if at else None
        ends[at : at + 1] = [uid]
    rising, last = set(), ends[-1] if ends else None
    while last:
        rising.add(last)
        last = before[last]
    return rising
