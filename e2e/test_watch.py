"""Every other test of the page relies on the `watch` fixture to notice these faults."""


def test_the_watch_notices_what_pages_must_not_do(new_page, server, watch):
    same_server_by_another_name = server.replace("127.0.0.1", "localhost")
    fetch = "(url) => fetch(url, { mode: 'no-cors' }).catch(() => {})"
    for bypass in (False, True):
        page = new_page(bypass_csp=bypass)
        page.goto("/s/none")
        page.evaluate(fetch, f"{same_server_by_another_name}/healthz")
    with page.expect_event("pageerror"):
        page.evaluate("setTimeout(() => { throw new Error('a bug'); })")

    for fault in ("Content Security Policy", "request to another origin", "page error"):
        assert any(fault in noticed for noticed in watch.unexpected())
        watch.allow(fault)
