"""Comparing the facts of a game with what a play file says of them, for its expectations and for orders that wait."""

import json
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from openrts.english import suggestion
from openrts.formats.play import Facts
from openrts.sim.play import facts, naming
from openrts.sim.state.world import World

_MOST_SHOWN = 12


class Mismatch(NamedTuple):
    """A fact that is not as the play file says, in words."""

    subject: str
    expected: str
    actual: str


def check(world: World, wanted: Facts) -> None:
    """Raise ValueError if the facts could never be judged on this map."""
    known = _known_facts(world, wanted)
    for name, value in wanted.facts.items():
        if name not in known:
            raise ValueError(f"a {wanted.subject} expectation has no {name!r}{suggestion(name, known)}")
        check_value(name, value)


def _known_facts(world: World, wanted: Facts) -> Collection[str]:
    if wanted.subject != "who":
        return _subject(world, wanted)[1]
    naming.check_who(world, wanted.which)
    return ("count", *facts.OBJECT_FACTS)


def check_value(name: str, wanted: Any) -> None:
    is_range = isinstance(wanted, dict) and wanted and wanted.keys() <= {"min", "max"}
    if isinstance(wanted, dict) and not (is_range and all(isinstance(limit, int) for limit in wanted.values())):
        raise ValueError(f"a range for {name} is written {{ min = 1, max = 2 }}")


def hold(world: World, wanted: Facts) -> bool:
    return next(mismatches(world, wanted), None) is None


def mismatches(world: World, wanted: Facts) -> Iterator[Mismatch]:
    for title, expected, actual in _comparisons(world, wanted):
        if not agrees(expected, actual):
            yield Mismatch(title, spell(expected), spell(actual))


def _comparisons(world: World, wanted: Facts) -> Iterator[tuple[str, Any, Any]]:
    """Yield the title, the expected value and the actual value of each fact."""
    if wanted.subject != "who":
        title, known = _subject(world, wanted)
        yield from ((f"{name} of {title}", value, known[name]) for name, value in wanted.facts.items())
        return
    actors = naming.select(world, wanted.which)
    yield f"the number of {naming.spell(wanted.which)}", wanted.facts.get("count", {"min": 1}), len(actors)
    for actor in actors:
        for name, value in wanted.facts.items():
            if name != "count":
                yield f"{name} of {actor.name}", value, facts.OBJECT_FACTS[name](actor, world.frame)


def _subject(world: World, wanted: Facts) -> tuple[str, dict[str, Any]]:
    which = wanted.which
    match wanted.subject:
        case "house":
            return which, facts.of_house(world, naming.house_named(world, which))
        case "cell":
            x, y = cell = naming.cell_at(world.scenario, which)
            return f"cell {x},{y}", facts.of_cell(world, cell)
        case "game":
            return "the game", facts.of_game(world)
    return f"{wanted.subject} {which}", facts.of_variable(world, wanted.subject, which)


def agrees(wanted: Any, actual: Any) -> bool:
    if isinstance(wanted, dict):
        return isinstance(actual, int) and wanted.get("min", actual) <= actual <= wanted.get("max", actual)
    return bool(wanted == (list(actual) if isinstance(actual, tuple) else actual))


def spell(value: Any) -> str:
    if isinstance(value, dict):
        bounds = {"min": "at least", "max": "at most"}
        return " and ".join(f"{bounds[key]} {limit}" for key, limit in value.items())
    if isinstance(value, list | tuple) and len(value) > _MOST_SHOWN:
        return f"{json.dumps(value[:_MOST_SHOWN], ensure_ascii=False)[:-1]}, and {len(value) - _MOST_SHOWN} more]"
    return json.dumps(value, ensure_ascii=False, default=str)
