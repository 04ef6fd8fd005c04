"""A dog kills a soldier with one bite. A drone or a squid gets into a vehicle or a ship and eats it from there."""

from openrts.scenario import Kind
from openrts.sim.state.actor import Actor, Mission, Spot
from openrts.sim.state.armament import WeaponEffect
from openrts.sim.state.catalogue import Weapon
from openrts.sim.state.system import System
from openrts.sim.state.world import World
from openrts.sim.systems import blasts, damage, lifecycle, missions


class Parasites(System):
    CONTAINERS = ("inside", "doomed_until")

    def __init__(self, world: World) -> None:
        self.inside: dict[Actor, Actor] = {}  # by host
        self.doomed_until: dict[Actor, int] = {}  # a parasite dies with a host that dies before this frame

    def on_special_shot(self, world: World, firer: Actor, target: Spot, weapon: Weapon) -> None:
        if weapon.effect is not WeaponEffect.PARASITE:
            return
        if not isinstance(target, Actor) or target in self.inside or world.frame < target.invulnerable_until:
            missions.lose_target(world, firer)
        elif target.stats.kind is Kind.INFANTRY:
            damage.hurt(world, target, 0 if target.stats.immune else target.strength, firer)
        elif target.stats.flag("Parasiteable", not target.stats.is_building) and not target.stats.flag("Organic"):
            self.inside[target] = firer
            firer.errand = None
            lifecycle.lift(world, firer)
            _bite(world, target, firer, weapon)
        else:
            _punch(world, firer, target)

    def on_hit(self, world: World, victim: Actor, attacker: Actor | None, before: int) -> None:
        if (parasite := self.inside.get(victim)) and attacker is not parasite:
            points, threshold = before - victim.strength, parasite.stats.type.section.get_int("SuppressionThreshold")
            if points > threshold:
                self.doomed_until[parasite] = world.frame + 2 * points - threshold

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        if wreck in self.inside:
            self.let_out(world, wreck)

    def let_out(self, world: World, host: Actor, *, killed: bool = False) -> None:
        parasite = self.inside.pop(host)
        is_doomed = killed or world.frame < self.doomed_until.pop(parasite, 0)
        if not parasite.alive:
            return
        if is_doomed or not lifecycle.place_near(world, parasite, host.node, radius=3):
            damage.destroy(world, parasite)
            return
        missions.idle(world, parasite)
        if parasite.team:
            parasite.team.wake(world)


def _punch(world: World, firer: Actor, target: Actor) -> None:
    """What a parasite can't get into, it attacks with its other weapon, if it has a real one."""
    name = firer.stats.type.secondary
    if name and not firer.stats.lookout:
        weapon = world.catalogue.weapon(name)
        firer.ready_at = world.frame + weapon.reload
        blasts.strike(world, target, weapon.damage, weapon.warhead, firer)
    else:
        missions.lose_target(world, firer)


def _bite(world: World, host: Actor, parasite: Actor, weapon: Weapon) -> None:
    """A repair depot or the iron curtain kills the parasite."""
    state = world.system(Parasites)
    if state.inside.get(host) is not parasite:
        return
    is_cured = host.mission is Mission.REPAIR or world.frame < host.invulnerable_until
    if is_cured or not host.alive or not parasite.alive:
        state.let_out(world, host, killed=is_cured)
        return
    world.later(weapon.reload, _bite, host, parasite, weapon)
    warhead = world.scenario.rules.section(weapon.warhead.id)
    if warhead.get_int("Paralyzes") > 0:
        host.stunned_until = max(host.stunned_until, world.frame + weapon.reload + 1)
    if warhead.get_bool("Culling") and host.strength <= host.stats.roles.ruined_at:
        damage.hurt(world, host, host.strength, parasite)
    else:
        blasts.strike(world, host, weapon.figure, weapon.warhead, parasite)
