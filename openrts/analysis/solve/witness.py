"""From a plan to a witness. Nothing is called witnessed until its play file has been replayed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from openrts.analysis.causes import Outcome
from openrts.analysis.solve.answer import Answer, Line, Verdict
from openrts.analysis.solve.estimate import Target
from openrts.analysis.solve.planner import Plan
from openrts.analysis.solve.player.pilot import GivenOrder
from openrts.english import counted
from openrts.formats.errors import InputError
from openrts.formats.play import Firings, Play
from openrts.formats.playfile import read_play
from openrts.scenario import Scenario, load_scenario
from openrts.sim.play import naming
from openrts.sim.play.durable import with_cues
from openrts.sim.play.expectations import run_play
from openrts.sim.play.view import FRAMES_PER_MINUTE
from openrts.triggers.trace import Record
from openrts.triggers.words import label


def load(play: Play) -> Scenario:
    assert play.map is not None
    return load_scenario(play.map, game=play.game, rules=play.rules, engine=play.engine, encoding=play.encoding)


def target_of(scenario: Scenario, goal: str) -> Target:
    """Return the outcome or the trigger that the user named. Raises InputError if there is none."""
    if goal in tuple(Outcome):
        return Outcome(goal)
    try:
        return naming.trigger_named(scenario, goal)
    except ValueError as error:
        raise InputError(scenario.path, str(error)) from None


def vouch(answer: Answer, settings: Play, scenario: Scenario, goal: Target, plan: Plan) -> Answer:
    """Write the witness out, read it back, and replay it on a map that is loaded afresh."""
    orders = (replace(each.lasting or each.order, line=None) for each in plan.given)
    landmarks = {key: fired.first for key, fired in plan.fired.items()}
    play = replace(settings, orders=tuple(with_cues(scenario, orders, landmarks)), frames=plan.frame)
    if isinstance(goal, str):  # It has time to spare, so that a small change to the map doesn't spoil it.
        play = replace(play, outcome=str(goal), frames=(play.frames // FRAMES_PER_MINUTE + 2) * FRAMES_PER_MINUTE)
    else:
        play = replace(play, outcome="crash" if plan.outcome == "crash" else None, expect=(Firings(trigger=goal.id),))
    answer = replace(answer, walkthrough=walkthrough(scenario, plan))

    records: list[Record] = []
    with TemporaryDirectory() as folder:
        replace(answer, play=play).write(file := Path(folder, "witness.play.toml"))
        written = read_play(file)
        result = run_play(load(written), written, records.append)
    if not result.passed or any(record.kind == "order" and record["locked"] for record in records):
        return replace(answer, reasons=("the search reached the goal, but the replay of its orders did not",))
    frame = result.frames - 1 if isinstance(goal, str) else plan.fired[goal.id].first
    return replace(answer, verdict=Verdict.WITNESSED, play=play, frame=frame, caveats=tuple(_caveats(records)))


def _caveats(records: list[Record]) -> Iterable[str]:
    if failed := {record["line"] for record in records if record.kind == "order_failed"}:
        yield f"{counted(len(failed), 'order')} can't be finished, as when a unit dies; openrts run lists each"
    for record in records:
        if record.kind == "unsupported":
            yield f"the replay can't carry out {record['what']}"
        elif record.kind == "end" and record["models"]:
            yield f"the replay leans on models that are not exact: {', '.join(record['models'])}"


def walkthrough(scenario: Scenario, plan: Plan) -> tuple[Line, ...]:
    """List the orders, and the first firing of each trigger that lies on a way to the goal."""
    firings = (
        Line(fired.first, "fired", f"trigger {label(scenario.triggers[key])} fires")
        for key, fired in plan.fired.items()
    )
    return tuple(sorted((*map(_line, plan.given), *firings), key=lambda line: line.frame))


def _line(given: GivenOrder) -> Line:
    return Line(given.order.frame or 0, "assumption" if given.is_stand_in else "order", given.words, given.gist)
