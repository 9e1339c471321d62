"""The names that a formula box completes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.http import HttpResponse, JsonResponse

from economy.formulas.functions import FUNCTIONS
from economy.formulas.parsing import written
from economy.formulas.tables import CONSTANTS
from economy.tables.columns import squash
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE, Row, Table
from economy.text.messages import Wording, excerpt, in_every_language
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view

Entry = dict[str, object]


@draft_view
def names(request: Request, draft: Draft) -> HttpResponse:
    """The columns of `?table=` or, without one, what every formula can name."""
    snapshot, asked = snapshot_of(draft), request.GET.get("table")
    table = snapshot.tables.get(asked or "")
    found = _columns(snapshot, table) if table else () if asked else _shared(snapshot)
    return JsonResponse({"names": list(found)}, json_dumps_params={"ensure_ascii": False})


def _columns(snapshot: Snapshot, table: Table[Row]) -> Iterator[Entry]:
    titles = _titles([(column.name, column.label) for column in table.columns])
    for column in (column for column in table.columns if column.name not in PROVENANCE):
        target = snapshot.tables.get(column.refers_to or "")
        about = f"→ {target.title}" if target else column.type.called.label
        yield _entry("column", column.name, about, titles=titles[column.name], leadsTo=target and target.name)


def _shared(snapshot: Snapshot) -> Iterator[Entry]:
    for constant in snapshot[CONSTANTS]:
        yield _entry("constant", constant.name, f"= {excerpt(constant.value)}")
    for name, function in FUNCTIONS.items():
        parameters = function.arguments.split(", ") if function.arguments else []
        yield _entry("function", name, function.about, text=name, parameters=parameters)
    titles = _titles([(name, table.title) for name, table in snapshot.tables.items()])
    for name, table in snapshot.active_tables.items():
        if table.own or table.customisable:
            yield _entry("table", name, "", titles=titles[name], leadsTo=name)


def _entry(kind: str, name: str, about: Wording, **more: object) -> Entry:
    return {"kind": kind, "name": name, "text": written(name), "titles": [], "about": str(about)} | more


def _titles(named: Sequence[tuple[str, Wording]]) -> dict[str, list[tuple[str, str]]]:
    """By name, each title with what to write for it, the reader's first. A title that two share would name neither."""
    titles = {name: list(dict.fromkeys([str(title), *in_every_language(title)])) for name, title in named}
    uses = Counter(word for name, own in titles.items() for word in set(map(squash, (name, *own))))
    return {
        name: [(title, written(title if uses[squash(title)] == 1 else name)) for title in own if title != name]
        for name, own in titles.items()
    }
