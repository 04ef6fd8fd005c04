"""CnCNet's client lets a file build on others with `BasedOn`, and a section on another with `BaseSection`."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path, PureWindowsPath

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.gamefolder import child_named
from openrts.formats.ini import IniFile, Row, Section

_EMPTY_ROW = re.compile(r"^[ \t]*([^=;\s][^=;\n]*+)=[ \t]*(?:;|$)", re.MULTILINE)


def with_bases(top: IniFile, game: Path | None, read: Callable[[Path], IniFile]) -> list[IniFile]:
    """Return the files that `top` is based on, and then `top`. They must lie in its own folder or in `game`."""
    if top.section("INISystem").row("BasedOn") is None:
        return [top]
    allowed = [folder.resolve() for folder in (top.path.parent, game) if folder is not None]
    opened = 0

    def layers_of(file: IniFile, chain: tuple[Path, ...]) -> list[IniFile]:
        nonlocal opened
        row = file.section("INISystem").row("BasedOn")
        if row is None:
            return [file]
        layers = []
        for name in row.fields:
            base = _find_base(row, name.strip(), game, allowed)
            if base.resolve() in chain:
                raise InputError(row.file, f"BasedOn makes a loop: {name} is itself based on this file", row.line)
            opened += 1
            if opened > limits.BASE_MAPS:
                raise InputError(row.file, f"BasedOn brings in more than {limits.BASE_MAPS} files", row.line)
            layers += layers_of(read(base), (*chain, base.resolve()))
        return [*layers, file]

    return layers_of(top, (top.path.resolve(),))


def _find_base(row: Row, name: str, game: Path | None, allowed: list[Path]) -> Path:
    """A name is relative to the file that gives it. Failing that, it may be relative to the game folder."""
    written = PureWindowsPath(name)
    beside = _follow(row.file.parent, written, allowed)
    for path in (beside, game and _follow(game, written, allowed)):
        if path and child_named(path.parent, path.name) and path.is_file():
            return path
    if beside is None:
        raise InputError(row.file, f"BasedOn={name} is outside this file's folder and the game folder", row.line)
    raise InputError(row.file, f"BasedOn names {name}, and there is no such file", row.line)


def _follow(path: Path, written: PureWindowsPath, allowed: list[Path]) -> Path | None:
    """Return where a name leads, or None if it leaves the allowed folders."""
    if written.anchor:
        return None
    for part in written.parts:
        found = path / part if part == ".." else child_named(path, part)
        if found is None:
            return path / part
        # This is checked at every step, so that the answer tells nothing of what lies outside.
        if not any(found.resolve().is_relative_to(folder) for folder in allowed):
            return None
        path = found
    return path


class ProcessedFile(IniFile):
    """This is the one file that the client makes of several. Each row keeps the file and line that it was written on.

    A key that is written with no value takes away the one that it would inherit.
    """

    def __init__(self, layers: Sequence[IniFile]) -> None:
        super().__init__(layers[-1].path, "")
        self.text = "\n".join(layer.text for layer in layers)
        self._layers = layers
        for layer in layers:
            for name, blocks in layer.blocks.items():
                self.blocks.setdefault(name, []).extend(blocks)

    def plain_values(self, name: str) -> None:
        return None

    def _parse_section(self, name: str) -> Section:
        rows: dict[str, Row | None] = {}
        seen = set()
        source: str | None = name
        while source and source not in seen:
            seen.add(source)
            own = self._own_rows(source)
            rows |= {key: row and row._replace(section=name) for key, row in own.items() if key not in rows}
            base = own.get("BaseSection")
            source = base.value if base else None
        header = next((layer.section(name).header for layer in reversed(self._layers) if name in layer.blocks), None)
        return Section(name, {key: row for key, row in rows.items() if row}, header)

    def _own_rows(self, name: str) -> dict[str, Row | None]:
        rows: dict[str, Row | None] = {}
        for layer in self._layers:
            bodies = (block.body for block in layer.blocks.get(name, ()))
            rows |= dict.fromkeys(key.strip() for body in bodies for key in _EMPTY_ROW.findall(body))
            rows |= layer.section(name).rows
        return rows
