"""Tiberium poisons soldiers and heals some creatures, and veins attack what stands in them."""

import numpy as np

from openrts.generic.grid import no_links, open_exits
from openrts.generic.regions import label_regions
from openrts.scenario import Kind
from openrts.sim.kernels.field import GROUND, TIBERIUM, VEINS
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import Actor
from openrts.sim.state.system import System, only_for
from openrts.sim.state.world import World
from openrts.sim.systems import blasts, damage, lifecycle, missions, repair
from openrts.sim.systems.tiberium import Fields

_VEIN_INTERVAL = 2  # frames


class Hazards(System):
    CONTAINERS = ("entangled", "bathing")

    def __init__(self, world: World) -> None:
        self.entangled: set[Actor] = set()  # those that veins are attacking
        self.bathing: set[Actor] = set()  # those that tiberium is healing
        _mark_veins(world)

    def on_appear(self, world: World, actor: Actor) -> None:
        self._expose(world, actor)

    @only_for(lambda stats: Ability.TIBERIUM_HEAL in stats.abilities[-1])
    def on_hit(self, world: World, victim: Actor, attacker: Actor | None, before: int) -> None:
        if Ability.TIBERIUM_HEAL in victim.abilities:
            self._expose(world, victim)

    def on_arrive(self, world: World, actor: Actor) -> None:
        if not world.ground.has_mark(actor.node, VEINS | TIBERIUM):
            return
        self._expose(world, actor)
        is_prey = actor.stats.kind is Kind.INFANTRY and Ability.TIBERIUM_PROOF not in actor.abilities
        if is_prey and actor.on_map and world.ground.is_tiberium(actor.node):
            _poison(world, actor)

    def _expose(self, world: World, actor: Actor) -> None:
        if actor not in self.entangled and _is_in_veins(world, actor):
            self.entangled.add(actor)
            world.later(_VEIN_INTERVAL, _strangle, actor)
        if actor not in self.bathing and _is_bathing(world, actor):
            self.bathing.add(actor)
            world.later(world.catalogue.frames("TiberiumHeal", 1 / 60), _bathe, actor)


def _mark_veins(world: World) -> None:
    """Veins attack only where they are mature, on level ground, and part of a veinhole's field."""
    grid, overlays = world.scenario.grid, world.scenario.profile.table("game.ini").section("VeinOverlays")
    if not overlays or not (holes := grid.overlay == overlays.get_int("Veinhole")).any():
        return
    veins = grid.overlay == overlays.get_int("Veins")
    whole = (veins | holes | (grid.overlay == overlays.get_int("Rim"))).astype(np.uint8).ravel()
    fields = label_regions(open_exits(whole, grid.side, grid.side), whole, no_links(), grid.side, grid.side)
    is_mature = veins & (grid.overlay_data >= overlays.get_int("FirstMature")) & (grid.ramp == 0)
    world.ground.field.marks[is_mature.ravel() & np.isin(fields, fields[holes.ravel()])] |= VEINS


def _cell_under(world: World, actor: Actor) -> int:
    """Return the cell whose ground it touches, or 0."""
    is_down = actor.on_map and actor.altitude == GROUND and actor.node < world.ground.cells
    return world.ground.index(actor.cell) if is_down else 0


def _is_in_veins(world: World, actor: Actor) -> bool:
    return Ability.VEIN_PROOF not in actor.abilities and world.ground.has_mark(_cell_under(world, actor), VEINS)


def _strangle(world: World, actor: Actor) -> None:
    catalogue = world.catalogue
    warhead = catalogue.combat.get_str("VeinholeWarhead")
    if not warhead or not _is_in_veins(world, actor):
        world.system(Hazards).entangled.remove(actor)
        return
    world.later(_VEIN_INTERVAL, _strangle, actor)
    blasts.strike(world, actor, catalogue.general.get_int("VeinDamage", 5), catalogue.warhead(warhead))


def _is_bathing(world: World, actor: Actor) -> bool:
    is_able = Ability.TIBERIUM_HEAL in actor.abilities and not actor.stats.is_building
    return is_able and actor.is_damaged and world.ground.is_tiberium(_cell_under(world, actor))


def _bathe(world: World, actor: Actor) -> None:
    if _is_bathing(world, actor):
        damage.heal(world, actor, repair.step_of(world, actor.stats))
        world.later(world.catalogue.frames("TiberiumHeal", 1 / 60), _bathe, actor)
    else:
        world.system(Hazards).bathing.remove(actor)


def _poison(world: World, soldier: Actor) -> None:
    """A soldier who dies of it comes back as a visceroid."""
    damage.hurt(world, soldier, max(world.system(Fields).crop_at(soldier.node).power // 10, 1), forced=True)
    if soldier.alive or not world.scenario.basic.section.get_bool("TiberiumDeathToVisceroid", True):
        return
    kind = world.scenario.rules.find_type(world.catalogue.general.get_str("SmallVisceroid"), Kind.UNIT)
    if kind and (neutral := world.house(world.scenario.house("Neutral"))):
        visceroid = lifecycle.create_extra(world, world.catalogue.stats(kind.id, Kind.UNIT), neutral)
        if lifecycle.place_or_remove(world, visceroid, soldier.node, radius=0):
            missions.idle(world, visceroid)
