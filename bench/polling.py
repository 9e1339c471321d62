"""Polls on a real server: the first after a save, and those that come while designers keep it busy."""

import gzip
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from http.client import HTTPConnection
from io import BytesIO
from statistics import median
from time import perf_counter, sleep
from zipfile import is_zipfile

import numpy as np
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from bench.harness import academy_of, at_most, made_up_items, seconds
from bench.server import browser_headers, poll_of, running_server
from bench.workbooks import ODDS_ITEMS, odds_url
from economy.changes import Update
from economy.modules.items.tables import ITEMS
from economy.tables import new_uid
from shop.actions.channels import point_channel
from shop.actions.edit import apply_edits
from shop.actions.releases import release_draft
from shop.actions.samples import load_sample
from shop.models import PRODUCTION, STAGING, Door, Draft
from shop.serving.bundles import COMPRESSION_LEVEL
from shop.sheets.writing import csv_bytes
from shop.snapshots import snapshot_of

MANY_ITEMS, WORKBOOKS = 100_000, 8
FIRST_POLL_TARGET, BUSY_TARGET = 3, 20
_SAVES = 7
_IDLE_SECONDS, _SECONDS_BETWEEN_POLLS = 3, 0.02


class Poller:
    def __init__(self, address: str, draft: Draft, channel: str) -> None:
        self._http = HTTPConnection(address, timeout=120)
        self._path, self._headers = poll_of(draft.game.channels.get(name=channel))
        self.gzipped, self.revision = b"", 0
        self.poll()

    def poll(self) -> float:
        """Its seconds. A poll that fails ends the benchmark."""
        start = perf_counter()
        self._http.request("GET", self._path, headers=self._headers)
        response = self._http.getresponse()
        self.gzipped = response.read() or self.gzipped
        took = perf_counter() - start
        assert response.status in (200, 304), self.gzipped
        self._headers["If-None-Match"] = response.headers["ETag"]
        self.revision = int(response.headers.get("X-Shopsmith-Revision", 0))
        return took

    def poll_until(self, done: Callable[[], bool]) -> list[float]:
        times = []
        while not done():
            times.append(self.poll())
            sleep(_SECONDS_BETWEEN_POLLS)
        return times


def run() -> None:
    first_poll()
    busy_polls()


def first_poll() -> None:
    draft = academy_of(MANY_ITEMS)
    uids, times = snapshot_of(draft)[ITEMS].uids, []
    with running_server() as address:
        poller = Poller(address, draft, STAGING)
        for number in range(_SAVES):
            edit = Update(ITEMS.name, uids[number * len(uids) // _SAVES], {"weight": 1000})
            apply_edits(draft, [edit], author=None, door=Door.GRID)
            times.append(poller.poll())
            assert poller.revision == draft.revision
    data = gzip.decompress(poller.gzipped)
    ours, baseline = median(times), seconds(lambda: (sha256(data), gzip.compress(data, COMPRESSION_LEVEL)))
    print(
        f"First poll after a save, {MANY_ITEMS:,} items ({len(data) / 1e6:.1f} MB, sent as "
        f"{len(poller.gzipped) / 1e6:.1f}): {ours * 1000:,.0f} ms against {baseline * 1000:,.0f} ms, "
        f"{at_most(ours / baseline, FIRST_POLL_TARGET)}",
        flush=True,
    )
    draft.game.delete()


def busy_polls() -> None:
    growing, published = load_sample("academy", slug=f"polls-{new_uid()}"), academy_of(ODDS_ITEMS)
    release = release_draft(growing, author=None)
    point_channel(growing.game.channels.get(name=PRODUCTION), release, author=None)
    headers = browser_headers(User.objects.create_superuser(f"designer-{new_uid()}"))
    items = made_up_items(MANY_ITEMS)
    file = csv_bytes([list(items[0]), *(list(item.values()) for item in items)])
    with running_server() as address, ThreadPoolExecutor(WORKBOOKS + 4) as pool:
        imported = Poller(address, growing, STAGING)
        pollers = [imported, Poller(address, growing, PRODUCTION), Poller(address, published, STAGING)]
        _ask(address, "/login/", headers)  # The worker has started.
        end = perf_counter() + _IDLE_SECONDS
        idle = np.concatenate(list(pool.map(lambda each: each.poll_until(lambda: perf_counter() > end), pollers)))
        work = [pool.submit(_import, address, growing, headers, file)]
        work += [pool.submit(_download, address, published, headers) for _ in range(WORKBOOKS)]

        def done() -> bool:
            exported = imported.revision > growing.revision
            return all(job.done() for job in work) and (exported or any(job.exception() for job in work))

        own, *others = pool.map(lambda each: each.poll_until(done), pollers)
        for job in work:
            job.result()
    usual, (middle, high) = np.median(idle), np.percentile(np.concatenate([own, *others]), [50, 99])
    print(
        f"{sum(map(len, [own, *others])):,} polls during an import of {MANY_ITEMS:,} rows and {WORKBOOKS} odds "
        f"workbooks: none failed, median {middle * 1000:.1f} ms, 99% {high * 1000:.1f} ms against an idle median of "
        f"{usual * 1000:.1f} ms, {at_most(high / usual, BUSY_TARGET)}\n"
        f"The slowest: {max(map(max, others)) * 1000:,.0f} ms, and {max(own):.1f} s where the imported draft is served"
    )
    growing.game.delete()
    published.game.delete()


def _import(address: str, draft: Draft, headers: dict[str, str], file: bytes) -> None:
    """Previews and confirms, as the page does."""

    def post(**fields: str) -> str:
        form = encode_multipart(BOUNDARY, {"import_file": SimpleUploadedFile("items.csv", file), **fields})
        sent = headers | {"Content-Type": MULTIPART_CONTENT, "HX-Request": "true"}
        return _ask(address, draft.url("import_file", table=ITEMS.name), sent, form).decode()

    post(confirm="1", **dict(re.findall(r'name="(fingerprint|token)" value="(\w+)"', post())))
    assert draft.change_sets.filter(revision__gt=draft.revision).exists()


def _download(address: str, draft: Draft, headers: dict[str, str]) -> None:
    assert is_zipfile(BytesIO(_ask(address, odds_url(draft, "xlsx"), headers)))


def _ask(address: str, path: str, headers: dict[str, str], body: bytes | None = None) -> bytes:
    with closing(HTTPConnection(address, timeout=600)) as http:
        http.request("POST" if body else "GET", path, body, headers)
        response = http.getresponse()
        assert response.status < 400, response.status
        return response.read()
