"""Depots repair vehicles, hospitals heal soldiers and armories promote them. Medics and mechanics heal in the field.

A client waits beside the building, and does not go inside it.
"""

from openrts.scenario import Kind
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.kernels.targets import ARMS_LENGTH
from openrts.sim.state.actor import RANK_ELITE, Actor, Mission
from openrts.sim.state.catalogue import FRAMES_PER_MINUTE
from openrts.sim.state.system import System, only_for
from openrts.sim.state.world import World
from openrts.sim.systems import damage, missions, ranks, repair

_ON_GUARD = (Mission.GUARD, Mission.AREA_GUARD)
_QUEUE_TIME = 30  # frames between a waiting client's requests
_ARMORY_SLOWNESS = 14  # the armory counts once for each so many frames that the hospital counts
_DEPOT_REACH = 28 * LEPTONS  # how far the computer sends a vehicle
_DEPOT_DELAY, _DEPOT_RETRY = 16, 150
_MEDIC_REACH = 2 * LEPTONS


class Services(System):
    CONTAINERS = ("clients", "visits", "posts", "seeking_depot", "healers")

    def __init__(self, world: World) -> None:
        self.clients: dict[Actor, Actor] = {}  # by building
        self.visits: dict[Actor, int] = {}  # how many a hospital or an armory has had
        self.posts: dict[Actor, int] = {}  # the node that a computer's vehicle goes back to
        self.seeking_depot: set[Actor] = set()  # the computer's vehicles that are about to look for a depot
        self.healers: set[Actor] = set()

    def on_appear(self, world: World, actor: Actor) -> None:
        if actor.stats.cure and actor not in self.healers:
            self.healers.add(actor)
            world.later(actor.stats.cure.reload, _do_rounds, actor)

    @only_for(lambda stats: stats.is_vehicle and not stats.harvester)
    def on_mission(self, world: World, actor: Actor) -> None:
        if _wants_a_depot(actor) and actor not in self.seeking_depot:
            self.seeking_depot.add(actor)
            world.later(_DEPOT_DELAY, _look_for_depot, actor)

    @only_for(lambda stats: stats.is_vehicle and not stats.harvester)
    def on_hit(self, world: World, victim: Actor, attacker: Actor | None, before: int) -> None:
        self.on_mission(world, victim)


def serves(building: Actor, client: Actor) -> bool:
    """Say whether a building is of a kind that has a service for an object."""
    stats = building.stats
    if not stats.is_building or not client.gait or not building.house.is_ally(client.house):
        return False
    if stats.flag("UnitRepair"):
        return client.stats.kind is not Kind.INFANTRY
    if client.stats.kind is not Kind.INFANTRY:
        return False
    return client.is_damaged if stats.flag("Hospital") else stats.flag("Armory") and client.rank < RANK_ELITE


def admit(world: World, client: Actor, building: Actor) -> None:
    """A client has reached the building, and is served as soon as nobody else is."""
    services = world.system(Services)
    if building in services.clients or not building.switched_on:
        client.ready_at = world.frame + _QUEUE_TIME
        return
    if client.stats.kind is Kind.INFANTRY:
        services.visits[building] = services.visits.get(building, 0) + 1
        ammo = building.stats.type.section.get_int("Ammo", -1)
        if services.visits[building] > (1 if ammo < 0 else ammo):  # One with no Ammo serves a single visitor.
            if client.errand:
                world.fail(client.errand, f"{building.name} has served all the visitors that it can")
            missions.idle(world, client)
            return
        world.logic.offer_visit(building, client)
    if client.on_map:
        missions.assign(world, client, Mission.REPAIR)
        client.limpets = 0
        services.clients[building] = client
        world.later(_interval(world, client, building), _serve, client, building)


def _interval(world: World, client: Actor, building: Actor) -> int:
    is_soldier = client.stats.kind is Kind.INFANTRY
    count = int(
        world.catalogue.general.get_float("IRepairRate" if is_soldier else "URepairRate", 0.016) * FRAMES_PER_MINUTE
    )
    return (count + 1) * (_ARMORY_SLOWNESS if is_soldier and not building.stats.flag("Hospital") else 1)


def _serve(world: World, client: Actor, building: Actor) -> None:
    services = world.system(Services)
    is_there = client.on_map and client.mission is Mission.REPAIR
    if is_there and building.on_map and serves(building, client):
        if client.stats.kind is Kind.INFANTRY and not building.stats.flag("Hospital"):
            ranks.set_rank(world, client, RANK_ELITE)
        elif client.is_damaged and repair.paid_step(world, client) and client.is_damaged:
            world.later(_interval(world, client, building), _serve, client, building)
            return
    del services.clients[building]
    post = services.posts.pop(client, 0)
    if is_there and post:
        missions.move(world, client, post)
    elif is_there:
        missions.idle(world, client)


def _wants_a_depot(actor: Actor) -> bool:
    if actor.team or actor.house.human or actor.mission not in _ON_GUARD:
        return False
    return actor.stats.is_vehicle and not actor.stats.harvester and actor.is_damaged and bool(actor.gait)


def _look_for_depot(world: World, vehicle: Actor) -> None:
    services = world.system(Services)
    depots = vehicle.house.owned_with("UnitRepair") if vehicle.on_map and _wants_a_depot(vehicle) else []
    depots = [each for each in depots if vehicle.is_within(_DEPOT_REACH, each)]
    free = [each for each in depots if each not in services.clients and each.switched_on]
    if depots and (not free or vehicle.is_busy or world.frame < vehicle.retry_at or not vehicle.house.credits):
        world.later(_DEPOT_RETRY, _look_for_depot, vehicle)
        return
    services.seeking_depot.remove(vehicle)
    if depots:
        services.posts.setdefault(vehicle, vehicle.post)
        missions.attack(world, vehicle, min(free, key=vehicle.distance_squared), Mission.ENTER)


def _do_rounds(world: World, healer: Actor) -> None:
    """A healer who has nothing else to do treats the nearest wounded ally of his own kind."""
    cure = healer.stats.cure
    if not healer.alive or cure is None:
        world.system(Services).healers.remove(healer)
        return
    world.later(cure.reload, _do_rounds, healer)
    if not healer.on_map or healer.goal or healer.mission not in _ON_GUARD or world.frame < healer.stunned_until:
        return
    reach = max(cure.range, ARMS_LENGTH)
    area = 2 * (healer.stats.guard_range or reach) if healer.mission is Mission.AREA_GUARD else _MEDIC_REACH
    around = world.near(healer.x, healer.y, max(min(area, missions.WIDEST_AREA), reach))
    wounded = [each for each in around if each.is_damaged and each is not healer and _may_treat(healer, each)]
    patient = min(wounded, key=healer.distance_squared, default=None)
    if patient and healer.is_within(reach, patient):
        patient.limpets = 0
        damage.heal(world, patient, -cure.damage * cure.burst)
    elif patient and healer.mission is Mission.AREA_GUARD:
        missions.head_for(world, healer, patient.node)


def _may_treat(healer: Actor, patient: Actor) -> bool:
    is_like_him = patient.stats.kind is healer.stats.kind and not patient.is_flying
    return is_like_him and healer.house.is_ally(patient.house) and not patient.stats.immune
