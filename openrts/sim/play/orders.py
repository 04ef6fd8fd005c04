"""Carrying out the verbs of a play file. Each returns what is wrong if it can't be done, and nothing is dropped."""

from collections.abc import Callable

from openrts.formats.play import ENDINGS, Order
from openrts.scenario import Cell, Kind
from openrts.sim.play import naming, standing
from openrts.sim.state.actor import Actor, Mission, Spot
from openrts.sim.state.house import House, Job
from openrts.sim.state.world import World
from openrts.sim.systems import (
    combat,
    damage,
    deployment,
    garrisons,
    lifecycle,
    membership,
    missions,
    repair,
    services,
    spies,
    superweapons,
    transport,
)
from openrts.sim.systems.economy import harvesting, production, upkeep
from openrts.triggers.host import NEVER

Problem = str | None

MOST_IN_ONE_ORDER = 1_000
# What a player could not do with a mouse.
STAND_INS = frozenset({"protect", "damage", "destroy", "cloak", "uncloak", "build", "credits", "set", "clear"})
# These are no clicks, so they may be given while input is locked, and to objects that are off the map.
_NO_CLICKS = STAND_INS | {"group", "wait", "solve"}


def check(world: World, order: Order) -> None:
    """Raise ValueError if the order names something that this map can never have."""
    for who in filter(None, (order.who, order.target, order.by)):
        naming.check_who(world, who)
    for place in (*order.via, order.to, order.at):
        if place is not None:
            naming.cell_at(world.scenario, place)
    if order.house is not None:
        naming.house_named(world, order.house)
    if order.type is not None and order.do != "launch":
        naming.type_named(world, order.type)
    if order.goal is not None and order.goal not in ENDINGS:
        naming.trigger_named(world.scenario, order.goal)
    for scope, index in (("local", order.local), ("global", order.global_)):
        if index is not None and index >= (limit := world.logic.quirks.variable_limit(scope)):
            raise ValueError(f"variables run from 0 to {limit - 1}, so there is no {index}")
        if index is not None and not world.scenario.has_variable(scope, index):
            raise ValueError(f"[VariableNames] has no {scope} {index}, and only those that it has exist")
    if order.do == "produce" and (order.amount or 0) > MOST_IN_ONE_ORDER:
        raise ValueError(f"one order may produce {MOST_IN_ONE_ORDER:,} at most")


def carry_out(world: World, order: Order) -> list[Actor]:
    """Return the objects that have dropped what they were doing in order to obey."""
    actors = naming.select(world, order.who) if order.who else []
    house = naming.house_named(world, order.house) if order.house else None
    is_players = house is world.player or any(actor.house is world.player for actor in actors)
    locked = world.input_locked and is_players and order.do not in _NO_CLICKS
    world.trace.emit("order", do=order.do, line=order.line, objects=[each.name for each in actors], locked=locked)
    if order.name is not None:
        world.groups[order.name] = frozenset(actor.name for actor in actors)
    answers = {actor: _order_object(world, actor, order) for actor in actors}
    if order.who is None:
        problems = [_ORDERS_TO_THE_GAME[order.do](world, order)]
    else:
        problems = list(answers.values()) or [f"nothing alive matches {naming.spell(order.who)}"]
    for problem in dict.fromkeys(filter(None, problems)):
        world.fail(order, problem)
    return [actor for actor, problem in answers.items() if not problem and _takes_over(order)]


def is_in_production(world: World, order: Order) -> bool:
    return order.do == "produce" and any(job.order is order for job in _house(world, order).jobs)


def _takes_over(order: Order) -> bool:
    return order.do not in _NO_CLICKS and order.do != "select"


def _order_object(world: World, actor: Actor, order: Order) -> Problem:
    if not actor.alive:  # an earlier one of the same order took it along
        return None
    if not actor.on_map and order.do not in _NO_CLICKS:
        return f"{actor.name} is not on the map"
    if actor.team and _takes_over(order):
        membership.leave(world, actor)  # as a click does; the script would otherwise take it straight back
    return _ORDERS_TO_OBJECTS[order.do](world, actor, order)


def _cell(world: World, order: Order) -> Cell:
    place = order.at if order.to is None else order.to
    return naming.cell_at(world.scenario, (0, 0) if place is None else place)


def _house(world: World, order: Order) -> House:
    return naming.house_named(world, order.house or "")


def _move(world: World, actor: Actor, order: Order) -> Problem:
    if not actor.gait:
        return f"{actor.name} can't move"
    if not standing.is_standing(order):
        missions.move(world, actor, world.ground.node(_cell(world, order)))
        actor.errand = order
    return None


def _escort(world: World, actor: Actor, order: Order) -> Problem:
    if standing.targets(world, order) in ([], [actor]):
        return f"nothing on the map matches {naming.spell(order.target or ())}"
    return _move(world, actor, order)


def _go_for(
    mission: Mission, fit: Callable[[Actor, Spot], bool], verb: str
) -> Callable[[World, Actor, Order], Problem]:
    """An order with a target: the nearest that matches, and that the object can do this to."""

    def give(world: World, actor: Actor, order: Order) -> Problem:
        targets: list[Spot] = [world.spot(_cell(world, order))] if order.target is None else []
        targets += [each for each in standing.targets(world, order) if each is not actor]
        if order.target and not targets:
            return f"nothing on the map matches {naming.spell(order.target)}"
        target = min((each for each in targets if fit(actor, each)), key=actor.distance_squared, default=None)
        if target is None:
            return f"{actor.name} can't {verb} {naming.spell(order.target) if order.target else 'the ground'}"
        if mission is Mission.ENTER and isinstance(target, Actor) and (refusal := transport.refusal(target)):
            return refusal
        if not standing.is_standing(order):
            missions.attack(world, actor, target, mission)
            actor.errand = order
        return None

    return give


def _can_enter(actor: Actor, target: Spot) -> bool:
    if not isinstance(target, Actor) or not actor.gait:
        return False
    if target.stats.is_building:
        return missions.may_lodge(actor, target) or services.serves(target, actor) or missions.may_enter(actor, target)
    return transport.takes(target, actor)


def _can_capture(actor: Actor, target: Spot) -> bool:
    return isinstance(target, Actor) and missions.may_enter(actor, target)


def _harvest(world: World, actor: Actor, order: Order) -> Problem:
    if not actor.stats.harvester:
        return f"{actor.name} is not a harvester"
    if not harvesting.docks_of(actor):
        return f"{actor.house.name} has no refinery for {actor.name}"
    missions.assign(world, actor, Mission.HARVEST)
    if order.at is not None:
        missions.head_for(world, actor, world.ground.node(_cell(world, order)))
    return None


def _unload(world: World, actor: Actor, order: Order) -> Problem:
    if not actor.passengers:
        return f"{actor.name} carries nobody"
    if actor.stats.is_building:
        garrisons.evict(world, actor)
    else:
        transport.unload(world, actor)
        actor.errand = order
    return None


def _disguise(world: World, actor: Actor, order: Order) -> Problem:
    if not actor.stats.roles.disguises:
        return f"{actor.name} can't disguise itself"
    models = (each for each in standing.targets(world, order) if each.stats.kind is Kind.INFANTRY and each is not actor)
    model = min(models, key=actor.distance_squared, default=None)
    if model is None:
        return f"no soldier on the map matches {naming.spell(order.target or ())}"
    spies.disguise(world, actor, model)
    return None


def _launch(world: World, order: Order) -> Problem:
    at, to = (None if place is None else naming.cell_at(world.scenario, place) for place in (order.at, order.to))
    return superweapons.launch(world, _house(world, order), order.type or "", at or (0, 0), to)


def _hurt(world: World, actor: Actor, order: Order) -> Problem:
    attacker = next(iter(naming.select(world, order.by)), None) if order.by else None
    if order.by and attacker is None:
        return f"nothing alive matches {naming.spell(order.by)}"
    damage.hurt(world, actor, actor.strength if order.amount is None else order.amount, attacker, forced=True)
    return None


def _protect(world: World, actor: Actor, _: Order) -> None:
    world.protected |= {actor.name}


def _switch(world: World, actor: Actor, order: Order) -> Problem:
    lifecycle.switch(world, actor, on=bool(order.on))
    return None if actor.switched_on == order.on else f"{actor.name} is not a building that draws power"


def _set_cloak(world: World, actor: Actor, order: Order) -> None:
    actor.visible_until, actor.cloak_is_fixed = 0 if order.do == "cloak" else NEVER, True
    missions.listen(world, actor)


def _select(world: World, actor: Actor, _: Order) -> None:
    if actor.house.human and not actor.loaner and actor.stats.flag("Selectable", True):
        world.logic.offer(actor, "selected")


def _build(world: World, order: Order) -> Problem:
    stats = naming.type_named(world, order.type or "")
    return production.complete(world, _house(world, order), stats, _cell(world, order))


def _produce(world: World, order: Order) -> None:
    job = Job(naming.type_named(world, order.type or ""), None if order.at is None else _cell(world, order), order)
    for _ in range(1 if order.amount is None else order.amount):
        production.queue(world, _house(world, order), job)


def _cancel(world: World, order: Order) -> Problem:
    return production.cancel(world, _house(world, order), naming.type_named(world, order.type or ""))


def _demolish(world: World, order: Order) -> Problem:
    x, y = cell = _cell(world, order)
    return None if combat.demolish(world, world.spot(cell)) else f"there is no wall or standing bridge at {x},{y}"


def _set_credits(world: World, order: Order) -> None:
    house = _house(world, order)
    world.pay(house, (order.amount or 0) - house.credits)


def _set_variable(world: World, order: Order) -> None:
    variable = ("global", order.global_ or 0) if order.local is None else ("local", order.local)
    world.logic.set_variable(variable, int(order.do == "set"))


_ORDERS_TO_OBJECTS: dict[str, Callable[[World, Actor, Order], Problem]] = {
    **dict.fromkeys(("move", "attack-move"), _move),
    "escort": _escort,
    "guard": lambda world, actor, _: missions.assign(world, actor, Mission.AREA_GUARD),
    "attack": _go_for(Mission.ATTACK, missions.can_attack, "attack"),
    "enter": _go_for(Mission.ENTER, _can_enter, "enter"),
    "capture": _go_for(Mission.CAPTURE, _can_capture, "capture"),
    "hunt": lambda world, actor, _: missions.assign(world, actor, Mission.HUNT),
    "stop": lambda world, actor, _: missions.idle(world, actor),
    "deploy": lambda world, actor, _: deployment.deploy(world, actor),
    "disguise": _disguise,
    "unload": _unload,
    "sell": lambda world, actor, _: upkeep.sell(world, actor),
    "harvest": _harvest,
    "repair": lambda world, actor, _: repair.start_repair(world, actor),
    "switch": _switch,
    "select": _select,
    "group": lambda *_: None,
    "protect": _protect,
    **dict.fromkeys(("damage", "destroy"), _hurt),
    **dict.fromkeys(("cloak", "uncloak"), _set_cloak),
}
_ORDERS_TO_THE_GAME: dict[str, Callable[[World, Order], Problem]] = {
    **dict.fromkeys(("wait", "solve"), lambda *_: None),  # the schedule does their work
    "build": _build,
    "produce": _produce,
    "cancel": _cancel,
    "launch": _launch,
    "destroy": _demolish,
    "credits": _set_credits,
    **dict.fromkeys(("set", "clear"), _set_variable),
}
