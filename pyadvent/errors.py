"""The root of the errors that pyadvent raises."""


class Error(Exception):
    """Something is wrong with the input or the program. `str()` is the message for the user."""
