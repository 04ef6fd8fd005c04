"""Edits that touch a whole map at once: new IDs, a renamed house and a resize. Each is found here, to be told once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from openrts.analysis.summaries import Named, noun_of
from openrts.scenario import Cell, Rect, Scenario

Key = tuple[str, str]  # a noun, and which one of its kind


@dataclass(frozen=True, slots=True)
class Alignment:
    """This turns the old version's IDs, houses and places into the new one's. The default changes nothing."""

    keys: Mapping[Key, Key] = field(default_factory=dict)
    houses: Mapping[str, str] = field(default_factory=dict)  # by the old name in lower case
    offset: Cell = (0, 0)
    widening: int = 0

    def key(self, thing: Named) -> Key:
        return self.keys.get(_key_of(thing), _key_of(thing))

    def house(self, name: str) -> str:
        return self.houses.get(name.lower(), name)

    def cell(self, cell: Cell) -> Cell:
        return cell[0] + self.offset[0], cell[1] + self.offset[1]

    def area(self, area: Rect) -> Rect:
        """Move a rectangle such as `LocalSize`, whose axes are the screen's and so lie diagonally to the cells'."""
        x, y = self.offset
        return area._replace(x=area.x + (x - y + self.widening) // 2, y=area.y + (x + y - self.widening) // 2)


def align(old: Scenario, new: Scenario) -> Alignment:
    return Alignment(_renumbered(old, new), _renamed_houses(old, new), _offset(old, new), new.size[0] - old.size[0])


def named_things(scenario: Scenario) -> Iterator[Named]:
    for things in (scenario.triggers, scenario.tags, scenario.teams, scenario.task_forces, scenario.scripts):
        yield from things.values()
    yield from scenario.ai_triggers.values()


def _key_of(thing: Named) -> Key:
    return noun_of(thing), thing.id.lower()


def _renumbered(old: Scenario, new: Scenario) -> dict[Key, Key]:
    """Editors can give everything new IDs. A thing whose name is unique on both sides is known again by it."""
    before, after = _unique_names(old), _unique_names(new)
    keys = {before[name]: after[name] for name in before if name in after and after[name] != before[name]}
    # What had the ID that one of those has taken must not be mistaken for it.
    taken = set(keys.values()) - set(keys)
    return keys | {key: (key[0], f"old {key[1]}") for key in taken}


def _unique_names(scenario: Scenario) -> dict[tuple[str, str], Key]:
    keys = defaultdict(list)
    for thing in named_things(scenario):
        keys[noun_of(thing), thing.name].append(_key_of(thing))
    return {name: found[0] for name, found in keys.items() if len(found) == 1}


def _renamed_houses(old: Scenario, new: Scenario) -> dict[str, str]:
    """A house that is gone was renamed if a new one has its number."""
    come = {house.number: house.name for house in new.houses.values() if house.name not in old.houses}
    gone = (house for house in old.houses.values() if house.name not in new.houses)
    return {house.name.lower(): come[house.number] for house in gone if house.number in come}


def _offset(old: Scenario, new: Scenario) -> Cell:
    """Return how far a resize has moved what is on the map: the step that most of its landmarks have taken."""
    steps: Counter[Cell] = Counter({(0, 0): 0})
    if old.size != new.size:
        after = _landmarks(new)
        for name, cells in _landmarks(old).items():
            if len(cells) == len(after[name]):
                pairs = zip(sorted(cells), sorted(after[name]), strict=True)
                steps.update((x - was_x, y - was_y) for (was_x, was_y), (x, y) in pairs)
    return steps.most_common(1)[0][0]


def _landmarks(scenario: Scenario) -> defaultdict[int | str, list[Cell]]:
    cells: defaultdict[int | str, list[Cell]] = defaultdict(list)
    for number, waypoint in scenario.waypoints.items():
        cells[number].append(waypoint.cell)
    for placed in scenario.objects:
        cells[placed.type].append(placed.cell)
    for tree in scenario.terrain:
        cells[tree.type].append(tree.cell)
    return cells
