"""Steps that bring about no event themselves: waiting, seeing a team through, and opening the player's way."""

from __future__ import annotations

from openrts.analysis.solve.briefing import Briefing
from openrts.analysis.solve.player import access, fighting, forces, walking
from openrts.analysis.solve.player.advance import Advance
from openrts.analysis.solve.player.pilot import Pilot, StuckError, never
from openrts.analysis.solve.player.style import Care
from openrts.analysis.solve.subgoals import WAIT, Subgoal
from openrts.analysis.solve.tactics.common import LONGEST_WAIT, NEAR, Done
from openrts.analysis.solve.tactics.journeys import enter
from openrts.scenario.meanings import Effect
from openrts.sim.play.view import FRAMES_PER_MINUTE, WALKS, ActorView, TeamView

_SHORT_WAIT = 1_200
_LONGEST_DELIVERY = 2_000
_LONGEST_DEADLINE = 4 * 60 * FRAMES_PER_MINUTE


def wait(briefing: Briefing, subgoal: Subgoal) -> None:
    """Until the goal is nearer, or there is something new to be done about it."""
    pilot = briefing.pilot
    before, news, troops = briefing.estimate(), pilot.news, pilot.kinds_of_troops()
    known = {each for each, detour in before.subgoals().items() if not detour}
    frames = min(max(before.deadline - pilot.game.frame, 0), _LONGEST_DEADLINE) + LONGEST_WAIT
    if subgoal == WAIT and any(each.trigger for each in known):
        frames = _SHORT_WAIT  # There is something better to do.

    def has_news() -> bool:
        nonlocal news
        if pilot.is_due and not pilot.kinds_of_troops() <= troops:
            return True
        if news == pilot.news:
            return False
        news, now = pilot.news, briefing.estimate()
        fresh = any(each not in known and each.trigger and not detour for each, detour in now.subgoals().items())
        return now.distance < before.distance or fresh

    if not pilot.wait(frames, has_news):
        raise StuckError("nothing comes of waiting", by_force=not all(each.alive for each in pilot.charges))


def receive(briefing: Briefing, _subgoal: Subgoal) -> None:
    """Wait until troops come, for the player or for his allies."""
    pilot = briefing.pilot
    before, unfired = set(pilot.forces()), [each.id for each in briefing.gifts() if each.id not in pilot.fired]
    if not pilot.wait(_LONGEST_DELIVERY, lambda: any(key in pilot.fired for key in unfired)):
        raise StuckError("none come")
    pilot.wait(_SHORT_WAIT // 2, lambda: any(each.locked for each in set(pilot.forces()) - before))


def escort(briefing: Briefing, subgoal: Subgoal) -> None:
    """Open the way that a team's script takes, board the transport that it holds for the player, and wait."""
    pilot = briefing.pilot
    for team in [team for team in pilot.world.teams.values() if team.definition is subgoal.team]:
        ahead = [call for call in briefing.sources.steps(team.definition) if call.item.position >= team.line]
        walker = next((each for each in team.present if each.gait == WALKS), None)
        if walker and (stop := next((call.cell for call in ahead if call.cell), None)):
            try:
                walking.clear_way(
                    pilot,
                    walker,
                    pilot.world.ground.node(stop),
                    2,
                    is_guarded=pilot.care > Care.NONE and not pilot.fights_are_free,
                )
            except StuckError:
                access.mend_a_bridge(pilot, walker.node)
        if any(call.spec.has(Effect.AWAITS_PASSENGERS) for call in ahead[:1]):
            _board(pilot, team)
    wait(briefing, subgoal)


def _board(pilot: Pilot, team: TeamView) -> None:
    for transport in team.present:
        houses = [house for house in pilot.houses() if transport.house.is_ally(house)]
        for _ in range(transport.room):
            enter(pilot, transport, houses, lambda: False)


def guard(pilot: Pilot, subgoal: Subgoal, _: Done) -> None:
    """Take an idle unit away from where it would be lost. Keep the army by anything else until that attack is over."""
    ward = next(iter(pilot.world.select(subgoal.subject)), None)
    if ward is None or not ward.on_map:
        raise StuckError("it is not on the map yet")
    if ward.gait and ward in pilot.forces():
        _shift(pilot, ward)
    elif subgoal.position - pilot.frame > LONGEST_WAIT:
        raise StuckError("the danger is still far off")
    else:
        Advance(pilot, never).go_near(ward.node, NEAR)
        pilot.wait(subgoal.position + _SHORT_WAIT - pilot.frame)
        pilot.wait(_LONGEST_DELIVERY, lambda: not pilot.is_alert and not forces.hunters(pilot))


def _shift(pilot: Pilot, ward: ActorView) -> None:
    if ward in forces.army(pilot) or not (army := forces.main_body(forces.army(pilot))):
        raise StuckError("it has nowhere safer to go")
    home = next((each for each in pilot.forces() if each.stats.type.factory), army[0])
    spot = pilot.world.ground.nearest_open(ward.graph, home.node, start=ward.node)
    walking.go(pilot, ward, spot or home.node, 0 if spot else NEAR)


def mend(pilot: Pilot, _subgoal: Subgoal, _: Done) -> None:
    if not access.mend_a_bridge(pilot, next((each.node for each in pilot.forces()), 0)):
        raise StuckError("no engineer can get to the hut of a fallen bridge")


def sweep(pilot: Pilot, _subgoal: Subgoal, _: Done) -> None:
    if not fighting.sweep(pilot):
        raise StuckError("the player's forces can get at no enemy")


def unload(pilot: Pilot, _subgoal: Subgoal, _: Done) -> None:
    loaded = [each for each in pilot.forces() if each.passengers]
    if not loaded:
        raise StuckError("the player has no loaded transport")
    for transport in loaded:
        access.unload(pilot, transport)
