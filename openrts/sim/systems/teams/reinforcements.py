"""Delivering a whole team: from the map's edge, at a waypoint, by drop pod, or out of a building or transport."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from openrts.scenario import Cell, Kind
from openrts.scenario.teams import Step
from openrts.sim.kernels.field import AIR, BURROWS, LEPTONS, PLAYABLE, WALKS
from openrts.sim.state.actor import RANK_ELITE, Actor, Mission
from openrts.sim.state.team import Team, TeamTypes, roster_of
from openrts.sim.systems import lifecycle, membership, transport
from openrts.sim.systems.teams.raising import disband, raise_team

if TYPE_CHECKING:
    from openrts.scenario import teams
    from openrts.sim.state.world import World

MOST_OBJECTS_ALIVE = 30_000
_POD_FALL = 40  # frames
_DROPSHIP = "DSHP"
_RANKS = {2: 1, 3: RANK_ELITE}  # by VeteranLevel
_ATTACK_WAYPOINT = 1  # the number of the step
# The way to each edge of the screen, in cells.
_EDGES = {"North": (-1, -1), "East": (1, -1), "South": (1, 1), "West": (-1, 1)}


def deliver(world: World, definition: teams.Team | None, at: Cell | None = None) -> None:
    """With no `at`, the group comes in from the edge, unless it drops, burrows or has somewhere to step out of."""
    roster = roster_of(world, definition) if definition else None
    if definition is None or not roster:
        return
    if len(world.actors) + roster.total() > MOST_OBJECTS_ALIVE:
        world.trace.emit_once("unsupported", what=f"more than {MOST_OBJECTS_ALIVE:,} objects; no more are delivered")
        return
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
    _bring_in(world, team, _load_up(world, team, group), at)
    if not team.members:
        disband(world, team, "found no place to arrive")


def _fill_script(world: World, definition: teams.Team) -> None:
    """The game writes an attack on waypoint 0 into an empty script, and leaves it there."""
    script = world.scenario.script(definition.script)
    if script and not script.steps:
        attack = Step(_ATTACK_WAYPOINT, 0, 0, script.row)
        world.system(TeamTypes).filled_scripts[script.id] = replace(script, steps=(attack,))


def _load_up(world: World, team: Team, group: list[Actor]) -> list[Actor]:
    """Put the rest aboard a transport, if there is one, and return those who arrive by themselves."""
    carriers = [member for member in group if member.stats.type.passengers]
    carriers = [each for each in carriers if each.stats.kind is Kind.AIRCRAFT] or carriers
    if not carriers:
        return group[::-1]
    for member in group:
        if member not in carriers:
            transport.stow(member, carriers[-1])
    steps = world.scenario.engine.steps
    unloads = team.script and any(steps[s.number].slug == "unload" for s in team.script.steps if s.number in steps)
    carriers[-1].loaner = bool(unloads and carriers[-1].passengers and carriers[-1].stats.kind is Kind.AIRCRAFT)
    return carriers[::-1]


def _bring_in(world: World, team: Team, group: list[Actor], at: Cell | None) -> None:
    origin = at or world.scenario.waypoint(team.definition.waypoint)
    node = world.ground.node(origin) if origin else 0
    on_foot = all(member.stats.kind is Kind.INFANTRY for member in group)
    if node and on_foot and team.definition.droppod:
        team.held_until = world.frame + _POD_FALL
        drop(world, group, node)
    elif origin and on_foot and (host := _host_at(world, origin)):
        _leave_host(world, group, host)
    else:
        if not node or not (at or all(member.gait == BURROWS for member in group)):
            node = _entry(world, team, group[0], node)
        else:
            node = _in_playable_area(world, group[0], node)
        for member in group:
            if not member.bulk and member.alive:
                lifecycle.place(world, member, node, altitude=AIR)
            elif member.alive and not lifecycle.place_near(world, member, node):
                lifecycle.remove(world, member)


def drop(world: World, soldiers: list[Actor], node: int) -> None:
    """Bring soldiers down in drop pods."""
    for soldier in soldiers:
        world.later(_POD_FALL, _step_out, soldier, _in_playable_area(world, soldier, node))


def _in_playable_area(world: World, first: Actor, node: int) -> int:
    """A group that is to appear outside the playable area appears at the nearest ground inside it."""
    ground = world.ground
    if ground.has_mark(node, PLAYABLE):
        return node
    inside = ground.field.marks & PLAYABLE > 0
    if first.bulk:
        ground.graph(first.graph)
        inside &= ground.field.pace[first.graph, : ground.cells] > 0
    return ground.nearest_border(node, np.flatnonzero(inside))


def _step_out(world: World, soldier: Actor, node: int) -> None:
    if not transport.put_down(world, soldier, node):
        lifecycle.remove(world, soldier)


def _host_at(world: World, origin: Cell) -> Actor | None:
    """Find a transport on the cell or next to it, or else a building."""
    spot = world.spot(origin)
    near = world.near(spot.x, spot.y, 3 * LEPTONS // 2)
    vehicles = [each for each in near if each.stats.kind is Kind.UNIT and each.stats.type.passengers]
    return next(iter(vehicles + [each for each in near if each.stats.is_building and not each.stats.unseen]), None)


def _leave_host(world: World, group: list[Actor], host: Actor) -> None:
    for soldier in group:
        if host.stats.is_building:
            _step_out(world, soldier, host.node)
        else:
            transport.stow(soldier, host)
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
    playable = np.flatnonzero(ground.field.marks & PLAYABLE)
    if not len(playable):
        return ground.index(world.scenario.size)
    across, down = _EDGES.get(team.house.definition.edge, _EDGES["North"])
    outwards = playable % ground.side * across + playable // ground.side * down
    return ground.nearest_border(int(world.dice.pick(playable[outwards >= outwards.max() - 1].tolist())), border)
