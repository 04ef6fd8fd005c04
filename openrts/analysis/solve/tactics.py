"""How the player brings about each kind of event, and does each chore. Keyed by the tables' `family`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from openrts.analysis.solve import access, economy, fighting, walking
from openrts.analysis.solve.access import Errand
from openrts.analysis.solve.pilot import GLANCE, Care, Pilot, StuckError, named, spell
from openrts.analysis.solve.reach import Mover
from openrts.analysis.solve.sources import place_of
from openrts.analysis.solve.wants import ARRIVALS, KILLS, LOSSES, WOUNDS, Want, commands
from openrts.formats.play import Order
from openrts.generic.grid import DX, DY
from openrts.scenario import Kind
from openrts.sim.actor import Actor
from openrts.sim.house import House
from openrts.sim.kernels.field import WALKS
from openrts.sim.profile import Profile
from openrts.sim.teams.team import Team
from openrts.triggers.events import is_satisfied
from openrts.triggers.host import Offer

Done = Callable[[], bool]

_LONGEST_WAIT = 9_000
_LONGEST_DEADLINE = 4 * 60 * 900
_STRAGGLERS = 450  # frames to wait for what is in the air, in a transport or off the map
_MOST_ROUNDS = 12
_MOST_TARGETS = 3
_SQUAD = 8
_ROLL_CALL = 60  # frames between looks for new troops
_NEAR = 3  # cells: well inside what the game takes for near a waypoint
_BUILT = {
    "building_built": Kind.STRUCTURE,
    "building_exists": Kind.STRUCTURE,
    "unit_built": Kind.UNIT,
    "infantry_built": Kind.INFANTRY,
    "aircraft_built": Kind.AIRCRAFT,
}


def pursue(pilot: Pilot, want: Want) -> None:
    """Raises StuckError if it comes to nothing."""
    pilot.take_stock()
    pilot.guard = fighting.guard if pilot.care > Care.NONE and pilot.may_stand_in else None
    done = _watch(pilot, want)
    if pilot.care is Care.SWEEP:
        if pilot.may_stand_in:
            pilot.charges += pilot.forces()
            fighting.sweep(pilot)
        else:
            _raise_army(pilot)
    tactic = TACTICS.get(want.family)
    if tactic is None:
        raise StuckError("there is nothing that the player can do about it")
    tactic(pilot, want, done)


def _watch(pilot: Pilot, want: Want) -> Done:
    """A test of whether the event has come about since now."""
    world, fired = pilot.world, pilot.fired.get(want.subject)

    def done() -> bool:
        if want.trigger is None:
            return False
        copies = want.copies(world)
        return (
            pilot.fired.get(want.subject) != fired
            or not copies
            or any(
                each.marks >> want.position & 1 or is_satisfied(world.logic, each, want.event, Offer())
                for each in copies
            )
        )

    return done


def _nearest(pilot: Pilot, actors: list[Actor]) -> list[Actor]:
    forces = pilot.forces()[:1]
    return sorted((each for each in actors if each.on_map), key=lambda each: sum(map(each.distance_squared, forces)))


def _on_any(pilot: Pilot, targets: list[Actor], act: Callable[[Actor], object]) -> None:
    attempts = [partial(act, each) for each in _nearest(pilot, targets)[:_MOST_TARGETS]]
    pilot.first_that_works(attempts, "nothing on the map carries its tag")


# Fighting


def _kill(pilot: Pilot, want: Want, done: Done) -> None:
    just_one = want.family in KILLS and not want.counts_down(pilot.world)
    struck = waited = False
    for _ in range(_MOST_ROUNDS):
        victims = want.victims(pilot.world)
        if done() or not victims:
            return
        expendable = [each for each in victims if each not in pilot.spared]
        reachable = fighting.within_reach(pilot, expendable or victims)
        if not expendable and struck:
            return  # the rest may be needed first, which is for the search to find out
        if reachable:
            struck = fighting.destroy(pilot, _nearest(pilot, reachable)[:1] if just_one else reachable, done)
            if just_one:
                return
        elif not waited and not all(each.profile.is_building for each in victims):
            waited = not pilot.wait(
                _STRAGGLERS, lambda: done() or fighting.within_reach(pilot, want.victims(pilot.world))
            )
        elif struck:
            return
        else:
            _get_at(pilot, expendable or victims)


def _get_at(pilot: Pilot, victims: list[Actor]) -> None:
    exposed = _nearest(pilot, [each for each in victims if pilot.reach.is_exposed(each)])
    if not exposed:
        raise fighting.out_of_reach(victims)
    target = exposed[0]
    attempts = [partial(access.come_within_range, pilot, target)]
    if target.profile.flag("Capturable") and not commands(pilot.world, target.house):
        attempts.append(partial(_capture, pilot, target))
    if commands(pilot.world, target.house) and target.profile.is_building:
        attempts.append(partial(_sell, pilot, target))
    pilot.first_that_works(attempts, "")


def _sell(pilot: Pilot, building: Actor) -> None:
    pilot.give(Order("sell", who=building.name), f"sell {named(building)}")
    if not pilot.wait(_STRAGGLERS, lambda: not building.alive):
        raise StuckError(f"{named(building)} can't be sold")


def _wound(pilot: Pilot, want: Want, done: Done) -> None:
    houses = [house for house in pilot.houses() if want.family != "attacked_by" or house is want.house(pilot.world)]

    def hit(target: Actor) -> None:
        full, red = target.profile.type.strength, pilot.world.catalogue.condition_red
        lines = {"half": full // 2 - 1, "quarter": int(full * red) - 1}
        strength = max(lines.get(want.family.split("_")[0], target.strength - 1), 1)
        if not any(each.house in houses and fighting.can_hit(pilot, each, target) for each in fighting.fighters(pilot)):
            access.come_within_range(pilot, target, houses)
        fighting.wound(pilot, target, strength, [each for each in fighting.fighters(pilot) if each.house in houses])

    owner = pilot.world.house(pilot.world.scenario.owner_of(want.trigger)) if want.trigger else None
    _on_any(pilot, want.holders(pilot.world) or (owner.buildings() if owner else []), hit)


def _use_weapon(is_right: Callable[[Profile], bool]) -> Callable[[Pilot, Want, Done], None]:
    def tactic(pilot: Pilot, want: Want, done: Done) -> None:
        def hit(target: Actor) -> None:
            errand = Errand(pilot, target.node, is_right, lambda mover: pilot.reach.gets_near(mover, target.node, 3))
            errand.run(
                lambda actor: walking.visit(pilot, actor, target, "attack", done), "the player has no such weapon"
            )

        _on_any(pilot, want.holders(pilot.world), hit)

    return tactic


def _drop_bridge(pilot: Pilot, want: Want, _: Done) -> None:
    ground = pilot.world.ground
    near = [(x + across, y + down) for x, y in want.cells(pilot.world) for across, down in ((0, 0), (1, 0), (0, 1))]
    spans = [cell for cell in near if ground.bridge_at(cell)[1] and ground.bridge_at(cell)[0] not in ground.fallen]
    attempts = [partial(fighting.demolish, pilot, ground.node(cell), "bridge") for cell in spans[:_MOST_TARGETS]]
    pilot.first_that_works(attempts, "no bridge stands on its cells")


def _raise_army(pilot: Pilot) -> None:
    """Spend on the sturdiest troops that can be had for the money."""
    house = pilot.world.player
    types = [each for each in economy.catalogue(pilot, house, Kind.UNIT, Kind.INFANTRY) if each.weapons]
    plans = filter(None, (economy.bill(pilot, house, each) for each in types if each.gait == WALKS))
    best = max((steps[-1] for steps in plans if len(steps) <= 4), key=_worth, default=None)
    if best is None:
        raise StuckError("the player can raise no more troops")
    economy.make(pilot, house, best, _SQUAD)


def _worth(profile: Profile) -> float:
    weapon = profile.weapons[0]
    return profile.type.strength * weapon.damage * weapon.burst * min(weapon.warhead.verses) / weapon.reload


# Going places


def _send(pilot: Pilot, errand_for: Callable[[int, access.Able], Errand], nodes: list[int], done: Done) -> None:
    """Have somebody step on one of the nodes."""
    ground, reach = pilot.world.ground, pilot.reach
    nodes = [node for node in nodes if reach.is_playable(node)]
    if not nodes:
        raise StuckError("it is outside the playable area")

    def step_on(actor: Actor) -> None:
        choices = [node for node in reach.can_stand(Mover.of(actor), nodes) if node != actor.node]
        choices.sort(
            key=lambda node: (ground.field.building[node % ground.cells] > 0, ground.gap_squared(actor.node, node))
        )
        if not choices:  # it is standing there, and has to step off first
            x, y = actor.cell
            around = [ground.node((x + across, y + down)) for across in (-1, 0, 1) for down in (-1, 0, 1)]
            choices = [node for node in reach.can_stand(Mover.of(actor), around) if node != actor.node][:1]
            for node in choices:
                walking.go(pilot, actor, node, until=done)
            choices = nodes
        walking.go(pilot, actor, choices[0], until=done)

    errand = errand_for(nodes[len(nodes) // 2], lambda mover: reach.can_stand(mover, nodes))
    errand.run(step_on, f"nothing of the player's can get to {spell(ground.cell(nodes[len(nodes) // 2]))}")


def _treads(profile: Profile) -> bool:
    """Whether cells hear it arrive."""
    return profile.kind is not Kind.AIRCRAFT and not profile.cloaks


def _arrive(pilot: Pilot, want: Want, done: Done) -> None:
    world = pilot.world
    houses, holders = want.houses(world), want.holders(world) if want.family == "entered_by" else []
    attempts: list[access.Attempt] = []
    if cells := want.cells(world):
        nodes = [world.ground.node(cell) for cell in cells]
        attempts.append(partial(_send, pilot, lambda at, able: Errand(pilot, at, _treads, able, houses), nodes, done))
    if holders:
        attempts.append(partial(_on_any, pilot, holders, lambda target: _enter(pilot, target, houses, done)))
    pilot.first_that_works(attempts, "nothing on the map carries its tag")


def _enter(pilot: Pilot, target: Actor, houses: list[House], done: Done) -> None:
    if target.house in houses and not commands(pilot.world, target.house):
        _capture(pilot, target)  # the game tells a captured object's tag that its old house has entered
        return

    def fits(profile: Profile) -> bool:
        if target.profile.is_building:
            return profile.infiltrates
        return profile.kind is Kind.INFANTRY and (bool(target.profile.type.passengers) or profile.thief)

    def go_in(soldier: Actor) -> None:
        pilot.wait(_STRAGGLERS, lambda: not target.is_flying and not target.goal)
        verb = "enter" if target.profile.is_building or target.profile.type.passengers else "capture"
        walking.visit(pilot, soldier, target, "attack" if _would_mine(soldier, target) else verb, done)

    otherwise = f"the player has nobody who can get into {fighting.roll_call([target])}"
    access.walk_in(pilot, target, fits, houses).run(go_in, otherwise)


def _would_mine(soldier: Actor, target: Actor) -> bool:
    return soldier.profile.saboteur and target.profile.is_building and target.profile.flag("Repairable", True)


def _capture(pilot: Pilot, target: Actor) -> None:
    errand = access.walk_in(pilot, target, lambda each: each.engineer if target.profile.is_building else each.thief)
    otherwise = f"the player has nobody who can capture {fighting.roll_call([target])}"
    errand.run(lambda soldier: walking.visit(pilot, soldier, target, "capture"), otherwise)


def _come_near(pilot: Pilot, want: Want, done: Done) -> None:
    world, reach = pilot.world, pilot.reach
    if want.event.cell is None:
        raise StuckError("the map has no such waypoint")
    node = world.ground.node(want.event.cell)

    def bring(holder: Actor) -> None:
        if not commands(world, holder.house):
            _capture(pilot, holder)
        errand = Errand(pilot, node, lambda _: True, lambda mover: reach.gets_near(mover, node, _NEAR))
        errand.only = [holder]
        otherwise = f"{named(holder)} can't get to {spell(world.ground.cell(node))}"
        errand.run(lambda actor: walking.go(pilot, actor, node, _NEAR, done), otherwise)

    holders = want.holders(world)
    _on_any(pilot, [each for each in holders if commands(world, each.house)] or holders, bring)


def _discover(pilot: Pilot, want: Want, done: Done) -> None:
    def scout(target: Actor) -> None:
        def radius(profile: Profile) -> int:
            return max(min(profile.type.sight, 10) - 1, 2)

        def look(actor: Actor) -> None:
            walking.go(pilot, actor, target.node, radius(actor.profile), lambda: target.discovered or done())

        errand = Errand(
            pilot,
            target.node,
            lambda profile: profile.type.sight,
            lambda mover: pilot.reach.gets_near(mover, target.node, radius(mover.profile)),
        )
        errand.run(look, f"nothing of the player's can get within sight of {fighting.roll_call([target])}")

    house = want.house(pilot.world) if want.family == "house_discovered" else None
    hidden = [each for each in (house.actors.values() if house else want.holders(pilot.world)) if not each.discovered]
    _on_any(pilot, hidden, scout)


def _step_into_light(pilot: Pilot, want: Want, done: Done) -> None:
    def stand_before(tower: Actor) -> None:
        world = pilot.world
        x, y = sensors_aim(pilot, tower)
        _send(pilot, lambda at, able: Errand(pilot, at, _treads, able), [world.ground.node((x, y))], done)
        pilot.wait(_STRAGGLERS, done)

    _on_any(pilot, want.holders(pilot.world), stand_before)


def sensors_aim(pilot: Pilot, tower: Actor) -> tuple[int, int]:
    d = (tower.facing + 16) // 32 % 8
    n = 3 if d % 2 else 4
    return tower.cell[0] + int(DX[d]) * n, tower.cell[1] + int(DY[d]) * n


def _take_crate(pilot: Pilot, want: Want, done: Done) -> None:
    world = pilot.world
    if not any(world.crates.values()):
        trucks = [each for each in world.actors.values() if each.profile.flag("CarriesCrate") and not each.house.human]
        fighting.destroy(
            pilot, [each for each in trucks if each not in pilot.spared], lambda: any(world.crates.values())
        )
    nodes = [node for node, is_heard in world.crates.items() if is_heard]
    if not nodes:
        raise StuckError("there is no crate on the map")

    def errand_for(node: int, able: access.Able) -> Errand:
        errand = Errand(pilot, node, lambda profile: profile.kind is not Kind.AIRCRAFT, able)
        errand.only = want.holders(world) if want.family == "picks_up_crate" else None
        return errand

    _send(pilot, errand_for, nodes, done)


def _select(pilot: Pilot, want: Want, _: Done) -> None:
    own = [each for each in want.holders(pilot.world) if each in pilot.forces()]
    _on_any(pilot, own, lambda actor: pilot.give(Order("select", who=actor.name), f"select {named(actor)}"))


# Money and building


def _own_house(pilot: Pilot, want: Want) -> House:
    house = want.house(pilot.world)
    if house is None or not commands(pilot.world, house):
        raise StuckError("that is up to the computer")
    return house


def _build(pilot: Pilot, want: Want, done: Done) -> None:
    world, house, name = pilot.world, _own_house(pilot, want), want.event.type_id()
    if name is None:
        raise StuckError("the rules have no such type")
    profile = world.catalogue.profile(name, _BUILT[want.family])
    attempts: list[access.Attempt] = [partial(economy.make, pilot, house, profile)]
    others = [each for each in world.actors.values() if each.profile is profile and each.house is not house]
    if others and want.family == "building_exists":
        attempts.append(partial(_on_any, pilot, others, partial(_capture, pilot)))
    pilot.first_that_works(attempts, "")


def _earn(pilot: Pilot, want: Want, _: Done) -> None:
    economy.earn(pilot, _own_house(pilot, want), want.event.number("credits"))


def _spend(pilot: Pilot, want: Want, done: Done) -> None:
    house = _own_house(pilot, want)
    types = economy.catalogue(pilot, house, Kind.INFANTRY, Kind.UNIT, Kind.STRUCTURE)
    for _ in range(_MOST_ROUNDS):
        plans = filter(None, (economy.bill(pilot, house, each) for each in reversed(types)))
        steps = next((each for each in plans if 0 < sum(part.type.cost for part in each) <= house.credits), None)
        if done() or steps is None:
            break
        economy.make(pilot, house, steps[-1])


# Chores


def _wait(pilot: Pilot, _want: Want, _: Done) -> None:
    """Until the goal is nearer, or there is something new to be done about it."""
    before, news, troops = pilot.needs(), pilot.news, pilot.kinds_of_troops()
    known = {want for want, detour in before.wants().items() if not detour}
    frames = min(max(before.deadline - pilot.game.frame, 0), _LONGEST_DEADLINE) + _LONGEST_WAIT

    def has_news() -> bool:
        nonlocal news
        if pilot.game.frame % _ROLL_CALL < GLANCE and not pilot.kinds_of_troops() <= troops:
            return True
        if news == pilot.news:
            return False
        news, now = pilot.news, pilot.needs()
        fresh = any(want not in known and want.trigger and not detour for want, detour in now.wants().items())
        return now.distance < before.distance or fresh

    if not pilot.wait(frames, has_news):
        raise StuckError("nothing comes of waiting", by_force=bool(pilot.charges))


def _escort(pilot: Pilot, want: Want, done: Done) -> None:
    """Open the way that a team's script takes, board the transport that it holds for the player, and wait."""
    for team in [team for team in pilot.world.teams.values() if team.definition is want.team]:
        ahead = [call for call in pilot.sources.steps(team.definition) if call.item.position >= team.line]
        walker = next((each for each in team.present if each.gait == WALKS), None)
        if walker and (stop := next(filter(None, map(place_of, ahead)), None)):
            try:
                walking.clear_way(pilot, walker, pilot.world.ground.node(stop), 2)
            except StuckError:
                access.mend_a_bridge(pilot, walker.node)
        if any(call.spec.family == "wait_until_loaded" for call in ahead[:1]):
            _board(pilot, team)
    _wait(pilot, want, done)


def _board(pilot: Pilot, team: Team) -> None:
    for transport in team.present:
        houses = [house for house in pilot.houses() if transport.house.is_ally(house)]
        for _ in range(transport.room):
            _enter(pilot, transport, houses, lambda: False)


def _mend(pilot: Pilot, _want: Want, _: Done) -> None:
    if not access.mend_a_bridge(pilot, next((each.node for each in pilot.forces()), 0)):
        raise StuckError("no engineer can get to the hut of a fallen bridge")


def _sweep(pilot: Pilot, _want: Want, _: Done) -> None:
    if not fighting.sweep(pilot):
        raise StuckError("the player's forces can get at no enemy")


def _seize(pilot: Pilot, _want: Want, _: Done) -> None:
    owned = {each.profile.type.factory for each in pilot.forces()} | {None}
    theirs = (each for each in pilot.world.actors.values() if pilot.is_hostile(each) and each not in pilot.spared)
    factories = [each for each in theirs if each.profile.type.factory not in owned and each.profile.flag("Capturable")]
    yards = [each for each in factories if each.profile.type.factory is Kind.STRUCTURE]
    _on_any(pilot, yards or factories, partial(_capture, pilot))


def _unload(pilot: Pilot, _want: Want, _: Done) -> None:
    loaded = [each for each in pilot.forces() if each.passengers]
    if not loaded:
        raise StuckError("the player has no loaded transport")
    for transport in loaded:
        access.unload(pilot, transport)


TACTICS: dict[str, Callable[[Pilot, Want, Done], None]] = {
    **dict.fromkeys((*KILLS, *LOSSES, "low_power", "no_factories", "building_absent"), _kill),
    **dict.fromkeys(WOUNDS, _wound),
    **dict.fromkeys(ARRIVALS, _arrive),
    **dict.fromkeys(_BUILT, _build),
    **dict.fromkeys(("discovered_by_player", "house_discovered"), _discover),
    **dict.fromkeys(("enemy_in_spotlight", "enemy_in_spotlight_repeating"), _step_into_light),
    **dict.fromkeys(("picks_up_crate", "any_crate_picked_up"), _take_crate),
    "near_waypoint": _come_near,
    "bridge_destroyed": _drop_bridge,
    "selected": _select,
    "paralyzed": _use_weapon(lambda profile: any(each.warhead.web_frames for each in profile.weapons)),
    "limpet_attached": _use_weapon(lambda profile: any(each.warhead.limpet for each in profile.weapons)),
    "credits_at_least": _earn,
    "credits_at_most": _spend,
    "wait": _wait,
    "escort": _escort,
    "mend": _mend,
    "sweep": _sweep,
    "seize": _seize,
    "unload": _unload,
}
