"""These functions add two things to tomllib: they read files as Notepad saves them, and find each entry's line."""

import codecs
import re
from pathlib import Path
from typing import Any

from openrts.formats.errors import InputError
from openrts.formats.text import read_bytes

_BACKSLASH_ADVICE = "write a path with / or put it in 'single quotes'"

_TOKENS = re.compile(
    r"""
    \#[^\n]* | "(?:[^"\\\n]|\\.)*" | '[^'\n]*'
    | ^[ \t]*\[\[[ \t]*(?P<header>[\w-]+)[ \t]*\]\]
    | ^[ \t]*(?P<key>[\w-]+)[ \t]*=
    | (?P<open>[\[{]) | (?P<close>[\]}]) | (?P<newline>\n)
    """,
    re.MULTILINE | re.VERBOSE,
)


def read_toml(path: Path) -> tuple[dict[str, Any], str]:
    """Return the document and its text."""
    import tomllib

    text = decode_toml(read_bytes(path))
    try:
        return tomllib.loads(text), text
    except (RecursionError, ValueError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else None
        has_backslash = re.search(r'"[^"]*\\', text.split("\n")[(line or 0) - 1])
        advice = f"; {_BACKSLASH_ADVICE}" if has_backslash else ""
        raise InputError(path, f"is not valid TOML: {error}{advice}", line) from None


def written_path(text: str) -> Path:
    """Read a path from a file that may have been written on Windows. Raise ValueError if it is spoilt."""
    if any(character < " " for character in text):
        raise ValueError(f"a backslash in double quotes has spoilt the path {text!r}; {_BACKSLASH_ADVICE}")
    return Path(text.replace("\\", "/"))


def decode_toml(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def entry_lines(text: str) -> dict[str, list[int]]:
    """Return, for each top-level key of valid TOML, its own line and then that of each table in its list."""
    lines: dict[str, list[int]] = {}
    current: list[int] = []
    line, depth, past_header = 1, 0, False
    for token in _TOKENS.finditer(text):
        if token["newline"]:
            line += 1
        elif token["header"] and not depth:
            lines.setdefault(token["header"], [line]).append(line)
            current, past_header = [], True
        elif token["key"] and not depth and not past_header:
            current = lines[token["key"]] = [line]
        elif token["open"]:
            if depth == 1 and token["open"] == "{":
                current.append(line)
            depth += 1
        elif token["close"]:
            depth -= 1
    return lines
