"""Real Chromium against a live server. Any console error or request to another host fails the test."""

import os
import shutil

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
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_page(browser, live_server):
    """`open_page(user)` is a new browser window, signed in unless `user` is None. Its `goto` takes paths."""
    contexts, faults = [], []

    def note_console(message):
        # Chromium and htmx log each refused request (a 4xx, a cut connection), and tests cause those on purpose.
        if message.type == "error" and not message.text.startswith(("Failed to load resource", "Response Status")):
            faults.append(message.text)

    def note_response(response):
        if response.status == 500 or (response.status == 404 and "/static/" in response.url):
            faults.append(f"{response.status} {response.url}")

    def open_signed_in(user, **options):
        context = browser.new_context(
            base_url=live_server.url,
            viewport={"width": 1440, "height": 900},
            permissions=["clipboard-read", "clipboard-write"],
            **{"locale": "en-US", **options},
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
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
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page, draft, designer):
    return open_page(designer)
