"""Output files are written whole or not at all, and never replace a person's work."""

import codecs
import os
from pathlib import Path

from openrts.formats.errors import InputError


def check_output(path: Path, *, is_play_file: bool = False) -> None:
    """Raise `InputError` if there is no writing to `path`, or if that would destroy something that a person made."""
    if os.path.isdir(path):  # noqa: PTH112 - pathlib's raises for a name that is too long or may not be read
        raise InputError(path, "can't be written: it is a folder")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(path, f"can't be written: there is no folder {path.parent}")
    if not os.path.isfile(path):  # noqa: PTH113
        return
    if kind := path.stat().st_size and _source_kind(path, is_play_file):
        raise InputError(path, f"is {kind}, and will not be overwritten")
    if not os.access(path, os.W_OK):
        raise InputError(path, "can't be written: it is read-only")


def _source_kind(path: Path, is_play_file: bool) -> str | None:
    from openrts.formats.mapfile import PACKED_MAP_SUFFIXES, has_map_sections, is_map_file
    from openrts.formats.settings import FILE_NAME

    path = path.resolve()
    suffix = path.suffix.lower()
    if is_map_file(path) or (has_map_sections(path) and _opens_as_ini(path)):
        return "a map"
    if suffix in (".ini", ".mix", ".csf", *PACKED_MAP_SUFFIXES):
        return "one of the game's files"
    if path.name.lower() == FILE_NAME:
        return "a settings file"
    if is_play_file:
        return None if _is_play_file(path) else "not a play file"
    return "a play file" if suffix == ".toml" else None


def _is_play_file(path: Path) -> bool:
    from openrts.formats.play import PLAY_SUFFIX
    from openrts.formats.playfile import read_play

    if path.name.lower().endswith(PLAY_SUFFIX):
        return True
    try:
        play = read_play(path)
    except InputError:
        return False
    return bool(play.map or play.orders)


def _opens_as_ini(path: Path) -> bool:
    """A copy of a map opens with a section header, whatever its name. A page that only quotes a map does not."""
    with path.open("rb") as file:
        lines = (line.removeprefix(codecs.BOM_UTF8).strip() for line in file)
        return next((line for line in lines if line and not line.startswith(b";")), b"").startswith(b"[")


def write_whole(path: Path, text: str, *, is_play_file: bool = False) -> None:
    """Write UTF-8 text to `path`, which afterwards holds all of it or is as it was."""
    check_output(path, is_play_file=is_play_file)
    data = text.encode(errors="replace")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe is to be written to, not replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(path, f"can't be written: {error.strerror}") from error


def _replace(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name[:40]}.{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
