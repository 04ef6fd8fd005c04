"""An answer is a tree of notes, in which each note's children say why it is so."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import IntEnum

from openrts.analysis.causes import Edge, Node
from openrts.analysis.why.logs import FiringLog, TeamRun
from openrts.triggers.trace import Record

# What a note leaves to be explained: a trigger that didn't fire or a team that wasn't raised, the script step of an
# edge that was never reached, or something that did happen.
Question = Node | Edge | FiringLog | TeamRun


class Weight(IntEnum):
    """Of several notes, the heaviest is the one to follow to the first cause."""

    ASIDE = 0
    SOON = 1  # time alone would mend it
    WAITING = 2
    MISSED = 3  # it came, and went for nothing
    FAULT = 4  # it can't come right any more


@dataclass(slots=True, eq=False)
class Note:
    """`text` holds the map's names as they are. A `record` is to be told after it."""

    text: str
    weight: Weight = Weight.ASIDE
    children: list[Note] = field(default_factory=list)
    question: Question | None = None
    holds: bool | None = None  # for an event
    record: Record | None = None
    is_final: bool = False  # it is a first cause, and its children only tell how it came about
    is_way: bool = False  # it is one of several ways, of which any would do
    is_closed: bool = False  # what it waits for can't come any more
    lead: Note | None = None  # the child on the way to the first cause

    def trail(self) -> list[Note]:
        """Return the notes from this one to the first cause."""
        trail = [self]
        while trail[-1].lead:
            trail.append(trail[-1].lead)
        return trail


def grow(root: Note, answer: Callable[[Question], list[Note]]) -> None:
    """Answer every question in the tree, each only once, and then choose the leads. Chains may be of any length."""
    met: list[Note] = []
    repeats: set[Note] = set()
    asked: set[Hashable] = set()
    waiting = [root]
    while waiting:
        met.append(note := waiting.pop())
        if note.question and _topic(note.question) in asked:
            repeats.add(note)
            note.text += " (see above)"
        elif note.question:
            asked.add(_topic(note.question))
            note.children += answer(note.question)
        waiting += reversed(note.children)

    for note in reversed(met):
        weighty = [child for child in note.children if child.weight and not note.is_final]
        if any(child.is_way and not child.is_closed for child in weighty):  # a dead leftover is then no cause
            weighty = [child for child in weighty if not (child.is_way and child.is_closed)]
        note.lead = max(weighty, key=lambda child: (child not in repeats, child.weight), default=None)
        if note.lead in repeats:
            repeats.add(note)
        note.is_closed |= note.lead.is_closed if note.lead else note.weight is Weight.FAULT


def _topic(question: Question) -> Hashable:
    """All the firings of a trigger are one topic, or a loop would be followed round as often as it ran."""
    if isinstance(question, FiringLog):
        return question.trigger.id
    if isinstance(question, TeamRun):
        return TeamRun, question.team.definition.id
    return (question.cause, id(question.item)) if isinstance(question, Edge) else question
