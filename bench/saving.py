"""Saving one cell in the grid, against a stock admin changelist with list_editable: save one cell and reload."""

from itertools import count

from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext
from django.urls import include, path

from bench.harness import made_up_items, report, seconds
from economy.changes import Add
from economy.modules.items.tables import ITEMS
from shop.actions.edit import apply_edits
from shop.actions.samples import load_sample
from shop.models import Door, Draft
from shop.models.tables import ItemDef
from shop.snapshots import snapshot_of

TARGETS = {1_000: 5, 10_000: 1}
_REPEAT = 21


class StockAdmin(admin.ModelAdmin[ItemDef]):
    list_display = [column.name for column in ITEMS.data_columns]
    # One editable column is the stock admin's best case: each further one adds a hundred form fields.
    list_editable = ["weight"]
    list_per_page = 100
    ordering = ["match_key"]


stock_site = admin.AdminSite(name="stock")
stock_site.register(ItemDef, StockAdmin)
urlpatterns = [path("stock/", stock_site.urls), path("", include("config.urls"))]


@override_settings(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["testserver"])
def run() -> None:
    client = Client()
    client.force_login(User.objects.create_superuser("saver"))
    for size, target in TARGETS.items():
        draft = load_sample("academy")
        filling = made_up_items(size - len(snapshot_of(draft)[ITEMS]))
        apply_edits(draft, [Add(ITEMS.name, values) for values in filling], author=None, door=Door.SETUP)
        ours, queries = _our_save(client, draft)
        report(f"{size:,} items ({queries} queries)", ours, _stock_save(client, draft), target)
        draft.game.delete()


def _our_save(client: Client, draft: Draft) -> tuple[float, int]:
    """The answer holds the changed rows, their derived cells and the findings of all rules."""
    uid, weights, since = next(iter(snapshot_of(draft)[ITEMS])).uid, count(1000), draft.stamp

    def save() -> None:
        nonlocal since
        edit = {"op": "update", "uid": uid, "values": {"weight": str(next(weights))}}
        body = {"edits": [edit], "since": since}
        state = client.post(draft.url("table_edits", ITEMS.name), body, content_type="application/json").json()["state"]
        assert state["stamp"] != since and state["rows"][0][0] == uid
        since = state["stamp"]

    save()
    with CaptureQueriesContext(connection) as queries:
        save()
    made = len(queries)
    return seconds(save, _REPEAT), made


def _stock_save(client: Client, draft: Draft) -> float:
    rows = list(ItemDef.objects.filter(draft=draft).order_by("match_key").values("row_id", "weight")[:100])
    form: dict[str, object] = {"form-TOTAL_FORMS": len(rows), "form-INITIAL_FORMS": len(rows), "_save": "Save"}
    form |= {f"form-{index}-{name}": value for index, row in enumerate(rows) for name, value in row.items()}
    weights = count(5000)

    def save() -> None:
        weight = next(weights)
        url = f"/stock/shop/itemdef/?draft__id__exact={draft.pk}"
        reloaded = client.post(url, form | {"form-0-weight": weight}, follow=True)
        assert reloaded.redirect_chain and f'value="{weight}"' in reloaded.text

    save()
    return seconds(save, _REPEAT)
