"""Running a play file and judging what it expects."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from openrts.english import suggestion
from openrts.formats.play import Expectation, Facts, Firings, Play, Sequence
from openrts.formats.playfile import blamed_on
from openrts.scenario import Scenario
from openrts.sim.play import conditions, naming
from openrts.sim.play.conditions import agrees, spell
from openrts.sim.play.game import Game, Solver, world_of
from openrts.sim.state.world import World
from openrts.triggers.trace import KINDS, Record


@dataclass(frozen=True, slots=True)
class Failure:
    subject: str
    expected: str
    actual: str
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Result:
    outcome: str
    frames: int
    failures: tuple[Failure, ...]
    remarks: tuple[Record, ...]  # orders that failed, were solved or came under a lock, gaps of ours, and a crash

    @property
    def passed(self) -> bool:
        return not self.failures


def run_play(
    scenario: Scenario,
    play: Play,
    listener: Callable[[Record], object] | None = None,
    *,
    skipping: bool = True,
    solver: Solver | None = None,
) -> Result:
    """Run a play file to its end. A crash fails it, unless that is the outcome it expects."""
    game = Game.from_play(scenario, play, skipping=skipping, solver=solver)
    judge = _Judge(world_of(game), play)
    game.subscribe(judge.hear)
    if listener:
        game.subscribe(listener)
    failures: list[Failure] = []
    timed = sorted((each for each in play.expect if isinstance(each, Facts)), key=lambda each: judge.frame_of(each))
    for expectation in timed:
        game.step(min(judge.frame_of(expectation) + 1, play.frames) - game.frame)
        failures += judge.facts(expectation, game.frame - 1)
    game.step(play.frames - game.frame)
    game.finish()
    failures += [failure for each in play.expect if not isinstance(each, Facts) for failure in judge.trace(each)]
    if game.outcome != (play.outcome or game.outcome) or (game.outcome == "crash" and not play.outcome):
        failures.append(Failure("the outcome", play.outcome or "no crash", f"{game.outcome} at frame {game.frame - 1}"))
    failures.sort(key=lambda failure: failure.line or 0)
    return Result(game.outcome, game.frame, tuple(failures), tuple(judge.remarks))


class _Judge:
    def __init__(self, world: World, play: Play) -> None:
        self._world = world
        self._play = play
        self._records: list[Record] = []
        self.remarks: list[Record] = []
        for expectation in play.expect:
            with blamed_on(play.path or world.scenario.path, expectation.line):
                self._check(expectation)
        self._patterns = [self._pattern(each) for each in play.expect if isinstance(each, Firings)]
        named = (name for each in play.expect if isinstance(each, Sequence) for name in each.sequence)
        self._patterns += [{"kind": "fired", "trigger": self._trigger_id(name)} for name in dict.fromkeys(named)]
        self._kinds = {pattern["kind"] for pattern in self._patterns}

    def _trigger_id(self, name: str) -> str:
        return naming.trigger_named(self._world.scenario, name).id

    def _check(self, expectation: Expectation) -> None:
        """Raise ValueError for an expectation that could never be judged, before the run and not after it."""
        if isinstance(expectation, Sequence):
            for name in expectation.sequence:
                self._trigger_id(name)
        elif isinstance(expectation, Firings):
            self._pattern(expectation)
        else:
            conditions.check(self._world, expectation)

    def _pattern(self, expectation: Firings) -> dict[str, Any]:
        if expectation.trigger is not None:
            return {"kind": "fired", "trigger": self._trigger_id(expectation.trigger)}
        if expectation.record is not None:
            kind = expectation.record.get("kind")
            if not isinstance(kind, str) or kind not in KINDS:
                raise ValueError(f"a record needs one of the trace's kinds{suggestion(str(kind), KINDS)}")
            for name, wanted in expectation.record.items():
                conditions.check_value(name, wanted)
            return expectation.record
        names = [watch.name for watch in self._play.watch]
        if expectation.watch not in names:
            raise ValueError(f"there is no watch {expectation.watch!r}{suggestion(expectation.watch or '', names)}")
        return {"kind": "entered", "watch": expectation.watch}

    def hear(self, record: Record) -> None:
        is_flagged = record.fields.get("locked") or (record.kind == "note" and "line" in record.fields)
        if is_flagged or record.kind in ("order_failed", "unsupported", "crash"):
            self.remarks.append(record)
        if record.kind in self._kinds and any(_fits(pattern, record) for pattern in self._patterns):
            self._records.append(record)

    def frame_of(self, expectation: Facts) -> int:
        return self._play.frames if expectation.frame is None else expectation.frame

    def trace(self, expectation: Firings | Sequence) -> Iterator[Failure]:
        if isinstance(expectation, Sequence):
            wanted = [self._trigger_id(name) for name in expectation.sequence]
            fired = [each["trigger"] for each in self._records if each.kind == "fired" and each["trigger"] in wanted]
            if fired != wanted:
                yield Failure("the order of firings", spell(wanted), spell(fired), expectation.line)
            return
        pattern = self._pattern(expectation)
        every = [record.frame for record in self._records if _fits(pattern, record)]
        first, last = expectation.between or (0, self._play.frames)
        frames = [frame for frame in every if first <= frame <= last]
        window = f" from frame {first} to {last}" if expectation.between else ""
        times = 0 if expectation.never else expectation.fires
        if times is None and expectation.frames is None:
            times = {"min": 1}
        actual = f"{len(every)}, at frames {spell(every)}" if every else "none"
        if times is not None and not agrees(times, len(frames)):
            yield Failure(
                self._title(expectation), f"{spell(times) if times else 'none'}{window}", actual, expectation.line
            )
        elif expectation.frames is not None and list(expectation.frames) != frames:
            yield Failure(self._title(expectation), f"at frames {spell(expectation.frames)}", actual, expectation.line)

    def _title(self, expectation: Firings) -> str:
        if expectation.trigger is not None:
            trigger = naming.trigger_named(self._world.scenario, expectation.trigger)
            return f'firings of {trigger.id} "{trigger.name}"'
        return (
            f"entries to {expectation.watch}"
            if expectation.watch
            else f"records like {json.dumps(expectation.record, default=str)}"
        )

    def facts(self, expectation: Facts, frame: int) -> Iterator[Failure]:
        if expectation.frame is not None and frame != expectation.frame:
            yield Failure("the run", f"to reach frame {expectation.frame}", f"its last was {frame}", expectation.line)
        else:
            yield from (Failure(*each, expectation.line) for each in conditions.mismatches(self._world, expectation))


def _fits(pattern: dict[str, Any], record: Record) -> bool:
    fields = record.as_dict()
    return all(name in fields and agrees(wanted, fields[name]) for name, wanted in pattern.items())
