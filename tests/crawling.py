"""Finds every page, link and form as a browser would, so that a page added later is covered too."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import Resolver404, URLResolver, get_resolver, resolve

_LINKS = ("href", "hx-get")
_FIELDS = ("input", "select", "textarea", "button")
_resolved = cache(resolve)


@dataclass
class Ask:
    """A request that a page offers."""

    method: str
    path: str
    query: dict = field(default_factory=dict)
    fields: dict = field(default_factory=dict)

    @classmethod
    def to(cls, method, url):
        parts = urlsplit(url)
        return cls(method, parts.path, dict(parse_qsl(parts.query, keep_blank_values=True)))

    def kind(self):
        """The same for requests that differ only in which game, table or row they are about."""
        match = _resolved(self.path)
        if match.view_name.startswith("admin:shop_"):
            # Every table has the same views there, and only its list and its form show its cells.
            view = match.view_name.rpartition("_")[2]
            return self.method, match.view_name if self.method == "GET" and view.startswith("change") else view
        formats = self.query.get("format"), match.kwargs.get("kind")
        return self.method, match.view_name, bool(self.query), bool(self.fields), formats


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self._offers, self.elements, self.scripts = [], [], []
        self._form = self._select = self._script = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.elements.append((tag, attributes))
        self._script = attributes if tag == "script" else None
        posts_to = attributes.get("hx-post") or attributes.get("formaction")
        if tag == "form":
            method = "POST" if posts_to or attributes.get("method", "").lower() == "post" else "GET"
            self._form = self._offer(method, posts_to or attributes.get("hx-get") or attributes.get("action"))
            return
        if posts_to:
            self._offer("POST", posts_to).fields = self._form.fields if self._form else {}
        for name, value in attributes.items():
            if value and (name in _LINKS or name.endswith("-url")):
                self._offer("GET", value)
        if self._form and tag in _FIELDS and (name := attributes.get("name")):
            self._form.fields.setdefault(name, attributes.get("value") or "")
            self._select = name
        if self._form and tag == "option" and ("selected" in attributes or not self._form.fields.get(self._select)):
            self._form.fields[self._select or ""] = attributes.get("value") or ""

    def handle_endtag(self, tag):
        self._script = None
        if tag == "form":
            self._form = None

    def handle_data(self, data):
        if self._script is not None:
            self.scripts.append((self._script, data))

    def _offer(self, method, address):
        self._offers.append(Ask(method, address or ""))
        return self._offers[-1]

    def asks(self, url):
        """What it offers when it stands at `url`."""
        return [replace(Ask.to(each.method, urljoin(url, each.path)), fields=each.fields) for each in self._offers]


parsed = lru_cache(1)(Page)


def routes(patterns=None, arguments=()):
    """(name, its arguments' names) of every named route outside a namespace."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        names = (*arguments, *pattern.pattern.regex.groupindex)
        if not isinstance(pattern, URLResolver):
            yield from [(pattern.name, names)] if pattern.name else []
        elif not pattern.namespace:
            yield from routes(pattern.url_patterns, names)


def crawl(client, urls, wanted=lambda ask: True):
    """Yields (ask, response) for these addresses, then for one request of each further kind that pages offer.

    Forms that post are yielded unsent, with None, and so are requests that are not `wanted`.
    """
    waiting = deque(Ask.to("GET", url) for url in dict.fromkeys(urls))
    seen = {ask.kind() for ask in waiting}
    while waiting:
        ask = waiting.popleft()
        response = client.get(ask.path, ask.query | ask.fields) if ask.method == "GET" and wanted(ask) else None
        yield ask, response
        if response is not None and response.get("Content-Type", "").startswith("text/html"):
            for offered in parsed(response.text).asks(response.wsgi_request.get_full_path()):
                with suppress(Resolver404):
                    if (kind := offered.kind()) not in seen:
                        seen.add(kind)
                        waiting.append(offered)
