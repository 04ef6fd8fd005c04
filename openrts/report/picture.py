"""A picture is boxes and arrows with text on them. This module writes one for Graphviz or for Mermaid."""

from collections.abc import Sequence
from typing import NamedTuple

from openrts.terminal import inert


class Look(NamedTuple):
    color: str
    dot_shape: str
    mermaid_shape: str


class Box(NamedTuple):
    lines: Sequence[str]
    kind: str  # boxes of one kind have one look
    look: Look
    is_bold: bool = False


class Arrow(NamedTuple):
    tail: int  # the place of a box
    head: int
    lines: Sequence[str] = ()
    hinders: bool = False


class Picture(NamedTuple):
    name: str
    direction: str  # LR or TB
    boxes: list[Box]
    arrows: list[Arrow]


def dot_of(picture: Picture) -> str:
    lines = [
        f"rankdir={picture.direction}",
        'node [style=filled, fontname="Helvetica", fontsize=11]',
        'edge [color="#555555", fontname="Helvetica", fontsize=9]',
    ]
    for number, (text, _, look, is_bold) in enumerate(picture.boxes):
        bold = ", penwidth=3" * is_bold
        lines.append(f'n{number} [label="{_dot_text(text)}", shape={look.dot_shape}, fillcolor="{look.color}"{bold}]')
    for arrow in picture.arrows:
        style = ', style=dashed, color="#c0392b"' * arrow.hinders
        lines.append(f'n{arrow.tail} -> n{arrow.head} [label="{_dot_text(arrow.lines)}"{style}]')
    return f"digraph {picture.name} {{\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def mermaid_of(picture: Picture) -> str:
    lines = []
    for number, box in enumerate(picture.boxes):
        lines.append(f"n{number}" + box.look.mermaid_shape.format(f'"{_mermaid_text(box.lines)}"') + f":::{box.kind}")
    for arrow in picture.arrows:
        label = f"|{_mermaid_text(arrow.lines)}|" if arrow.lines else ""
        lines.append(f"n{arrow.tail} {'-.->' if arrow.hinders else '-->'}{label} n{arrow.head}")
    for kind, look in {box.kind: box.look for box in picture.boxes}.items():
        lines.append(f"classDef {kind} fill:{look.color},stroke:#555,color:#000")
    lines += (f"style n{number} stroke-width:4px" for number, box in enumerate(picture.boxes) if box.is_bold)
    return f"flowchart {picture.direction}\n" + "".join(f"  {line}\n" for line in lines)


def _dot_text(lines: Sequence[str]) -> str:
    return r"\n".join(inert(line).replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"') for line in lines)


def _mermaid_text(lines: Sequence[str]) -> str:
    """Mermaid reads HTML, Markdown, formulas, icons and directives inside labels, so only the plainest marks stay."""

    def plain(line: str) -> str:
        line = inert(line).replace("$", "$\N{ZERO WIDTH SPACE}")  # it looks for a formula's $$ even after decoding
        return "".join(char if char.isalnum() or char in " ,.'" else f"#{ord(char)};" for char in line)

    return "<br>".join(map(plain, lines))
