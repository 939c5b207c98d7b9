"""For the build and the memory snapshot, which must know what the first prompt imports."""

from pyadvent.browser import dispatcher, game, home, opening  # noqa: F401
from pyadvent.browser.session import Session
from pyadvent.job.job import Job
from pyadvent.programs.catalogue import DEFAULT


def warm_up() -> Job:
    """Start the default game as the page does, in a session of its own."""
    session = Session()
    opening.start(session, DEFAULT)
    session.job.finish()
    game.update(session)
    return session.job
