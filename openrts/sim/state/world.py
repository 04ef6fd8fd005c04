"""All the state of a running game, in one place. The modules around it are what changes it."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from openrts.scenario import Cell, ObjectType, Scenario, records
from openrts.scenario.parameters import Call, decode
from openrts.scenario.teams import Step
from openrts.sim.kernels.field import LEPTONS, Body, table
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import Actor, Footstep, Spot
from openrts.sim.state.catalogue import Stats, catalogue_of
from openrts.sim.state.ground import MOST_OBJECTS, Ground
from openrts.sim.state.house import House
from openrts.sim.state.listeners import Listeners
from openrts.sim.state.system import Hooks, System
from openrts.triggers.dice import Dice
from openrts.triggers.host import NEVER, Firing
from openrts.triggers.logic import Logic
from openrts.triggers.stateful import Stateful
from openrts.triggers.trace import GameCrashError, Trace
from openrts.triggers.words import describe

if TYPE_CHECKING:
    from openrts.formats.play import Order
    from openrts.sim.state.team import Team

ActionHandler = Callable[["World", Firing, Call], object]
S = TypeVar("S", bound=System)


class _SystemLookup(Protocol):
    def __call__(self, kind: type[S], /) -> S: ...


@lru_cache(maxsize=1)
def _step_decoder(scenario: Scenario) -> Callable[[Step, House], tuple[Call | None, str]]:
    """A search makes many games of one scenario, and they share its decoded steps."""
    known: dict[tuple[int, int, int, str], tuple[Call | None, str]] = {}

    def decode_step(step: Step, house: House) -> tuple[Call | None, str]:
        """Return what a line of a script asks of a house's team, and the words for that."""
        key = step.number, step.argument, step.position, house.name
        if key not in known:
            known[key] = decode(scenario, step), describe(scenario, step, house.name)
        return known[key]

    return decode_step


class World(Stateful):
    UNHASHED = frozenset(
        {
            "scenario",
            "catalogue",
            "listeners",
            "systems",
            "hooks",
            "system",
            "decode_step",
            "frame",
            "firestorms",
            "teams_due",
            "groups",
            "protected",
        }
    )
    CONTAINERS = (
        "groups",
        "houses",
        "bodies",
        "actors",
        "spots",
        "teams",
        "agenda",
        "models_used",
        "tech_levels",
    )

    def __init__(
        self,
        scenario: Scenario,
        houses: dict[str, House],
        actions: dict[str, ActionHandler],
        systems: Sequence[type[System]],
        *,
        difficulty: str,
        seed: int,
    ) -> None:
        self.scenario = scenario
        self.catalogue = catalogue_of(scenario.rules)
        self.difficulty = difficulty
        self.trace = Trace()
        self.frame = 0  # the trace's, kept at hand since nearly everything reads it
        self.dice = Dice(seed, stream=1)
        self.nature = Dice(seed, stream=2)  # for what grows, so that it can't change a fight
        self.ground = Ground(scenario)
        self.ambient = round(100 * scenario.lighting.get_float("Ambient", 1))  # in hundredths of daylight
        self.storm = False  # whether an ion storm rages
        self.firestorms = 0  # the bits of the houses whose firestorm wall is up
        self.houses = houses
        self.player = houses[scenario.player.name] if scenario.player else next(iter(houses.values()))
        # Outside a campaign nobody picks on the passive houses, such as Neutral.
        self.combatants = sum(
            house.bit for house in houses.values() if not (house.passive and scenario.basic.multiplayer)
        )
        self.bodies: list[Spot] = [Spot(self.ground.field.bodies, 0)]  # by slot
        self.actors: dict[int, Actor] = {}  # the living, by slot
        self.gates: tuple[tuple[Actor, tuple[int, ...]], ...] = ()  # each with its cells
        self.spots: dict[Cell, Spot] = {}
        self.teams: dict[int, Team] = {}
        self.teams_made = 0
        self.teams_due = NEVER
        self.agenda: list[tuple[int, int, Callable[..., object], tuple[Any, ...]]] = []
        self.appointments = 0
        self.models_used: set[str] = set()  # the parts that are our own models, and not exact
        self.loading = True
        self.input_locked = False
        self.input_held = False  # by Lock input, which outlasts a zoom
        self.inert = scenario.special_flags.get_bool("Inert")  # whether only forced damage does harm
        self.harvesters_immune = scenario.special_flags.get_bool("HarvesterImmune")
        self.short_game = False
        self.tech_levels: dict[str, int] = {}  # of the types whose level an action has set
        self.spied = 0  # the bits of the houses whose radar the player has a spy in
        self.ally_reveal = scenario.rules.section("AudioVisual").get_bool("AllyReveal", True)
        self.groups: dict[str, frozenset[str]] = {}  # a play file's groups, by the names of their members
        self.protected: frozenset[str] = frozenset()  # the names of those that a play file keeps from harm
        self.decode_step = _step_decoder(scenario)
        self._handler_for = actions.get

        self.logic = Logic(scenario, self, self.trace, difficulty=difficulty, seed=seed)
        self.listeners = Listeners(scenario, self.logic)
        self.systems = tuple(kind(self) for kind in systems)
        self.hooks = Hooks(self.systems)
        self.system = cast(_SystemLookup, {type(each): each for each in self.systems}.__getitem__)

    def parts(self) -> Iterator[Stateful]:
        """Yield all that has state. That includes dead objects and tags, which the living may still point at."""
        yield from (
            self,
            self.trace,
            self.dice,
            self.nature,
            self.ground,
            *self.systems,
            *self.houses.values(),
            *self.teams.values(),
        )
        actors = [body for body in self.bodies if isinstance(body, Actor)]
        yield from actors
        yield from self.logic.parts([*(each.tag for each in actors), *(each.tag for each in self.teams.values())])

    # What the trigger engine asks of its host

    def house(self, definition: records.House | None) -> House | None:
        return self.houses.get(definition.name) if definition else None

    def carry_out(self, firing: Firing, call: Call) -> bool:
        if handler := self._handler_for(call.spec.family):
            handler(self, firing, call)
        return handler is not None

    # Shared services

    def later(self, frames: int, function: Callable[..., object], *arguments: Any) -> None:
        """Call `function(world, *arguments)` that many frames on, at least one, just before the teams' turns."""
        self.appointments += 1
        heapq.heappush(
            self.agenda, (self.frame + (frames if frames > 1 else 1), self.appointments, function, arguments)
        )

    def keep_appointments(self) -> None:
        while self.agenda and self.agenda[0][0] <= self.frame:
            _, _, function, arguments = heapq.heappop(self.agenda)
            function(self, *arguments)

    def report(self, kind: str, actor: Actor, **more: Any) -> None:
        """Put something that has happened to an object in the trace."""
        owner, type_id = actor.house.name, actor.stats.id
        self.trace.emit(
            kind, object=actor.name, label=actor.label, house=owner, type=type_id, cell=[*actor.cell], **more
        )

    def note_step(self, actor: Actor, *, walked: bool) -> None:
        if (bus := self.trace.bus).has_subscribers(Footstep):
            bus.publish(Footstep, Footstep(actor, self.ground.cell(actor.came_from) if walked else None))

    def pay(self, house: House, amount: int) -> None:
        house.credits = max(house.credits + amount, 0)
        self.logic.wake("credits")
        if amount < 0:
            self.hooks.on_spending(self, house)

    def recount(self, topic: str, house: House, stats: Stats) -> None:
        """Wake the tags that count a house's objects of a type."""
        self.logic.wake_counts(topic, house.name, stats.id, stats.counts_as)
        if stats.kind is not stats.counts_as:
            self.logic.wake_counts(topic, house.name, stats.id, stats.kind)

    def factor(self, actor: Actor, ability: Ability) -> float:
        """Say by how much an object's rank and the crates that it has had scale one of its figures."""
        factor = self.catalogue.rank_factors[ability] if actor.rank and ability in actor.abilities else 1.0
        for boosted, percent in actor.boosts:
            factor *= percent / 100 if boosted is ability else 1
        return factor

    def tech_level(self, kind: ObjectType) -> int:
        return self.tech_levels.get(kind.id, kind.tech_level)

    def call_recruiters(self, recruit: Actor) -> None:
        """Wake the teams that have a place for an object, as it may now be free to join one."""
        house, stats = recruit.house, recruit.stats
        for team in self.teams.values():
            if team.house is house and stats in team.places and (not team.under_way or team.definition.reinforce):
                team.wake(self)

    def fail(self, order: Order, reason: str) -> None:
        """A solver's plan is known to reach its goal, so the losses on its way are nothing for an author to mend."""
        if not order.from_solver:
            self.trace.emit("order_failed", do=order.do, line=order.line, reason=reason)

    def new_slot(self) -> int:
        slot = self.ground.clock.slots
        if slot == MOST_OBJECTS:
            raise GameCrashError(f"the map has made {MOST_OBJECTS:,} objects, far more than the game has room for")
        self.ground.clock.slots += 1
        return slot

    def spot(self, cell: Cell) -> Spot:
        """Return a cell as something to aim at."""
        cell = self.ground.cell(self.ground.index(cell))
        if cell not in self.spots:
            self.spots[cell] = Spot(self.ground.field.bodies, self.new_slot())
            self.bodies.append(self.spots[cell])
        return self._put(self.spots[cell], cell)

    def passing_spot(self, cell: Cell) -> Spot:
        """Return a cell as the centre of one blast. It takes no slot, so it can't be anyone's target."""
        return self._put(Spot(table(Body, 1), 0), self.ground.cell(self.ground.index(cell)))

    def _put(self, spot: Spot, cell: Cell) -> Spot:
        spot.put_at(cell, self.ground.node(cell))
        spot.on_map, self.ground.wakes[spot.slot] = True, NEVER
        return spot

    def near(self, x: int, y: int, radius: int) -> list[Actor]:
        """List the objects on the map within so many leptons of a point, oldest first."""
        return list(map(self.actors.__getitem__, self.ground.slots_near(x, y, radius)))

    def attackers_of(self, target: Spot) -> list[Actor]:
        """List the objects that have it as their target, oldest first."""
        return [self.actors[slot] for slot in self.ground.slots_aiming_at(target.slot)]

    def building_at(self, cell: Cell) -> Actor | None:
        return self.actors.get(self.ground.building_on(self.ground.index(cell)))

    def object_at(self, spot: Spot) -> Actor | None:
        standing = (actor for actor in self.near(spot.x, spot.y, LEPTONS) if actor.held == spot.node)
        return next(standing, None) or self.building_at(spot.cell)

    def target_of(self, actor: Actor) -> Spot | None:
        return self.bodies[slot] if (slot := actor.target) else None
