"""Keeps count of the pages that axe-core has seen. A page is a template of a whole document that no other extends."""

import re
from functools import cache

from django.conf import settings

from tests.browser.accessibility import violations

_EXTENDS = re.compile(r'{% extends "(.+?)"')


@cache
def pages_in(*folders):
    root = settings.ROOT / "templates"
    sources = {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8") for path in root.rglob("*.html")}
    frames = {name for source in sources.values() for name in _EXTENDS.findall(source)}
    whole = {name for name, source in sources.items() if "{% extends" in source or "<html" in source}
    return frozenset(name for name in whole - frames if name.startswith(folders))


class Audit:
    def __init__(self, page):
        self.page, self.faults, self.seen = page, [], set()
        self._shown, self._context = set(), None

    def note_template(self, template, context, **_):
        """For the signal `template_rendered`. The page that was rendered last is the one in the window."""
        request = getattr(context, "request", None)
        if template.name in pages_in("") and not (request and "HX-Request" in request.headers):
            # One of the admin's pages extends another by way of a library's.
            self._shown = {template.name} | (self._shown if context is self._context else set())
            self._context = context

    def check(self, **options):
        self.faults += violations(self.page, **options)
        self.seen |= self._shown

    def visit(self, *addresses, status=200):
        for address in addresses:
            assert self.page.goto(address).status == status, address
            self.check()

    def press(self, button):
        with self.page.expect_navigation():
            self.page.locator(button).first.click()
        self.check()

    def show(self, html):
        """For a download, and for a page that only a failure leads to. It has no content security policy."""
        self.page.route("/shown", lambda route: route.fulfill(body=html, content_type="text/html"), times=1)
        self.visit("/shown")

    def expect_no_fault(self, in_pages=frozenset()):
        unseen = [f"axe-core has not seen {name}: link to it, or visit it here" for name in in_pages - self.seen]
        assert not self.faults and not unseen, "\n".join(self.faults + unseen)
