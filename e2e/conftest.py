"""Fixtures for tests of the real page.

A test fails if a page that it opened asked another origin for anything, broke the
Content-Security-Policy, threw an exception or logged one from Python.
"""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e import chromium
from tests.server.live import serving

PATIENCE_MS = 60_000  # Python takes many seconds to start on a busy machine.
expect.set_options(timeout=PATIENCE_MS)


class Watch:
    """Collects what pages must not do."""

    def __init__(self):
        self.faults = []
        self.allowed = []

    def allow(self, text):
        """Accept the faults that contain this text."""
        self.allowed.append(text)

    def attach(self, context):
        origins = set()

        def on_request(request):
            url = urlsplit(request.url)
            if request.is_navigation_request() and url.hostname in ("127.0.0.1", "localhost"):
                origins.add(url.netloc)
            if url.scheme in ("http", "https") and url.netloc not in origins:
                self.faults.append(f"request to another origin: {request.url}")

        def on_console(message):
            if any(sign in message.text for sign in ("Content Security Policy", "Traceback")):
                self.faults.append(message.text)

        context.on("request", on_request)
        context.on("console", on_console)
        context.on("weberror", lambda error: self.faults.append(f"page error: {error.error}"))

    def unexpected(self):
        return [fault for fault in self.faults if not any(text in fault for text in self.allowed)]


@pytest.fixture(scope="session")
def driver(tmp_path_factory):
    if not (chromium.installed() or chromium.fetch(tmp_path_factory.mktemp("chromium"))):
        pytest.skip("no Chromium is installed, and Playwright's own could not be fetched or run")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(driver):
    with driver.chromium.launch(**chromium.quick_options()) as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of `pyadvent serve`, with no slash at the end."""
    with serving(tmp_path_factory.mktemp("server")) as live:
        yield live.url


@pytest.fixture
def watch():
    watch = Watch()
    yield watch
    assert watch.unexpected() == []


@pytest.fixture
def new_page(browser, server, watch):
    """Opens a page in a fresh browser context. Takes the options of `Browser.new_context`."""
    contexts = []

    def open_page(**options):
        # The service worker fetches the whole site: only its own tests pay for that.
        defaults = {"base_url": server, "service_workers": "block"}
        context = browser.new_context(**(defaults | options))
        context.set_default_timeout(PATIENCE_MS)
        watch.attach(context)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def publish(watch):
    """`publish(page, {url: bytes})` answers in place of a publisher, whom no test can reach."""

    def answer_for_publisher(page, files):
        for url, content in files.items():
            watch.allow(f"request to another origin: {url}")
            reply = {"body": content, "headers": {"Access-Control-Allow-Origin": "*"}}
            page.context.route(url, lambda route, _, reply=reply: route.fulfill(**reply))

    return answer_for_publisher
