"""The differences between two versions of a map, as text."""

from collections.abc import Sequence

import click

from openrts.analysis.diff import Change
from openrts.terminal import inert

_COLORS = {"+": "green", "-": "red", "~": "yellow"}


def diff_text(changes: Sequence[Change]) -> str:
    """The text has colours, which `click.echo` takes out again unless it writes to a terminal."""
    lines = []
    for change in changes:
        lines.append(click.style(f"{change.sign} {inert(change.title)}", fg=_COLORS[change.sign], bold=True))
        lines += (click.style(f"    {sign} {inert(text)}", fg=_COLORS[sign]) for sign, text in change.details)
    return "\n".join(lines) or "No differences in meaning."
