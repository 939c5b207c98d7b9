"""Make Python as slow to start, or to answer, as it can be on a busy machine."""

from contextlib import contextmanager

_HOLD = """(method) => {
  const send = Worker.prototype.postMessage;
  window.held = [];
  window.release = () => {
    Worker.prototype.postMessage = send;
    for (const [worker, message] of held) send.apply(worker, message);
  };
  Worker.prototype.postMessage = function (...message) {
    if (held.length || message[0].json?.includes(method)) held.push([this, message]);
    else send.apply(this, message);
  };
}"""


def hold_python(page):
    """Gives the function that lets it start."""
    held = []
    page.route("**/*.wasm", lambda route: held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()
        page.unroute("**/*.wasm")

    return release


def next_paint(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


@contextmanager
def holding_back(page, method, action):
    """Does the action. From its request of this name, Python hears nothing until the block ends."""
    page.evaluate(_HOLD, method)
    action()
    page.wait_for_function("() => held.length > 0")
    next_paint(page)
    yield
    page.evaluate("release()")
