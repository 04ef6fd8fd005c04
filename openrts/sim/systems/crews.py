"""Soldiers step out of what is destroyed or sold. While one of them lives, his house is not wiped out."""

from openrts.scenario import Kind
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.catalogue import Stats
from openrts.sim.state.system import System
from openrts.sim.state.world import World
from openrts.sim.systems import damage, diplomacy, lifecycle, missions

_WEAKEST = 5  # points of strength
_SIDES = ("Allied", "Soviet", "Third")
_MOST_SURVIVORS = 5
_ENGINEER_CHANCE, _TECHNICIAN_CHANCE = 25, 15


class Crews(System):
    def on_destroyed(self, world: World, wreck: Actor) -> None:
        if wreck.stats.kind is Kind.UNIT and wreck.hijacker:
            _let_hijacker_out(world, wreck, wreck.hijacker)
        elif wreck.stats.kind is Kind.UNIT and wreck.crew_escapes:
            _let_crew_out(world, wreck)
        elif wreck.stats.is_building and wreck.crew_escapes:
            # The game removes these two kinds late, and then lets their survivors out a second time.
            is_late = Ability.EXPLODES in wreck.abilities or wreck.mission is Mission.SELLING
            for _ in range(1 + is_late):
                _let_survivors_out(world, wreck)


def _let_hijacker_out(world: World, wreck: Actor, stats: Stats) -> None:
    """The hijacker steps out of the wreck, and takes back the tag that he brought."""
    soldier = lifecycle.create(world, stats, wreck.house)
    _wound(world, soldier, soldier.strength // 2)
    if wreck.tag and wreck.tag.transferable:
        world.logic.attach(soldier, wreck.tag)
        world.logic.attach(wreck, None)
    if lifecycle.place_near(world, soldier, wreck.node):
        _send_off(world, soldier)
    else:
        damage.destroy(world, soldier)


def _let_crew_out(world: World, wreck: Actor) -> None:
    stats = wreck.stats
    if not stats.flag("Crewed") or stats.type.passengers or stats.type.art.get_int("DeathFrames") > 0:
        return
    escapes = world.dice.chance(100 * world.catalogue.general.get_float("CrewEscape", 0.5))
    if escapes and (soldier := _crew_member(world, wreck)):
        _wound(world, soldier, soldier.strength // 2)
        _step_out(world, soldier, wreck.node)


def _let_survivors_out(world: World, ruin: Actor) -> None:
    """Each cell of the footprint may yield one, until the count is used up."""
    left = _survivor_count(world, ruin)
    odds = 3 - ruin.mined + 6 * ruin.captured  # A cell yields a survivor once in so many times.
    for cell in world.ground.footprint(ruin.stats, ruin.cell):
        if left and world.dice.below(odds) == 0 and (soldier := _crew_member(world, ruin)):
            left -= 1
            _wound(world, soldier, soldier.strength)
            _step_out(world, soldier, cell)


def evacuate(world: World, building: Actor) -> None:
    """Let the whole crew out of a building that has been sold."""
    for _ in range(_survivor_count(world, building)):
        soldier = _crew_member(world, building)
        if soldier and lifecycle.place_or_remove(world, soldier, building.node):
            missions.idle(world, soldier)


def _survivor_count(world: World, building: Actor) -> int:
    general = world.catalogue.general
    divisor = general.get_int(_by_side(world, building, "SurvivorDivisor"), 100) * (2 if building.captured else 1)
    if not divisor or not building.stats.flag("Crewed"):
        return 0
    count = int(building.house.price(building.stats) * general.get_float("SurvivorRate", 0.5) / divisor)
    return min(max(count, 1), _MOST_SURVIVORS)


def _by_side(world: World, home: Actor, key: str) -> str:
    """Rules that lack one of these keys have one for each side in its place."""
    if key in world.catalogue.general or not world.catalogue.mechanics.countries_build:
        return key
    return _SIDES[min(diplomacy.side_of(world, home.house) or 0, len(_SIDES) - 1)] + key


def _crew_member(world: World, home: Actor) -> Actor | None:
    """Make one of an object's crew. A building's civilian is left out of his house's tally."""
    kind, dice = home.stats.type, world.dice
    if kind.factory is Kind.STRUCTURE and not home.captured and dice.chance(_ENGINEER_CHANCE):
        key = "Engineer"
    else:
        key = "Technician" if kind.primary and dice.chance(_TECHNICIAN_CHANCE) else _by_side(world, home, "Crew")
    crew = world.scenario.rules.find_type(world.catalogue.general.get_str(key), Kind.INFANTRY)
    if crew is None:
        return None
    soldier = lifecycle.create_extra(world, world.catalogue.stats(crew.id, Kind.INFANTRY), home.house)
    if soldier.stats.flag("Nominal") and home.stats.is_building and "Buildup" in kind.art:
        lifecycle.stop_counting(world, soldier)
    return soldier


def _wound(world: World, soldier: Actor, most: int) -> None:
    soldier.strength = min(world.dice.between(_WEAKEST, max(most, _WEAKEST)), soldier.strength)


def _step_out(world: World, soldier: Actor, node: int) -> None:
    """A survivor who finds no room on the node or beside it is lost."""
    if lifecycle.place_or_remove(world, soldier, node, radius=1):
        _send_off(world, soldier)


def _send_off(world: World, soldier: Actor) -> None:
    """The computer's survivors go hunting."""
    missions.assign(world, soldier, Mission.GUARD if soldier.house.human else Mission.HUNT)
