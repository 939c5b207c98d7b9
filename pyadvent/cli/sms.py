"""`pyadvent sms`: a pretend phone, which texts a server on this machine."""

import argparse
import sys
from collections.abc import Iterator

from pyadvent.cli.serve import port
from pyadvent.cli.terminal import decode_input_as_utf8, harmless, show, warn
from pyadvent.errors import Error

NO_TOKEN = """\
Set PYADVENT_TWILIO_AUTH_TOKEN as it is set for the server. With no account, any word will do:
  PYADVENT_TWILIO_AUTH_TOKEN=pretend pyadvent serve --no-open
  PYADVENT_TWILIO_AUTH_TOKEN=pretend pyadvent sms"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "text", nargs="*", help="one message; without it, each line of input is one"
    )
    parser.add_argument("--port", type=port, default=1977, help="the server's (%(default)s)")
    parser.add_argument("--number", default="+12025550100", help="this phone's (%(default)s)")


def run(arguments: argparse.Namespace) -> int:
    from pyadvent_server.settings import read_settings
    from pyadvent_server.sms.phone import Phone

    settings = read_settings()
    if not settings.twilio_secrets:
        raise Error(NO_TOKEN)
    public_url = str(settings.public_url) if settings.public_url else None
    phone = Phone(
        harmless(arguments.number), settings.twilio_secrets[0], arguments.port, public_url
    )
    for body in [harmless(" ".join(arguments.text))] if arguments.text else _typed():
        replies = phone.send(body)
        for reply in replies:
            show(f"{harmless(reply)}\n\n")
        if not replies:
            warn("(No reply: that word opts out, or this number is texting too fast.)")
    return 0


def _typed() -> Iterator[str]:
    """A phone sends no empty message."""
    decode_input_as_utf8()
    interactive = sys.stdin.isatty()
    if interactive:
        warn("Each line is a text message. Any first one starts a game. Ctrl-D hangs up.")
    while True:
        try:
            line = input("> " if interactive else "")
        except EOFError:
            return
        if line.strip():
            yield line
