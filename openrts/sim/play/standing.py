"""Orders that take more than one click: a route, an attack-move, an escort, and an attack on all that match.

The schedule reviews each object's standing order once a game second, and gives it the next click when one is needed.
"""

from collections.abc import Callable, Iterable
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


class _Round:
    """One review of several duties. Nothing moves or dies during it, so each order's targets are selected once."""

    def __init__(self, world: World, duties: Duties) -> None:
        self.world = world
        self._duties = duties
        self._matches: dict[int, dict[int, Actor]] = {}

    def review(self, actor: Actor) -> None:
        if duty := _NEXT_CLICK[self._duties[actor].order.do](self, actor, self._duties[actor]):
            self._duties[actor] = duty
        else:
            del self._duties[actor]

    def is_last(self, actor: Actor) -> bool:
        """Say whether no other object still has this one's order."""
        order = self._duties[actor].order
        return not any(duty.order is order for other, duty in self._duties.items() if other is not actor)

    def matches(self, order: Order) -> dict[int, Actor]:
        """Return the order's targets by their slots."""
        if id(order) not in self._matches:
            self._matches[id(order)] = {each.slot: each for each in targets(self.world, order)}
        return self._matches[id(order)]


def is_standing(order: Order) -> bool:
    return bool(order.via) or order.all or order.do in ("attack-move", "escort")


def targets(world: World, order: Order) -> list[Actor]:
    return [each for each in naming.select(world, order.target or ()) if each.on_map]


def hand_over(world: World, duties: Duties, order: Order, actors: list[Actor]) -> None:
    """The objects have been given an order, which ends any standing order that they had."""
    company, this_round = tuple(actors), _Round(world, duties)
    for actor in actors:
        duties.pop(actor, None)
        if is_standing(order):
            missions.assign(world, actor, Mission.GUARD)
            duties[actor] = Duty(order, actor.house, company)
            this_round.review(actor)


def review_all(world: World, duties: Duties) -> None:
    bereft, this_round = [], _Round(world, duties)
    for actor, duty in list(duties.items()):
        if actor.on_map and actor.house is duty.house and not actor.team:
            this_round.review(actor)
            continue
        del duties[actor]
        if not actor.strength and duty.order.do != "move":  # a move reports each loss by itself
            bereft.append((duty.order, duty.company))
    for order, company in dict.fromkeys(bereft):
        if not any(each.alive for each in company):
            world.fail(order, "all who were given it have been lost")


def _route(order: Order) -> tuple[Place, ...]:
    assert order.to is not None
    return (*order.via, order.to)


def _start_leg(world: World, actor: Actor, duty: Duty, mission: Mission) -> Duty:
    cell = naming.cell_at(world.scenario, _route(duty.order)[duty.legs_begun])
    missions.move(world, actor, world.ground.node(cell), mission)
    return duty._replace(legs_begun=duty.legs_begun + 1)


def _follow_route(this_round: _Round, actor: Actor, duty: Duty) -> Duty | None:
    if actor.errand is not duty.order:
        if duty.legs_begun == len(_route(duty.order)):
            return None
        duty = _start_leg(this_round.world, actor, duty, Mission.MOVE)
        actor.errand = duty.order
    return duty


def _attack_move(this_round: _Round, actor: Actor, duty: Duty) -> Duty | None:
    """The game's Patrol mission fights what it meets and then goes on."""
    if actor.mission is Mission.PATROL:
        return duty
    world = this_round.world
    if duty.legs_begun and world.ground.gap_squared(actor.node, actor.destination) > _NEAR_ENOUGH**2:
        goal = cell_words(naming.cell_at(world.scenario, _route(duty.order)[duty.legs_begun - 1]))
        world.fail(duty.order, f"{actor.name} found no route to {goal}, and stopped at {cell_words(actor.cell)}")
    return _start_leg(world, actor, duty, Mission.PATROL) if duty.legs_begun < len(_route(duty.order)) else None


def _attack_all(this_round: _Round, actor: Actor, duty: Duty) -> Duty | None:
    world = this_round.world
    if actor.target and actor.ordered:
        return _turn_aside(this_round, actor, duty) if actor.next_node else duty
    if actor.ammo == 0:  # an aircraft comes back when it has reloaded
        return duty._replace(target=None) if actor.house.owned_with("Helipad") else None
    left = this_round.matches(duty.order).values()
    if duty.target and duty.target in left and actor.retry_at > world.frame:
        duty = duty._replace(given_up=(*duty.given_up, duty.target))
    engaged = _engage_nearest(world, actor, duty, left)
    missed = next((each for each in duty.given_up if each in left), None)
    if missed and not engaged and this_round.is_last(actor):  # until then, another may still get at it
        world.fail(duty.order, f"{actor.name} can't get at {missed.name} from {cell_words(actor.cell)}")
    return engaged


def _turn_aside(this_round: _Round, actor: Actor, duty: Duty) -> Duty:
    """Nobody would let it chase one match past another that is in range, and perhaps firing at it."""
    world, matches = this_round.world, this_round.matches(duty.order)
    slots = world.ground.slots_near(actor.x, actor.y, actor.ground_range)
    in_range = [matches[slot] for slot in slots if slot in matches]
    return duty if not in_range or duty.target in in_range else _engage_nearest(world, actor, duty, in_range) or duty


def _engage_nearest(world: World, actor: Actor, duty: Duty, choice: Iterable[Actor]) -> Duty | None:
    for target in sorted(choice, key=actor.distance_squared):
        if target is not actor and target not in duty.given_up and missions.can_attack(actor, target):
            missions.attack(world, actor, target)
            return duty._replace(target=target)
    return None


def _escort(this_round: _Round, actor: Actor, duty: Duty) -> Duty | None:
    world, ward = this_round.world, duty.target
    if ward is None or not ward.alive:
        others = (each for each in this_round.matches(duty.order).values() if each is not actor)
        ward = min(others, key=actor.distance_squared, default=None)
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


_NEXT_CLICK: dict[str, Callable[[_Round, Actor, Duty], Duty | None]] = {
    "move": _follow_route,
    "attack-move": _attack_move,
    "attack": _attack_all,
    "escort": _escort,
}
