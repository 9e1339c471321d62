"""A designer's browser and a game server, as far as the server can tell."""

import gzip
import json
import random
from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import sha256
from http.client import HTTPConnection, HTTPException, HTTPResponse
from time import perf_counter, sleep

from economy.tables import new_uid

# The grid gives up after this long.
_PATIENCE_SECONDS = 30
_POLL_SECONDS = 1
_PULSE_SECONDS = 2
_IDLE_CONNECTIONS = 5
_SHARE_OF_CONTESTED_EDITS = 0.1


@dataclass
class Record:
    """What all clients saw."""

    address: str
    ends_at: float
    # By (what was asked, status).
    seconds: dict[tuple[str, int], list[float]] = field(default_factory=lambda: defaultdict(list))
    # Token -> (row, weight).
    acknowledged: dict[str, tuple[str, int]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


class Client:
    def __init__(self, record: Record, headers: dict[str, str]) -> None:
        self.record, self.headers = record, headers
        self.http = HTTPConnection(record.address, timeout=_PATIENCE_SECONDS)

    def step(self) -> None:
        raise NotImplementedError

    def work(self) -> None:
        while perf_counter() < self.record.ends_at:
            try:
                self.step()
            except (OSError, HTTPException) as error:
                self.record.faults.append(repr(error))
                self.http.close()
                sleep(1)

    def ask(self, what: str, path: str, body: object = None, fine: int = 200) -> tuple[HTTPResponse, bytes]:
        start = perf_counter()
        self.http.request("POST" if body else "GET", path, json.dumps(body).encode() if body else None, self.headers)
        response = self.http.getresponse()
        content = response.read()
        self.record.seconds[what, response.status].append(perf_counter() - start)
        if response.status not in (200, fine):
            raise HTTPException(f"{what} answered {response.status}: {content[:200]!r}")
        return response, content


class Designer(Client):
    """Saves without a pause: mostly a row of their own, and now and then one that everybody wants."""

    def __init__(
        self, record: Record, signed_in: dict[str, str], draft_url: str, own: str, contested: str, stamp: str
    ) -> None:
        as_json = dict.fromkeys(("Accept", "Content-Type"), "application/json")
        super().__init__(record, signed_in | as_json)
        self.url, self.own, self.contested, self.stamp = draft_url, own, contested, stamp
        self.pick, self.pulsed_at = random.Random(own), 0.0
        self.weights = {own: 1, contested: 1}
        self.idle = [HTTPConnection(record.address, timeout=_PATIENCE_SECONDS) for _ in range(_IDLE_CONNECTIONS)]
        for each in self.idle:
            each.connect()

    def step(self) -> None:
        if perf_counter() - self.pulsed_at > _PULSE_SECONDS:
            self.ask("pulse", f"{self.url}pulse/")
            self.pulsed_at = perf_counter()
        uid = self.contested if self.pick.random() < _SHARE_OF_CONTESTED_EDITS else self.own
        # Never the same twice, or an edit could find its value there already and have nothing to save.
        token, seen, weight = new_uid(), self.weights[uid], self.pick.randrange(2, 10**9)
        edit = {"op": "update", "uid": uid, "values": {"weight": weight}, "seen": {"weight": seen}}
        body = {"edits": [edit], "token": token, "since": self.stamp}
        response, content = self.ask("save", f"{self.url}tables/items/edits/", body, 200 if uid == self.own else 409)
        answer = json.loads(content)
        self.stamp = answer["state"]["stamp"]
        if response.status == 200:
            self.record.acknowledged[token], self.weights[uid] = (uid, weight), weight
        else:
            self.weights[uid] = answer["problems"][0]["current"]


class Poller(Client):
    def __init__(self, record: Record, url: str, headers: dict[str, str]) -> None:
        super().__init__(record, headers)
        self.url, self.revision, self.pick = url, 0, random.Random(headers["Authorization"])

    def step(self) -> None:
        sleep(self.pick.uniform(0, 2 * _POLL_SECONDS))
        response, content = self.ask("poll", self.url, fine=304)
        revision = int(response.headers.get("X-Shopsmith-Revision", 0))
        if revision < self.revision:
            raise HTTPException(f"The bundle went back from revision {self.revision} to {revision}.")
        if content and response.headers["ETag"] != f'"{sha256(gzip.decompress(content)).hexdigest()}"':
            raise HTTPException("A bundle does not match its ETag.")
        self.revision, self.headers["If-None-Match"] = revision, response.headers["ETag"]
