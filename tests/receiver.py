"""A webhook's other end, on this machine."""

import json
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

SECRET_PATH = "/hooks/T0/s3cr3t"


@dataclass
class Received:
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.received.append(Received(self.path, self.headers, body))
        answer = server.answers.pop(0) if server.answers else 200
        if answer == "silence":
            server.closing.wait(60)
        elif answer == "nonsense":
            self.wfile.write(b"not HTTP\r\n\r\n")
        else:
            self.send_response(answer)
            self.send_header("Location", "/elsewhere")
            if answer == 429:
                self.send_header("Retry-After", "900")
            self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


@contextmanager
def receiving():
    """Yields a server with its `address`, what it has `received`, and the `answers` to give before it says 200."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.address = f"http://127.0.0.1:{server.server_port}{SECRET_PATH}"
        server.received, server.answers, server.closing = [], [], Event()
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
