"""What the page needs to tell a run: when things fired, a log in words and a summary."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from openrts.analysis.graph import Node, NodeKind
from openrts.analysis.recording import Recording, subject_of
from openrts.english import listed
from openrts.formats.play import Play
from openrts.report.timeline import cause_words, outcome_words, remark_words
from openrts.report.view_map import differences
from openrts.scenario import Scenario
from openrts.triggers.trace import Record, game_time
from openrts.triggers.words import variable_words

_MOST_MOMENTS = 1000  # of one trigger: a timeline has no more pixels than that
_FIRST_MOMENTS = 30  # the details list these, so they are never thinned out
_WORTH_A_WARNING = ("crash", "unsupported", "order_failed")
_MOST_WARNINGS = 8


class Replay(NamedTuple):
    recording: Recording
    play: Play


def replay_data(scenario: Scenario, replay: Replay, numbers: Mapping[Node, int]) -> dict[str, Any]:
    recording = replay.recording
    return {
        "last": recording.end.frame,
        "outcome": recording.end["outcome"],
        "summary": list(_summary(scenario, replay)),
        "moments": [
            {"node": numbers[node], "gaps": differences(_spread_out(frames)), "count": len(frames)}
            for node, frames in recording.moments.items()
            if node in numbers
        ],
        "log": [
            {
                "frame": record.frame,
                "kind": record.kind.replace("_", " "),
                "text": _words(scenario, record),
                "node": numbers.get(subject) if (subject := subject_of(record)) else None,
                "cell": record.fields.get("cell"),
            }
            for record in recording.log
        ],
    }


def _spread_out(frames: list[int]) -> list[int]:
    return frames[:_FIRST_MOMENTS] + frames[_FIRST_MOMENTS :: len(frames) // _MOST_MOMENTS + 1]


def _words(scenario: Scenario, record: Record) -> str:
    if record.kind == "fired":
        return f"fires: {cause_words(record)}"
    if record.kind == "variable":
        variable, value = variable_words(scenario, record["scope"], record["index"]), record["value"]
        return f"{variable} " + {0: "is cleared", 1: "is set"}.get(value, f"becomes {value}")
    return remark_words(record)


def _summary(scenario: Scenario, replay: Replay) -> Iterator[str]:
    recording, play = replay
    ending = outcome_words(recording.end)
    fired = sum(node.kind is NodeKind.TRIGGER for node in recording.moments)
    yield f"{ending} at {game_time(recording.end.frame)}. {fired} of {len(scenario.triggers)} triggers fired."
    orders = f"Orders from {play.path.name}" if play.path else "The player gives no orders"
    yield f"{orders}, on {play.difficulty}, with seed {play.seed}."
    if models := recording.end["models"]:
        yield f"Times that depend on {listed(models)} are modelled."
    warnings = [record for record in recording.log if record.kind in _WORTH_A_WARNING]
    yield from (f"At {game_time(record.frame)}, {remark_words(record)}." for record in warnings[:_MOST_WARNINGS])
    if len(warnings) > _MOST_WARNINGS:
        yield "The log has more of these."
