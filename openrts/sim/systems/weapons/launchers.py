"""Launchers and carriers send out missiles and planes, which can be shot down on their way."""

from typing import NamedTuple

from openrts.scenario import Kind
from openrts.sim.kernels.field import AIR
from openrts.sim.state.actor import Actor, Mission, Spot
from openrts.sim.state.armament import WeaponEffect
from openrts.sim.state.catalogue import Weapon
from openrts.sim.state.system import System, only_for
from openrts.sim.state.world import World
from openrts.sim.systems import combat, lifecycle, missions

_BETWEEN_LAUNCHES = 10  # frames


class Sortie(NamedTuple):
    launcher: Actor
    target: Spot
    weapon: Weapon


class Launchers(System):
    CONTAINERS = ("sorties",)

    def __init__(self, world: World) -> None:
        self.sorties: dict[Actor, Sortie] = {}  # by missile or plane

    def on_special_shot(self, world: World, firer: Actor, target: Spot, weapon: Weapon) -> None:
        if weapon.effect not in (WeaponEffect.LAUNCH, WeaponEffect.AIRSTRIKE):
            return
        if not world.scenario.rules.find_type(weapon.spawn, Kind.AIRCRAFT):
            world.trace.emit_once("note", text=f"the rules list no aircraft for {firer.stats.id} to launch")
            return
        for number in range(weapon.burst):
            world.later(number * _BETWEEN_LAUNCHES, _take_off, Sortie(firer, target, weapon))

    def on_settle(self, world: World, actor: Actor) -> None:
        """A missile comes down on the place where its target was, and a plane finds the target itself."""
        if sortie := self.sorties.pop(actor, None):
            launcher, target, weapon = sortie
            is_blind = actor.stats.flag("MissileSpawn") and target.node != actor.node
            at = world.passing_spot(actor.cell) if is_blind or not target.on_map else target
            lifecycle.remove(world, actor)
            combat.detonate(world, at, weapon.damage, weapon.warhead, launcher if launcher.alive else None)

    @only_for(lambda stats: not stats.bulk)
    def on_mission(self, world: World, actor: Actor) -> None:
        if actor in self.sorties and actor.mission is not Mission.MISSILE:  # as when all of a house are sent hunting
            missions.move(world, actor, self.sorties[actor].target.node, Mission.MISSILE)

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        """A carrier that has lost a plane takes longer over its next attack."""
        sortie = self.sorties.pop(wreck, None)
        if sortie and not wreck.stats.flag("MissileSpawn"):
            delay = sortie.launcher.stats.type.section.get_int("SpawnRegenRate")
            sortie.launcher.ready_at += max(delay, 0) // sortie.weapon.burst


def _take_off(world: World, sortie: Sortie) -> None:
    launcher, target, weapon = sortie
    if not launcher.on_map or not target.on_map:
        return
    start = world.ground.nearest_border(launcher.node) if weapon.effect is WeaponEffect.AIRSTRIKE else launcher.node
    spawn = lifecycle.create_uncounted(world, world.catalogue.stats(weapon.spawn, Kind.AIRCRAFT), launcher.house)
    lifecycle.place(world, spawn, start, altitude=AIR)
    if spawn.on_map and spawn.gait:
        missions.move(world, spawn, target.node, Mission.MISSILE)
        world.system(Launchers).sorties[spawn] = sortie
    else:
        lifecycle.remove(world, spawn)
