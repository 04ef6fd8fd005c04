"""Saying what stands in the way of a goal that no attempt reached."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from openrts.analysis.causes import CauseGraph
from openrts.analysis.solve.answer import Answer
from openrts.analysis.solve.planner import Plan
from openrts.analysis.solve.player.pilot import LOCKED_OUT, LONGEST_LOCK
from openrts.analysis.solve.sources import Sources
from openrts.analysis.solve.witness import walkthrough
from openrts.analysis.why import Inquiry
from openrts.formats.play import Play
from openrts.scenario import Trigger
from openrts.scenario.meanings import Effect
from openrts.triggers.words import variable_words

_MOST_OBSTACLES = 8
_MOST_LINKS = 2  # So many of the last links in a chain of causes are told.


def explain(
    answer: Answer, play: Play, graph: CauseGraph, sketch: Plan, plans: Sequence[Plan], ran_out_of: float | None
) -> Answer:
    """Say how far the search got, and what blocked it there. `sketch` is the attempt in which fights were free."""
    scenario, best = graph.scenario, reduce(Plan.or_better, plans)
    how = "found nothing more to try" if ran_out_of is None else f"ran out of its {ran_out_of:g} seconds"
    found = list(best.obstacles)
    if sketch.reached:
        found.append("the logic allows a way if every fight is won at once and money is free")
    elif sketch.distance < best.distance or not found:
        found = [*(f"even if every fight were won, {each}" for each in sketch.obstacles), *found]
    if locked := next((each for each in found if each.endswith(LOCKED_OUT)), None):
        found[found.index(locked)] += _why_locked(graph, replace(play, orders=best.orders), best)
    hints = [
        f"a way to the goal waits for {variable_words(scenario, 'global', index)}, which only an earlier mission can "
        f"set: try --global {index}"
        for index in sorted(sketch.lacking_globals)
    ]
    steps = sketch.moves_tried + best.moves_tried
    reasons = (f"the search {how}, after {steps:,} steps", *found[:_MOST_OBSTACLES], *hints)
    return replace(answer, walkthrough=walkthrough(scenario, best), reasons=reasons)


def _why_locked(graph: CauseGraph, play: Play, plan: Plan) -> str:
    """Return the first cause that `why` gives for the likeliest of the triggers that would unlock input."""
    inquiry = Inquiry(graph.scenario, replace(play, frames=plan.frame + LONGEST_LOCK))
    unlockers = (each for each in Sources(graph).with_effect(Effect.UNLOCKS_INPUT) if isinstance(each, Trigger))
    trails = [account.root.trail() for account in map(inquiry.why, unlockers) if not account.happened]
    if not trails:
        return ", as nothing is left that unlocks it"
    trail = max(trails, key=lambda each: each[-1].weight)
    links = [note.text.rstrip(".") for note in trail[1:] if note.text][-_MOST_LINKS:]
    links += [note.text for note in trail[-1].children[:1] if note.text]
    return f". {trail[0].text.rstrip('.')}, because " + ": ".join(links) if links else ""
