"""What a goal may ask of the player, and what on the map each such thing is about."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from openrts.analysis.families import COUNTS_SURVIVORS, NAMES_A_MOVER
from openrts.scenario import Cell, Kind, Scenario, Team, Trigger
from openrts.scenario.parameters import ANY_HOUSE, Call
from openrts.triggers.tags import LiveTrigger, Persistence
from openrts.triggers.words import describe, label

if TYPE_CHECKING:
    from openrts.sim.play.view import ActorView, GameView, HouseView

KILLS = frozenset({"destroyed", "destroyed_by_house", "destroyed_not_infiltrating"})
WOUNDS = frozenset(
    {"attacked", "attacked_by"}
    | {f"{blow}{how}" for blow in ("first_damaged", "half_health", "quarter_health") for how in ("", "_in_combat")}
)
ARRIVALS = frozenset(NAMES_A_MOVER)
# The kinds of object that each event on a house's losses counts.
LOSSES = {
    **COUNTS_SURVIVORS,
    "buildings_lost": (Kind.STRUCTURE,),
    "units_lost": (Kind.UNIT, Kind.INFANTRY, Kind.AIRCRAFT),
    "defeat": tuple(Kind),
}
_CHORES = {
    "begin": "let the mission begin",
    "wait": "wait",
    "escort": "see team {team} on its way",
    "defeat": "defeat {subject}",
    "arm": "get something that can break walls",
    "mend": "mend a bridge",
    "sweep": "fight off the enemy",
    "seize": "capture a factory",
    "unload": "unload the transports",
}


@dataclass(frozen=True, slots=True)
class Want:
    """An event of a trigger to bring about, or a chore. It names no object, so it means the same in any run."""

    family: str  # the event's, or a chore
    subject: str = ""  # the ID of the trigger or team, or the name of the house
    position: int = 0
    trigger: Trigger | None = field(default=None, compare=False)
    call: Call | None = field(default=None, compare=False)
    team: Team | None = field(default=None, compare=False)

    @classmethod
    def of_event(cls, trigger: Trigger, call: Call) -> Want:
        return cls(call.spec.family, trigger.id, call.item.position, trigger, call)

    @property
    def event(self) -> Call:
        assert self.call is not None
        return self.call

    def words(self, scenario: Scenario) -> str:
        if self.trigger:
            return f"{describe(scenario, self.event.item)}, for trigger {label(self.trigger)}"
        return _CHORES[self.family].format(subject=self.subject, team=self.team and label(self.team))

    def copies(self, world: GameView) -> list[LiveTrigger]:
        return live_copies(world, self.trigger)

    def counts_down(self, world: GameView) -> bool:
        """Whether the event has to happen to every holder of the tag, and not just to one."""
        return any(each.tag.definition.persistence == Persistence.SEMI_PERSISTENT for each in self.copies(world))

    def holders(self, world: GameView) -> list[ActorView]:
        """The objects that carry the trigger."""
        tags = {copy.tag for copy in self.copies(world)}
        return [actor for actor in world.actors.values() if actor.tag in tags] if tags else []

    def cells(self, world: GameView) -> list[Cell]:
        """The cells on which an arrival is offered to the trigger."""
        tags = {copy.tag for copy in self.copies(world)}
        cells = [cell for cell, tag in world.logic.cell_tags.items() if tag in tags]
        span, listeners = range(1, world.ground.side), world.listeners
        if self.family == "crosses_row":
            return [(x, y) for y in sorted({y for _, y in cells} & listeners.rows.keys()) for x in span]
        if self.family == "crosses_column":
            hidden = listeners.rows if world.logic.quirks.crossing_cell_hides_column else {}
            columns = sorted({x for x, _ in cells} & listeners.marked_columns)
            return [(x, y) for x in columns for y in span if y not in hidden]
        if self.family == "zone_entry":
            return [cell for tag, cell in listeners.zones if tag in tags]
        return cells

    def house(self, world: GameView) -> HouseView | None:
        """The house that the event names, or else the trigger's own."""
        if self.trigger is None:
            return world.houses.get(self.subject)
        if any(argument.parameter.name == "house" for argument in self.event.arguments):
            return world.house(self.event.house)
        return world.house(world.scenario.owner_of(self.trigger))

    def houses(self, world: GameView) -> list[HouseView]:
        """Those whose arrival counts."""
        if self.event.number("house") == ANY_HOUSE:
            return list(world.houses.values())
        return [house] if (house := self.house(world)) else []

    def victims(self, world: GameView) -> list[ActorView]:
        """The objects whose death would bring the event nearer."""
        if self.family in KILLS | WOUNDS:
            return self.holders(world)
        house = self.house(world) if self.family in (*LOSSES, "low_power", "no_factories", "building_absent") else None
        owned = list(house.actors.values()) if house else []
        match self.family:
            case "low_power":
                return [each for each in owned if each.power > 0]
            case "no_factories":
                return [each for each in owned if each.stats.type.factory is not None]
            case "building_absent":
                return [each for each in owned if each.stats.id == self.event.type_id()]
        counted = (each for each in owned if not each.stats.type.insignificant or self.family == "units_lost")
        return [each for each in counted if each.stats.counts_as in LOSSES[self.family]]


BEGIN, WAIT = Want("begin"), Want("wait")


def live_copies(world: GameView, trigger: Trigger | None) -> list[LiveTrigger]:
    return [copy for copy in world.logic.copies_of(trigger) if copy.in_play and copy.tag.alive and not copy.destroyed]


def commands(world: GameView, house: HouseView) -> bool:
    """Whether the player may give orders to a house: their own, and those that the map puts under their control."""
    return house is world.player or house.human
