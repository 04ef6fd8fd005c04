"""The objects of a running game."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from openrts.sim.kernels.field import AIR, LEPTONS, Body
from openrts.triggers.host import NEVER
from openrts.triggers.stateful import Stateful

if TYPE_CHECKING:
    from openrts.formats.play import Order
    from openrts.scenario.records import Cell
    from openrts.sim.state.abilities import Ability
    from openrts.sim.state.catalogue import Stats, Weapon
    from openrts.sim.state.house import House
    from openrts.sim.state.team import Team
    from openrts.triggers.tags import LiveTag


class Mission(Enum):
    """A mission is what an object is doing. Each value is the name of the mission's section in the rules."""

    SLEEP = "Sleep"
    ATTACK = "Attack"
    MOVE = "Move"
    QMOVE = "QMove"
    RETREAT = "Retreat"
    GUARD = "Guard"
    STICKY = "Sticky"
    ENTER = "Enter"
    CAPTURE = "Capture"
    HARVEST = "Harvest"
    AREA_GUARD = "Area Guard"
    RETURN = "Return"
    STOP = "Stop"
    AMBUSH = "Ambush"
    HUNT = "Hunt"
    UNLOAD = "Unload"
    SABOTAGE = "Sabotage"
    CONSTRUCTION = "Construction"
    SELLING = "Selling"
    REPAIR = "Repair"
    RESCUE = "Rescue"
    MISSILE = "Missile"
    HARMLESS = "Harmless"
    OPEN = "Open"
    PATROL = "Patrol"

    __hash__ = object.__hash__  # an enum's own is slow

    @classmethod
    def named(cls, name: str) -> Mission:
        return _MISSIONS.get(name.lower(), cls.GUARD)

    @classmethod
    def chosen(cls, word: str | None) -> Mission | None:
        """Return the mission that a parameter picks from the game's list, if it picks one."""
        return _MISSIONS.get(word.lower()) if word else None


# Reading a member off its enum takes as long as two calls, so busy code has the commonest by name.
GUARD, AREA_GUARD, HUNT, PATROL = Mission.GUARD, Mission.AREA_GUARD, Mission.HUNT, Mission.PATROL
MOVE, RETREAT, UNLOAD, SELLING = Mission.MOVE, Mission.RETREAT, Mission.UNLOAD, Mission.SELLING
_MISSIONS = {mission.value.lower(): mission for mission in Mission}


class Point(Protocol):
    """A point is anything with a position in leptons."""

    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...


class Spot(Body, Stateful):
    """A spot can be aimed at. It is a bare cell or, as an `Actor`, an object."""

    def __init__(self, bodies: Any, slot: int) -> None:
        super().__init__(bodies, slot)
        self.slot = slot

    @property
    def key(self) -> int:
        return self.slot

    @property
    def cell(self) -> Cell:
        return self.cell_x, self.cell_y

    def put_at(self, cell: Cell, node: int) -> None:
        self.cell_x, self.cell_y = cell
        self.x, self.y = cell[0] * LEPTONS + LEPTONS // 2, cell[1] * LEPTONS + LEPTONS // 2
        self.node = self.came_from = self.post = node

    def is_within(self, distance: int, other: Point) -> bool:
        return self.distance_squared(other) <= distance * distance

    def distance_squared(self, other: Point) -> int:
        across, down = self.x - other.x, self.y - other.y
        return across * across + down * down


RANK_ELITE = 2
_CLOAKING_TIME = 45  # frames


class Actor(Spot):
    """An actor is a vehicle, soldier, aircraft or building. A reference to a dead one stays safe."""

    # Few objects ever change these, so the rest keep them out of their snapshots.
    loadout: tuple[Weapon, ...] | None = None  # what it fires in place of its type's weapons
    dug_in = False
    enthralled = False  # whether its mind is controlled
    erased = False  # it has been destroyed in a way that leaves nothing behind
    disguise_house: House | None = None  # whose it seems to be
    disguise_type: str | None = None
    way_back = 0  # the node at which a team's transport was loaded

    def __init__(self, bodies: Any, slot: int, name: str, stats: Stats, house: House) -> None:
        super().__init__(bodies, slot)
        self.name = name
        self.stats: Stats = stats
        self.house = house
        self.alive = True
        self.strength = stats.type.strength
        self.mission = GUARD
        self.tag: LiveTag | None = None
        self.weapons: tuple[Weapon, ...] = stats.weapons
        self.ammo = stats.ammo
        self.rank = 0
        self.experience = 0  # towards the next rank, in millionths
        self.boosts: tuple[tuple[Ability, int], ...] = ()  # what crates have given it, each with its percentage
        self.can_cloak = stats.cloaks  # with no generator's help
        self.cloak_is_fixed = False  # by a play file
        self.visible_until = 0 if stats.cloaks else NEVER
        self.berserk = False
        self.panicked = False  # the combat model has no lying down, so only a play file reads this
        self.crippled = False  # a cyborg that has used up its second life
        self.hijacker: Stats | None = None  # the soldier who stole it, and steps out of its wreck
        self.invulnerable_until = 0  # before this frame, only forced damage hurts it
        self.killer: Actor | None = None
        self.crew_escapes = False  # whether the blow that killed it let anybody out
        self.uncounted = stats.type.insignificant  # whether its house's tally leaves it out
        self.seized_from: House | None = None  # by an action that takes a whole base, and that another can undo
        self.limpets = 0  # a bit for each house that has marked it

        self.team: Team | None = None
        self.group = -1
        self.recruitable = True
        self.autocreate_recruitable = True
        self.loaner = False  # an aircraft that leaves the map when its work is done

        self.destination = 0  # the node that it was sent to, where `goal` is the one that it can have
        self.retry_at = 0  # after a failed route, so that a team doesn't flood the map with searches
        self.errand: Order | None = None  # the order to blame if it gives up
        self.at_door = False  # of the transport that it is boarding
        self.carrier: Actor | None = None
        self.passengers: tuple[Actor, ...] = ()
        self.follower: Actor | None = None

        self.facing = 0
        self.upgrades: tuple[Stats, ...] = ()
        self.switched_on = True
        self.power = 0  # what it adds to its house's output, or takes as drain
        self.mined = False
        self.repairing = False
        self.marked_for_repair = False  # so that the computer repairs it
        self.sellable = True  # by the computer, when it can't afford the repairs
        self.captured = False
        self.acts_like = house.acts_like  # a construction yard builds for this side, whoever captures it
        self.sweeps = True  # whether its spotlight, if it has one, is looking for intruders

    @property
    def type_id(self) -> str:
        return self.stats.id

    @property
    def is_flying(self) -> bool:
        return self.altitude == AIR

    @property
    def is_damaged(self) -> bool:
        return self.strength < self.stats.type.strength

    @property
    def abilities(self) -> frozenset[Ability]:
        return self.stats.abilities[self.rank]

    def is_cloaked(self, frame: int) -> bool:
        return frame >= self.visible_until

    def expose(self, until: int) -> None:
        """Drop its cloak, which it begins to raise again on that frame."""
        if self.visible_until < until + _CLOAKING_TIME and not self.cloak_is_fixed:
            self.visible_until = until + _CLOAKING_TIME

    def is_running(self, frame: int) -> bool:
        """Say whether a building's machinery works."""
        has_power = self.switched_on and not (
            self.house.low_power and self.stats.needs_power and self.stats.flag("TogglePower", True)
        )
        return has_power and frame >= self.stunned_until and self.mission is not SELLING

    @property
    def is_busy(self) -> bool:
        return bool(self.goal or self.target or self.next_node)

    @property
    def room(self) -> int:
        return self.stats.seats - len(self.passengers)

    @property
    def label(self) -> str:
        house, kind = self.house.name, self.stats.type.name
        return kind if f"{kind} ".lower().startswith(f"{house} ".lower()) else f"{house} {kind}"


class Footstep(NamedTuple):
    """The bus carries this when an object reaches a cell. `before` is None if it has just been put on the map."""

    actor: Actor
    before: Cell | None
