"""A poll that finds nothing new, against an empty Django view on the same running server."""

import socket
from contextlib import ExitStack
from multiprocessing import get_context
from statistics import median
from time import perf_counter

from bench.empty_view import BUNDLE, EMPTY_VIEW, serve_with_empty_view
from bench.harness import made_up_items
from economy.changes import Add
from economy.tables import new_uid
from shop.actions.channels import point_channel
from shop.actions.edit import apply_edits
from shop.actions.releases import release_draft
from shop.actions.samples import load_sample
from shop.actions.tokens import issue_token
from shop.models import PRODUCTION, Door
from shop.serving import served_by

ITEMS = 10_000
TARGET = 1 / 3
_ROUNDS, _REQUESTS = 7, 500
_EMPTY = f"GET /{EMPTY_VIEW} HTTP/1.1"


def run() -> None:
    draft = load_sample("academy", slug=f"bundle-{new_uid()}")
    apply_edits(draft, [Add("items", values) for values in made_up_items(ITEMS)], author=None, door=Door.SETUP)
    point_channel(draft.game.channels.get(name=PRODUCTION), release_draft(draft, author=None), author=None)
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as afterwards:
        server = get_context("spawn").Process(target=serve_with_empty_view, args=(listener,))
        server.start()
        afterwards.callback(server.terminate)
        address = listener.getsockname()
        for channel in draft.game.channels.all():
            served = served_by(channel)
            assert served is not None
            poll = (
                f"GET /{BUNDLE.format(game=draft.game.slug, channel=channel.name)} HTTP/1.1\r\n"
                f"Authorization: Bearer {issue_token(channel, author=None)}\r\n"
                f'If-None-Match: "{served.label.sha256}"'
            )
            rounds = [(_rate(address, poll, 304), _rate(address, _EMPTY, 200)) for _ in range(_ROUNDS)]
            ours, empty = map(median, zip(*rounds, strict=True))
            print(
                f"304 from {channel.name}, {ITEMS:,} items: {ours:,.0f} a second against {empty:,.0f}, "
                f"{ours / empty:.2f}x (target {TARGET:.2f}x: {'met' if ours / empty >= TARGET else 'MISSED'})"
            )
    draft.game.delete()


def _rate(address: tuple[str, int], request: str, status: int) -> float:
    """Over one bare socket, so that the client's own time does not flatter the ratio."""
    sent, expected = f"{request}\r\nHost: localhost\r\n\r\n".encode(), f"HTTP/1.1 {status} ".encode()
    with socket.create_connection(address) as client:
        start = perf_counter()
        for _ in range(_REQUESTS):
            client.sendall(sent)
            answer = client.recv(4096)
            assert answer.startswith(expected) and answer.endswith(b"\r\n\r\n"), answer
        return _REQUESTS / (perf_counter() - start)
