"""Delivering a whole team: from the map's edge, at a waypoint, by drop pod, or out of a building or transport."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from openrts.scenario import Cell, Kind
from openrts.scenario.teams import Step
from openrts.sim.kernels.field import AIR, BURROWS, LEPTONS, PLAYABLE, WALKS
from openrts.sim.state.actor import RANK_ELITE, Actor, Mission
from openrts.sim.state.team import Team, TeamTypes, roster_of
from openrts.sim.systems import landings, lifecycle, membership, paradrops, transport
from openrts.sim.systems.teams.raising import MOST_TEAMS, disband, raise_team
from openrts.triggers.trace import GameCrashError

if TYPE_CHECKING:
    from openrts.scenario import teams
    from openrts.sim.state.world import World

MOST_OBJECTS_ALIVE = 30_000
_DROPSHIP = "DSHP"
_RANKS = {2: 1, 3: RANK_ELITE}  # by VeteranLevel
_ATTACK_WAYPOINT, _GUARD = 1, 5  # the numbers of the steps


def deliver(world: World, definition: teams.Team | None, at: Cell | None = None, *, warped: bool = False) -> None:
    """With no `at`, the group comes in from the edge, unless it drops, burrows or has somewhere to step out of."""
    roster = roster_of(world, definition) if definition else None
    if definition is None or not roster:
        return
    if len(world.actors) + roster.total() > MOST_OBJECTS_ALIVE:
        world.trace.emit_once("unsupported", what=f"more than {MOST_OBJECTS_ALIVE:,} objects; no more are delivered")
        return
    _guard_against_runaway(world, definition)
    _fill_script(world, definition)
    team = raise_team(world, definition)
    if team is None:
        return
    team.forced = True
    group = [lifecycle.create(world, stats, team.house) for stats in roster.elements()]
    places = team.places.copy()
    for member in group:
        member.rank = _RANKS.get(definition.veteran_level, 0)
        places[member.stats] -= 1
        if places[member.stats] >= 0:  # those of a type's second line arrive too, but are on no team
            membership.join(world, team, member)
    if [stats.id for stats in roster] == [_DROPSHIP]:
        world.trace.emit_once("note", text="the player's dropship loads are not known, so dropships arrive empty")
    if world.catalogue.mechanics.direct_arrivals:
        _bring_to_waypoint(world, team, _load_up(world, team, group) if definition.full else group, at, warped=warped)
    else:
        _bring_in(world, team, _load_up(world, team, group), at)
    if not team.members:
        disband(world, team, "found no place to arrive")


def _guard_against_runaway(world: World, definition: teams.Team) -> None:
    """Empty teams can pile up and do no harm, but the game can't bear so many that each brought its own members."""
    if len(world.teams) >= MOST_TEAMS and 2 * sum(team.forced for team in world.teams.values()) > MOST_TEAMS:
        raise GameCrashError(
            f"reinforcements such as team {definition.name or definition.id} keep coming until there are "
            f"{MOST_TEAMS:,} teams, which brings the game to a halt"
        )


def _fill_script(world: World, definition: teams.Team) -> None:
    """The game writes one step into an empty script, and leaves it there: an attack on waypoint 0, or a guard."""
    script = world.scenario.script(definition.script)
    if script and not script.steps:
        step = Step(_GUARD if world.catalogue.mechanics.direct_arrivals else _ATTACK_WAYPOINT, 0, 0, script.row)
        world.system(TeamTypes).filled_scripts[script.id] = replace(script, steps=(step,))


def _load_up(world: World, team: Team, group: list[Actor]) -> list[Actor]:
    """Put the rest aboard a transport, if there is one, and return those who arrive by themselves."""
    carriers = transport.carriers_among(group)
    if not carriers:
        return group[::-1]
    for member in group:
        if member not in carriers:
            transport.stow(world, member, carriers[-1])
    steps = world.scenario.engine.steps
    unloads = team.script and any(steps[s.number].slug == "unload" for s in team.script.steps if s.number in steps)
    carriers[-1].loaner = bool(unloads and carriers[-1].passengers and carriers[-1].stats.kind is Kind.AIRCRAFT)
    return carriers[::-1]


def _bring_in(world: World, team: Team, group: list[Actor], at: Cell | None) -> None:
    origin = at or world.scenario.waypoint(team.definition.waypoint)
    node = world.ground.node(origin) if origin else 0
    on_foot = all(member.stats.kind is Kind.INFANTRY for member in group)
    if node and on_foot and team.definition.droppod:
        team.held_until = world.frame + landings.POD_FALL
        landings.drop(world, group, node)
    elif origin and on_foot and (host := _host_at(world, origin)):
        _leave_host(world, group, host)
    else:
        if not node or not (at or all(member.gait == BURROWS for member in group)):
            node = _entry(world, team, group[0], node)
        else:
            node = landings.in_playable_area(world, group[0], node)
        _appear(world, group, node)


def _bring_to_waypoint(world: World, team: Team, group: list[Actor], at: Cell | None, *, warped: bool) -> None:
    """The group appears at its waypoint, wherever that is, unless a plane drops it or it steps out of something."""
    definition, ground = team.definition, world.ground
    origin = at or world.scenario.waypoint(definition.waypoint)
    on_foot = all(member.stats.kind is Kind.INFANTRY for member in group)
    if origin is None:
        for member in group:
            lifecycle.remove(world, member)
    elif warped:
        _appear(world, group, ground.node(origin))
        for member in group:
            member.stunned_until = world.frame + world.catalogue.general.get_int("ChronoReinfDelay", 60)
    elif definition.droppod:
        start = world.scenario.waypoint(definition.transport_waypoint) if definition.use_transport_origin else None
        edge = ground.index(start) if start else landings.edge_of(world, team.house)
        paradrops.fly_in(world, group, edge, ground.node(origin))
    elif on_foot and (host := _host_at(world, origin)):
        _leave_host(world, group, host)
    else:
        _appear(world, group, ground.node(origin))


def _appear(world: World, group: list[Actor], node: int) -> None:
    for member in group:
        if member.alive and (not member.bulk or member.stats.roles.hovers):
            lifecycle.place(world, member, node, altitude=AIR)
        elif member.alive:
            lifecycle.place_or_remove(world, member, node)


def _host_at(world: World, origin: Cell) -> Actor | None:
    """Find a transport on the cell or next to it, or else a building."""
    spot = world.spot(origin)
    near = world.near(spot.x, spot.y, 3 * LEPTONS // 2)
    vehicles = [each for each in near if each.stats.kind is Kind.UNIT and each.stats.type.passengers]
    return next(iter(vehicles + [each for each in near if each.stats.is_building and not each.stats.unseen]), None)


def _leave_host(world: World, group: list[Actor], host: Actor) -> None:
    for soldier in group:
        if host.stats.is_building:
            landings.step_out(world, soldier, host.node)
        else:
            transport.stow(world, soldier, host)
    if not host.stats.is_building and host.mission is not Mission.UNLOAD:
        transport.unload(world, host)


def _entry(world: World, team: Team, first: Actor, origin: int) -> int:
    """Just outside the playable area: nearest to the team's waypoint, or anywhere on its house's edge."""
    ground = world.ground
    border = ground.border()
    if first.gait == WALKS:
        start = origin and ground.nearest_open(first.graph, origin)
        ground.graph(first.graph)
        regions = ground.field.regions[first.graph]
        joined = border[regions[border] == regions[start] if start else regions[border] > 0]
        if origin and not len(joined):
            return origin
        border = joined if len(joined) else border
    if origin:
        return ground.nearest_border(origin, border) if ground.has_mark(origin, PLAYABLE) else origin
    return landings.edge_of(world, team.house, border)
