"""What the player is told from the map's logic: what the goal needs, what to protect, and where not to tread."""

from __future__ import annotations

from openrts.analysis.causes import Outcome, Relation, node_of
from openrts.analysis.solve.estimate import TASK_COST, Estimate, Target
from openrts.analysis.solve.player.pilot import Pilot, commands
from openrts.analysis.solve.player.style import Care
from openrts.analysis.solve.sources import Sources
from openrts.analysis.solve.subgoals import HOLDER_LOSSES, Holdings, Subgoal
from openrts.scenario import Team, Trigger
from openrts.scenario.meanings import ENTRIES, Condition, Effect
from openrts.sim.play.view import ActorView
from openrts.triggers.tags import LiveTag

_WAR_PARTY = 4  # An ally's team counts as help if it has so many armed members.
_FEW = 3  # Of a group that must not be wiped out, all are looked after if it is no larger than this.
_FAR_FETCHED = 6 * TASK_COST
_SHORTEST_INTERVAL = 150  # A briefing takes as long as hundreds of frames do, so news waits this many for the next.
_ESTIMATE_WORK = 2  # An estimate takes as long as this many frames for each trigger that it looks at.


class Briefing:
    def __init__(self, pilot: Pilot, sources: Sources, goal: Target) -> None:
        self.pilot = pilot
        self.sources = sources
        self.goal = goal
        self._news, self._frame = 0, 0
        self._wards: list[ActorView] = []

    def estimate(self, *targets: Target) -> Estimate:
        self.pilot.tick()
        estimate = Estimate(self.sources, self.pilot.world, targets or [self.goal])
        self.pilot.work += _ESTIMATE_WORK * len(estimate.triggers)
        return estimate

    def hazards(self) -> list[Subgoal]:
        """Return what would, by itself, end the game the wrong way."""
        return self.estimate(Outcome.WIN if self.goal == Outcome.LOSE else Outcome.LOSE).last_straws()

    def gifts(self) -> list[Trigger]:
        """Return the triggers that give the player something, or that send his allies into battle."""
        sources, world = self.sources, self.pilot.world
        gifts = [each for house in self.pilot.houses() for each in sources.gifts.get(house.name, ())]
        for team in sources.teams:
            house = world.house(world.scenario.house_of(team.house))
            is_friend = house and house.is_ally(world.player) and not commands(world, house) and not house.passive
            if (
                is_friend
                and sum(number for each, number in world.roster_of(team).items() if each.weapons) >= _WAR_PARTY
            ):
                gifts += sources.of(node_of(team), Relation.RAISES)
        return [each for each in gifts if isinstance(each, Trigger)]

    def keep_up(self, pilot: Pilot) -> None:
        """This duty briefs the player again when the logic has moved on."""
        if pilot.news != self._news and abs(pilot.frame - self._frame) >= _SHORTEST_INTERVAL:
            self.brief()

    def brief(self) -> None:
        """Add to the charges all that must come to no harm, and work out where nobody should tread."""
        pilot, world, estimate = self.pilot, self.pilot.world, self.estimate()
        wanted, holdings = estimate.subgoals(), Holdings(world)
        likely = [subgoal for subgoal, detour in wanted.items() if detour < _FAR_FETCHED]
        wards = [each for team in estimate.teams() for each in self._cast_of(team)]
        wards += [
            each for subgoal in likely if subgoal.kind is Condition.ENTRY for each in subgoal.holders(world, holdings)
        ]
        doomed = {
            victim for subgoal, detour in wanted.items() if not detour for victim in subgoal.victims(world, holdings)
        }
        wards = [each for each in wards if each not in doomed or each.stats.is_building]
        bound = (subgoal for subgoal in likely if subgoal.kind is Condition.HOLDER_NEAR_WAYPOINT)
        pilot.travellers = {each for subgoal in bound for each in subgoal.holders(world, holdings)}

        traps = {tag for tag in set(world.logic.cell_tags.values()) if pilot.care > Care.NONE and self._is_trap(tag)}
        pilot.shunned = {cell for cell, tag in world.logic.cell_tags.items() if tag in traps}
        pilot.vital = {each for subgoal in likely if (each := self._sole_runner(subgoal))}
        wards += sorted(pilot.vital, key=lambda each: each.slot)
        for subgoal in (each for each in self.hazards() if each not in wanted):
            victims, house = subgoal.victims(world, holdings), subgoal.house(world)
            is_about_holders = subgoal.kind in HOLDER_LOSSES
            if subgoal.kind in ENTRIES and any(commands(world, house) for house in subgoal.houses(world)):
                pilot.shunned.update(subgoal.cells(world, holdings))
            elif len(victims) == 1 or (is_about_holders and not subgoal.counts_down(world)):
                pilot.vital.update(victims)
                wards += victims
            elif is_about_holders or (
                house is not world.player and not (house and house.human and len(victims) > _FEW)
            ):
                wards += (
                    victims
                    if len(victims) <= _FEW
                    else [each for each in victims if not each.stats.weapons or not commands(world, each.house)]
                )
        pilot.spared = {*wards, *(each for each in pilot.charges if not commands(world, each.house))}
        pilot.charges = list(dict.fromkeys([*pilot.charges, *wards]))
        self._news, self._frame = pilot.news, pilot.frame

    def _sole_runner(self, subgoal: Subgoal) -> ActorView | None:
        """Return the hero who is all that a house has, if the subgoal is that this house arrives somewhere."""
        world = self.pilot.world
        house = subgoal.house(world) if subgoal.kind in ENTRIES else None
        if house is None or house is world.player or not commands(world, house) or len(house.actors) != 1:
            return None
        return next(iter(house.troops()), None)

    def _cast_of(self, team: Team) -> list[ActorView]:
        """Return a team's members, and those from whom it may recruit."""
        world = self.pilot.world
        members = [each for live in world.teams.values() if live.definition is team for each in live.members]
        calls = [edge.call for edge in self.sources.graph.causes(node_of(team), Relation.RAISES) if edge.call]
        is_delivered = bool(calls) and all(call.spec.has(Effect.DELIVERS_TEAM) for call in calls)
        house, roster = world.house(world.scenario.house_of(team.house)), world.roster_of(team)
        if house is None or (is_delivered and commands(world, house)):
            return members
        return members + [each for each in house.actors.values() if each.stats in roster]

    def _is_trap(self, tag: LiveTag) -> bool:
        wiring = self.sources.wiring
        events = (call for each in tag.triggers for call in wiring.events[each.plan.id])
        actions = (call for each in tag.triggers if each.enabled for call in wiring.actions[each.plan.id])
        is_entered = tag.alive and any(call.spec.condition is Condition.ENTRY for call in events)
        return is_entered and any(call.spec.has(Effect.DEALS_DAMAGE, Effect.DESTROYS_HOLDERS) for call in actions)
