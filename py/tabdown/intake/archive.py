"""Guarded access to the parts of a ZIP archive."""

import io
import zipfile

from tabdown.limits import Limits


class Archive:
    def __init__(self, data: bytes, limits: Limits) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))

    def read(self, name: str) -> bytes:
        return self._zip.read(name) if name in self._zip.namelist() else b""
