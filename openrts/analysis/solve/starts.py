"""Solving a mission of a campaign, once for each set of globals that the routes to it can bring."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from openrts.analysis.campaign import Start, worth_trying
from openrts.analysis.causes import Flow, NodeKind, Outcome
from openrts.analysis.solve import witness
from openrts.analysis.solve.answer import Answer, Verdict
from openrts.scenario import load_scenario

LOADING = ("game", "rules", "engine", "encoding")


def answers_from(
    solve: Callable[..., Answer], path: Path, starts: Sequence[Start], options: dict[str, Any]
) -> Iterator[Answer]:
    chosen = worth_trying(starts)
    left_out = f"{path.name} can start with {len(starts)} sets of globals, and only {len(chosen)} of them are tried."
    for start in chosen:
        reasons = _ruled_out(path, start, options) if starts != (Start(),) else ()
        answer = solve(path, **options | {"globals": start.globals} | ({"seconds": 0} if reasons else {}))
        if reasons and not answer.play:
            answer = replace(answer, verdict=Verdict.IMPOSSIBLE, reasons=reasons, walkthrough=())
        yield replace(answer, start=start, notices=answer.notices + (left_out,) * (len(chosen) < len(starts)))


def _ruled_out(path: Path, start: Start, options: dict[str, Any]) -> tuple[str, ...]:
    """Say why the goal can't be reached from this start. `solve` itself takes any global as possible."""
    difficulty = options.get("difficulty", "normal")
    loaded = load_scenario(path, verify_packs=False, **{name: options[name] for name in LOADING if name in options})
    flow = Flow(scenario := loaded.launched(difficulty), difficulty)
    numbers = (int(node.id) for node in flow.graph.nodes if node.kind is NodeKind.GLOBAL)
    known = flow.assuming({number: number in start.globals for number in numbers})
    return tuple(reason.text for reason in known.why_not(witness.target_of(scenario, options.get("goal", Outcome.WIN))))


def best_of(answers: Sequence[Answer]) -> Answer:
    """Return the answer that got furthest, with the rest as its `others`."""
    order = (Verdict.WITNESSED, Verdict.UNKNOWN, Verdict.IMPOSSIBLE)
    best = min(answers, key=lambda answer: order.index(answer.verdict))
    return replace(best, others=tuple(answer for answer in answers if answer is not best))
