"""The rarer special weapons: erasers, time bombs, chaos gas, magnets, suicide charges, prisms and shrapnel."""

from openrts.scenario import Kind
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.state.actor import Actor, Mission, Spot
from openrts.sim.state.armament import WARP_PER_POINT, WeaponEffect, fragments
from openrts.sim.state.catalogue import Weapon
from openrts.sim.state.system import System
from openrts.sim.state.world import World
from openrts.sim.systems import combat, damage, missions

_GRACE = 10  # frames by which a hold outlasts the reload, so that the next shot renews it
_LONGEST_WAIT = 30  # frames between looks at a bomb whose bearer is off the map


class ExoticWeapons(System):
    CONTAINERS = ("warps", "bombed", "mad_until")

    def __init__(self, world: World) -> None:
        self.warps: dict[Actor, int] = {}  # how much has been taken off each object that is being erased
        self.bombed: set[Actor] = set()
        self.mad_until: dict[Actor, int] = {}

    def on_special_shot(self, world: World, firer: Actor, target: Spot, weapon: Weapon) -> None:
        match weapon.effect:
            case WeaponEffect.SUICIDE:
                firer.errand = None
                damage.destroy(world, firer)  # it is the death that sets the charge off
            case WeaponEffect.PRISM:
                combat.detonate(world, target, _with_support(world, firer, weapon), weapon.warhead, firer)
            case WeaponEffect.SHRAPNEL:
                _shatter(world, firer, target, weapon)
            case WeaponEffect.MADDEN:
                self._madden(world, firer, weapon)
            case WeaponEffect.TIME_BOMB:
                self._plant(world, firer, target, weapon)
            case WeaponEffect.ERASE if isinstance(target, Actor):
                self._warp(world, firer, target, weapon)
            case WeaponEffect.LIFT if isinstance(target, Actor) and target.stats.kind is Kind.UNIT:
                target.stunned_until = max(target.stunned_until, firer.ready_at + _GRACE)

    def _warp(self, world: World, firer: Actor, target: Actor, weapon: Weapon) -> None:
        """The target is frozen while the beam is on it, and is unharmed if the beam lets go."""
        if not target.stats.flag("Warpable", True) or world.frame < target.invulnerable_until:
            missions.lose_target(world, firer)
            return
        done = self.warps.get(target, 0) if world.frame < target.stunned_until else 0
        left, frames = target.stats.type.strength * WARP_PER_POINT - done, firer.ready_at - world.frame
        self.warps[target] = done + weapon.figure * frames
        target.stunned_until = max(target.stunned_until, firer.ready_at + _GRACE)
        if left <= weapon.figure * frames:
            world.later(left // weapon.figure, _erase, firer, target)

    def _plant(self, world: World, planter: Actor, target: Spot, weapon: Weapon) -> None:
        if isinstance(target, Actor) and target not in self.bombed:
            self.bombed.add(target)
            world.later(world.catalogue.combat.get_int("IvanTimedDelay", 450), _go_off, planter, target, weapon)
        planter.errand = None
        missions.lose_target(world, planter)

    def _madden(self, world: World, firer: Actor, weapon: Weapon) -> None:
        for victim in world.near(firer.x, firer.y, weapon.warhead.reach or LEPTONS):
            frames = weapon.figure * weapon.warhead.verses[victim.stats.armor] // 100
            if frames and victim.gait and not victim.stats.roles.mind_proof and victim.house_bit & firer.foes:
                self.mad_until[victim], victim.berserk = world.frame + frames, True
                missions.take_stance(world, victim)
                missions.assign(world, victim, Mission.HUNT)
                world.later(frames, _calm_down, victim)


def _erase(world: World, firer: Actor, target: Actor) -> None:
    if firer.on_map and target.on_map and firer.target == target.slot:
        world.system(ExoticWeapons).warps.pop(target, None)
        target.erased = True
        damage.destroy(world, target, firer)


def _go_off(world: World, planter: Actor, bearer: Actor, weapon: Weapon) -> None:
    if bearer.alive and not bearer.on_map:
        world.later(_LONGEST_WAIT, _go_off, planter, bearer, weapon)
        return
    world.system(ExoticWeapons).bombed.remove(bearer)
    if bearer.alive:
        combat.detonate(world, bearer, weapon.damage, weapon.warhead, planter if planter.alive else None)


def _calm_down(world: World, victim: Actor) -> None:
    mad_until = world.system(ExoticWeapons).mad_until
    if mad_until.get(victim) == world.frame:
        del mad_until[victim]
        victim.berserk = False
        if victim.on_map:
            missions.take_stance(world, victim)
            missions.idle(world, victim)


def _with_support(world: World, tower: Actor, weapon: Weapon) -> int:
    """The towers of its house that are idle and in range add their beams to a tower's."""
    general = world.catalogue.general
    helpers = [
        each
        for each in world.near(tower.x, tower.y, weapon.range)
        if each.stats is tower.stats and each.house is tower.house and each.weapons and each.ready_at <= world.frame
    ][: max(general.get_int("PrismSupportMax", 8), 0)]
    for helper in helpers:
        helper.ready_at = world.frame + general.get_int("PrismSupportDelay", 45)
    return int(weapon.damage * (1 + len(helpers) * general.get_float("PrismSupportModifier", 1)))


def _shatter(world: World, firer: Actor, target: Spot, weapon: Weapon) -> None:
    """A shot that hits a unit breaks up, and each fragment strikes another of the enemies around it."""
    pieces = fragments(world.catalogue, weapon) if isinstance(target, Actor) and not target.stats.is_building else ()
    near = world.near(target.x, target.y, pieces[0].range) if pieces else []
    others = [each for each in near if each is not target and each.house_bit & firer.foes and not each.is_flying]
    for _ in range(weapon.burst):
        combat.detonate(world, target, combat.damage_of(world, firer, weapon.figure), weapon.warhead, firer)
    for piece, other in zip(pieces, sorted(others, key=target.distance_squared), strict=False):
        if other.on_map:
            combat.detonate(world, other, piece.damage, piece.warhead, firer)
