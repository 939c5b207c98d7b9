"""The root of the errors that pyadvent raises."""


class Error(Exception):
    """Something is wrong with the input or the program. `str()` is the message for the user."""


class NotDownloaded(Exception):
    """A part of the page's Python that comes on demand did not. The page offers to try again.

    Any import may raise it. It is no `Error`, or it would be taken for a fault of the program.
    """
