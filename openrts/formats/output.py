"""Writing what we make: whole files, and text that can't drive a terminal."""

import os
import unicodedata
from pathlib import Path

from openrts.formats.errors import InputError

_INVISIBLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def inert(text: str) -> str:
    """Spell out control characters and line breaks, so that text from a map stays one line of text."""
    if text.isprintable():
        return text
    return "".join(
        char.encode("unicode_escape").decode() if unicodedata.category(char) in _INVISIBLE else char for char in text
    )


def write_whole(path: Path, text: str) -> None:
    """Write UTF-8 text to `path`, which afterwards holds all of it or is as it was."""
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    try:
        try:
            partial.write_bytes(text.encode(errors="replace"))
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(path, f"can't be written: {error.strerror}") from error
