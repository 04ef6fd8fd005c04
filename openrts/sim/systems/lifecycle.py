"""Making objects, putting them on the map, taking them off it, and keeping their houses' books as that happens."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Cell, Locomotor
from openrts.sim.kernels import field
from openrts.sim.kernels.calls import refile
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.kernels.routes import FARTHEST_SUBSTITUTE
from openrts.sim.state.actor import Actor
from openrts.sim.state.catalogue import TRAITS
from openrts.sim.state.system import System
from openrts.sim.systems import membership, missions, sight

if TYPE_CHECKING:
    from openrts.sim.state.catalogue import Stats
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World


class Numbering(System):
    def __init__(self, world: World) -> None:
        self.extras = 0  # how many objects `create_extra` has made


def create(world: World, stats: Stats, house: House, name: str | None = None) -> Actor:
    """Make a new object, which its house owns from now on but which is nowhere yet."""
    slot = world.new_slot()
    name = name or f"{stats.id}#{slot - world.system(Numbering).extras}"
    actor = Actor(world.ground.field.bodies, slot, name, stats, house)
    actor.gait, actor.graph, actor.speed, actor.bulk = stats.gait, stats.graph, stats.speed, stats.bulk
    actor.slows = stats.type.locomotor is Locomotor.DRIVE
    actor.kind, actor.armor_bit = TRAITS[stats.kind], stats.armor_bit
    actor.stagger = len(house.actors) + house.bit.bit_length()  # One more object of another house must not shift it.
    world.bodies.append(actor)
    world.actors[slot] = actor
    enrol(world, actor)
    return actor


def create_extra(world: World, stats: Stats, house: House) -> Actor:
    """Make an object that the game adds by itself, such as a survivor or what a crate holds.

    These are numbered apart, as `E1#x3`. A stored play file names the others by their number, as `E1#57`, and must
    keep its meaning however many extras come before that one.
    """
    numbering = world.system(Numbering)
    numbering.extras += 1
    return create(world, stats, house, f"{stats.id}#x{numbering.extras}")


def create_uncounted(world: World, stats: Stats, house: House) -> Actor:
    """Make an extra that its house's tally leaves out, and that no team can recruit."""
    actor = create_extra(world, stats, house)
    actor.recruitable = actor.autocreate_recruitable = False
    stop_counting(world, actor)
    return actor


def stop_counting(world: World, actor: Actor) -> None:
    """Leave an object out of its house's tally from now on."""
    enrol(world, actor, leaving=True)
    actor.uncounted = True
    enrol(world, actor)


def place(world: World, actor: Actor, node: int, *, altitude: int = field.GROUND) -> None:
    """Put a soldier, vehicle or aircraft at the centre of a node, whoever is there."""
    actor.put_at(world.ground.cell(node), node)
    actor.altitude = field.AIR if actor.stats.roles.hovers else altitude
    if actor.altitude == field.GROUND:
        take_ground(world, actor)
    _appear(world, actor)


def take_ground(world: World, actor: Actor) -> None:
    actor.altitude = field.GROUND
    if not actor.held:
        actor.held = actor.node
        world.ground.field.crowd[actor.node] += actor.bulk


def place_near(world: World, actor: Actor, node: int, radius: int = FARTHEST_SUBSTITUTE) -> bool:
    """Put it on the nearest node that has room, and say whether there was one."""
    free = world.ground.nearest_open(actor.graph, node, bulk=actor.bulk, radius=radius) if actor.bulk else node
    if free:
        place(world, actor, free)
    return bool(free)


def place_or_remove(world: World, actor: Actor, node: int, radius: int = FARTHEST_SUBSTITUTE) -> bool:
    """Put a new object on the nearest node that has room, or take it out of the game. Say whether it was placed."""
    is_placed = place_near(world, actor, node, radius)
    if not is_placed:
        remove(world, actor)
    return is_placed


def erect(world: World, actor: Actor, corner: Cell) -> None:
    """Put a building down, whatever is there."""
    ground, stats = world.ground, actor.stats
    x, y = ground.cell(ground.index(corner))
    width, height = (max(length, 1) for length in stats.type.foundation)
    actor.half_width, actor.half_height = (width - 1) * LEPTONS // 2, (height - 1) * LEPTONS // 2
    actor.put_at((x, y), ground.index((x + width // 2, y + height // 2)))
    last = ground.side * LEPTONS - 1
    actor.x, actor.y = min(actor.x + actor.half_width, last), min(actor.y + actor.half_height, last)
    if not (stats.unseen or stats.flag("FirestormWall") or stats.flag("LaserFence")):
        ground.set_building(ground.footprint(stats, actor.cell), actor.slot, solid=not stats.gate)
    if stats.gate:
        world.gates += ((actor, tuple(ground.footprint(stats, actor.cell))),)
    _appear(world, actor)


def _appear(world: World, actor: Actor) -> None:
    actor.on_map = True
    actor.locked |= world.ground.has_mark(actor.node, field.PLAYABLE)
    update_power(world, actor)
    missions.take_stance(world, actor)
    refile(world.ground.field, actor.slot)
    world.recount("presence", actor.house, actor.stats)
    world.note_step(actor, walked=False)
    world.call_recruiters(actor)
    world.hooks.on_appear(world, actor)
    sight.look(world, actor)


def lift(world: World, actor: Actor) -> None:
    """Take an object off the map, as into a transport."""
    if not actor.on_map:
        return
    ground = world.ground
    for node in (actor.held, actor.leaving):
        if node:
            ground.field.crowd[node] -= actor.bulk
    actor.on_map = actor.held = actor.leaving = actor.next_node = actor.progress = 0
    actor.goal = actor.target = actor.ordered = actor.route_end = 0
    refile(ground.field, actor.slot)
    world.recount("presence", actor.house, actor.stats)
    if actor.stats.is_building:
        cells = ground.footprint(actor.stats, actor.cell)
        ground.set_building([cell for cell in cells if ground.field.building[cell] == actor.slot], 0, solid=False)
        update_power(world, actor)


def remove(world: World, actor: Actor) -> None:
    """Take an object out of the game, with all aboard. No tag hears of it, and none stops counting it."""
    if not actor.alive:
        return
    actor.alive = False
    for passenger in actor.passengers:
        remove(world, passenger)
    if actor.errand:
        world.fail(actor.errand, f"{actor.name} was lost on the way")
    lift(world, actor)
    membership.leave(world, actor)
    if actor.carrier:
        actor.carrier.passengers = tuple(each for each in actor.carrier.passengers if each is not actor)
    enrol(world, actor, leaving=True)
    del world.actors[actor.slot]
    for team in world.teams.values():
        if team.objective is actor:
            team.wake(world)


def enrol(world: World, actor: Actor, *, leaving: bool = False) -> None:
    """Enter an object in its house's books, or strike it out."""
    house, stats, change = actor.house, actor.stats, -1 if leaving else 1
    if leaving:
        house.remove(actor)
    else:
        house.add(actor)
    for part in (stats, *actor.upgrades):
        count_stock(world, house, part, change)
    house.owned[stats.id] = house.owned.get(stats.id, 0) + change
    if world.logic.quirks.honours_dont_score and stats.flag("DontScore"):
        actor.uncounted = True
        house.unscored |= {stats.id}
    if not actor.uncounted:
        house.tally[stats.counts_as] += change
    if stats.is_building and stats not in house.building_types:
        house.building_types |= {stats}
    house.factories += change * (stats.type.factory is not None)
    update_power(world, actor, counted=not leaving)


def count_stock(world: World, house: House, stats: Stats, change: int) -> None:
    if not stats.type.insignificant:
        house.stock[stats.id] = house.stock.get(stats.id, 0) + change
    world.recount("objects", house, stats)


def fit_upgrade(world: World, building: Actor, upgrade: Stats) -> None:
    building.upgrades += (upgrade,)
    count_stock(world, building.house, upgrade, 1)
    update_power(world, building)
    missions.take_stance(world, building)


def update_power(world: World, actor: Actor, *, counted: bool = True) -> None:
    """A building's output falls with its strength. Its drain doesn't."""
    if not actor.stats.is_building:
        return
    power = 0
    if counted and actor.on_map and actor.switched_on:
        power = actor.stats.type.power
        for upgrade in actor.upgrades:
            power += upgrade.type.power
        if actor.passengers and power > 0:
            power += len(actor.passengers) * actor.stats.type.section.get_int("ExtraPower")
        if power > 0:
            power = 0 if world.frame < actor.house.dark_until else power * actor.strength // actor.stats.type.strength
    if power == actor.power:
        return
    house, was_low = actor.house, actor.house.low_power
    before, actor.power = actor.power, power
    _shift_power(world, house, before, power)
    if not world.loading:
        world.hooks.on_power_change(world, actor, was_low)


def add_power(world: World, house: House, amount: int) -> None:
    """Give a house power that comes from no building, or take some away."""
    before, was_low = house.auxiliary_power, house.low_power
    house.auxiliary_power += amount
    _shift_power(world, house, before, house.auxiliary_power)
    for building in house.buildings() if house.low_power != was_low else ():
        world.hooks.on_power_change(world, building, was_low)


def _shift_power(world: World, house: House, before: int, after: int) -> None:
    """One source has changed what it gives or, if that is negative, what it draws."""
    was_low = house.low_power
    house.power_output += max(after, 0) - max(before, 0)
    house.power_drain += max(-after, 0) - max(-before, 0)
    if house.low_power != was_low and not world.loading:
        world.logic.wake("power")
        for building in house.buildings():
            if building.stats.needs_power:
                missions.take_stance(world, building)


def black_out(world: World, house: House, frames: int) -> None:
    """Have a house's buildings make no power for a time."""
    house.dark_until = max(house.dark_until, world.frame + frames)
    _review_power(world, house)
    world.later(frames, _review_power, house)


def _review_power(world: World, house: House) -> None:
    for building in house.buildings():
        update_power(world, building)


def switch(world: World, building: Actor, *, on: bool) -> None:
    """Only a building that draws power, or needs it, has a switch."""
    if building.stats.is_building and (building.stats.type.power < 0 or building.stats.flag("Powered")):
        building.switched_on = on
        update_power(world, building)
        missions.take_stance(world, building)


def leave_map(world: World, actor: Actor) -> None:
    for leaver in (actor, *actor.passengers):
        if leaver.team:
            leaver.team.left_map = True
    actor.errand = None
    world.report("left", actor)
    remove(world, actor)
