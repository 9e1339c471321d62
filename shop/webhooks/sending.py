"""One try at a post. What comes back is reduced to a status or a fault, since an error's text may quote the address."""

import re
import socket
import ssl
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException
from urllib.error import URLError
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

from django.utils import timezone

from shop.models import Fault, Post
from shop.webhooks.bodies import body_of, signature_headers

TIMEOUT_SECONDS = 10
# Discord turns away Python's own name for itself.
_HEADERS = {"Content-Type": "application/json", "User-Agent": "shopsmith"}


@dataclass(frozen=True)
class Outcome:
    fault: Fault | None = None
    status: int | None = None
    # How many seconds the receiver asked us to wait.
    retry_after: int = 0

    @property
    def may_pass(self) -> bool:
        """Whether another try could end differently."""
        busy = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
        return self.status is None or self.status in busy or self.status >= 500


def send(post: Post) -> Outcome:
    body = body_of(post)
    request = Request(post.webhook.address, body, _HEADERS | signature_headers(post, body, timezone.now()))
    # Unlike urllib's own opener, this one has nothing that follows a redirect or opens a file.
    opener = OpenerDirector()
    for handler in (ProxyHandler(), HTTPHandler(), HTTPSHandler()):
        opener.add_handler(handler)
    try:
        with opener.open(request, timeout=TIMEOUT_SECONDS) as answer:
            status, wait = answer.status, answer.headers.get("Retry-After", "")
    except (OSError, HTTPException, ValueError) as error:
        return Outcome(_fault(error.reason if isinstance(error, URLError) else error))
    if 200 <= status < 300:
        return Outcome(status=status)
    fault = Fault.REDIRECTED if 300 <= status < 400 else Fault.REFUSED
    return Outcome(fault, status, int(wait) if re.fullmatch("[0-9]{1,6}", wait) else 0)


def _fault(error: object) -> Fault:
    match error:
        case socket.gaierror():
            return Fault.NO_HOST
        case ssl.SSLError():
            return Fault.CERTIFICATE
        case TimeoutError():
            return Fault.TIMEOUT
    return Fault.CONNECTION
