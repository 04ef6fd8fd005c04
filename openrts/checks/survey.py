"""What the rules share about one map. Each part is worked out once, when a rule first asks for it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property

from openrts.analysis.causes import Cause, CauseGraph, Flow, Node, Reason, Relation, node_of
from openrts.analysis.causes.wiring import Wiring
from openrts.checks.alliances import Alliances
from openrts.checks.area import PlayableArea
from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.forces import Forces
from openrts.checks.lines import CrossingLine, find_lines
from openrts.checks.numbering import HOUSE_LIST, Numbering
from openrts.checks.references import broken_references
from openrts.checks.stakes import DecisiveTriggers
from openrts.checks.terrain import Terrain
from openrts.formats.ini import Row
from openrts.formats.misreadings import Misreading, MisreadingKind
from openrts.scenario import Cell, Scenario, Script, Tag, Team, Trigger
from openrts.scenario.engines import Engine
from openrts.scenario.meanings import STOPS_TRIGGER, Condition, Effect
from openrts.scenario.parameters import Argument, Call
from openrts.scenario.specs import Category
from openrts.triggers.tags import Persistence
from openrts.triggers.variables import SCOPES
from openrts.triggers.words import describe

_LEFTOVER = re.compile(
    r"\btest|test\b|debug|obsolete|unused|cheat|\breve(al|-all)|(see|view|show) all|^new trigger$", re.IGNORECASE
)


@cache
def _slugs_that_are(engine: Engine, category: Category, wanted: tuple[str, ...]) -> frozenset[str]:
    specs = engine.table(category).values()
    return frozenset(
        each.slug for each in specs if {each.family, *(each.effects or [each.condition])}.intersection(wanted)
    )


class Survey:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.quirks = scenario.engine.quirks
        self.is_mission = scenario.is_mission
        self.terrain = Terrain(scenario)
        self.area = PlayableArea(self)
        self.forces = Forces(self)
        self.alliances = Alliances(self)
        self.stakes = DecisiveTriggers(self)

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.scenario, trust_engine=True, follows_holdings=False)

    @cached_property
    def graph(self) -> CauseGraph:
        return self.flow.graph

    @cached_property
    def wiring(self) -> Wiring:
        return self.flow.wiring

    @property
    def top(self) -> Row:
        """This says where to report what belongs to no row."""
        return self.scenario.basic.section.header or Row(self.scenario.path, "Basic", "", "", 1, "")

    def words(self, call: Call) -> str:
        return describe(self.scenario, call.item)

    # Events, actions and steps. A rule asks by what they declare, and by family only where no word says it.

    def events(self, *wanted: Condition | str) -> list[tuple[Trigger, Call]]:
        return self._in_triggers_that_are("event", wanted)

    def actions(self, *wanted: Effect | str) -> list[tuple[Trigger, Call]]:
        return self._in_triggers_that_are("action", wanted)

    def steps(self, *wanted: Effect | str) -> list[tuple[Script, Call]]:
        slugs = _slugs_that_are(self.scenario.engine, "step", wanted)
        return [pair for pair in self._in_scripts if pair[1].spec.slug in slugs] if slugs else []

    def live_events(self, *wanted: Condition | str) -> list[tuple[Trigger, Call]]:
        """Return those of `events` whose trigger may fire. Why the others don't is another rule's to say."""
        return [pair for pair in self.events(*wanted) if self.flow.may(pair[0])]

    def live_actions(self, *wanted: Effect | str) -> list[tuple[Trigger, Call]]:
        return [pair for pair in self.actions(*wanted) if self.flow.may(pair[0])]

    def events_beside(self, trigger: Trigger) -> list[Call]:
        """Return the events of all the triggers that share a tag with one, its own among them."""
        chains = (each for tag in self.graph.tags_of(trigger) for each in self.wiring.nearest_links(tag))
        return [call for each in chains for call in self.wiring.events[each.id]]

    def teams_running(self, script: Script) -> list[Team]:
        """Return the teams that start on a script."""
        runners = (self.graph.things[edge.cause] for edge in self.graph.causes(node_of(script), Relation.RUNS))
        return [team for team in runners if isinstance(team, Team)]

    def _in_triggers_that_are(self, category: Category, wanted: tuple[str, ...]) -> list[tuple[Trigger, Call]]:
        slugs = _slugs_that_are(self.scenario.engine, category, wanted)
        groups = self._in_triggers[category]
        return [pair for slug in filter(slugs.__contains__, groups) for pair in groups[slug]]

    @cached_property
    def calls(self) -> list[tuple[Trigger | Script, Call]]:
        """These are all the events, actions and steps that the map itself holds."""
        groups = (pairs for by_slug in self._in_triggers.values() for pairs in by_slug.values())
        return [*(pair for pairs in groups for pair in pairs), *self._in_scripts]

    @cached_property
    def _in_triggers(self) -> dict[str, dict[str, list[tuple[Trigger, Call]]]]:
        """These are the events and the actions, each by its slug."""
        found: dict[str, dict[str, list[tuple[Trigger, Call]]]] = {"event": {}, "action": {}}
        wiring = self.wiring
        for key, trigger in self.scenario.triggers.items():
            for call in wiring.events[key] + wiring.actions[key]:
                found[call.spec.category].setdefault(call.spec.slug, []).append((trigger, call))
        return found

    @cached_property
    def _in_scripts(self) -> list[tuple[Script, Call]]:
        return [(script, call) for script in self.scenario.scripts.values() for call in self.wiring.steps(script)]

    @cached_property
    def unresolved(self) -> list[tuple[Trigger | Script, Call, Argument]]:
        """These are the arguments that name nothing, or nothing that we can see."""
        return [
            (it, call, each) for it, call in self.calls for each in call.arguments if each.missing or each.unchecked
        ]

    @cached_property
    def waypoints_used(self) -> set[int | None]:
        used = {each.value for _, call in self.calls for each in call.arguments if each.parameter.kind == "waypoint"}
        return {*used, *(team.waypoint for team in self.scenario.teams.values())}

    @cached_property
    def variable_writes(self) -> dict[Node, set[Relation]]:
        """These are the ways in which each variable is set, cleared or changed."""
        variables = (node for node in self.graph.nodes if node.kind in SCOPES)
        return {node: {edge.relation for edge in self.graph.causes(node)} for node in variables}

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(self.scenario)

    # Triggers and tags

    @cached_property
    def forced(self) -> set[str]:
        return self.targets(Effect.FORCES_TRIGGER)

    def targets(self, *effects: Effect) -> set[str]:
        """Return the IDs of the triggers that such actions name."""
        return {target.id for _, call in self.actions(*effects) if (target := call.trigger)}

    @cached_property
    def stoppable(self) -> set[str]:
        """These are the IDs of the triggers that some action may disable or destroy."""
        stopped = self.targets(*STOPS_TRIGGER)
        seen = set()
        for _, call in self.actions(Effect.DESTROYS_TAG):
            trigger = self.wiring.head.get(call.tag.id) if call.tag else None
            while trigger and trigger.id not in seen:
                seen.add(trigger.id)
                trigger = self.wiring.link.get(trigger.id)
        return stopped | seen

    def is_persistent(self, trigger: Trigger) -> bool:
        return "persistent" in self.wiring.places[trigger.id]

    def is_idle(self, tag: Tag) -> bool:
        """Say whether a tag counts down holders that it doesn't have."""
        return (
            tag.persistence == Persistence.SEMI_PERSISTENT
            and not self.wiring.holders(tag)
            and tag.id not in self.wiring.teams
        )

    @cached_property
    def lines(self) -> list[CrossingLine]:
        return find_lines(self.wiring)

    def row_of_cell(self, cell: Cell) -> Row:
        return self._cell_rows[cell]

    @cached_property
    def _cell_rows(self) -> dict[Cell, Row]:
        return {each.cell: each.row for each in reversed(self.scenario.cell_tags) if each.tag}

    # What can't happen

    def faults(self, cause: Cause) -> Iterator[tuple[Trigger, Reason]]:
        """Yield the triggers' own conditions of one kind that nothing in the map is written to meet."""
        return ((trigger, reason) for trigger, reason in self._faults if reason.cause is cause)

    @cached_property
    def _faults(self) -> list[tuple[Trigger, Reason]]:
        pairs = ((each, reason) for each in self.scenario.triggers.values() for reason in self.flow.obstacles(each))
        return [(trigger, reason) for trigger, reason in pairs if reason.is_first]

    def never_fires(self, trigger: Trigger, row: Row, why: str, fix: str | None = None) -> Problem:
        """Report a trigger's own fault. It is only a note if the trigger is forced anyway, or looks like a leftover."""
        if self.flow.may(trigger):
            return Problem(row, f"{why}, so it fires only when it is forced.", Severity.NOTE, fix)
        severity = Severity.NOTE if self.is_leftover(trigger) else None
        return Problem(row, f"{why}, so it never fires.", severity, fix, self.cause_of(trigger))

    def cause_of(self, thing: Trigger | Tag | Team | Script) -> str:
        """Return the key that groups a fault with all that follows from it."""
        events = self.wiring.events[thing.id] if isinstance(thing, Trigger) else ()
        if any((house := self.numbering.in_doubt(call)) and house.missing for call in events):
            return HOUSE_LIST
        return f"{type(thing).__name__} {thing.id}"

    def is_leftover(self, trigger: Trigger) -> bool:
        slugs = {call.spec.slug for call in self.wiring.actions[trigger.id]}
        return bool(_LEFTOVER.search(trigger.name)) or slugs == {"reveal_map"}

    def if_used(self, thing: Trigger | Team | Script, severity: Severity) -> Severity:
        """A mistake in what never runs does no harm."""
        return severity if self.flow.may(thing) else Severity.NOTE

    # Other findings that one pass makes for several rules

    def broken(self, kind: str) -> list[Problem | Gap]:
        return self._broken.get(kind, [])

    @cached_property
    def _broken(self) -> dict[str, list[Problem | Gap]]:
        return broken_references(self)

    def misreadings(self, kind: MisreadingKind) -> Iterator[Misreading]:
        return (misreading for misreading in self.scenario.misreadings if misreading.kind == kind)

    @cached_property
    def lines_cut_short(self) -> set[Row]:
        return {misreading.row for misreading in self.misreadings("long-line")}
