"""What the page needs to tell a run: when things fired and why, a log in words and a summary."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from openrts.analysis.causes import LOSE, WIN, Node, NodeKind, Outcome, node_of
from openrts.analysis.playing import start_game
from openrts.analysis.recording import Recording, record_run, subject_of
from openrts.analysis.why import Inquiry, Note, Subject
from openrts.english import listed
from openrts.formats.play import Play
from openrts.report.timeline import cause_words, outcome_words, remark_words
from openrts.report.view_map import differences
from openrts.report.why import answer_text
from openrts.scenario import Scenario
from openrts.triggers.trace import Record, game_time
from openrts.triggers.words import variable_words

_MOST_TIMES = 1000  # of one trigger: a timeline has no more pixels than that
_FIRST_TIMES = 30  # the details list these, so they are never thinned out
_MOST_NOTES = 200_000  # in all the answers of `why`, whose cost grows with the square of a chain's length
_WORTH_A_WARNING = ("crash", "unsupported", "order_failed")
_MOST_WARNINGS = 8


class Replay(NamedTuple):
    recording: Recording
    play: Play


def record_replay(scenario: Scenario, play: Play) -> Replay:
    return Replay(record_run(start_game(scenario, play), play.frames), play)


def replay_data(scenario: Scenario, replay: Replay, numbers: Mapping[Node, int]) -> dict[str, Any]:
    recording = replay.recording
    counts = Counter(node for _, node in recording.timetable)
    timetable = [(frame, node) for frame, node in _thinned(recording.timetable, counts) if node in numbers]
    answers = dict(_answers(scenario, replay.play))
    return {
        "last": recording.end.frame,
        "outcome": recording.end["outcome"],
        "summary": list(_summary(scenario, replay)),
        "moments": [{"at": min(mark.frame, recording.end.frame), "text": mark.text} for mark in replay.play.marks],
        "timetable": {
            "gaps": differences(frame for frame, _ in timetable),
            "nodes": [numbers[node] for _, node in timetable],
        },
        "stories": [{"node": at, "count": counts[node], "why": answers.get(node)} for node, at in numbers.items()],
        "bridges": [_bridge_change(scenario, record) for record in recording.log if record.kind == "bridge"],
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


def _thinned(timetable: list[tuple[int, Node]], counts: Mapping[Node, int]) -> Iterator[tuple[int, Node]]:
    seen: Counter[Node] = Counter()
    for frame, node in timetable:
        if seen[node] < _FIRST_TIMES or seen[node] % (counts[node] // _MOST_TIMES + 1) == 0:
            yield frame, node
        seen[node] += 1


def _answers(scenario: Scenario, play: Play) -> Iterator[tuple[Node, list[str]]]:
    """Give the lines of `why` for the endings, the triggers and the teams, until too many notes have been made."""
    subjects: dict[Node, Subject] = {WIN: Outcome.WIN, LOSE: Outcome.LOSE}
    subjects |= {node_of(trigger): trigger for trigger in scenario.triggers.values()}
    subjects |= {node_of(team): team for team in scenario.teams.values()}
    inquiry, notes = Inquiry(scenario, play), 0
    for node, subject in subjects.items():
        answer = inquiry.why(subject)
        yield node, answer_text(answer).splitlines()
        notes += _count_notes(answer.root)
        if notes > _MOST_NOTES:
            return


def _count_notes(root: Note) -> int:
    notes = [root]
    for note in notes:  # The list grows as it is walked.
        notes += note.children
    return len(notes)


def _bridge_change(scenario: Scenario, record: Record) -> dict[str, Any]:
    x, y = record["cell"]
    return {"frame": record.frame, "bridge": int(scenario.grid.bridge_at[y, x]), "standing": record["standing"]}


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
    fired = len({node for _, node in recording.timetable if node.kind is NodeKind.TRIGGER})
    yield f"{ending} at {game_time(recording.end.frame)}. {fired} of {len(scenario.triggers)} triggers fired."
    orders = f"Orders from {play.path.name}" if play.path else "The player gives no orders"
    yield f"{orders}, on {play.difficulty}, with seed {play.seed}."
    if models := recording.end["models"]:
        yield f"Times that depend on {listed(models)} are modelled."
    warnings = [record for record in recording.log if record.kind in _WORTH_A_WARNING]
    yield from (f"At {game_time(record.frame)}, {remark_words(record)}." for record in warnings[:_MOST_WARNINGS])
    if len(warnings) > _MOST_WARNINGS:
        yield "The log has more of these."
