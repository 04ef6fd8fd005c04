"""Words that many rules' messages need."""

from openrts.scenario import AITrigger, Cell, PlacedObject, Script, Tag, TaskForce, Team, Trigger

Named = Trigger | Tag | Team | Script | TaskForce | AITrigger
_NOUNS = {TaskForce: "task force", AITrigger: "AI trigger"}


def named(thing: Named) -> str:
    """Such as `trigger "Ambush" (01000004)`."""
    noun = _NOUNS.get(type(thing), type(thing).__name__.lower())
    return f'{noun} "{thing.name}" ({thing.id})' if thing.name and thing.name != thing.id else f"{noun} {thing.id}"


def at(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def placed(thing: PlacedObject) -> str:
    return f"{thing.owner}'s {thing.type} at {at(thing.cell)}"
