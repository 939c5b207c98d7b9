"""The Statement tab's values that only running the statement can tell."""

from pyadvent.browser import inspector_types as types
from pyadvent.browser.inspector import inspector_of
from pyadvent.browser.inspector_view import describe_statement
from pyadvent.browser.protocol import Task, task
from pyadvent.browser.session import Session


@task
def work_out(session: Session) -> Task[int, types.StatementTab]:
    return describe_statement((yield from inspector_of(session).explaining()))
