"""Real Chromium against a live server. Any console error or request to another host fails the test."""

import os
import shutil
from functools import cache

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

# The headless shell first: it opens a window for a tenth of the work.
BROWSER_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# A full Chromium otherwise builds its address bar as web pages, for a second of CPU in every test.
QUIET += ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI"]
expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("SHOPSMITH_CHROMIUM") or next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    if not path:
        pytest.skip("No Chromium: install it (Debian: apt install chromium), or set SHOPSMITH_CHROMIUM to its path.")
    # Playwright's sync API keeps an event loop running, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, "--process-per-site"])


@pytest.fixture(scope="package")
def profile(browser, live_server):
    """`profile(number, **options)` is a tab that stays open, in the browser profile of a test's first or later window.

    A profile outlives its test, and the tab keeps its process alive, so scripts and styles are compiled only once.
    """

    @cache
    def tab(number, **options):
        context = browser.new_context(
            base_url=live_server.url,
            viewport={"width": 1440, "height": 900},
            permissions=["clipboard-read", "clipboard-write"],
            **{"locale": "en-US", **options},
        )
        context.set_default_timeout(15_000)
        page = context.new_page()
        page.goto("/static/shop/icon.svg")
        return page

    return tab


def forget_the_test(tab):
    for page in tab.context.pages:
        if page is not tab:
            page.close()
    tab.context.unroute_all()
    tab.context.set_offline(False)
    tab.context.clear_cookies()
    tab.evaluate("localStorage.clear()")


@pytest.fixture
def open_page(profile, live_server):
    """`open_page(user)` is a new browser window, signed in unless `user` is None. Its `goto` takes paths."""
    tabs, faults = [], []

    def note_console(message):
        # Chromium and htmx log each refused request (a 4xx, a cut connection), and tests cause those on purpose.
        if message.type == "error" and not message.text.startswith(("Failed to load resource", "Response Status")):
            faults.append(message.text)

    def note_response(response):
        if response.status == 500 or (response.status == 404 and "/static/" in response.url):
            faults.append(f"{response.status} {response.url}")

    def open_signed_in(user, **options):
        tabs.append(profile(len(tabs), **options))
        context = tabs[-1].context
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_console)
        page.on("response", note_response)
        page.on("request", lambda request: request.url.startswith(live_server.url) or faults.append(request.url))
        if user:
            signed_in = Client()
            signed_in.force_login(user)
            cookies = {name: cookie.value for name, cookie in signed_in.cookies.items()}
            cookies[settings.CSRF_COOKIE_NAME] = "t" * 32
            context.add_cookies([{"name": n, "value": value, "url": live_server.url} for n, value in cookies.items()])
        return page

    yield open_signed_in
    for tab in tabs:
        forget_the_test(tab)
    assert faults == []


@pytest.fixture
def page(open_page, draft, designer):
    return open_page(designer)
