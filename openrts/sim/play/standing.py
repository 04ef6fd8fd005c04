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


class StandingOrder(NamedTuple):
    """This is a standing order, and how far one object has got with it."""

    order: Order
    house: House
    company: tuple[Actor, ...]  # all who were given the order
    legs_begun: int = 0
    target: Actor | None = None
    given_up: tuple[Actor, ...] = ()  # the targets that it could not get at


StandingOrders = dict[Actor, StandingOrder]


class _Round:
    """A round reviews several objects. Nothing moves or dies during it, so an order's targets are selected once."""

    def __init__(self, world: World, ongoing: StandingOrders) -> None:
        self.world = world
        self._ongoing = ongoing
        self._matches: dict[int, dict[int, Actor]] = {}

    def review(self, actor: Actor) -> None:
        if progress := _NEXT_CLICK[self._ongoing[actor].order.do](self, actor, self._ongoing[actor]):
            self._ongoing[actor] = progress
        else:
            del self._ongoing[actor]

    def is_last(self, actor: Actor) -> bool:
        """Say whether no other object still has this one's order."""
        order = self._ongoing[actor].order
        return not any(progress.order is order for other, progress in self._ongoing.items() if other is not actor)

    def matches(self, order: Order) -> dict[int, Actor]:
        """Return the order's targets by their slots."""
        if id(order) not in self._matches:
            self._matches[id(order)] = {each.slot: each for each in targets(self.world, order)}
        return self._matches[id(order)]


def is_standing(order: Order) -> bool:
    return bool(order.via) or order.all or order.do in ("attack-move", "escort")


def targets(world: World, order: Order) -> list[Actor]:
    return [each for each in naming.select(world, order.target or ()) if each.on_map]


def hand_over(world: World, ongoing: StandingOrders, order: Order, actors: list[Actor]) -> None:
    """The objects have been given an order, which ends any standing order that they had."""
    company, this_round = tuple(actors), _Round(world, ongoing)
    for actor in actors:
        ongoing.pop(actor, None)
        if is_standing(order):
            missions.assign(world, actor, Mission.GUARD)
            ongoing[actor] = StandingOrder(order, actor.house, company)
            this_round.review(actor)


def review_all(world: World, ongoing: StandingOrders) -> None:
    with_losses, this_round = [], _Round(world, ongoing)
    for actor, progress in list(ongoing.items()):
        if actor.on_map and actor.house is progress.house and not actor.team:
            this_round.review(actor)
            continue
        del ongoing[actor]
        if not actor.strength and progress.order.do != "move":  # a move reports each loss by itself
            with_losses.append((progress.order, progress.company))
    for order, company in dict.fromkeys(with_losses):
        if not any(each.alive for each in company):
            world.fail(order, "all who were given it have been lost")


def _route(order: Order) -> tuple[Place, ...]:
    assert order.to is not None
    return (*order.via, order.to)


def _start_leg(world: World, actor: Actor, progress: StandingOrder, mission: Mission) -> StandingOrder:
    cell = naming.cell_at(world.scenario, _route(progress.order)[progress.legs_begun])
    missions.move(world, actor, world.ground.node(cell), mission)
    return progress._replace(legs_begun=progress.legs_begun + 1)


def _follow_route(this_round: _Round, actor: Actor, progress: StandingOrder) -> StandingOrder | None:
    if actor.errand is not progress.order:
        if progress.legs_begun == len(_route(progress.order)):
            return None
        progress = _start_leg(this_round.world, actor, progress, Mission.MOVE)
        actor.errand = progress.order
    return progress


def _attack_move(this_round: _Round, actor: Actor, progress: StandingOrder) -> StandingOrder | None:
    """The game's Patrol mission fights what it meets and then goes on."""
    if actor.mission is Mission.PATROL:
        return progress
    world = this_round.world
    if progress.legs_begun and world.ground.gap_squared(actor.node, actor.destination) > _NEAR_ENOUGH**2:
        goal = cell_words(naming.cell_at(world.scenario, _route(progress.order)[progress.legs_begun - 1]))
        world.fail(progress.order, f"{actor.name} found no route to {goal}, and stopped at {cell_words(actor.cell)}")
    has_more = progress.legs_begun < len(_route(progress.order))
    return _start_leg(world, actor, progress, Mission.PATROL) if has_more else None


def _attack_all(this_round: _Round, actor: Actor, progress: StandingOrder) -> StandingOrder | None:
    world = this_round.world
    if actor.target and actor.ordered:
        return _turn_aside(this_round, actor, progress) if actor.next_node else progress
    if actor.ammo == 0:  # an aircraft comes back when it has reloaded
        return progress._replace(target=None) if actor.house.owned_with("Helipad") else None
    left = this_round.matches(progress.order).values()
    if progress.target and progress.target in left and actor.retry_at > world.frame:
        progress = progress._replace(given_up=(*progress.given_up, progress.target))
    engaged = _engage_nearest(world, actor, progress, left)
    missed = next((each for each in progress.given_up if each in left), None)
    if missed and not engaged and this_round.is_last(actor):  # until then, another may still get at it
        world.fail(progress.order, f"{actor.name} can't get at {missed.name} from {cell_words(actor.cell)}")
    return engaged


def _turn_aside(this_round: _Round, actor: Actor, progress: StandingOrder) -> StandingOrder:
    """Switch to a target that has come into range, as a player would, unless the present one is in range too."""
    world, matches = this_round.world, this_round.matches(progress.order)
    slots = world.ground.slots_near(actor.x, actor.y, actor.ground_range)
    in_range = [matches[slot] for slot in slots if slot in matches]
    if not in_range or progress.target in in_range:
        return progress
    return _engage_nearest(world, actor, progress, in_range) or progress


def _engage_nearest(
    world: World, actor: Actor, progress: StandingOrder, choice: Iterable[Actor]
) -> StandingOrder | None:
    for target in sorted(choice, key=actor.distance_squared):
        if target is not actor and target not in progress.given_up and missions.can_attack(actor, target):
            missions.attack(world, actor, target)
            return progress._replace(target=target)
    return None


def _escort(this_round: _Round, actor: Actor, progress: StandingOrder) -> StandingOrder | None:
    world, ward = this_round.world, progress.target
    if ward is None or not ward.alive:
        others = (each for each in this_round.matches(progress.order).values() if each is not actor)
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
    return progress._replace(target=ward)


_NEXT_CLICK: dict[str, Callable[[_Round, Actor, StandingOrder], StandingOrder | None]] = {
    "move": _follow_route,
    "attack-move": _attack_move,
    "attack": _attack_all,
    "escort": _escort,
}
