"""What the player is told when Python fails to start."""

import re

from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, Player


def test_each_failure_to_start_is_named_and_retry_works(new_page, watch):
    page = new_page(**NARROW)
    player = Player(page)

    def forbid_webassembly(route):
        reply = route.fetch()
        policy = {
            "content-security-policy": "default-src 'self'",
            "content-type": "text/javascript",
        }
        route.fulfill(body=reply.body(), headers=policy)

    failures = [
        ("**/*.wasm", lambda route: route.fulfill(status=503), "wasm .* answered 503"),
        ("**/library.zip", lambda route: route.abort(), "library.zip .* could not be reached"),
        ("**/pyodide.asm.js", lambda route: route.abort(), "asm.js could not be downloaded"),
        ("**/worker-*.js", lambda route: route.abort(), "script that runs Python could not"),
        ("**/worker-*.js", forbid_webassembly, "could not start Python's WebAssembly"),
    ]
    watch.allow("'unsafe-eval' is not an allowed source")
    for number, (files, fail, cause) in enumerate(failures):
        page.context.route(files, fail)
        player.press("Retry") if number else page.goto("/")
        expect(player.alert).to_contain_text(re.compile(cause))
        page.context.unroute(files)

    # An update has removed this build's files, so Retry gets the new page.
    page.route("**/main-*.js", lambda route: route.fulfill(status=404), times=1)
    with page.expect_event("load"):
        player.press("Retry")
    expect(player.last_turn).to_contain_text("INSTRUCTIONS")
    player.play("no")

    # A game can be taken elsewhere from a page that cannot start.
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=503))
    page.reload()
    expect(player.button("Retry")).to_be_visible()
    player.press("Saves")
    assert pyadvent.restore(player.download("Download Colossal Cave")).turn == 1


def test_a_stalled_download_is_named(new_page):
    page = new_page(**NARROW)
    page.clock.install()
    page.context.route("**/*.wasm", lambda route: None)
    with page.expect_request("**/*.wasm"):
        page.goto("/")
    alert = Player(page).alert
    for _ in range(20):  # The other downloads each start the wait again.
        if not alert.count():
            page.clock.run_for(31_000)
    expect(alert).to_contain_text("Downloading Python stalled")
    page.context.unroute_all(behavior="ignoreErrors")
