"""Orders that take more than one click: a route, an attack-move, an escort, and an attack on all that match.

The schedule reviews each object's standing order once a game second, and gives it the next click when one is needed.
"""

from collections.abc import Callable
from typing import NamedTuple

from openrts.formats.play import Order, Place
from openrts.scenario import cell_words
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.play import naming
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.state.house import House
from openrts.sim.state.world import World
from openrts.sim.systems import missions

_ESCORT_DISTANCE = 3 * LEPTONS
_NEAR_ENOUGH = 6  # cells from the end of an attack-move, which leaves room for an army to stand around it


class Duty(NamedTuple):
    """How far one object has got with a standing order."""

    order: Order
    house: House
    company: tuple[Actor, ...]  # all who were given the order
    legs_begun: int = 0
    target: Actor | None = None
    given_up: tuple[Actor, ...] = ()  # the targets that it could not get at


Duties = dict[Actor, Duty]


def is_standing(order: Order) -> bool:
    return bool(order.via) or order.all or order.do in ("attack-move", "escort")


def targets(world: World, actor: Actor, order: Order) -> list[Actor]:
    return [each for each in naming.select(world, order.target or ()) if each.on_map and each is not actor]


def hand_over(world: World, duties: Duties, order: Order, actors: list[Actor]) -> None:
    """The objects have been given an order, which ends any standing order that they had."""
    company = tuple(actors)
    for actor in actors:
        duties.pop(actor, None)
        if is_standing(order):
            missions.assign(world, actor, Mission.GUARD)
            duties[actor] = Duty(order, actor.house, company)
            _review(world, duties, actor)


def review_all(world: World, duties: Duties) -> None:
    bereft = []
    for actor, duty in list(duties.items()):
        if actor.on_map and actor.house is duty.house and not actor.team:
            _review(world, duties, actor)
            continue
        del duties[actor]
        if not actor.strength and duty.order.do != "move":  # a move reports each loss by itself
            bereft.append((duty.order, duty.company))
    for order, company in dict.fromkeys(bereft):
        if not any(each.alive for each in company):
            world.fail(order, "all who were given it have been lost")


def _review(world: World, duties: Duties, actor: Actor) -> None:
    if duty := _NEXT_CLICK[duties[actor].order.do](world, actor, duties[actor]):
        duties[actor] = duty
    else:
        del duties[actor]


def _route(order: Order) -> tuple[Place, ...]:
    assert order.to is not None
    return (*order.via, order.to)


def _start_leg(world: World, actor: Actor, duty: Duty, mission: Mission) -> Duty:
    cell = naming.cell_at(world.scenario, _route(duty.order)[duty.legs_begun])
    missions.move(world, actor, world.ground.node(cell), mission)
    return duty._replace(legs_begun=duty.legs_begun + 1)


def _follow_route(world: World, actor: Actor, duty: Duty) -> Duty | None:
    if actor.errand is not duty.order:
        if duty.legs_begun == len(_route(duty.order)):
            return None
        duty = _start_leg(world, actor, duty, Mission.MOVE)
        actor.errand = duty.order
    return duty


def _attack_move(world: World, actor: Actor, duty: Duty) -> Duty | None:
    """The game's Patrol mission fights what it meets and then goes on."""
    if actor.mission is Mission.PATROL:
        return duty
    ground = world.ground
    if duty.legs_begun and ground.gap_squared(actor.node, actor.destination) > _NEAR_ENOUGH**2:
        goal = cell_words(naming.cell_at(world.scenario, _route(duty.order)[duty.legs_begun - 1]))
        world.fail(duty.order, f"{actor.name} found no route to {goal}, and stopped at {cell_words(actor.cell)}")
    return _start_leg(world, actor, duty, Mission.PATROL) if duty.legs_begun < len(_route(duty.order)) else None


def _attack_all(world: World, actor: Actor, duty: Duty) -> Duty | None:
    if actor.target and actor.ordered:
        return duty
    if actor.ammo == 0:  # an aircraft comes back when it has reloaded
        return duty._replace(target=None) if actor.house.owned_with("Helipad") else None
    left = [each for each in targets(world, actor, duty.order) if missions.can_attack(actor, each)]
    if duty.target in left and actor.retry_at > world.frame:
        duty = duty._replace(given_up=(*duty.given_up, duty.target))
    target = min((each for each in left if each not in duty.given_up), key=actor.distance_squared, default=None)
    if target is None:
        if left:
            world.fail(duty.order, f"{actor.name} can't get at {left[0].name} from {cell_words(actor.cell)}")
        return None
    missions.attack(world, actor, target)
    return duty._replace(target=target)


def _escort(world: World, actor: Actor, duty: Duty) -> Duty | None:
    ward = duty.target
    if ward is None or not ward.alive:
        ward = min(targets(world, actor, duty.order), key=actor.distance_squared, default=None)
    if ward is None:
        return None
    leader = ward.carrier or ward
    if not actor.target and leader.on_map:
        if not actor.is_within(_ESCORT_DISTANCE + leader.half_width, leader):
            if world.frame >= actor.retry_at:
                missions.move(world, actor, leader.node, Mission.PATROL)
        elif actor.mission is not Mission.AREA_GUARD:
            missions.assign(world, actor, Mission.AREA_GUARD)
    return duty._replace(target=ward)


_NEXT_CLICK: dict[str, Callable[[World, Actor, Duty], Duty | None]] = {
    "move": _follow_route,
    "attack-move": _attack_move,
    "attack": _attack_all,
    "escort": _escort,
}
