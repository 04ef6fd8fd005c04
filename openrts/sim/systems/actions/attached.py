"""Actions on objects: those whose tag holds the trigger, however it was fired, and sleepers."""

from collections.abc import Callable

from openrts.scenario.hazards import cannot_be_destroyed, wakes_empty_group
from openrts.scenario.parameters import Call
from openrts.sim.state.actor import RANK_ELITE, Actor, Mission
from openrts.sim.state.world import ActionHandler, World
from openrts.sim.systems import assignments, bridges, damage, lifecycle, missions, ranks
from openrts.sim.systems.crates import Crates
from openrts.sim.systems.economy import upkeep
from openrts.triggers.host import Firing
from openrts.triggers.trace import GameCrashError

_SWEEP = 1
_CURTAIN_RECHARGE = 9900  # frames
_ASLEEP = (Mission.SLEEP, Mission.HARMLESS)


def holders(world: World, firing: Firing) -> list[Actor]:
    tag = firing.trigger.tag
    carriers = (each for each in tag.carriers if isinstance(each, Actor) and each.on_map) if tag.alive else ()
    return sorted(carriers, key=lambda actor: actor.slot)


def _each_holder(effect: Callable[[World, Actor, Call], object]) -> ActionHandler:
    def handler(world: World, firing: Firing, call: Call) -> None:
        for actor in holders(world, firing):
            if actor.on_map:
                effect(world, actor, call)

    return handler


def _change_house(world: World, actor: Actor, call: Call) -> None:
    if house := world.house(call.house):
        damage.change_owner(world, actor, house)


def _destroy(world: World, firing: Firing, _: Call) -> None:
    for actor in holders(world, firing):
        if _survives_anything(world, actor):
            reason = f"Destroy attached building strikes {actor.name} ({actor.label}) for ever, as it can't be killed"
            raise GameCrashError(reason, firing.trigger.plan.id)
        actor.crew_escapes = not actor.stats.is_building  # Forced as the blow is, a vehicle's crew has its chance.
        damage.destroy(world, actor)
    if firing.offer.cell:
        bridges.collapse(world, firing.offer.cell)


def _survives_anything(world: World, actor: Actor) -> bool:
    is_raised_wall = actor.house.firestorm and actor.stats.flag("FirestormWall")
    return is_raised_wall or cannot_be_destroyed(world.scenario, actor.stats.type)


def _wake(world: World, actor: Actor) -> None:
    if actor.on_map and actor.mission in _ASLEEP and not actor.stats.is_building:
        missions.assign(world, actor, Mission.GUARD)


def _wake_all(chosen: Callable[[Actor, bool], bool]) -> ActionHandler:
    def handler(world: World, firing: Firing, _: Call) -> None:
        owner = world.house(firing.trigger.plan.owner)
        for actor in world.actors.values():
            if chosen(actor, actor.house is owner):
                _wake(world, actor)

    return handler


def _wake_group(world: World, firing: Firing, call: Call) -> None:
    group = call.number("group")
    members = [actor for actor in world.actors.values() if actor.group == group]
    if not members and wakes_empty_group(world.scenario, call):
        raise GameCrashError(f"the action wakes group {group}, which nothing is in", firing.trigger.plan.id)
    for actor in members:
        _wake(world, actor)


def _iron_curtain(world: World, firing: Firing, call: Call) -> None:
    """Unless it is forced, the trigger's house needs one of the rules' `IronCurtains`, with power and a charge."""
    house, general = world.house(firing.trigger.plan.owner), world.catalogue.general
    if house is None:
        return
    has_one = any(map(house.stock.get, general.get_list("IronCurtains"))) and not house.low_power
    if call.is_on("forced") or (has_one and world.frame >= house.curtain_ready_at):
        for actor in holders(world, firing):
            actor.invulnerable_until = world.frame + general.get_int("IronCurtainDuration", 675)
        house.curtain_ready_at = world.frame + (
            world.catalogue.frames("IronCurtainRechargeTime", 0) or _CURTAIN_RECHARGE
        )


def _set_group(world: World, firing: Firing, call: Call) -> None:
    """This is the one action that works on the object that sprang the trigger, and on no other."""
    if isinstance(firing.offer.object, Actor):
        firing.offer.object.group = call.number("group")
        world.call_recruiters(firing.offer.object)


def _toggle_train_cargo(world: World, _firing: Firing, _call: Call) -> None:
    crates = world.system(Crates)
    crates.train_cargo = not crates.train_cargo


HANDLERS: dict[str, ActionHandler] = {
    "change_house": _each_holder(_change_house),
    "destroy_attached": _destroy,
    "delete_attached": _each_holder(lambda world, actor, _: lifecycle.remove(world, actor)),
    "sell_attached": _each_holder(lambda world, actor, _: upkeep.sell(world, actor)),
    "turn_off_attached": _each_holder(lambda world, actor, _: lifecycle.switch(world, actor, on=False)),
    "turn_on_attached": _each_holder(lambda world, actor, _: lifecycle.switch(world, actor, on=True)),
    "change_spotlight": _each_holder(
        lambda _, actor, call: setattr(actor, "sweeps", call.number("behavior") == _SWEEP)
    ),
    "go_berserk": _each_holder(lambda world, actor, _: assignments.go_berserk(world, actor)),
    "make_elite": _each_holder(lambda world, actor, _: ranks.set_rank(world, actor, RANK_ELITE)),
    "wake_attached": _each_holder(lambda world, actor, _: _wake(world, actor)),
    "wake_sleepers": _wake_all(lambda actor, own: not own and actor.mission is Mission.SLEEP),
    "wake_harmless": _wake_all(lambda actor, own: own and actor.mission is Mission.HARMLESS),
    "wake_group": _wake_group,
    "iron_curtain": _iron_curtain,
    "set_group": _set_group,
    "toggle_train_cargo": _toggle_train_cargo,
}
