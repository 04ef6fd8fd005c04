"""From the end of a search to an answer. Nothing is called witnessed until its play file has been replayed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from openrts.analysis.solve.answer import Answer, Line, Verdict
from openrts.analysis.solve.moves import Stage
from openrts.analysis.solve.pilot import GivenOrder
from openrts.analysis.solve.search import Search
from openrts.formats.play import Firings, Play
from openrts.formats.playfile import read_play
from openrts.scenario import Scenario, load_scenario
from openrts.sim.play.expectations import run_play
from openrts.sim.play.view import FRAMES_PER_MINUTE
from openrts.triggers.trace import Record, game_time
from openrts.triggers.words import label, variable_words

_MOST_OBSTACLES = 8


def load(play: Play) -> Scenario:
    assert play.map is not None
    return load_scenario(play.map, game=play.game, rules=play.rules, engine=play.engine, encoding=play.encoding)


def vouch(answer: Answer, settings: Play, search: Search) -> Answer:
    """Write the witness out, read it back, and replay it on a map that is loaded afresh."""
    goal, position = search.pilot.goal, search.best.position
    play = replace(settings, orders=tuple(given.order for given in position.orders), frames=position.snapshot.frame)
    if isinstance(goal, str):  # with time to spare, so that a small change to the map doesn't spoil it
        play = replace(play, outcome=str(goal), frames=(play.frames // FRAMES_PER_MINUTE + 2) * FRAMES_PER_MINUTE)
    else:
        crash = "crash" if search.best.outcome == "crash" else None
        play = replace(play, outcome=crash, expect=(Firings(trigger=goal.id),))
    walkthrough = _walkthrough(search, search.best)
    answer = replace(answer, walkthrough=walkthrough)

    records: list[Record] = []
    with TemporaryDirectory() as folder:
        replace(answer, play=play).write(file := Path(folder, "witness.play.toml"))
        written = read_play(file)
        result = run_play(load(written), written, records.append)
    if not result.passed or any(record.kind == "order" and record["locked"] for record in records):
        return replace(answer, reasons=("the search reached the goal, but the replay of its orders did not",))
    frame = result.frames - 1 if isinstance(goal, str) else position.fired[goal.id].first
    return replace(answer, verdict=Verdict.WITNESSED, play=play, frame=frame, caveats=tuple(_caveats(records)))


def _caveats(records: list[Record]) -> Iterable[str]:
    for record in records:
        if record.kind == "order_failed":
            yield f"at {game_time(record.frame)} an order fails: {record['reason']}"
        elif record.kind == "unsupported":
            yield f"the replay can't carry out {record['what']}"
        elif record.kind == "end" and record["models"]:
            yield f"the replay leans on models that are not exact: {', '.join(record['models'])}"


def explain(answer: Answer, search: Search, seconds: float) -> Answer:
    """How far the search got, and what blocked it there."""
    scenario, stage = search.pilot.world.scenario, search.best
    how = "found nothing more to try" if search.is_exhausted else f"ran out of its {seconds:g} seconds"
    obstacles = [f"{subgoal.words(scenario)}: {why}" for subgoal, why in search.obstacles_at(stage)[:_MOST_OBSTACLES]]
    hints = [
        f"a way to the goal waits for {variable_words(scenario, 'global', index)}, which only an earlier mission can "
        f"set: try --global {index}"
        for index in sorted(search.at_the_start.lacking_globals)
    ]
    reasons = (f"the search {how}, after {search.moves_tried:,} steps", *obstacles, *hints)
    return replace(answer, walkthrough=_walkthrough(search, stage), reasons=reasons)


def _walkthrough(search: Search, stage: Stage) -> tuple[Line, ...]:
    """The orders, and the first firing of each trigger that lies on a way to the goal."""
    triggers = search.pilot.world.scenario.triggers
    firings = (
        Line(fired.first, "fired", f"trigger {label(triggers[key])} fires")
        for key, fired in stage.position.fired.items()
        if key in search.on_the_way
    )
    return tuple(sorted((*map(_line, stage.position.orders), *firings), key=lambda line: line.frame))


def _line(given: GivenOrder) -> Line:
    return Line(given.order.frame or 0, "assumption" if given.is_stand_in else "order", given.words, given.fight)
