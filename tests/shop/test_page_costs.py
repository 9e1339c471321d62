"""No page costs more in a larger game. Pages are found from the routes and from links, so a new one is covered too."""

import re
from contextlib import suppress
from typing import NamedTuple

from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from shop.models import StoredRow
from tests.building import row_of, stored
from tests.crawling import crawl, parsed, routes
from tests.growing import COSTLY, grow, whole_game

# More than any page shows of anything, and then half as many again.
SIZE = 110
MOST_QUERIES, MOST_BYTES = 40, 300_000
# Counts get more digits and pagers more numbers, and an old revision may have left the cache.
LEEWAY_BYTES, LEEWAY_QUERIES = 600, 3
# The grid's rows, and downloads.
WHOLE = re.compile(r"/tables/\w+/(rows|released)/|\.\w+$|/spreadsheets/.")
# The hub's shelves end at 240 wares and the admin's lists at 100 rows, which is beyond the sizes of these.
FULL_LATER = re.compile(rf"/hub/|/admin/.*/({'|'.join(name.removesuffix('s') for name in COSTLY)})/$")


class Cost(NamedTuple):
    queries: int
    size: int
    # The fragments that it asks for as soon as it is shown.
    follow_ups: int


def addresses(main):
    snapshot = stored(main)
    item, hero = row_of(snapshot, "items", "dagger.basic").uid, row_of(snapshot, "heroes", "ari").uid
    known = {"game": main.game.slug, "draft": "main", "revision": 2, "number": 1}
    for name, arguments in routes():
        for table in snapshot.active_tables if name == "table_side" else ["items", "heroes"]:
            row = {"table": table, "uid": hero if table == "heroes" else item}
            with suppress(KeyError):  # Then a link has to lead to it.
                yield reverse(name, kwargs={each: (known | row)[each] for each in arguments})
    for name, table in snapshot.active_tables.items():
        # The rows that `grow` gives many others.
        if len(table.key_columns) == 1 and snapshot.referring_columns(name) and snapshot[table]:
            yield from (main.url(view, name, next(iter(snapshot[table])).uid) for view in ("row", "dependents"))
    for view, table in (("loot", "loot_entries"), ("rewards", "track_rewards"), ("merchant", "merchant_offers")):
        parent = next(column for column in snapshot.tables[table].columns if column.refers_to)
        yield main.url(view, id=parent.of(next(row for row in snapshot.rows(table) if row.item)))
    yield from (main.url(view, row_of(snapshot, "own_tables", "heroes").uid) for view in ("own_table", "delete_table"))
    yield main.url("custom_column", table="heroes")
    for view in ("changelist", "add"):
        yield reverse(f"admin:shop_storedownrow_{view}", args=[main.pk], query={"_table": "hero_skills"})
    yield main.url("merge", **{"from": "try"})
    yield main.url("search", q="z")
    yield main.url("simulator_run", players=10, runs=10)
    yield main.url("table_cell", "items", row=item, column="name")
    for model in admin.site._registry:
        if not issubclass(model, StoredRow) or len(model.declared.key_columns) > 1 or model.declared.name == "items":
            for view in ("changelist", "add"):
                yield reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=[main.pk])


def is_wanted(ask):
    """A list's last page is fuller in the larger game."""
    return not WHOLE.search(ask.path) and not {"page", "targets"} & ask.query.keys()


def is_page(response):
    return response.status_code == 200 and response["Content-Type"].startswith(("text/html", "application/json"))


def cost_of(response, queries):
    triggers = [attributes.get("hx-trigger") or "" for _, attributes in parsed(response.text).elements]
    return Cost(len(queries), len(response.content), sum("load" in each or "intersect" in each for each in triggers))


def costs(client, urls, *, follow):
    found, pages = {}, crawl(client, urls, is_wanted) if follow else ((None, client.get(url)) for url in urls)
    while True:
        connection.queries_log.clear()
        with CaptureQueriesContext(connection) as queries:
            if (page := next(pages, None)) is None:
                return found
        if (response := page[1]) is not None and is_page(response):
            found[response.wsgi_request.get_full_path()] = cost_of(response, queries)


def test_no_page_costs_more_in_a_larger_game(admin_client, settings):
    # Or a draft would be read again whenever the cache happens to be weighed.
    settings.CACHE_BYTES = 2**30
    main = whole_game()
    urls = list(addresses(main))
    grow(main, range(SIZE))
    small = costs(admin_client, urls, follow=True)
    grow(main, range(SIZE, SIZE * 3 // 2))
    large = costs(admin_client, small, follow=False)

    assert len(large) > 100 and large.keys() == small.keys()
    faults = [
        f"{url}: {small[url]}, then {cost}"
        for url, cost in large.items()
        if cost.queries > min(small[url].queries + LEEWAY_QUERIES, MOST_QUERIES)
        or cost.size > MOST_BYTES
        or (cost.size > small[url].size + LEEWAY_BYTES and not FULL_LATER.search(url))
        or cost.follow_ups > small[url].follow_ups
    ]
    assert not faults, "\n".join(faults)
