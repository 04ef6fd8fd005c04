"""An answer of `why` as text: the way to the first cause, and as much around it as fits on a screen."""

from collections import deque
from collections.abc import Iterator

from openrts.analysis.why import Account, Note
from openrts.report.timeline import remark_words
from openrts.terminal import inert

_SCREENFUL = 24  # notes
_MOST_SIBLINGS = 12
_TRAIL_ENDS = 8  # how much of each end of a longer trail is told
_DEEPEST_INDENT = 24
_MOST_REMARKS = 3
_AT_A_GLANCE = 6  # lines, among which the first cause needs no repeating
_MARKS = {True: "[yes] ", False: "[no]  ", None: ""}


def answer_text(answer: Account, *, verbose: bool = False) -> str:
    """With `verbose`, nothing is left out."""
    trail = answer.root.trail()
    cause = None if answer.happened or len(trail) == 1 else trail[-1]
    body = list(_whole(answer.root, cause) if verbose else _abridged(trail, cause))
    lines = [answer.root.text]
    if cause and len(body) > _AT_A_GLANCE:
        lines.append(f"First cause: {_words(cause)}")
    lines += ["", *body]
    footnotes = list(dict.fromkeys(map(remark_words, answer.remarks)))
    if len(footnotes) > _MOST_REMARKS and not verbose:
        footnotes[_MOST_REMARKS - 1 : -1] = [f"... and {len(footnotes) - _MOST_REMARKS} more such remarks"]
    if any(line.endswith(" [...]") for line in body):
        footnotes.append("--verbose also shows what [...] stands for.")
    if answer.lacks_orders:
        footnotes.append("The player did nothing in this run. Give orders with --play FILE.")
    return "\n".join(map(inert, lines + (["", *footnotes] if footnotes else [])))


def _words(note: Note) -> str:
    return note.text + (remark_words(note.record) if note.record else "")


def _line(note: Note, depth: int, cause: Note | None) -> str:
    return "  " * min(depth, _DEEPEST_INDENT) + ("=> " if note is cause else "") + _MARKS[note.holds] + _words(note)


def _whole(root: Note, cause: Note | None) -> Iterator[str]:
    waiting = [(child, 1) for child in reversed(root.children)]
    while waiting:
        note, depth = waiting.pop()
        yield _line(note, depth, cause)
        waiting += [(child, depth + 1) for child in reversed(note.children)]


def _abridged(trail: list[Note], cause: Note | None) -> Iterator[str]:
    """Shorten a long trail in the middle, then open the notes on it, and others while there is room, nearest first."""
    skipped = trail[_TRAIL_ENDS:-_TRAIL_ENDS] if len(trail) > 3 * _TRAIL_ENDS else []
    gap = Note(f"{len(skipped):,} more links of the chain [...]", children=trail[-_TRAIL_ENDS:][:1])
    on_trail = {gap, *trail}
    copies = {trail[0]: Note("")}
    waiting, room = deque(trail[:1]), _SCREENFUL - len(trail) + len(skipped)
    while waiting:
        note = waiting.popleft()
        children = [gap if skipped and child is skipped[0] else child for child in note.children]
        most = len(children) if note is trail[0] else _MOST_SIBLINGS
        shown = [child for place, child in enumerate(children) if place < most or child in on_trail]
        if shown and note not in on_trail and len(shown) > room:
            copies[note].text += " [...]"
            continue
        room -= sum(child not in on_trail for child in shown)
        copies |= {child: Note(_words(child), holds=child.holds) for child in shown}
        copies[note].children = [copies[child] for child in shown]
        if len(shown) < len(children):
            copies[note].children.append(Note(f"and {len(children) - len(shown):,} more [...]"))
        waiting += shown
    return _whole(copies[trail[0]], cause and copies[cause])
