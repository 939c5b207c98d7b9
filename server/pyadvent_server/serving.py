"""Runs the application on uvicorn."""

import socket
from collections.abc import Callable

import uvicorn
from uvicorn.supervisors import Multiprocess

from pyadvent.errors import Error
from pyadvent_server import log
from pyadvent_server.app import create_app
from pyadvent_server.connections import LimitedConnection, limit_send_buffers
from pyadvent_server.imported import unlock_path
from pyadvent_server.keys import server_key
from pyadvent_server.settings import read_settings

# A worker that is still importing on a busy machine is slow to answer its supervisor, not hung.
WORKER_TIMEOUT_SECONDS = 30


def serve(host: str, port: int, workers: int, listening: Callable[[str, str], object]) -> None:
    """Serve until interrupted.

    `listening` is given the page's address, and one that first unlocks the imported files. They
    are the same if no token is in use.
    """
    settings = read_settings()
    with _listen(host, port) as listener:
        # Workers make their own, but this one reports a fault in the set-up, once.
        app = create_app(settings)
        config = uvicorn.Config(
            (lambda: app) if workers == 1 else "pyadvent_server.app:create_app",
            factory=True,
            workers=workers,
            forwarded_allow_ips=settings.trusted_proxies,
            loop="pyadvent_server.connections:EventLoop",
            http=LimitedConnection,
            ws="none",
            log_config=log.CONFIG,
            access_log=False,
            timeout_graceful_shutdown=10,
            timeout_worker_healthcheck=WORKER_TIMEOUT_SECONDS,
        )
        page = _address(host, listener.getsockname()[1])
        listening(page, page + unlock_path(settings, server_key(settings)))
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, sockets=[listener]).run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise Error(
            f"Cannot listen on {host}, port {port}: {reason.partition(' (while')[0]}."
            " Choose another with --host or --port."
        ) from None
    # asyncio leaves this off on a socket that it is handed, and each reply then waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    limit_send_buffers(listener)
    return listener


def _address(host: str, port: int) -> str:
    reachable = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{reachable}]:{port}/" if ":" in reachable else f"http://{reachable}:{port}/"
