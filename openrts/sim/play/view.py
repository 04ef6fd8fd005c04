"""The read-only view of a running game. Analyses and players see the game through this, and change it only by orders.

A view stays true as the game runs and when it is restored. The objects that it hands out stay the same objects
through a restore of the game's own snapshots, but its mappings do not, so ask for a mapping each time.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from typing import cast

from openrts.formats.play import Who
from openrts.generic.bus import EventBus
from openrts.scenario import Cell, records
from openrts.scenario.parameters import Call
from openrts.scenario.teams import Team as TeamType
from openrts.sim.kernels.field import (
    AIR,
    ANY_DISTANCE,
    BURROWS,
    FIXED,
    FLIES,
    GROUND,
    LEPTONS,
    PLAYABLE,
    SEEN,
    TIBERIUM,
    UNDERGROUND,
    VEINS,
    WALKS,
)
from openrts.sim.play import naming
from openrts.sim.play.protocols import ActorView, GroundView, HouseView, LogicView, SpotView, TeamView
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import Actor, Footstep, Mission, Point
from openrts.sim.state.armament import WeaponEffect
from openrts.sim.state.catalogue import FRAMES_PER_MINUTE, KIND_NAMES, Stats, Warhead, Weapon
from openrts.sim.state.house import House
from openrts.sim.state.roles import Lodging
from openrts.sim.state.team import Team, roster_of
from openrts.sim.state.world import World
from openrts.sim.systems import bridges, deployment, missions
from openrts.sim.systems.crates import Crates
from openrts.sim.systems.economy import licences, production, sites
from openrts.sim.systems.economy.harvesting import Harvesting
from openrts.sim.systems.economy.production import makes
from openrts.sim.systems.economy.storage import Storage
from openrts.sim.systems.spotlights import Spotlights
from openrts.sim.systems.teams import recruiting
from openrts.sim.systems.tiberium import Fields
from openrts.sim.systems.transport import carries
from openrts.sim.systems.weapons.mind_control import MindControl
from openrts.sim.systems.weather import Weather
from openrts.triggers.events import is_satisfied
from openrts.triggers.host import Offer
from openrts.triggers.tags import LiveTrigger

__all__ = [
    "AIR", "ANY_DISTANCE", "BURROWS", "FIXED", "FLIES", "FRAMES_PER_MINUTE", "GROUND", "KIND_NAMES", "LEPTONS",
    "PLAYABLE", "SEEN", "TIBERIUM", "UNDERGROUND", "VEINS", "WALKS", "Ability", "ActorView", "GameView", "GroundView",
    "HouseView", "Lodging", "LogicView", "Mission", "SpotView", "Stats", "TeamView", "Warhead", "Weapon",
    "WeaponEffect", "carries", "makes",
]  # fmt: skip


class GameView:
    def __init__(self, world: World) -> None:
        self._world = world
        self.scenario = world.scenario
        self.catalogue = world.catalogue
        self.difficulty = world.difficulty
        self.listeners = world.listeners
        self.player: HouseView = world.player
        self.ground: GroundView = world.ground
        self.logic: LogicView = world.logic
        self.bus: EventBus = world.trace.bus  # it carries each `Record` and each `Examination`

    # The game as a whole

    @property
    def frame(self) -> int:
        """This is the frame that is running, or that ran last."""
        return self._world.trace.frame

    @property
    def input_locked(self) -> bool:
        return self._world.input_locked

    @property
    def ambient(self) -> int:
        return self._world.ambient

    @property
    def light_is_fading(self) -> bool:
        return self._world.system(Weather).fading

    @property
    def storm(self) -> bool:
        return self._world.storm

    @property
    def crates(self) -> Mapping[int, bool]:
        """This says, for each node that has a crate, whether tags hear of it."""
        return self._world.system(Crates).lying

    def holds_now(self, trigger: LiveTrigger, event: Call) -> bool:
        """Say whether an event would be satisfied if the trigger were examined now, with nothing offered."""
        return is_satisfied(self._world.logic, trigger, event, Offer())

    def watch_steps(self, callback: Callable[[ActorView, Cell | None], object]) -> None:
        """Hear of each step of every object, with the cell that it left. That is None as it is put on the map."""
        self.bus.subscribe(Footstep, callback, lambda step: callback(*step))
        self._world.ground.clock.all_heard = True

    # Objects

    @property
    def actors(self) -> Mapping[int, ActorView]:
        """These are the living objects by slot, oldest first."""
        return self._world.actors

    @property
    def slots(self) -> int:
        """Every slot in use is below this number."""
        return len(self._world.bodies)

    def every_actor(self, slots: slice = slice(None)) -> list[ActorView]:
        """List every object that the game has had, dead or alive, or those in a range of slots."""
        return [body for body in self._world.bodies[slots] if isinstance(body, Actor)]

    def as_actor(self, thing: object) -> ActorView | None:
        """Return a spot, or the object of an offer, as an object. A bare cell gives None."""
        return thing if isinstance(thing, Actor) else None

    def select(self, who: Who) -> list[ActorView]:
        return list(naming.select(self._world, who))

    def near(self, centre: Point, radius: int) -> list[ActorView]:
        """List the objects on the map within so many leptons, oldest first."""
        return list(self._world.near(centre.x, centre.y, radius))

    def building_at(self, cell: Cell) -> ActorView | None:
        return self._world.building_at(cell)

    def target_of(self, actor: ActorView) -> SpotView | None:
        return self._world.target_of(_actor(actor))

    def best_weapon(self, actor: ActorView, target: ActorView) -> Weapon | None:
        return missions.best_weapon(_actor(actor), _actor(target))

    def can_attack(self, actor: ActorView, target: ActorView) -> bool:
        return missions.can_attack(_actor(actor), _actor(target))

    def may_enter(self, soldier: ActorView, target: ActorView) -> bool:
        """Say whether a soldier can be sent to capture, mend, spy on or steal an object."""
        return missions.may_enter(_actor(soldier), _actor(target))

    def may_lodge(self, lodger: ActorView, building: ActorView) -> bool:
        return missions.may_lodge(_actor(lodger), _actor(building))

    def mind_controlled(self) -> list[tuple[ActorView, HouseView]]:
        """List the objects that a controller holds, each with the house that it would go back to."""
        thralls = self._world.system(MindControl).thralls if self.catalogue.mechanics.special_weapons else {}
        return [(actor, house) for actor, (_, house) in thralls.items() if actor.alive]

    def beam_at(self, tower: ActorView) -> tuple[int, int]:
        """Return where a spotlight falls in the middle of its sweep, in leptons."""
        return self._world.system(Spotlights).beam_at(_actor(tower))

    def fallen_bridges_near(self, hut: Cell) -> list[int]:
        return bridges.fallen_near(self._world, hut)

    # Houses and what they can build

    @property
    def houses(self) -> Mapping[str, HouseView]:
        return self._world.houses

    def house(self, definition: records.House | None) -> HouseView | None:
        return self._world.house(definition)

    def obstacle(self, house: HouseView, stats: Stats) -> str | None:
        """Say why a house can't build a type now, if it can't."""
        return production.obstacle(self._world, _house(house), stats)

    def is_licensed(self, house: HouseView, stats: Stats) -> bool:
        """Say whether a house's tech level and country allow it a type, given the buildings for it."""
        world = self._world
        is_banned = world.catalogue.mechanics.countries_build and licences.ban(world, _house(house), stats)
        return 0 <= world.tech_level(stats.type) <= house.definition.tech_level and not is_banned

    def licences(self, house: HouseView) -> object:
        """Return a value that changes whenever `is_licensed` may."""
        return tuple(self._world.tech_levels.items()), _house(house).stolen_tech

    def storage_room(self, house: HouseView) -> int:
        """Count the bails of tiberium that it has room for. What it harvests beyond that is lost."""
        return self._world.system(Storage).room(_house(house))

    def bails_at(self, node: int) -> int:
        """Count the bails of tiberium on a cell."""
        return int(self._world.system(Fields).bails[node]) if self._world.ground.is_tiberium(node) else 0

    def load_of(self, harvester: ActorView) -> int:
        """Count the bails that a harvester carries."""
        load = self._world.system(Harvesting).loads.get(_actor(harvester))
        return load.bails if load else 0

    def any_of(self, prerequisite: str) -> list[str]:
        """List the types that meet a prerequisite, which is given in capitals."""
        return list(self.scenario.rules.buildings_for(prerequisite))

    def is_clear_site(self, stats: Stats, corner: Cell) -> bool:
        return deployment.is_clear_site(self._world, stats, corner)

    def unfit_site(self, house: HouseView, stats: Stats, corner: Cell) -> str | None:
        """Say why a house can't put a building there, if it can't."""
        return sites.unfit_site(self._world, _house(house), stats, corner)

    # Teams

    @property
    def teams(self) -> Mapping[int, TeamView]:
        return self._world.teams

    @property
    def teams_made(self) -> int:
        """This is the serial number of the newest team."""
        return self._world.teams_made

    def roster_of(self, definition: TeamType) -> Counter[Stats]:
        return roster_of(self._world, definition)

    def may_join(self, team: TeamView, actor: ActorView) -> bool:
        return recruiting.may_join(self._world, cast(Team, team), _actor(actor))


def _actor(view: ActorView) -> Actor:
    return cast(Actor, view)


def _house(view: HouseView) -> House:
    return cast(House, view)
