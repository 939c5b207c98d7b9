"""Call the page's handlers as the page does: through JSON, and a slice at a time."""

from pyadvent.browser.dispatcher import Dispatcher, decode, encode
from pyadvent.browser.session import Session


class Refused(Exception):
    """An error for the user. `kind` is the name of its class."""

    def __init__(self, kind, message):
        super().__init__(message)
        self.kind = kind


class Client:
    def __init__(self, job=None):
        self.session = Session()
        self._dispatcher = Dispatcher(self.session)
        if job is not None:
            self.session.open(job)

    def call(self, method, **params):
        """The result of a request, or of a task that is run to its end."""
        reply = self.start(method, **params)
        while "progress" in reply:
            reply = self.resume()
        return reply["result"]

    def start(self, method, **params):
        """Run a task as far as its first `yield`. Gives `{"progress"}` or `{"result"}`."""
        return self._send(method=method, params=params, seconds=0)

    def resume(self):
        return self._send(seconds=0)

    def cancel(self):
        self._send()

    def _send(self, **message):
        reply = decode(*self._dispatcher.handle(*encode({"id": 7, **message})))
        assert reply.pop("id") == 7
        if "error" in reply:
            raise Refused(**reply["error"])
        return reply
