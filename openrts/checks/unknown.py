"""What a map uses that an engine lacks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from openrts.formats.directives import directives_in
from openrts.formats.ini import Row
from openrts.scenario import Event, Scenario, Script, Trigger
from openrts.scenario.engines import Engine, literal_prefixes
from openrts.scenario.parameters import HOUSE_KINDS, Item, category_of
from openrts.scenario.specs import CATEGORIES, all_specs

if TYPE_CHECKING:
    from openrts.checks.survey import Survey


def unknown_items(scenario: Scenario, engine: Engine | None = None) -> Iterator[tuple[Trigger | Script, Item]]:
    """Yield the events, actions and steps whose number an engine lacks, by default the scenario's."""
    engine = engine or scenario.engine
    for trigger in scenario.triggers.values():
        yield from ((trigger, event) for event in trigger.events if event.number not in engine.events)
        yield from ((trigger, action) for action in trigger.actions if action.number not in engine.actions)
    for script in scenario.scripts.values():
        yield from ((script, step) for step in script.steps if step.number not in engine.steps)


def some_engine_has(scenario: Scenario, item: Item) -> bool:
    return any(spec.number == item.number for spec in all_specs(category_of(item), scenario.profile.name))


def uses_beyond(survey: Survey, engine: Engine) -> dict[str, Row]:
    """Return what the map uses that this engine lacks and a later one has, in words, each with its first row."""
    scenario = survey.scenario
    items = [item for _, item in unknown_items(scenario, engine) if some_engine_has(scenario, item)]
    items.sort(key=lambda item: (CATEGORIES.index(category_of(item)), item.number, item.row.line))
    uses: dict[str, Row] = {}
    for words, row in (*((f"{category_of(item)} {item.number}", item.row) for item in items), *_others(survey, engine)):
        uses.setdefault(words, row)
    return uses


def _others(survey: Survey, engine: Engine) -> Iterator[tuple[str, Row]]:
    scenario = survey.scenario
    if not scenario.profile.has_directives:
        return
    for part in scenario.ini.parts:
        yield from ((str(each), row) for each, row in directives_in(part).items() if each not in engine.directives)
    prefixes = tuple(literal_prefixes(scenario.profile) - {engine.literal_prefix})
    lacks_starts = engine.quirks.spawn_houses and not engine.quirks.events_know_start_positions
    for _, call in survey.calls:
        for argument in call.arguments:
            kind = argument.parameter.kind
            if kind == "text" and prefixes and argument.written.startswith(prefixes):
                yield "texts without a label", call.item.row
            is_start = kind in HOUSE_KINDS and scenario.profile.starts.name_at(argument.value)
            if is_start and lacks_starts and isinstance(call.item, Event):
                yield "start positions in events", call.item.row
