"""The subgoals that a goal may ask of the player, and what on the map each of them is about."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from openrts.scenario import Cell, Kind, Scenario, Team, Trigger
from openrts.scenario.meanings import Among, Condition
from openrts.scenario.parameters import ANY_HOUSE, Call
from openrts.triggers.tags import LiveTag, LiveTrigger, Persistence
from openrts.triggers.words import describe, label

if TYPE_CHECKING:
    from openrts.analysis.causes.wiring import Wiring
    from openrts.sim.play.view import ActorView, GameView, HouseView

_Holder = TypeVar("_Holder")


class Chore(StrEnum):
    """A subgoal that is no event of a trigger. The value is its words."""

    BEGIN = "let the mission begin"
    WAIT = "wait"
    RECEIVE = "wait for reinforcements"
    ESCORT = "see team {team} on its way"
    HALT = "stop team {team}"
    GUARD = "see to the safety of {subject}"  # The subgoal's position is the frame on which it would be lost.
    DEFEAT = "defeat {subject}"
    ARM = "get something that can break walls"
    MEND = "mend a bridge"
    SWEEP = "fight off the enemy"
    SEIZE = "capture a factory"
    UNLOAD = "unload the transports"
    LAND = "land the base"


WOUNDS = (Condition.HOLDER_HIT, Condition.HOLDER_AT_HALF_HEALTH, Condition.HOLDER_IN_THE_RED)
HOLDER_LOSSES = (Condition.HOLDER_DESTROYED, *WOUNDS)
# These come of destroying what a house owns.
HOUSE_LOSSES = (
    Condition.NONE_LEFT,
    Condition.LOSSES,
    Condition.POWER_SHORT,
    Condition.FACTORIES_GONE,
    Condition.TYPE_ABSENT,
    Condition.TYPE_GONE,
    Chore.DEFEAT,
)


class Holdings:
    """What holds each tag at one moment. Whoever asks about many subgoals makes one of these for them all."""

    def __init__(self, world: GameView) -> None:
        self._world = world

    @cached_property
    def actors(self) -> dict[LiveTag, list[ActorView]]:
        return _grouped((actor.tag, actor) for actor in self._world.actors.values() if actor.tag)

    @cached_property
    def cells(self) -> dict[LiveTag, list[Cell]]:
        return _grouped((tag, cell) for cell, tag in self._world.logic.cell_tags.items())


def _grouped(pairs: Iterable[tuple[LiveTag, _Holder]]) -> dict[LiveTag, list[_Holder]]:
    groups: dict[LiveTag, list[_Holder]] = {}
    for tag, holder in pairs:
        groups.setdefault(tag, []).append(holder)
    return groups


@dataclass(frozen=True, slots=True)
class Subgoal:
    """An event of a trigger to bring about, or a chore. That of an event means the same in any run."""

    kind: Condition | Chore
    subject: str = ""  # the ID of the trigger or team, or the name of the house or object
    position: int = 0
    trigger: Trigger | None = field(default=None, compare=False)
    call: Call | None = field(default=None, compare=False)
    team: Team | None = field(default=None, compare=False)

    @classmethod
    def of_event(cls, trigger: Trigger, call: Call) -> Subgoal:
        return cls(call.spec.condition, trigger.id, call.item.position, trigger, call)

    def detached(self) -> Subgoal:
        """Return the subgoal of an event without its parts of the map, so that it can go to another process."""
        return Subgoal(self.kind, self.subject, self.position)

    def attached(self, wiring: Wiring) -> Subgoal:
        if self.trigger or isinstance(self.kind, Chore):
            return self
        call = next(each for each in wiring.events[self.subject] if each.item.position == self.position)
        return Subgoal.of_event(wiring.scenario.triggers[self.subject], call)

    @property
    def event(self) -> Call:
        assert self.call is not None
        return self.call

    def words(self, scenario: Scenario) -> str:
        if self.trigger:
            return f"{describe(scenario, self.event.item)}, for trigger {label(self.trigger)}"
        return self.kind.format(subject=self.subject, team=self.team and label(self.team))

    def copies(self, world: GameView) -> list[LiveTrigger]:
        return live_copies(world, self.trigger)

    def counts_down(self, world: GameView) -> bool:
        """Say whether the event has to happen to every holder of the tag, and not just to one."""
        return any(each.tag.definition.persistence == Persistence.SEMI_PERSISTENT for each in self.copies(world))

    def holders(self, world: GameView, holdings: Holdings | None = None) -> list[ActorView]:
        """Return the objects that carry the trigger."""
        actors = (holdings or Holdings(world)).actors
        return [actor for tag in self._tags(world) for actor in actors.get(tag, ())]

    def _tags(self, world: GameView) -> list[LiveTag]:
        return list(dict.fromkeys(copy.tag for copy in self.copies(world)))

    def cells(self, world: GameView, holdings: Holdings | None = None) -> list[Cell]:
        """Return the cells on which an arrival is offered to the trigger."""
        tags, by_tag = self._tags(world), (holdings or Holdings(world)).cells
        cells = [cell for tag in tags for cell in by_tag.get(tag, ())]
        span, listeners = range(1, world.ground.side), world.listeners
        if self.kind is Condition.ENTRY_ON_ROW:
            return [(x, y) for y in sorted({y for _, y in cells} & listeners.marked_rows) for x in span]
        if self.kind is Condition.ENTRY_ON_COLUMN:
            hidden = listeners.marked_rows if world.logic.quirks.crossing_cell_hides_column else ()
            columns = sorted({x for x, _ in cells} & listeners.marked_columns)
            return [(x, y) for x in columns for y in span if y not in hidden]
        if self.kind is Condition.ENTRY_IN_ZONE:
            return [cell for tag, cell in listeners.zones if tag in tags]
        return cells

    def house(self, world: GameView) -> HouseView | None:
        """Return the house that the event names, or else the trigger's own."""
        if self.trigger is None:
            return world.houses.get(self.subject)
        if self.event.spec.takes("house"):
            return world.house(self.event.house)
        return world.house(world.scenario.owner_of(self.trigger))

    def houses(self, world: GameView) -> list[HouseView]:
        """Return the houses whose arrival counts."""
        if self.event.spec.takes("house") and self.event.number("house") == ANY_HOUSE:
            return list(world.houses.values())
        return [house] if (house := self.house(world)) else []

    def _recruits(self, world: GameView) -> list[ActorView]:
        """Return the team's members or, if it has none, those from whom it would recruit."""
        assert self.team is not None
        members = [each for team in world.teams.values() if team.definition is self.team for each in team.members]
        house, roster = world.house(world.scenario.house_of(self.team.house)), world.roster_of(self.team)
        return members or [each for each in (house.troops() if house else ()) if each.stats in roster]

    def victims(self, world: GameView, holdings: Holdings | None = None) -> list[ActorView]:
        """Return the objects whose death would bring the event nearer."""
        if self.kind in HOLDER_LOSSES:
            return self.holders(world, holdings)
        if self.kind is Chore.HALT:
            return self._recruits(world)
        if self.kind is Condition.TYPE_GONE:
            return [each for each in world.actors.values() if each.stats.id == self.event.type_id()]
        house = self.house(world) if self.kind in HOUSE_LOSSES else None
        owned = list(house.actors.values()) if house else []
        match self.kind:
            case Condition.POWER_SHORT:
                return [each for each in owned if each.power > 0]
            case Condition.FACTORIES_GONE:
                return [each for each in owned if each.stats.type.factory is not None]
            case Condition.TYPE_ABSENT:
                return [each for each in owned if each.stats.id == self.event.type_id()]
            case Condition.NONE_LEFT if house and self.event.spec.among is not Among.SIGNIFICANT:
                return list(house.counted(self.event.spec))
        kinds = self.call.spec.counts if self.call else tuple(Kind)
        counts_all = self.kind is Condition.LOSSES and Kind.STRUCTURE not in kinds  # a lost unit always counts
        return [
            each
            for each in owned
            if each.stats.counts_as in kinds and (counts_all or not each.stats.type.insignificant)
        ]


BEGIN, WAIT, LONG_WAIT = Subgoal(Chore.BEGIN), Subgoal(Chore.WAIT), Subgoal(Chore.WAIT, "long")
AWAIT_HELP = Subgoal(Chore.RECEIVE)


def live_copies(world: GameView, trigger: Trigger | None) -> list[LiveTrigger]:
    return [copy for copy in world.logic.copies_of(trigger) if copy.in_play and copy.tag.alive and not copy.destroyed]
