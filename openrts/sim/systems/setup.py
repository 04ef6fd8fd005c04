"""From a scenario to the world as it stands before frame 0."""

from collections.abc import Collection

from openrts.formats.errors import InputError
from openrts.scenario import Kind, ObjectType, Scenario
from openrts.scenario.lobby import Lobby
from openrts.sim.state.ground import MOST_OBJECTS
from openrts.sim.state.house import House
from openrts.sim.state.mechanics import Mechanics
from openrts.sim.state.system import System
from openrts.sim.state.team import TeamTypes
from openrts.sim.state.world import World
from openrts.sim.systems import (
    amphibians,
    arrivals,
    barriers,
    blasts,
    crates,
    crews,
    disabling,
    garrisons,
    hazards,
    lifecycle,
    loadouts,
    paradrops,
    placement,
    powers,
    ranks,
    repair,
    sensors,
    services,
    sight,
    spies,
    spotlights,
    tiberium,
    walls,
    weather,
)
from openrts.sim.systems.actions import HANDLERS
from openrts.sim.systems.difficulty import handicap_houses
from openrts.sim.systems.economy import cash, computer, harvesting, production, slaves, storage, upkeep
from openrts.sim.systems.economy.base_plan import BasePlans
from openrts.sim.systems.superweapons import Superweapons
from openrts.sim.systems.teams.defence import Defence
from openrts.sim.systems.weapons import exotic, fallout, launchers, mind_control, parasites

# The systems hear of what happens in this order.
SYSTEMS = (
    lifecycle.Numbering,
    barriers.Barriers,
    walls.Walls,
    sensors.Sensors,
    spotlights.Spotlights,
    sight.CreepingShroud,
    weather.Weather,
    ranks.Ranks,
    crews.Crews,
    crates.Crates,
    blasts.Explosions,
    repair.Repairs,
    services.Services,
    tiberium.Fields,
    hazards.Hazards,
    storage.Storage,
    harvesting.Harvesting,
    cash.CashBuildings,
    production.Factories,
    upkeep.Upkeep,
    TeamTypes,
    Defence,
    BasePlans,
    Superweapons,
)
MOST_HOUSES = 62  # each is a bit of one integer
_STARTING_CREDITS = 10_000


def make_world(scenario: Scenario, *, difficulty: str, seed: int, carried: Collection[int]) -> World:
    if len(scenario.objects) > MOST_OBJECTS // 2:
        raise InputError(scenario.path, f"places more than {MOST_OBJECTS // 2:,} objects, which is the limit for a run")
    houses = _make_houses(scenario)
    world = World(
        scenario, houses, HANDLERS, _systems_of(Mechanics.of(scenario.profile)), difficulty=difficulty, seed=seed
    )
    handicap_houses(world)
    for index in carried:
        world.logic.variables.store(("global", index), 1)
    arrivals.mark_cells(world)
    placed = placement.place_objects(world)
    if scenario.lobby and scenario.lobby.gives_base_units:
        _give_base_units(world)
    for item, actor in placed:
        if actor.alive:
            placement.give_mission(world, item, actor)
    computer.schedule(world)
    world.hooks.start(world)
    sight.discover_all_in_view(world)
    world.loading = False
    return world


def _systems_of(mechanics: Mechanics) -> list[type[System]]:
    """A game has no system for a mechanic that it lacks, so that costs it nothing."""
    weapons = mind_control.MindControl, parasites.Parasites, launchers.Launchers, exotic.ExoticWeapons
    optional: dict[tuple[type[System], ...], bool] = {
        (*weapons, disabling.DisablingWeapons, loadouts.Loadouts): mechanics.special_weapons,
        (fallout.DeathWeapons,): mechanics.cell_spread,
        (garrisons.Garrisons,): mechanics.garrisons,
        (amphibians.Amphibians,): mechanics.ships,
        (spies.Spies,): mechanics.spies,
        (paradrops.Paradrops,): mechanics.paradrops,
        (slaves.SlaveMiners,): mechanics.ore,
        (powers.Powers,): mechanics.powers,
    }
    common = (each for each in SYSTEMS if not (each is blasts.Explosions and mechanics.cell_spread))
    return [*common, *(each for group, is_on in optional.items() if is_on for each in group)]


def _make_houses(scenario: Scenario) -> dict[str, House]:
    definitions = list(scenario.houses.values())
    if not 0 < len(definitions) <= MOST_HOUSES:
        raise InputError(scenario.path, f"has {len(definitions)} houses in play, and a run takes 1 to {MOST_HOUSES}")
    human_starts = {seat.position for seat in scenario.seats if seat.human}
    houses = {}
    for index, definition in enumerate(definitions):
        human = definition is scenario.player or definition.player_control or definition.spawn in human_starts
        houses[definition.name] = House(definition, index, human=human, passive=definition.country.passive)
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


def _give_base_units(world: World) -> None:
    """A start position whose house has neither troops nor a factory gets the vehicle that becomes a base."""
    for house in world.houses.values():
        start = world.scenario.waypoint(house.definition.spawn)
        if start and not (house.factories or house.troops()) and (kind := _base_unit(world, house)):
            house.lent = lifecycle.create(world, world.catalogue.stats(kind.id, Kind.UNIT), house)
            lifecycle.place_or_remove(world, house.lent, world.ground.node(start))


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
