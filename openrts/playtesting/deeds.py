"""What the player might do at a stage of the mission, in place of the next step of a way to win."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice

from openrts.analysis.causes import LOSE, Flow, Relation, node_of
from openrts.analysis.solve.briefing import Briefing
from openrts.analysis.solve.player import fighting, walking
from openrts.analysis.solve.player.battle import can_get_at
from openrts.analysis.solve.player.pilot import commands
from openrts.analysis.solve.player.words import located
from openrts.analysis.solve.subgoals import WOUNDS, Holdings, Subgoal, live_copies
from openrts.analysis.solve.tactics import pursue
from openrts.analysis.solve.tactics.common import capture, nearest
from openrts.formats.ini import Row
from openrts.playtesting.coverage import Attempt
from openrts.playtesting.mishaps import row_of
from openrts.playtesting.stakes import CRATES
from openrts.playtesting.testbed import Testbed
from openrts.playtesting.threats import firing_range
from openrts.scenario import Trigger, cell_words
from openrts.scenario.meanings import ENTRIES, Condition
from openrts.sim.play.view import LEPTONS, ActorView

_MOST_PAIRS = 3
_MANY_LINKS = 10
# These may not come again, so they are also tried while their trigger is still disabled. Losses are tried anyway.
_HAPPEN_ONCE = (Condition.ENTRY, Condition.HOLDER_DISCOVERED, Condition.HOUSE_SEEN, Condition.BRIDGE_FALLS, *CRATES)


@dataclass(frozen=True, slots=True)
class Deed:
    """`subject` names the deed in any run, and `words` is a clause that tells it."""

    kind: Attempt
    subject: Hashable
    act: Callable[[Briefing], object]
    words: str
    row: Row | None = None
    trigger: Trigger | None = None
    remoteness: float = 0  # It is nearer to 1, the more links there are between its trigger and an ending.


def deeds(bed: Testbed, outlook: Flow) -> Iterator[Deed]:
    holdings = Holdings(bed.world)
    tasks = list(_open_tasks(bed, outlook, holdings))
    yield from (_of_task(bed, task) for task in tasks)
    yield from _pairs(bed, tasks, holdings)
    yield from _captures(bed, holdings)
    yield from _bridges(bed)


def _of_task(bed: Testbed, task: Subgoal) -> Deed:
    trigger = task.trigger
    assert trigger is not None
    if node_of(trigger) in bed.stakes.for_win:
        kind = Attempt.ORDER
    else:
        kind = Attempt.HINDRANCE if node_of(trigger) in bed.stakes.nodes else Attempt.OTHER_TRIGGER
    words = f"the player has seen to it that {task.words(bed.scenario)}"
    row, links = trigger.events_row or trigger.row, bed.stakes.nodes.get(node_of(trigger), 0)
    return Deed(kind, task, partial(_bring_about, task=task), words, row, trigger, links / (links + _MANY_LINKS))


def _bring_about(briefing: Briefing, task: Subgoal) -> None:
    """Somebody walks up to the fight first, and so sets off what lies on the way."""
    pilot = briefing.pilot
    if victims := nearest(pilot, fighting.within_reach(pilot, task.victims(pilot.world))):
        able = [each for each in fighting.fighters(pilot) if each.gait and can_get_at(pilot, each, victims[0])]
        if walker := max(able, key=lambda each: each.strength, default=None):
            approach(briefing, walker, victims[0], firing_range(walker))
    pursue(briefing, task)


def approach(briefing: Briefing, walker: ActorView, goal: ActorView, cells: int) -> None:
    """Bring one of the player's within so many cells of another object, and clear its way if that takes a fight."""
    pilot = briefing.pilot
    if not walker.gait or walker.is_within(cells * LEPTONS, goal):
        return
    pilot.spared = {goal}
    walking.go(pilot, walker, goal.node, cells, lambda: not goal.on_map or walker.is_within(cells * LEPTONS, goal))


def _open_tasks(bed: Testbed, outlook: Flow, holdings: Holdings) -> Iterator[Subgoal]:
    world, graph = bed.world, bed.flow.graph
    for trigger in bed.scenario.triggers.values():
        copies, node = live_copies(world, trigger), node_of(trigger)
        if not copies or any(edge.effect == LOSE for edge in graph.effects(node, Relation.DECIDES)):
            continue
        is_enabled = any(each.enabled for each in copies)
        for task in bed.stakes.tasks(trigger) if outlook.may(trigger) else ():
            is_early = task.kind in _HAPPEN_ONCE and node in bed.stakes.for_win
            if task.kind is Condition.ENTRY:
                is_early = is_early and bool(task.holders(world, holdings))
            if (is_enabled or is_early) and _is_the_players(bed, task, holdings):
                yield task


def _is_the_players(bed: Testbed, task: Subgoal, holdings: Holdings) -> bool:
    """Say whether the player could bring it about, and not by the loss of his own objects."""
    world = bed.world
    if task.kind in ENTRIES:
        return any(commands(world, each) for each in task.houses(world)) or bool(task.holders(world, holdings))
    return task.kind in WOUNDS or not any(commands(world, each.house) for each in task.victims(world, holdings))


def _pairs(bed: Testbed, tasks: list[Subgoal], holdings: Holdings) -> Iterator[Deed]:
    def destroy(briefing: Briefing, both: tuple[Subgoal, Subgoal]) -> None:
        victims = dict.fromkeys(each for task in both for each in task.victims(bed.world))
        fighting.destroy(briefing.pilot, list(victims))

    needed = (task for task in tasks if task.trigger and node_of(task.trigger) in bed.stakes.for_win)
    kills = [task for task in needed if task.kind not in WOUNDS and task.victims(bed.world, holdings)]
    for one, other in islice(combinations(kills, 2), _MOST_PAIRS):
        words = f"two things happen at once: {one.words(bed.scenario)}; and {other.words(bed.scenario)}"
        yield Deed(Attempt.AT_ONCE, (one, other), partial(destroy, both=(one, other)), words)


def _captures(bed: Testbed, holdings: Holdings) -> Iterator[Deed]:
    def take(briefing: Briefing, building: ActorView) -> None:
        capture(briefing.pilot, building)

    for tag, holders in holdings.actors.items():
        theirs = (each for each in holders if each.stats.flag("Capturable") and not commands(bed.world, each.house))
        if tag.alive and tag.definition.id in bed.stakes.tags and (building := next(theirs, None)):
            words, row = f"the player has captured {located(building)}", row_of(bed, [building])
            yield Deed(Attempt.CAPTURE, ("capture", tag.definition.id), partial(take, building=building), words, row)


def _bridges(bed: Testbed) -> Iterator[Deed]:
    def drop(briefing: Briefing, node: int) -> None:
        fighting.demolish(briefing.pilot, node, "bridge")

    ground = bed.world.ground
    for number, bridge in enumerate(bed.scenario.grid.bridges):
        if number not in ground.fallen:
            cell = bridge.cells[len(bridge.cells) // 2]
            words = f"the bridge at {cell_words(cell)} is shot down"
            yield Deed(Attempt.BRIDGE, ("bridge", number), partial(drop, node=ground.node(cell)), words)
