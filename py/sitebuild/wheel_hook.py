"""Puts the built site and the token vocabularies into the wheel, which then needs no download."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, str(Path(self.root, "py")))
        from sitebuild.site import build_site
        from tabdown.limits import Limits
        from tabdown.tokens import VOCABULARIES

        self._site = tempfile.TemporaryDirectory()
        build_site(Path(self._site.name), Limits())
        if version != "editable":  # There the checkout's own files are used.
            build_data["force_include"] |= {
                self._site.name: "tabdown/site",
                str(VOCABULARIES): "tabdown/vocabularies",
            }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._site.cleanup()
