"""What the page asks of Python. `protocol` says how a handler is declared."""


def handle(text: str) -> str:
    from pyadvent.browser.dispatcher import Dispatcher
    from pyadvent.browser.session import session

    return Dispatcher(session).handle(text.replace("{", '{"params": {}, ', 1))[0]
