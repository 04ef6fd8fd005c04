"""What each step of a script does, keyed by the tables' `family`.

A handler runs on every turn that the team spends on its line, and says whether the team may go on to the next.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from openrts.scenario import Kind
from openrts.sim.kernels import field
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.systems import (
    assignments,
    damage,
    deployment,
    lifecycle,
    membership,
    missions,
    powers,
    sight,
    transport,
    weather,
)
from openrts.sim.systems.disabling import kill_driver, special_house
from openrts.sim.systems.teams import branching, gathering, recruiting, special_steps, targeting
from openrts.sim.systems.teams.coordination import (
    aim,
    assault,
    centre,
    gather,
    is_at_ease,
    leader,
    march,
    occupant,
    place_to_go,
    stand,
)
from openrts.sim.systems.teams.raising import disband, raise_team
from openrts.triggers import arithmetic
from openrts.triggers.trace import FRAMES_PER_SECOND
from openrts.triggers.variables import variable_of

if TYPE_CHECKING:
    from openrts.scenario import Cell
    from openrts.scenario.parameters import Call
    from openrts.sim.state.catalogue import Stats
    from openrts.sim.state.team import Team
    from openrts.sim.state.world import World

Handler = Callable[["World", "Team", "Call", bool], bool]

_KEEP_TRANSPORTS, _KEEP_PASSENGERS, _KEEP_NOBODY = 1, 2, 3
_ROAMING = (Mission.AREA_GUARD, Mission.HUNT)  # a team on one of these is not kept together
_SHROUD_RADIUS, _SHROUD_CHOICES = 32, 24


def _at_once(effect: Callable[[World, Team, Call], object]) -> Handler:
    def handler(world: World, team: Team, call: Call, _first: bool) -> bool:
        effect(world, team, call)
        return True

    return handler


def _each_member(effect: Callable[[World, Actor], object]) -> Handler:
    return _at_once(lambda world, team, _: [effect(world, member) for member in team.members if member.alive])


# Moving


def _go(mission: Mission) -> Handler:
    """These steps aim at the very cell, whether or not anybody can stand on it."""

    def handler(world: World, team: Team, call: Call, first: bool) -> bool:
        if team.objective is None and call.cell and world.scenario.on_playfield(call.cell):
            aim(world, team, world.spot(call.cell))
        return march(world, team, mission)

    return handler


def _go_to_waypoint(world: World, team: Team, call: Call, first: bool) -> bool:
    """This is the one step that can send a team off the map."""
    cell, ground = call.cell, world.ground
    team.leaving = cell is not None and not ground.has_mark(ground.index(cell), field.PLAYABLE)
    if team.objective is None and leader(team):
        aim(world, team, place_to_go(world, team, cell))
    return march(world, team)


def _guard(world: World, team: Team, call: Call, first: bool) -> bool:
    if first:
        team.timeout = world.frame + call.number("seconds") * FRAMES_PER_SECOND
    team.resting = stand(world, team) and is_at_ease(world, team)
    team.wake(world, max(team.timeout - world.frame, 1))
    return world.frame >= team.timeout


def _follow(world: World, team: Team, _call: Call, _first: bool) -> bool:
    first = leader(team)
    allies = [house for house in world.houses.values() if house is not team.house and house.is_ally(team.house)]
    friends = [each for house in allies for each in house.troops() if each.bulk and each.team is not team]
    if not first or not friends:
        return False
    friend = min(friends, key=first.distance_squared)
    aim(world, team, place_to_go(world, team, friend.cell))
    arrived, foe = march(world, team), world.actors.get(friend.target)
    for member in team.present if foe else ():
        if foe and member.weapons and member.mission is Mission.GUARD and missions.can_attack(member, foe):
            missions.attack(world, member, foe)
    return arrived


def _go_to_shroud(world: World, team: Team, _call: Call, first: bool) -> bool:
    if first and (start := leader(team)):
        ground = world.ground
        dark = np.flatnonzero(ground.field.marks & (field.PLAYABLE | field.SEEN) == field.PLAYABLE)
        gaps = np.maximum(abs(dark % ground.side - start.cell[0]), abs(dark // ground.side - start.cell[1]))
        nearest = [index for index in gaps.argsort(kind="stable")[:_SHROUD_CHOICES] if gaps[index] <= _SHROUD_RADIUS]
        cell = ground.cell(int(dark[world.dice.pick(nearest)])) if nearest else start.cell
        aim(world, team, place_to_go(world, team, cell))
    return team.objective is None or march(world, team)


def _scout(world: World, team: Team, _call: Call, _first: bool) -> bool:
    """A house counts as scouted once the leader has stopped, whether or not it got there."""
    first = leader(team)
    has_given_up = first and team.objective and first.destination == team.objective.node and not first.goal
    if team.scouting and not has_given_up and not march(world, team):
        return False
    team.house.scouted |= team.scouting.bit if team.scouting else 0
    unscouted = [house for house in world.houses.values() if not house.bit & team.house.scouted and house.buildings()]
    team.scouting = world.dice.pick(unscouted) if unscouted else None
    if team.scouting:
        aim(world, team, place_to_go(world, team, world.dice.pick(team.scouting.buildings()).cell))
        team.wake(world)
    return team.scouting is None


def _move_to(pick: Callable[[World, Team, Call], Cell | None]) -> Handler:
    """The step is over at once if there is nowhere to go."""

    def handler(world: World, team: Team, call: Call, _first: bool) -> bool:
        if team.objective is None:
            aim(world, team, place_to_go(world, team, pick(world, team, call), in_reach=True))
        return team.objective is None or march(world, team)

    return handler


def _move_to_building(pick: Callable[[World, Team, Call], Actor | None]) -> Handler:
    return _move_to(lambda world, team, call: building.cell if (building := pick(world, team, call)) else None)


def _gather(place: Callable[[World, Actor, int], Cell | None]) -> Handler:
    return _move_to(
        lambda world, team, call: place(world, first, call.number("further")) if (first := leader(team)) else None
    )


def _guard_area(world: World, team: Team, call: Call, first: bool) -> bool:
    for member in team.present if first else ():
        missions.assign(world, member, Mission.AREA_GUARD)
    return _guard(world, team, call, first)


# Fighting


def _attack(world: World, team: Team, call: Call, _first: bool) -> bool:
    if team.objective is None or not team.objective.on_map:
        aim(world, team, targeting.pick_quarry(world, team, call))
    return assault(world, team)


def _attack_waypoint(world: World, team: Team, call: Call, first: bool) -> bool:
    if first and call.cell:
        aim(world, team, occupant(world, team, world.spot(call.cell)))
    return assault(world, team)


def _attack_building_at(world: World, team: Team, call: Call, first: bool) -> bool:
    if first and call.cell:
        aim(world, team, world.building_at(call.cell))
    return assault(world, team)


def _spy(world: World, team: Team, call: Call, first: bool) -> bool:
    """The team waits for as long as nothing stands on the waypoint."""
    if first and call.cell:
        aim(world, team, world.spot(call.cell))
    if team.objective and not isinstance(team.objective, Actor):
        aim(world, team, occupant(world, team, team.objective))
    for member in team.present if isinstance(team.objective, Actor) and team.objective.on_map else ():
        if team.objective and member.stats.saboteur and member.mission is not Mission.CAPTURE:
            missions.attack(world, member, team.objective, Mission.CAPTURE)  # he walks in, and plants nothing
    return team.objective is None or (isinstance(team.objective, Actor) and assault(world, team))


def _attack_building(world: World, team: Team, call: Call, _first: bool) -> bool:
    if team.objective is None or not team.objective.on_map:
        aim(world, team, targeting.pick_building(world, team, call))
    return assault(world, team)


def _do_mission(world: World, team: Team, call: Call, _first: bool) -> bool:
    """The team never leaves this line."""
    mission = Mission.chosen(call.type_id("mission"))
    if mission not in _ROAMING:
        gather(world, team, 2 * world.catalogue.stray, centre(team))
    for member in team.present:
        if mission and member.mission is not mission and not member.goal and not member.target:
            assignments.take_up(world, member, mission)
    has_taken_it_up = all(member.mission is mission for member in team.members)
    team.resting = has_taken_it_up and (mission in _ROAMING or is_at_ease(world, team))
    return False


def _berserk(world: World, team: Team, _call: Call, _first: bool) -> bool:
    if world.logic.quirks.berserk_step_stalls:
        return False
    for member in team.members:
        assignments.go_berserk(world, member)
    return True


# Transports


def _load(world: World, team: Team, _call: Call, _first: bool) -> bool:
    carriers = transport.carriers_among(team.members)
    carrier = next((each for each in reversed(carriers) if each.room > 0 and each.on_map), None)
    waiting = [member for member in team.present if member not in carriers]
    if carrier and carrier.is_flying and not carrier.is_busy:
        lifecycle.take_ground(world, carrier)
    welcome = [member for member in waiting if carrier and transport.takes(carrier, member)]
    ready = [member for member in welcome if world.frame >= member.retry_at]
    if carrier and ready and not any(member.mission is Mission.ENTER for member in waiting):  # one at a time
        missions.attack(world, ready[-1], carrier, Mission.ENTER)
    is_full = (
        carrier and world.catalogue.mechanics.ships and not any(transport.has_room(carrier, each) for each in welcome)
    )
    if carrier is None or not waiting or is_full:
        for each in carriers if world.catalogue.mechanics.ships else ():
            each.way_back = each.node
        return True
    return False


def _unload(world: World, team: Team, call: Call, _first: bool) -> bool:
    loaded = [member for member in team.present if member.passengers]
    for member in loaded:
        transport.unload(world, member)
    if loaded:
        return False
    keep, carriers = call.number("keep"), transport.carriers_among(team.members)
    for member in team.members:
        # A transport that is to return goes nowhere in a game that wipes its way home when this line begins.
        returns = member in carriers and team.definition.transports_return_on_unload
        if returns or keep in (_KEEP_NOBODY, _KEEP_PASSENGERS if member in carriers else _KEEP_TRANSPORTS):
            membership.leave(world, member)
        if returns and member.way_back and member.on_map:
            missions.move(world, member, member.way_back)
    return True


def _deploy(world: World, team: Team, _call: Call, _first: bool) -> bool:
    able = (
        each for each in team.present if each.stats.type.deploys_into or (each.stats.roles.digs_in and not each.dug_in)
    )
    problems = [deployment.deploy(world, member) for member in able]
    for problem in filter(None, problems):
        world.trace.emit_once("note", text=f"team {team.definition.name} stalls, as {problem}")
    return not any(problems)


def _lodge(fits: Callable[[Stats], object]) -> Handler:
    return _at_once(lambda world, team, _: special_steps.lodge(world, team, fits))


def _chronoshift(pick: Callable[[World, Team, Call], Actor | None]) -> Handler:
    return lambda world, team, call, _: special_steps.chronoshift(world, team, pick(world, team, call))


# The script and the team themselves


def _jump(world: World, team: Team, call: Call) -> None:
    team.line = call.number("line") - 2


def _change_script(world: World, team: Team, call: Call, _first: bool) -> bool:
    """The game forgets to start the new script, so only a team that regroups ever runs it."""
    team.script, team.line = call.script, -1
    return False


def _change_team(world: World, team: Team, call: Call) -> None:
    successor = raise_team(world, call.team, team.house)
    for member in reversed(team.members):
        membership.leave(world, member)
        if successor and member.stats in successor.vacancies() and recruiting.may_join(world, successor, member):
            membership.join(world, successor, member)
    team.left_map = False
    disband(world, team, "changed its type")


def _change_house(world: World, team: Team, call: Call) -> None:
    if house := world.house(call.house):
        for member in team.members:
            damage.change_owner(world, member, house)


def _set_variable(value: int) -> Handler:
    return _at_once(lambda world, _, call: world.logic.set_variable(variable_of(call["variable"]), value))


def _mark_house(flag: str) -> Handler:
    """These act on the house that the team's type names, whoever owns the team."""

    def mark(world: World, team: Team, _: Call) -> None:
        if house := world.house(world.scenario.house_of(team.definition.house)):
            setattr(house, flag, True)

    return _at_once(mark)


def _timed_jump(*, repeats: bool) -> Handler:
    return _at_once(lambda world, team, call: branching.start_timed_jump(world, team, call.number("seconds"), repeats))


def _for_frames(effect: Callable[[Actor, int], object]) -> Handler:
    """The effect is told the frame on which it ends."""
    return _at_once(
        lambda world, team, call: [effect(each, world.frame + call.number("frames")) for each in team.members]
    )


def _stay_visible(member: Actor, until: int) -> None:
    if member.can_cloak and not member.cloak_is_fixed:
        member.visible_until = until


def _panic(frightened: bool) -> Handler:
    def frighten(_: World, member: Actor) -> None:
        if member.stats.kind is Kind.INFANTRY and not member.stats.flag("Fearless"):
            member.panicked = frightened

    return _each_member(frighten)


HANDLERS: dict[str, Handler] = {
    "move_to_waypoint": _go_to_waypoint,
    "move_to_cell": _go(Mission.MOVE),
    "patrol": _go(Mission.PATROL),
    "guard": _guard,
    "follow_friendlies": _follow,
    "go_to_shroud": _go_to_shroud,
    "scout": _scout,
    "move_to_building": _move_to_building(targeting.pick_building),
    "move_to_own_building": _move_to_building(targeting.pick_own_building),
    "gather_at_enemy": _gather(gathering.outside_enemy_base),
    "gather_at_base": _gather(gathering.outside_own_base),
    "guard_area": _guard_area,
    "scatter": _each_member(assignments.scatter),
    "force_facing": lambda _world, team, *_: not any(member.goal for member in team.members),
    "attack": _attack,
    "attack_waypoint": _attack_waypoint,
    "attack_building": _attack_building,
    "attack_building_at": _attack_building_at,
    "spy": _spy,
    "do_mission": _do_mission,
    "go_berserk": _berserk,
    "panic": _panic(True),
    "unpanic": _panic(False),
    "load": _load,
    "unload": _unload,
    "wait_until_loaded": lambda _world, team, *_: all(
        len(each.passengers) >= each.stats.type.passengers for each in team.members
    ),
    "load_truck": _each_member(lambda world, member: assignments.swap_cargo(world, member, "TRUCKA", "TRUCKB")),
    "unload_truck": _each_member(lambda world, member: assignments.swap_cargo(world, member, "TRUCKB", "TRUCKA")),
    "deploy": _deploy,
    **{family: _lodge(fits) for family, fits in special_steps.LODGINGS.items()},
    "iron_curtain_team": lambda world, team, *_: special_steps.use_power(world, team, "ironcurtain"),
    "chronoshift_to_building": _chronoshift(targeting.pick_building),
    "chronoshift_to_quarry": _chronoshift(targeting.pick_quarry),
    "start_lightning_storm": _at_once(lambda world, _, call: powers.storm_anywhere(world, call.number("frames"))),
    "jump": _at_once(_jump),
    "restart_line_after": _timed_jump(repeats=True),
    "leave_line_after": _timed_jump(repeats=False),
    "stop_timed_jumps": _at_once(lambda _world, team, _: setattr(team, "jumps_at", None)),
    "maybe_skip_line": _at_once(branching.maybe_skip_line),
    "pick_script": _at_once(branching.pick_script),
    "resume_script": _at_once(branching.resume_script),
    "change_script": _change_script,
    "change_team": _at_once(_change_team),
    "change_house": _at_once(_change_house),
    "success": _at_once(lambda _world, team, _: setattr(team, "succeeded", True)),
    "failure": _at_once(lambda _world, team, _: setattr(team, "succeeded", False)),
    "convert_type": _each_member(
        lambda world, member: assignments.convert(world, member, member.stats.type.section.get_str("Convert.Script"))
    ),
    "kill_drivers": _each_member(lambda world, member: kill_driver(world, member, special_house(world))),
    "take_vehicles": _at_once(lambda world, team, _: special_steps.take_vehicles(world, team)),
    "sonar_reveal": _for_frames(_stay_visible),
    "disable_weapons": _for_frames(lambda member, until: setattr(member, "ready_at", until)),
    "self_destruct": _each_member(lambda world, member: damage.destroy(world, member) if member.on_map else None),
    "delete_members": _each_member(lifecycle.remove),
    "reduce_tiberium": _each_member(lambda world, member: world.ground.clear_tiberium(member.cell)),
    **dict.fromkeys(("set_local", "set_global"), _set_variable(1)),
    **dict.fromkeys(("clear_local", "clear_global"), _set_variable(0)),
    "edit_variable": _at_once(lambda world, _, call: arithmetic.edit(world.logic, call)),
    "auxiliary_power": _at_once(lambda world, team, call: lifecycle.add_power(world, team.house, call.number("power"))),
    "win": _at_once(lambda world, *_: world.logic.verdict.flag("win")),
    "lose": _at_once(lambda world, *_: world.logic.verdict.flag("lose")),
    "begin_production": _mark_house("producing"),
    "fire_sale": _mark_house("selling_up"),
    "start_ion_storm": _at_once(lambda world, _, call: weather.order_storm(world, call.number("frames"))),
    "stop_ion_storm": _at_once(lambda world, *_: weather.end_storm(world)),
    "reshroud": _at_once(lambda world, *_: sight.reshroud(world)),
    "reveal_map": _at_once(lambda world, *_: sight.reveal_map(world)),
}
