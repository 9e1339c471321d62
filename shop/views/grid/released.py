"""Two columns as players have them, to stand behind the grid's chart."""

from collections.abc import Mapping

from django.http import HttpResponse, JsonResponse

from economy.tables.derived import derived_name, grid_of
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import live_release, release_version
from shop.views.base import Request, draft_view
from shop.views.grid.identity import identity_of, table_with


@draft_view
def released(request: Request, draft: Draft, table: str) -> HttpResponse:
    """[uid, x, y] for each row of the live release or, while none is live, of the newest."""
    release = live_release(draft.game) or draft.game.releases.order_by("-number").first()
    if release is None:
        return JsonResponse({"rows": []})
    snapshot, version = snapshot_of(draft), release_version(release)
    x, y = (_numbers(snapshot, version.snapshot, snapshot.tables[table], request.GET.get(axis, "")) for axis in "xy")
    return JsonResponse({"title": str(version.title), "rows": [(uid, x.get(uid), up) for uid, up in y.items()]})


def _numbers(now: Snapshot, then: Snapshot, table: Table[Row], name: str) -> Mapping[str, object]:
    """By uid. Empty where the release lacks the column, or holds no numbers in it."""
    if (old := table_with(then, identity_of(table))) is None:
        return {}
    for index, derived in enumerate(grid_of(now, table.name).derived):
        if derived_name(index) == name and derived.decimals is not None and derived in grid_of(then, old.name).derived:
            return {uid: figure for uid, figure in derived.figures(then).items() if isinstance(figure, int | float)}
    asked = table.column_by_name.get(name)
    for column in old.columns:
        if asked and identity_of(column) == identity_of(asked) and column.type.is_amount:
            return {row.uid: column.of(row) for row in then[old]}
    return {}
