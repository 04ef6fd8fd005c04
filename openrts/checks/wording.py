"""Words that many rules' messages need."""

from collections.abc import Iterable

from openrts.scenario import AITrigger, Cell, PlacedObject, Script, Tag, TaskForce, Team, Trigger

Named = Trigger | Tag | Team | Script | TaskForce | AITrigger
_NOUNS = {TaskForce: "task force", AITrigger: "AI trigger"}
_MOST_LISTED = 4


def named(thing: Named) -> str:
    """Such as `trigger "Ambush" (01000004)`."""
    noun = _NOUNS.get(type(thing), type(thing).__name__.lower())
    return f'{noun} "{thing.name}" ({thing.id})' if thing.name and thing.name != thing.id else f"{noun} {thing.id}"


def at(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def placed(thing: PlacedObject) -> str:
    return f"{thing.owner}'s {thing.type} at {at(thing.cell)}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: Iterable[object]) -> str:
    """Such as "a, b and c". A long list is cut short."""
    words = [str(item) for item in items]
    if len(words) > _MOST_LISTED:
        words[_MOST_LISTED - 1 :] = [f"{len(words) - _MOST_LISTED + 1} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
