"""A bundle holds several files as one sample, so that a mutation may fall in any of them."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

_HEADER = re.compile(rb"\n;@@ ((?:\w+/)?\w[\w.-]{0,90})\n")


def bundle(files: Mapping[str, bytes]) -> bytes:
    return b"".join(b"\n;@@ %s\n%s" % (name.encode(), data) for name, data in files.items())


def unbundled(data: bytes, scratch: Path) -> Path:
    """Write a bundle's files into an empty folder, and return that."""
    folder = scratch / "bundle"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    _, *parts = _HEADER.split(data)
    for name, content in zip(parts[::2], parts[1::2], strict=True):
        path = folder / name.decode()
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    return folder
