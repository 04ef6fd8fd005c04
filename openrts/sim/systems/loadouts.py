"""Some objects change their weapons: soldiers by digging in, and vehicles by whom they carry."""

from dataclasses import replace

from openrts.sim.kernels.field import LEPTONS
from openrts.sim.state.actor import RANK_ELITE, Actor, Mission
from openrts.sim.state.catalogue import Weapon
from openrts.sim.state.system import System, only_for
from openrts.sim.state.world import World
from openrts.sim.systems import missions
from openrts.sim.systems.difficulty import listed_for
from openrts.sim.systems.weapons import fallout

_QUICKEST = 10  # frames. Shots that would come quicker are fired as fewer and heavier ones


class Loadouts(System):
    CONTAINERS = ("settling",)

    def __init__(self, world: World) -> None:
        self.settling: set[Actor] = set()  # the computer's soldiers who are about to dig in

    @only_for(lambda stats: stats.deployed_weapons)
    def on_mission(self, world: World, actor: Actor) -> None:
        if actor not in self.settling and _would_dig_in(actor):
            self.settling.add(actor)
            world.later(listed_for(world, actor.house, "AIAutoDeployFrameDelay", 25), _dig_in_by_itself, actor)

    def on_load_change(self, world: World, carrier: Actor) -> None:
        roles = carrier.stats.roles
        if roles.gunner or roles.open_topped:
            arm = _gunners_weapon if roles.gunner else _riders_weapons
            carrier.loadout = arm(world, carrier) if carrier.passengers else None
            if carrier.on_map:
                missions.take_stance(world, carrier)


def volley(weapon: Weapon, pace: float) -> Weapon:
    """Return a weapon that does as much as `pace` of the given one."""
    frames = weapon.reload / pace
    reload_time = max(round(frames), min(_QUICKEST, weapon.reload))
    return replace(weapon, reload=reload_time, damage=round(weapon.damage * reload_time / frames))


def deploy(world: World, actor: Actor) -> None:
    """Dig in or pack up. A type whose second weapon strikes all around it fires that once instead."""
    if actor.dug_in:
        pack_up(world, actor)
        return
    missions.assign(world, actor, Mission.GUARD)
    if actor.stats.deployed_weapons:
        actor.dug_in = True
        actor.loadout = actor.stats.armament.deployed(elite=actor.rank >= RANK_ELITE)
        missions.take_stance(world, actor)
        missions.come_to_ground(world, actor)
    elif world.frame >= actor.ready_at:
        weapon = world.catalogue.weapon(actor.stats.type.secondary or "")
        actor.ready_at = world.frame + weapon.reload
        fallout.discharge(world, actor.cell, weapon, actor)


def pack_up(world: World, actor: Actor) -> None:
    actor.dug_in, actor.loadout = False, None
    missions.take_stance(world, actor)


def _would_dig_in(actor: Actor) -> bool:
    is_at_ease = actor.mission is Mission.GUARD and not actor.dug_in and not actor.goal and not actor.ordered
    return is_at_ease and bool(actor.on_map) and not actor.house.human and actor.stats.flag("Deployer")


def _dig_in_by_itself(world: World, soldier: Actor) -> None:
    world.system(Loadouts).settling.remove(soldier)
    if _would_dig_in(soldier):
        deploy(world, soldier)


def _gunners_weapon(world: World, vehicle: Actor) -> tuple[Weapon, ...]:
    mode = vehicle.passengers[0].stats.type.section.get_int("IFVMode")
    return vehicle.stats.armament.single(f"Weapon{max(mode, 0) + 1}", elite=vehicle.rank >= RANK_ELITE)


def _riders_weapons(world: World, vehicle: Actor) -> tuple[Weapon, ...]:
    """All the riders are taken to have the weapon of the first who has a plain one. It stands in for the vehicle's."""
    combat, armed = world.catalogue.combat, []
    for rider in vehicle.passengers:
        key = "Secondary" if rider.stats.type.section.get_int("OpenTransportWeapon") == 1 else "Primary"
        armed += [each for each in rider.stats.armament.single(key, elite=rider.rank >= RANK_ELITE) if not each.effect]
    if not armed:
        return vehicle.stats.weapons
    points = int(armed[0].damage * combat.get_float("OpenToppedDamageMultiplier", 1))
    reach = armed[0].range + combat.get_int("OpenToppedRangeBonus") * LEPTONS
    return (volley(replace(armed[0], damage=points, range=reach), len(armed)), *vehicle.stats.weapons)
