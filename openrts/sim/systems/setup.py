"""From a scenario to the world as it stands before frame 0."""

from collections.abc import Collection

from openrts.formats.errors import InputError
from openrts.scenario import Kind, ObjectType, PlacedObject, Scenario
from openrts.scenario.lobby import Lobby
from openrts.sim.state.actor import RANK_ELITE, Actor, Mission
from openrts.sim.state.ground import MOST_OBJECTS
from openrts.sim.state.house import House
from openrts.sim.state.world import World
from openrts.sim.systems import arrivals, assignments, barriers, crates, lifecycle, sensors, sight, weather
from openrts.sim.systems.actions import HANDLERS
from openrts.sim.systems.economy import computer, production

# The systems hear of what happens in this order.
SYSTEMS = (
    lifecycle.Numbering,
    barriers.Barriers,
    crates.Crates,
    weather.Weather,
)
MOST_HOUSES = 62  # each is a bit of one integer
_HANDICAPS = ("Easy", "Normal", "Difficult")
_DIFFICULTY_SLOTS = {"easy": 0, "normal": 1, "hard": 2}
_STARTING_CREDITS = 10_000


def make_world(scenario: Scenario, *, difficulty: str, seed: int, carried: Collection[int]) -> World:
    if len(scenario.objects) > MOST_OBJECTS // 2:
        raise InputError(scenario.path, f"places more than {MOST_OBJECTS // 2:,} objects, which is the limit for a run")
    houses = _make_houses(scenario, difficulty)
    world = World(scenario, houses, HANDLERS, SYSTEMS, difficulty=difficulty, seed=seed)
    for index in carried:
        world.logic.variables.store(("global", index), 1)
    arrivals.mark_cells(world)
    crates.place_all(world)
    placed = [(item, _place(world, item)) for item in scenario.objects]
    vehicles = [actor for item, actor in placed if item.kind is Kind.UNIT]
    for item, actor in placed:
        if (
            actor
            and item.follower is not None
            and item.follower < len(vehicles)
            and vehicles[item.follower] is not actor
        ):
            actor.follower = vehicles[item.follower]
    if scenario.lobby and scenario.lobby.gives_base_units:
        _give_base_units(world)
    for item, actor in placed:
        if actor and actor.alive:
            assignments.take_up(world, actor, Mission.named(item.mission))
            sensors.start_spotlight(world, actor)
    computer.schedule(world)
    sight.discover_all_in_view(world)
    world.loading = False
    return world


def _make_houses(scenario: Scenario, difficulty: str) -> dict[str, House]:
    definitions = list(scenario.houses.values())
    if not 0 < len(definitions) <= MOST_HOUSES:
        raise InputError(scenario.path, f"has {len(definitions)} houses in play, and a run takes 1 to {MOST_HOUSES}")
    human_starts = {seat.position for seat in scenario.seats if seat.human}
    houses = {}
    for index, definition in enumerate(definitions):
        human = definition is scenario.player or definition.player_control or definition.spawn in human_starts
        slot = _DIFFICULTY_SLOTS[difficulty]  # what is easy for the player is difficult for the computer
        handicaps = scenario.rules.section(_HANDICAPS[slot if human else 2 - slot])
        houses[definition.name] = House(definition, index, handicaps, human=human, passive=definition.country.passive)
    for house in houses.values():
        named = filter(None, map(scenario.house, house.definition.allies))
        house.allies |= sum({houses[ally.name].bit for ally in named})
    if scenario.lobby:
        _seat_players(houses, scenario, scenario.lobby)
    return houses


def _seat_players(houses: dict[str, House], scenario: Scenario, lobby: Lobby) -> None:
    """The humans and their computer allies are one team, and the other computer houses are another."""
    seated = {seat: houses[scenario.profile.starts.names[seat.position]] for seat in scenario.seats}
    usual_credits = scenario.rules.section("MultiplayerDefaults").get_int("Money", _STARTING_CREDITS)
    for seat, house in seated.items():
        house.allies |= sum(other.bit for place, other in seated.items() if place.friendly == seat.friendly)
        if "Credits" not in house.definition.section:
            house.credits = usual_credits if lobby.credits is None else lobby.credits
        if not house.human:
            house.iq = scenario.rules.section("IQ").get_int("MaxIQLevels", 5)


def _place(world: World, item: PlacedObject) -> Actor | None:
    scenario = world.scenario
    house = world.house(scenario.house(item.owner))
    stats = world.catalogue.stats(item.type, item.kind)
    if house is None or not scenario.on_playfield(item.cell):
        return None
    actor = lifecycle.create(world, stats, house, item.name)
    full = stats.type.strength
    actor.strength = min(max(full * item.health // 256, 1), full)
    actor.rank = min(max(item.veterancy // 100, 0), RANK_ELITE)
    actor.group, actor.facing = item.group, item.facing
    actor.recruitable, actor.autocreate_recruitable = item.recruitable, item.autocreate_recruitable
    if tag := scenario.tag(item.tag):
        world.logic.attach(actor, world.logic.declared(tag))
    if not stats.is_building:
        lifecycle.place(world, actor, world.ground.node(item.cell) if item.on_bridge else world.ground.index(item.cell))
        return actor
    lifecycle.erect(world, actor, item.cell)
    for name in item.upgrades:
        lifecycle.fit_upgrade(world, actor, world.catalogue.stats(name, Kind.STRUCTURE))
    for part in (stats, *actor.upgrades):
        production.open_for_business(world, actor, part)
    if not item.powered:
        lifecycle.switch(world, actor, on=False)
    return actor


def _give_base_units(world: World) -> None:
    """A start position whose house has neither troops nor a factory gets the vehicle that becomes a base."""
    for house in world.houses.values():
        start = world.scenario.waypoint(house.definition.spawn)
        if start and not (house.factories or house.troops()) and (kind := _base_unit(world, house)):
            house.lent = lifecycle.create(world, world.catalogue.stats(kind.id, Kind.UNIT), house)
            if not lifecycle.place_near(world, house.lent, world.ground.node(start)):
                lifecycle.remove(world, house.lent)


def _base_unit(world: World, house: House) -> ObjectType | None:
    """Mods name a dummy as `BaseUnit`, and leave it to the lobby to put the side's own vehicle in its place."""
    rules = world.scenario.rules
    named = filter(None, (rules.find_type(name, Kind.UNIT) for name in world.catalogue.general.get_list("BaseUnit")))
    side = rules.countries.at(house.acts_like)
    kinds = [
        kind
        for kind in (*named, *rules.types(Kind.UNIT))
        if kind.deploys_into and rules.object_type(kind.deploys_into, Kind.STRUCTURE).factory is Kind.STRUCTURE
    ]
    return min(kinds, key=lambda kind: side not in kind.owners, default=None)
