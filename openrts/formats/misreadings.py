"""A misreading is a place where the game reads an INI file otherwise than its author is likely to think."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from openrts.formats.ini import BLANKS, Block, IniFile, Row

MisreadingKind = Literal["repeated-section", "repeated-key", "comment", "long-line", "section-case", "broken-header"]


class Misreading(NamedTuple):
    """`row` is the line to look at; a header's row has an empty key.

    - `repeated-section`: a header seen before, at `earlier`. `lost` says that the engine doesn't read this block.
    - `repeated-key`: a row that replaces `earlier`.
    - `comment`: a row with a `;`, of which the game reads only `row.value`.
    - `long-line`: a row that the engine cuts short.
    - `section-case`: a header that differs from `meant` only in case or blanks, and so is not read.
    - `broken-header`: a line that opens with `[` and never closes it, so its rows join the section above.
    """

    kind: MisreadingKind
    row: Row
    earlier: Row | None = None
    meant: str | None = None
    lost: bool = False


def find_misreadings(file: IniFile, known_sections: Collection[str], packs: Collection[str] = ()) -> list[Misreading]:
    """Return one file's misreadings in the order of their lines. The sections named in `packs` are skipped."""
    spellings = {name.lower(): name for name in known_sections}
    found: list[Misreading] = []
    for name, blocks in file.blocks.items():
        meant = spellings.get(name.strip(BLANKS).lower(), name)
        if meant != name and name not in known_sections:
            found += [Misreading("section-case", file.header_of(block), meant=meant, lost=True) for block in blocks]
        read = file.blocks_read(name)
        if len(blocks) > 1:
            lines_read = {block.line for block in read}
            first = file.header_of(blocks[0])
            found += [
                Misreading("repeated-section", file.header_of(block), first, lost=block.line not in lines_read)
                for block in blocks[1:]
            ]
        if name not in packs and (file.is_parsed(name) or not file.plain_values(name)):
            found += _in_rows(file, name, read)
    return sorted(found, key=lambda each: each.row.line)


def _in_rows(file: IniFile, name: str, blocks: list[Block]) -> Iterator[Misreading]:
    section = file.section(name)
    longest = file.dialect.longest_line
    if sum(block.body.count("=") for block in blocks) > len(section):
        seen: dict[str, Row] = {}
        for row in (row for block in blocks for row in file.rows_of(block)):
            if row.key in seen:
                yield Misreading("repeated-key", row, seen[row.key])
            seen[row.key] = row
    for block in blocks:
        if "[" in block.body:
            for line, text in enumerate(block.body.split("\n"), block.line):
                if text.lstrip(BLANKS).startswith("["):
                    yield Misreading("broken-header", Row(file.path, name, "", "", line, text))
    if any(";" in block.body for block in blocks):
        yield from (Misreading("comment", row) for row in section if ";" in row.text)
    if longest is not None and any(len(block.body) > longest for block in blocks):
        for row in section:
            if len(row.text) > longest and len(row.text.partition(";")[0].rstrip(BLANKS)) > longest:
                yield Misreading("long-line", row, lost=True)
