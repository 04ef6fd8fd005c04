"""The trace of a run as a timeline for people."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

from openrts.analysis.causes import Outcome
from openrts.english import counted, listed
from openrts.scenario import Scenario, cell_words
from openrts.scenario.meanings import Condition
from openrts.scenario.profile import all_profiles
from openrts.scenario.specs import Spec, all_specs
from openrts.terminal import inert
from openrts.triggers.trace import FRAMES_PER_SECOND, Record, game_time
from openrts.triggers.words import variable_words

_INDENT = " " * 8
_MOST_NAMED = 3
_REPEATS_SHOWN = 3
_REPEAT_GAP = 5 * FRAMES_PER_SECOND  # firings of one trigger that come closer than this are a run of repeats

_QUIRKS = {
    "crossing_cell_hides_column": "{label} reached column {x} at {x},{y}, which is also on row {y}, "
    "and the game skips the column there",
    "cloaked_object_offers_nothing": "{label} passed {x},{y} fully cloaked, so no tag heard of it",
}
_OUTCOMES = {Outcome.WIN: "The player wins", Outcome.LOSE: "The player loses", "crash": "The game crashes"}


@cache
def _event_named(slug: str | None) -> Spec | None:
    specs = (spec for game in all_profiles() for spec in all_specs("event", game.name))
    return next((spec for spec in specs if spec.slug == slug), None)


def cause_words(record: Record) -> str:
    """Say why the trigger of a `fired` record fired."""
    if record["forced_by"]:
        return f"forced by {record['forced_by']}"
    events: list[str] = record["events"]
    spec = _event_named(record["event"])
    if spec is None or not spec.occurrence or record["label"] is None:
        return ", and ".join(events) or "it has no events"
    x, y = record["cell"] or (None, None)
    at = f" at {cell_words(record['cell'])}" if record["cell"] else ""
    by = f" ({record['attacker']})" if record["attacker"] else ""
    occurrence = spec.occurrence.format(label=record["label"], x=x, y=y, at=at, by=by)
    says_it_all = len(events) == 1 and spec.condition is not Condition.HOLDER_NEAR_WAYPOINT
    return occurrence if says_it_all else f"{occurrence}; {', and '.join(events)}"


def outcome_words(end: Record) -> str:
    return _OUTCOMES.get(end["outcome"], "The game is still running")


def remark_words(record: Record) -> str:
    """Return a record that is not about a trigger's own doings, as a clause."""
    return _REMARKS[record.kind](record)


def _order(record: Record) -> str:
    return f"order {record['do']}" + (f" (line {record['line']})" if record["line"] else "")


def _given(record: Record) -> str:
    objects = record["objects"]
    whom = counted(len(objects), "object") if len(objects) > _MOST_NAMED else ", ".join(objects)
    return (
        _order(record)
        + (f": {whom}" if whom else "")
        + (", although the player's input is locked" if record["locked"] else "")
    )


def _flagged(record: Record) -> str:
    holds = record["holds"]
    held = f", but the victory is held back by {counted(holds, 'Allow Win tag')}" if holds else ""
    return f"the player is flagged to {record['outcome']}{held}"


def _quirk(record: Record) -> str:
    x, y = record["cell"]
    return "quirk: " + _QUIRKS[record["quirk"]].format(label=record["label"], x=x, y=y)


def _bridge(record: Record) -> str:
    return f"the bridge at {cell_words(record['cell'])} {'is mended' if record['standing'] else 'falls'}"


def _object(verb: str) -> Callable[[Record], str]:
    def words(record: Record) -> str:
        by = f" by {record['by']}" if record.fields.get("by") else ""
        deed = verb.format(**record.fields)
        return f"{record['label']} ({record['object']}) {deed}{by} at {cell_words(record['cell'])}"

    return words


_REMARKS: dict[str, Callable[[Record], str]] = {
    "order": _given,
    "order_failed": lambda record: f"{_order(record)} was NOT carried out: {record['reason']}",
    "flagged": _flagged,
    "crash": lambda record: f"CRASH{' in ' + record['trigger'] if record['trigger'] else ''}: {record['reason']}",
    "unsupported": lambda record: f"the simulator can't carry out {record['what']}",
    "note": lambda record: f"note: {record['text']}",
    "quirk": _quirk,
    "storm": lambda record: "a storm breaks" if record["raging"] else "the storm ends",
    "bridge": _bridge,
    "defeated": lambda record: f"{record['house']} is defeated",
    "launched": lambda record: f"{record['house']} fires {record['superweapon']} at {cell_words(record['cell'])}",
    "entered": _object("enters {watch}"),
    "team": lambda record: 'team {team} "{name}" of {house}: {what}'.format(**record.fields),
    "step": lambda record: 'team {team} "{name}", line {line}: {text}'.format(**record.fields),
    **{kind: _object(f"is {kind}") for kind in ("built", "deployed", "captured", "sold", "destroyed")},
    "left": _object("leaves the map"),
    "crate": _object("picks up a crate"),
}
_DETAIL = frozenset({"team", "step", "built", "deployed", "captured", "sold", "destroyed", "left", "crate"})


class Timeline:
    """Hand it each record, and it writes lines. Unless `verbose`, it leaves out casualties, team life and repeats."""

    def __init__(self, scenario: Scenario, write: Callable[[str], object], *, verbose: bool = False) -> None:
        self._scenario = scenario
        self._write = write
        self._verbose = verbose
        self._runs: dict[str, tuple[int, int]] = {}  # by trigger, its last frame and the length of its run of repeats
        self._left_out: Counter[str] = Counter()
        self._previous: Record | None = None
        self._acting: str | None = None

    def __call__(self, record: Record) -> None:
        for line in self._lines(record):
            self._write(inert(line))
        self._previous = record

    def _lines(self, record: Record) -> Iterator[str]:
        stamp = f"{game_time(record.frame):>6}  "
        if record.kind == "fired":
            yield from self._firing(record, stamp)
        elif record.kind == "action":
            if not self._is_repeat(record["trigger"]):
                # After a trigger that it forced or sprang, say whose actions these are.
                whose = "" if record["trigger"] == self._acting else f"({record['trigger']}) "
                yield f"{_INDENT}  > {whose}{record['text']}"
        elif record.kind == "end":
            yield from self._summary(record, stamp)
        elif record.kind == "variable":
            if self._previous and self._previous.kind == "step" and not self._verbose:
                yield stamp + remark_words(self._previous)
        elif self._verbose or record.kind not in _DETAIL:
            yield stamp + remark_words(record)

    def _is_repeat(self, trigger: str) -> bool:
        return not self._verbose and self._runs[trigger][1] > _REPEATS_SHOWN

    def _firing(self, record: Record, stamp: str) -> Iterator[str]:
        trigger = record["trigger"]
        last, length = self._runs.get(trigger, (0, 0))
        length = length + 1 if record.frame - last < _REPEAT_GAP else 1
        self._runs[trigger] = record.frame, length
        if not self._is_repeat(trigger):
            self._acting = trigger
            yield f'{stamp}{trigger} "{record["name"]}": {cause_words(record)}'
            return
        self._left_out[trigger] += 1
        if length == _REPEATS_SHOWN + 1:
            yield f'{stamp}{trigger} "{record["name"]}" keeps firing; --verbose shows every time'

    def _summary(self, record: Record, stamp: str) -> Iterator[str]:
        yield ""
        yield f"{stamp}{outcome_words(record)}. (frame {record.frame})"
        yield f"{_INDENT}{len(self._runs)} of {len(self._scenario.triggers)} triggers fired."
        if self._left_out:
            repeats = ", ".join(f"{trigger} {count:,} more" for trigger, count in self._left_out.items())
            yield f"{_INDENT}Repeats not shown: {repeats}."
        scopes = (("local", record["locals"]), ("global", record["globals"]))
        if names := [variable_words(self._scenario, scope, index) for scope, indexes in scopes for index in indexes]:
            yield f"{_INDENT}Set at the end: {', '.join(names)}."
        if record["models"]:
            yield f"{_INDENT}Triggers are exact. Times that depend on {listed(record['models'])} are modelled."
