"""The tables, columns and formulas that a draft had at a past revision, without reading the changes to their rows."""

from functools import cached_property

from django.db.models import F

from economy.changes.diff import RowChange, rewind
from economy.changes.reshaping import Reshaping
from economy.formulas.tables import FORMULAS
from economy.tables.own_tables import OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from shop.models import Change, Draft
from shop.snapshots import snapshot_of


def definitions_at(draft: Draft, revision: int) -> Snapshot:
    """Its rows are today's, and may not fit its tables."""
    present = snapshot_of(draft)
    return (
        present
        if revision >= draft.revision
        else PastDefinitions(draft, present, revision).leading_here_from(revision).before
    )


class PastDefinitions:
    """The same for many revisions from `since` on, in one query that is made only if it is needed."""

    def __init__(self, draft: Draft, present: Snapshot, since: int) -> None:
        self._draft, self._present, self._since = draft, present, since
        self._known: dict[int, Reshaping] = {}

    @cached_property
    def _newest_first(self) -> list[tuple[int, RowChange]]:
        later = Change.objects.filter(
            change_set__draft=self._draft,
            change_set__revision__range=(self._since + 1, self._draft.revision),
            table__in=[*self._present.declared.defining, FORMULAS.name],
        )
        found = later.annotate(revision=F("change_set__revision")).order_by("-revision")
        return [(change.revision, change.as_row_change()) for change in found]

    def leading_here_from(self, revision: int) -> Reshaping:
        later = [change for made_in, change in self._newest_first if made_in > revision]
        if len(later) not in self._known:
            self._known[len(later)] = Reshaping(rewind(self._present, later), self._present)
        return self._known[len(later)]


def names_of(draft: Draft, definition: Row) -> set[str]:
    """Every name that an own table or a team's column has had."""
    past = Change.objects.filter(change_set__draft=draft, uid=definition.uid).values_list("before", flat=True)
    return {str(definition.cells()["name"]), *(before["name"] for before in past if before)}


def deleted_tables(draft: Draft, present: Snapshot) -> dict[str, str]:
    """The titles of the own tables that are gone, by name."""
    past = Change.objects.filter(change_set__draft=draft, table=OWN_TABLES.name, after__isnull=True)
    records = filter(None, past.values_list("before", flat=True))
    gone = (each for each in records if each["uid"] not in present[OWN_TABLES].by_uid)
    return {each["name"]: each["title"] or each["name"] for each in gone if each["name"] not in present.tables}
