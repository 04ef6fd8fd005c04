"""Ares and Phobos let an INI file include others, and a section inherit from another."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.ini import APPEND, Block, IniFile, Row, Section


class Directive(StrEnum):
    """Each value is the directive as the engines' tables and our messages write it."""

    INCLUDE = "[#include]"
    HEADER_BASE = "[Child]:[Base]"
    APPEND = APPEND
    DOLLAR_INCLUDE = "[$Include]"
    INHERITS = "$Inherits"


_INCLUDE_SECTIONS = {Directive.INCLUDE: "#include", Directive.DOLLAR_INCLUDE: "$Include"}
_HEADER_BASE = re.compile(r"[ \t]*\[[^\]\n]*+\][ \t]*:[ \t]*\[[ \t]*([^\];\n]+)\]")
_WRITTEN = {
    Directive.HEADER_BASE: re.compile(rf"\n{_HEADER_BASE.pattern}"),
    Directive.APPEND: re.compile(r"\n[ \t]*\+[ \t]*="),
    Directive.INHERITS: re.compile(r"\n[ \t]*\$Inherits[ \t]*="),
}


@lru_cache(maxsize=64)
def directives_in(file: IniFile) -> dict[Directive, Row]:
    """Return the directives that a file uses, each with the first line that does, whatever its engine makes of them."""
    found = {each: row for each, name in _INCLUDE_SECTIONS.items() for row in list(file.section(name))[:1]}
    for directive, pattern in _WRITTEN.items():
        if match := pattern.search(file.text):
            line = file.text.count("\n", 0, match.start()) + 2
            blocks = (block for blocks in file.blocks.values() for block in blocks if block.line <= line)
            if block := max(blocks, key=lambda block: block.line, default=None):
                text = file.text[match.start() + 1 :].partition("\n")[0]
                found[directive] = Row(file.path, block.name, "", "", line, text)
    return found


def with_directives(top: IniFile, read: Callable[[str], IniFile | None]) -> IniFile:
    """Return a file as its engine gets it. `read` finds an included file by its name, or gives None."""
    known = top.dialect.directives
    if not known or known.isdisjoint(directives_in(top)):
        return top

    def inclusions(file: IniFile) -> list[Row]:
        return [row for each, name in _INCLUDE_SECTIONS.items() if each in known for row in file.section(name)]

    parts, missing, seen = [top], [], {top.path.name.lower()}
    waiting = inclusions(top)[::-1]
    while waiting:  # depth first, and each file once
        row = waiting.pop()
        if row.value.lower() in seen:
            continue
        seen.add(row.value.lower())
        if len(seen) > limits.INCLUDED_FILES:
            raise InputError(row.file, f"more than {limits.INCLUDED_FILES} files are included, the limit", row.line)
        if (file := read(row.value)) is None:
            missing.append(row)
            continue
        parts.append(file)
        waiting += inclusions(file)[::-1]
        if sum(len(part.text) for part in parts) > limits.INI_BYTES:
            raise InputError(row.file, f"the included files are over the limit of {limits.INI_BYTES:,} bytes", row.line)
    return _joined(tuple(parts), tuple(missing))


class JoinedFile(IniFile):
    """This is a file with those that it includes. Each row keeps the file and line that it was written on."""

    def __init__(self, parts: Sequence[IniFile], missing: Sequence[Row]) -> None:
        super().__init__(parts[0].path, "", parts[0].dialect)
        self.text = "\n".join(part.text for part in parts)
        self.missing_parts = tuple(missing)
        self._parts = tuple(parts)
        self._inherited = 0
        for part in parts:
            for name, blocks in part.blocks.items():
                self.blocks.setdefault(name, []).extend(blocks)

    @property
    def parts(self) -> tuple[IniFile, ...]:
        return self._parts

    def plain_values(self, name: str) -> dict[str, str] | None:
        holders = [part for part in self._parts if name in part.blocks]
        return holders[0].plain_values(name) if len(holders) == 1 and name not in self._copied else None

    def missing_parents(self) -> Iterator[tuple[Row, str]]:
        """Yield each line that names a section to inherit from which the engine doesn't find, with that name."""
        read: set[str] = set()
        for part in self._parts:
            for block, base in _headers(part):
                if base and base not in read and Directive.HEADER_BASE in self.dialect.directives:
                    yield part.header_of(block), base
                read.add(block.name)
                if Directive.INHERITS in block.body:
                    rows = {row.key: row for row in part.rows_of(block)}
                    yield from (
                        (rows[Directive.INHERITS], name) for name in self._parents(rows) if name not in self.blocks
                    )

    def _parse_section(self, name: str) -> Section:
        """A key that a section lacks comes from its parents, which are searched depth first."""
        rows = dict(self._own_rows(name))
        waiting, seen = self._parents(rows), {name}
        while waiting:
            if (parent := waiting.pop()) not in seen:
                seen.add(parent)
                theirs = self._own_rows(parent)
                rows |= {key: row for key, row in self._inherit(theirs, name).items() if key not in rows}
                waiting += self._parents(theirs)
        header = next((part.section(name).header for part in self._parts if name in part.blocks), None)
        return Section(name, rows, header)

    def _parents(self, rows: dict[str, Row]) -> list[str]:
        row = rows.get(Directive.INHERITS) if Directive.INHERITS in self.dialect.directives else None
        return [name.strip() for name in reversed(row.fields)] if row else []

    def _own_rows(self, name: str) -> dict[str, Row]:
        if name in self._copied:
            return self._copied[name]
        return {row.key: row for part in self._parts for row in part.section(name)}

    @cached_property
    def _copied(self) -> dict[str, dict[str, Row]]:
        """These are the sections on either side of a `[Child]:[Base]`. The child gets the base as it stands by then."""
        if Directive.HEADER_BASE not in self.dialect.directives:
            return {}
        headers = [(part, block, base) for part in self._parts for block, base in _headers(part)]
        sections: dict[str, dict[str, Row]] = {
            name: {} for _, block, base in headers if base for name in (block.name, base)
        }
        for part, block, base in headers:
            if block.name in sections:
                sections[block.name] |= self._inherit(sections[base], block.name) if base else {}
                sections[block.name] |= {row.key: row for row in part.rows_of(block)}
        return sections

    def _inherit(self, rows: dict[str, Row], heir: str) -> dict[str, Row]:
        self._inherited += len(rows) + 1
        if self._inherited > limits.INHERITED_ROWS:
            raise InputError(self.path, f"its sections inherit more than {limits.INHERITED_ROWS:,} rows, the limit")
        return {key: row._replace(section=heir) for key, row in rows.items()}


_joined = lru_cache(maxsize=16)(JoinedFile)


def _headers(file: IniFile) -> Iterator[tuple[Block, str]]:
    """Yield a file's blocks in order, each with the base that its header names, if any."""
    lines = file.text.split("\n")
    for block in sorted((block for blocks in file.blocks.values() for block in blocks), key=lambda block: block.line):
        match = _HEADER_BASE.match(lines[block.line - 1])
        yield block, match[1].strip() if match else ""
