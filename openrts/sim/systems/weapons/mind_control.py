"""Mind control takes an object over for as long as its controller lives and keeps hold of it."""

from openrts.sim.state.actor import Actor, Mission, Spot
from openrts.sim.state.armament import WeaponEffect
from openrts.sim.state.catalogue import Weapon
from openrts.sim.state.house import House
from openrts.sim.state.system import System
from openrts.sim.state.world import World
from openrts.sim.systems import damage, membership, missions

_REVIEW_INTERVAL = 30


class MindControl(System):
    CONTAINERS = ("thralls", "controllers")

    def __init__(self, world: World) -> None:
        self.thralls: dict[Actor, tuple[Actor, House]] = {}  # each one's controller, and the house that it came from
        self.controllers: set[Actor] = set()  # those that have an appointment

    def on_special_shot(self, world: World, firer: Actor, target: Spot, weapon: Weapon) -> None:
        if weapon.effect is not WeaponEffect.MIND_CONTROL:
            return
        held = self.held_by(firer)
        has_room = weapon.figure == 1 or len(held) < weapon.figure or _is_unlimited(world, weapon)
        if isinstance(target, Actor) and has_room and is_susceptible(world, target, firer.house):
            if held and weapon.figure == 1 and not _is_unlimited(world, weapon):
                self.release(world, held[0])
            self._seize(world, firer, target, weapon)
        if firer.on_map:
            missions.lose_target(world, firer)

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        self.thralls.pop(wreck, None)
        if wreck in self.controllers:
            self.release_all(world, wreck)

    def held_by(self, controller: Actor) -> list[Actor]:
        return [each for each, (holder, _) in self.thralls.items() if holder is controller and each.alive]

    def release_all(self, world: World, controller: Actor) -> None:
        for thrall in self.held_by(controller):
            self.release(world, thrall)

    def release(self, world: World, thrall: Actor) -> None:
        if bond := self.thralls.pop(thrall, None):
            convert(world, thrall, bond[1], enthralled=False)

    def _seize(self, world: World, controller: Actor, victim: Actor, weapon: Weapon) -> None:
        self.thralls[victim] = controller, victim.house
        if controller not in self.controllers:
            self.controllers.add(controller)
            world.later(_REVIEW_INTERVAL, _review, controller, _is_unlimited(world, weapon))
        convert(world, victim, controller.house, enthralled=True)


def is_susceptible(world: World, victim: Actor, house: House) -> bool:
    is_proof = victim.stats.roles.mind_proof or victim.enthralled or world.frame < victim.invulnerable_until
    return not is_proof and victim.house is not house and victim.name not in world.protected


def convert(world: World, actor: Actor, house: House, *, enthralled: bool) -> None:
    """Hand an object to a house. The computer sends the ones that it takes hunting."""
    actor.enthralled = enthralled
    missions.classify(world, actor)
    membership.leave(world, actor)
    damage.change_owner(world, actor, house)
    if actor.on_map and actor.gait and enthralled and not house.human:
        missions.assign(world, actor, Mission.HUNT)


def _is_unlimited(world: World, weapon: Weapon) -> bool:
    return world.scenario.rules.section(weapon.id).get_bool("InfiniteMindControl")


def _review(world: World, controller: Actor, overloads: bool) -> None:
    """A controller can leave the game with no hook, as when it is sold. One that holds too many is hurt by that."""
    state, combat = world.system(MindControl), world.catalogue.combat
    if not controller.alive:
        state.release_all(world, controller)
    held = len(state.held_by(controller))
    if not held:
        state.controllers.remove(controller)
        return
    levels = list(zip(*map(combat.get_ints, ("OverloadCount", "OverloadDamage", "OverloadFrames")), strict=False))
    _, points, frames = next((each for each in levels if each[0] >= held), levels[-1]) if levels else (0, 0, 0)
    world.later(frames if overloads and frames > 0 else _REVIEW_INTERVAL, _review, controller, overloads)
    if overloads:
        damage.hurt(world, controller, points, forced=True)
