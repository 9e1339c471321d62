"""Sets the game up, lets the clients loose on a real server, and compares what they were told with the database."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from time import perf_counter

import numpy as np
from django.contrib.auth.models import User
from django.db import connection

from bench.harness import made_up_items
from bench.server import browser_headers, poll_of, running_server
from bench.stress.clients import Client, Designer, Poller, Record
from economy.changes import Add
from economy.modules.items.tables import ITEMS
from shop.actions.channels import point_channel
from shop.actions.edit import apply_edits
from shop.actions.releases import release_draft
from shop.actions.samples import load_sample
from shop.models import PRODUCTION, Change, Door, Draft, Role
from shop.snapshots import snapshot_of


def run(workers: int, seconds: int, designers: int, pollers: int, items: int) -> list[str]:
    """Prints the figures, and returns the faults."""
    draft = load_sample("academy")
    added = [Add(ITEMS.name, values | {"weight": 1}) for values in made_up_items(max(items, designers + 1))]
    apply_edits(draft, added, author=None, door=Door.SETUP)
    point_channel(draft.game.channels.get(name=PRODUCTION), release_draft(draft, author=None), author=None)
    contested, *own = (edit.uid for edit in added[: designers + 1])
    with running_server(workers) as address:
        record = Record(address, 0)
        clients: list[Client] = [
            Designer(record, _signed_in(draft, uid), draft.url("overview"), uid, contested, draft.stamp) for uid in own
        ]
        for channel in islice(cycle(draft.game.channels.all()), pollers):
            clients.append(Poller(record, *poll_of(channel)))
        start = perf_counter()
        record.ends_at = start + seconds
        with ThreadPoolExecutor(len(clients)) as pool:
            list(pool.map(Client.work, clients))
        took = perf_counter() - start
    print(f"{connection.display_name}, --workers {workers}, {items:,} items, {designers} designers, {pollers} pollers")
    for (what, status), times in sorted(record.seconds.items()):
        median, high, worst = np.percentile(times, [50, 99, 100]) * 1000
        print(
            f"{what} {status}: {len(times):,} in {took:.0f} s, {len(times) / took:.1f} a second; "
            f"median {median:,.0f} ms, 99% {high:,.0f} ms, worst {worst:,.0f} ms"
        )
    return [*record.faults, *_losses(draft, record)]


def _signed_in(draft: Draft, name: str) -> dict[str, str]:
    user = User.objects.create_user(name)
    draft.game.memberships.create(user=user, role=Role.DESIGNER)
    return browser_headers(user)


def _losses(draft: Draft, record: Record) -> Iterator[str]:
    changes = Change.objects.filter(change_set__draft=draft, change_set__revision__gt=draft.revision)
    history, weights = {}, dict[str, int]()
    for token, before, after in changes.order_by("change_set__revision").values_list(
        "change_set__token", "before", "after"
    ):
        assert before and after
        if before["weight"] != weights.get(after["uid"], 1):
            yield f"The edit {token} overwrote a value that the history does not show."
        history[token], weights[after["uid"]] = (after["uid"], after["weight"]), after["weight"]
    if not record.acknowledged:
        yield "Nothing was saved."
    yield from (
        f"Acknowledged, but not in the history: {edit}" for edit in record.acknowledged.items() - history.items()
    )
    yield from (
        f"In the history, but not acknowledged: {edit}" for edit in history.items() - record.acknowledged.items()
    )
    draft.refresh_from_db()
    stored = snapshot_of(draft)[ITEMS].by_uid
    yield from (f"The row {uid} differs from its history." for uid in weights if stored[uid].weight != weights[uid])
