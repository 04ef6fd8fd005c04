"""An objective that is skipped: the mission is won without something that its other ways to win require."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property

from openrts.analysis.causes import WIN, Flow, Outcome, Relation, node_of
from openrts.analysis.solve.subgoals import Subgoal
from openrts.checks.findings import Problem
from openrts.checks.wording import named
from openrts.english import listed
from openrts.formats.play import Mark
from openrts.playtesting.faults import Fault
from openrts.playtesting.faults.endings import decider
from openrts.playtesting.faults.words import at, fires, story, trigger_of
from openrts.playtesting.testbed import Testbed
from openrts.scenario import Trigger
from openrts.triggers.words import describe

RULE = "objective-skipped"
_MOST_OBJECTIVES = 64  # Each costs a pass over the goals.


class Objectives:
    """This knows what each winning trigger requires of the player. `outlook` is from the start of the game."""

    def __init__(self, bed: Testbed, outlook: Flow) -> None:
        self._bed = bed
        self._outlook = outlook

    @cached_property
    def _required(self) -> dict[str, dict[Hashable, Subgoal]]:
        """These are by the winning trigger's ID, and then by what the player has to do."""
        stakes, outlook = self._bed.stakes, self._outlook
        winners = stakes.triggers_among(edge.cause for edge in stakes.graph.causes(WIN, Relation.DECIDES))
        required: dict[str, dict[Hashable, Subgoal]] = {each.id: {} for each in winners if outlook.may(each)}
        objectives = list(filter(stakes.is_objective, stakes.triggers))
        for objective in objectives if len(required) > 1 and len(objectives) <= _MOST_OBJECTIVES else ():
            without = outlook.without(objective)
            for winner in (each for each in winners if each.id in required and not without.may(each)):
                required[winner.id] |= {self._deed(objective, task): task for task in stakes.tasks(objective)}
        return required

    def _deed(self, trigger: Trigger, task: Subgoal) -> Hashable:
        """Two triggers that wait for the same thing are one objective."""
        is_local = not task.event.spec.attaches.isdisjoint({"cell", "object"})
        tags = tuple(tag.id for tag in self._bed.flow.graph.tags_of(trigger)) if is_local else ()
        return describe(self._bed.scenario, task.event.item), tags

    def find(self) -> Fault | None:
        """Look at a game that has been won. A way that asks for something else in exchange is only a choice."""
        bed = self._bed
        firing = decider(bed, Outcome.WIN)
        if firing is None or not (own := self._required.get(firing["trigger"])):
            return None
        others = {key: deeds for key, deeds in self._required.items() if key != firing["trigger"]}
        if not others or not all(own.keys() < deeds.keys() for deeds in others.values()):
            return None
        winner, fired = trigger_of(bed, firing), {each["trigger"] for each in bed.records("fired")}
        # An objective that switches this way off only leads to another branch of the mission.
        heeded = fired | {each.id for each in bed.stakes.triggers_among(bed.stakes.bearing_on([node_of(winner)]))}
        skipped = [
            task
            for deed, task in next(iter(others.values())).items()
            if deed not in own and task.subject not in heeded and all(deed in deeds for deeds in others.values())
        ]
        if not skipped:
            return None
        rivals = (bed.scenario.triggers[key] for key in others)
        message = story(
            at(firing.frame, f"{fires(bed, firing)}, and the mission is won"),
            f"This has not happened: {listed(task.words(bed.scenario) for task in skipped)}.",
            f"Every other way to win requires it, through {listed(map(named, rivals), 'or')}.",
        )
        moment = Mark(firing.frame, "The mission is won, with an objective left undone.")
        return Fault(RULE, winner.id, Problem(winner.events_row or winner.row, message), moment, proved=True)
