"""Events, actions and steps whose number the scenario's engine lacks."""

from collections.abc import Iterator

from openrts.scenario import Scenario, Script, Trigger
from openrts.scenario.parameters import Item, category_of
from openrts.scenario.specs import all_specs


def unknown_items(scenario: Scenario) -> Iterator[tuple[Trigger | Script, Item]]:
    engine = scenario.engine
    for trigger in scenario.triggers.values():
        yield from ((trigger, event) for event in trigger.events if event.number not in engine.events)
        yield from ((trigger, action) for action in trigger.actions if action.number not in engine.actions)
    for script in scenario.scripts.values():
        yield from ((script, step) for step in script.steps if step.number not in engine.steps)


def some_engine_has(scenario: Scenario, item: Item) -> bool:
    return any(spec.number == item.number for spec in all_specs(category_of(item), scenario.profile.name))
