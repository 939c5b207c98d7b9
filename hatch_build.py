"""Builds the page whenever the package is built or installed."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from sitebuild.site import SITE, build

        build()
        # An editable install serves the checkout's own copy.
        if version != "editable":
            build_data["force_include"][str(SITE)] = "pyadvent_server/site"
