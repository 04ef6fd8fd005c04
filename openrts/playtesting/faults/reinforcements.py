"""Reinforcements without end: a trigger delivers teams in a loop, or as often as the player likes."""

from __future__ import annotations

from collections import Counter

from openrts.analysis.solve.subgoals import HOUSE_LOSSES, Subgoal
from openrts.checks.findings import Problem
from openrts.checks.wording import named
from openrts.formats.play import Mark
from openrts.playtesting.faults import Fault
from openrts.playtesting.faults.words import at, fires, span, story
from openrts.playtesting.testbed import Testbed
from openrts.scenario import Trigger
from openrts.scenario.meanings import CLOCKS, Condition, Effect
from openrts.scenario.parameters import Call
from openrts.sim.play.view import FRAMES_PER_MINUTE
from openrts.triggers.tags import Persistence

RULE = "endless-reinforcements"
REPEATS = 5  # What the player can have so many times, and may still have again, is taken to be endless.
_FLOOD = 30  # So many teams from one trigger in a minute are no waves of attack.
_REPLACES = (Condition.HOLDER_DESTROYED, Condition.CREDITS_BELOW, *HOUSE_LOSSES)


class Deliveries:
    def __init__(self, bed: Testbed) -> None:
        self._bed = bed
        self._calls: dict[str, list[Call]] = {}
        for node, call in bed.flow.graph.doers(Effect.DELIVERS_TEAM):
            if node.id in bed.scenario.triggers and call.team:
                self._calls.setdefault(node.id, []).append(call)

    def flood(self) -> Fault | None:
        """Tell of a trigger that has delivered teams without pause for the last minute, and may go on."""
        bed = self._bed
        firings = Counter(each["trigger"] for each in bed.records("fired", since=bed.frame - FRAMES_PER_MINUTE))
        for key in (key for key, times in firings.items() if times >= _FLOOD and key in self._calls):
            trigger, since = bed.scenario.triggers[key], bed.frame - FRAMES_PER_MINUTE
            if fault := self._fault(trigger, self._calls[key][0], since, _FLOOD, "It goes on firing"):
                return fault
        return None

    def handle_of(self, trigger: Trigger) -> Subgoal | None:
        """Return what the player would do to get a team again. One on a clock, or in place of a loss, is meant."""
        bed = self._bed
        may_repeat = any(tag.persistence == Persistence.PERSISTENT for tag in bed.flow.graph.tags_of(trigger))
        is_meant = any(call.spec.condition in (*CLOCKS, *_REPLACES) for call in bed.stakes.events[trigger.id])
        return (
            next(iter(bed.stakes.tasks(trigger)), None) if self._gift(trigger) and may_repeat and not is_meant else None
        )

    def _gift(self, trigger: Trigger) -> Call | None:
        calls = self._calls.get(trigger.id, ())
        return next((call for call in calls if self._bed.stakes.is_for_the_player(call)), None)

    def at_will(self, trigger: Trigger, since: int) -> Fault | None:
        """Tell of a trigger that the player has set off again and again since a frame."""
        call = self._gift(trigger)
        return self._fault(trigger, call, since, REPEATS, "The player sets it off again and again") if call else None

    def _fault(self, trigger: Trigger, call: Call, since: int, least: int, how: str) -> Fault | None:
        bed, team = self._bed, call.team
        assert team is not None
        firings = [each for each in bed.records("fired", since=since) if each["trigger"] == trigger.id]
        made = sum(each["team"] == team.id and each["what"] == "created" for each in bed.records("team", since=since))
        if min(len(firings), made) < least or not bed.is_open or not bed.outlook().may(trigger):
            return None
        first = firings[0]
        message = story(
            at(first.frame, f"{fires(bed, first)}, and delivers {named(team)} to {team.house}"),
            f"{how}, which brings that team {made} times in {span(max(firings[-1].frame - first.frame, 15))}.",
            "It can still fire after that.",
        )
        moment = Mark(firings[1].frame, "The same team is delivered again.")
        return Fault(RULE, trigger.id, Problem(call.item.row, message), moment, proved=False)
