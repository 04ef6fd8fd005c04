"""This module reads INI text as the game does, and keeps the line of every row.

Names of sections and keys are case-sensitive. Opening a file only finds its headers; a section's rows are parsed
when it is first asked for, since most of a rules file and most of a map's lines are never needed as rows.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.text import check_lines, decode, read_bytes
from openrts.formats.values import atoi, parse_bool, parse_float, parse_int, parse_list, split_fields

BLANKS = "".join(map(chr, range(33)))
APPEND = "+="
_HEADER = re.compile(r"\n[\x00-\x09\x0b-\x20]*+\[([^\]\n]*+)\][^\n]*")
_PLAIN_KEY = re.compile(r"\n([0-9A-Za-z-]{1,20}+)=")
_PLAIN_BYTES = bytes(byte for byte in range(33, 127) if byte != ord(";")) + b"\n"
_LONGEST_PLAIN_VALUE = 100  # short enough for every engine


@dataclass(frozen=True, slots=True)
class Dialect:
    """A dialect says how one engine's INI reader differs from the others."""

    merges_repeated_sections: bool = True
    longest_line: int | None = None
    directives: frozenset[str] = frozenset()  # those of `formats.directives` that it follows
    waypoint_letters: int = 2


class Row(NamedTuple):
    """A row is one `key=value` line. `value` is what the game reads, and `text` is the line as written."""

    file: Path
    section: str
    key: str
    value: str
    line: int
    text: str

    @property
    def fields(self) -> list[str]:
        return split_fields(self.value)


class Block(NamedTuple):
    """A block is a header and the text under it. The body starts with the header's own line break."""

    name: str
    line: int
    body: str


class Section:
    """A section holds its rows by key, in order. One that no file has is empty, and false."""

    __slots__ = ("header", "name", "rows")

    def __init__(self, name: str, rows: dict[str, Row], header: Row | None = None) -> None:
        self.name = name
        self.rows = rows
        self.header = header

    def __repr__(self) -> str:
        return f"<Section [{self.name}], {len(self)} rows>"

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows.values())

    def __contains__(self, key: str) -> bool:
        return key in self.rows

    def row(self, key: str) -> Row | None:
        return self.rows.get(key)

    def get_str(self, key: str, default: str = "") -> str:
        row = self.rows.get(key)
        return row.value if row else default

    def get_int(self, key: str, default: int = 0) -> int:
        row = self.rows.get(key)
        return parse_int(row.value, default) if row else default

    def get_float(self, key: str, default: float = 0.0) -> float:
        """Read a number or a percentage, so that `50%` is 0.5."""
        row = self.rows.get(key)
        return parse_float(row.value, default) if row else default

    def get_bool(self, key: str, default: bool = False) -> bool:
        row = self.rows.get(key)
        return parse_bool(row.value, default) if row else default

    def get_list(self, key: str) -> tuple[str, ...]:
        row = self.rows.get(key)
        return parse_list(row.value) if row else ()

    def get_ints(self, key: str) -> tuple[int, ...]:
        return tuple(map(atoi, self.get_list(key)))


class IniFile:
    """This is one INI file. `blocks` holds every header found, so a repeated section has several."""

    missing_parts: tuple[Row, ...] = ()  # the rows that name a file to include which is not there

    def __init__(self, path: Path, text: str, dialect: Dialect | None = None) -> None:
        check_lines(path, text.count("\n"))
        self.path = path
        self.text = text
        self.dialect = dialect or Dialect()
        self.blocks: dict[str, list[Block]] = {}
        self._sections: dict[str, Section] = {}
        parts = _HEADER.split("\n" + text, limits.INI_SECTIONS + 1)
        if len(parts) // 2 > limits.INI_SECTIONS:
            raise InputError(path, f"has more than {limits.INI_SECTIONS:,} sections, which is the limit")
        line = parts[0].count("\n") + 1
        for name, body in zip(parts[1::2], parts[2::2], strict=True):
            self.blocks.setdefault(name, []).append(Block(name, line, body))
            length = body.count("\n")
            if length > limits.SECTION_LINES:
                raise InputError(path, f"this section is over the limit of {limits.SECTION_LINES:,} lines", line)
            line += length + 1

    @classmethod
    def read(cls, path: Path, encoding: str | None = None, dialect: Dialect | None = None) -> "IniFile":
        return cls(path, decode(read_bytes(path), path, encoding), dialect)

    @property
    def parts(self) -> tuple["IniFile", ...]:
        """These are the files as they were written: this one, and any that it includes."""
        return (self,)

    def section(self, name: str) -> Section:
        section = self._sections.get(name)
        if section is None:
            section = self._sections[name] = self._parse_section(name)
        return section

    def blocks_read(self, name: str) -> list[Block]:
        """Return those blocks of a section that the engine reads. One with no rows is no section to it."""
        blocks = self.blocks.get(name, [])
        if len(blocks) < 2 or self.dialect.merges_repeated_sections:
            return blocks
        return [next((block for block in blocks if self.rows_of(block)), blocks[0])]

    def header_of(self, block: Block) -> Row:
        return Row(self.path, block.name, "", "", block.line, f"[{block.name}]")

    def rows_of(self, block: Block) -> list[Row]:
        """Return every assignment under one header that has a key and a value, repeats included."""
        rows = []
        path, name, longest = self.path, block.name, self.dialect.longest_line
        new_row = tuple.__new__  # a third of the cost of Row(...), on the reader's hottest line
        for line, text in enumerate(block.body.split("\n"), block.line):
            key, _, value = text[:longest].partition("=")
            if value and ";" not in key:
                if ";" in value:
                    value = value.partition(";")[0]
                key, value = key.strip(BLANKS), value.strip(BLANKS)
                if key and value:
                    rows.append(new_row(Row, (path, name, key, value, line, text)))
        if APPEND in self.dialect.directives:  # such a row replaces none, in this file or in one that includes it
            return [row._replace(key=f"+{row.value}:{row.line}") if row.key == "+" else row for row in rows]
        return rows

    def plain_values(self, name: str) -> dict[str, str] | None:
        """Return a section's values by key, if it has only short `key=value` lines with nothing odd in them.

        Editors write packs and trees like that by the thousand, and this is far quicker than a `Row` for each.
        """
        blocks = self.blocks.get(name, ())
        if len(blocks) != 1:
            return None
        body = blocks[0].body.rstrip("\n")
        if not body.isascii() or body.encode().translate(None, _PLAIN_BYTES):
            return None
        parts = _PLAIN_KEY.split(body)
        values = dict(zip(parts[1::2], parts[2::2], strict=True))
        lengths = set(map(len, values.values()))
        is_plain = len(values) == body.count("\n") and all(0 < length <= _LONGEST_PLAIN_VALUE for length in lengths)
        return values if is_plain else None

    def joined_values(self, name: str) -> str:
        """Return a pack's values as one text, less its padding. Most have keys from 1 up, which is quick to see."""
        blocks = self.blocks.get(name, ())
        body = blocks[0].body.rstrip("\n=") if len(blocks) == 1 else ""
        if body.isascii() and not body.encode().translate(None, _PLAIN_BYTES):
            parts = body.replace("\n", "=\n").split("=")
            keys, values = parts[1::2], parts[2::2]
            if values and keys == _numbered(len(values)) and max(map(len, values)) <= _LONGEST_PLAIN_VALUE:
                return "".join(values)
        return "".join(self.values(name).values()).rstrip("=")

    def values(self, name: str) -> dict[str, str]:
        return self.plain_values(name) or {row.key: row.value for row in self.section(name)}

    def is_parsed(self, name: str) -> bool:
        return name in self._sections

    def _parse_section(self, name: str) -> Section:
        blocks = self.blocks_read(name)
        written = [row for block in blocks for row in self.rows_of(block)]
        if len(written) > limits.SECTION_LINES:
            raise InputError(self.path, f"[{name}] is over the limit of {limits.SECTION_LINES:,} lines", blocks[0].line)
        rows = {row.key: row for row in written}
        if len(rows) < len(written):  # a repeated key takes the place of its last row, as well as the value
            rows = {row.key: row for row in written if rows[row.key] is row}
        return Section(name, rows, self.header_of(blocks[0]) if blocks else None)


def _numbered(count: int) -> list[str]:
    """Return the keys from 1 up, each with the line break before it."""
    return _keys_up_to(1 << count.bit_length())[:count]


@cache
def _keys_up_to(last: int) -> list[str]:
    return [f"\n{number}" for number in range(1, last + 1)]


@dataclass(frozen=True, slots=True)
class _Content:
    """As a key, this is compared byte for byte but hashed by its length, since comparing is far quicker."""

    data: bytes

    def __hash__(self) -> int:
        return len(self.data)


def parse_once(path: Path, data: bytes, encoding: str | None, dialect: Dialect) -> IniFile:
    """Parse a file that many maps share. The bytes are the key, so a file that has been edited is never stale."""
    return _parsed(path, _Content(data), encoding, dialect)


@lru_cache(maxsize=64)
def _parsed(path: Path, content: _Content, encoding: str | None, dialect: Dialect) -> IniFile:
    return IniFile(path, decode(content.data, path, encoding), dialect)


class Ini:
    """These files lie over one another, so that a later file's keys replace an earlier one's."""

    def __init__(self, files: Iterable[IniFile]) -> None:
        self.files = tuple(files)
        self._sections: dict[str, Section] = {}

    def __contains__(self, name: str) -> bool:
        return any(name in file.blocks for file in self.files)

    @property
    def parts(self) -> list[IniFile]:
        return [part for file in self.files for part in file.parts]

    @property
    def dialect(self) -> Dialect:
        return self.files[-1].dialect if self.files else Dialect()

    def values(self, name: str) -> dict[str, str]:
        """Return a section's values by key, for a reader that has no use for their lines."""
        return {key: value for file in self.files for key, value in file.values(name).items()}

    def section_names(self) -> list[str]:
        return list({name: None for file in self.files for name in file.blocks})

    def section(self, name: str) -> Section:
        section = self._sections.get(name)
        if section is None:
            layers = [file.section(name) for file in self.files if name in file.blocks]
            if len(layers) == 1:
                section = layers[0]
            else:
                rows: dict[str, Row] = {}
                for layer in layers:
                    rows |= layer.rows
                section = Section(name, rows, layers[-1].header if layers else None)
            self._sections[name] = section
        return section
