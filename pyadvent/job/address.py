"""Where the page is, for a shell that gives out whole links."""

import os

LOCAL_PAGE = "http://127.0.0.1:1977/"  # that of `pyadvent serve`


def page_address(page: str | None = None) -> str:
    """The one given, or else PYADVENT_PUBLIC_URL, or else the local one. It ends in a slash."""
    page = page or os.environ.get("PYADVENT_PUBLIC_URL") or LOCAL_PAGE
    return f"{page.rstrip('/')}/"
