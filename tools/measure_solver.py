"""Measure `solve` on the missions in FOLDER: how many it wins, and whether its witnesses can be believed.

\b
strict    solve --strict
plain     solve. Where strict won while plain would still be playing for real, that is plain's answer too.
civilian  The witness of plain is replayed after a neutral civilian is added at the top of [Infantry].
deadline  solve, after a trigger is added that loses at 45 seconds. Nothing may be witnessed. So short a game is
          played hundreds of times in a few seconds, so this search has --deadline-seconds.
planted   solve, on each case in the file of unwinnable missions. Nothing may be witnessed.

Each search has one core. Each result is kept in RESULTS as it comes, and a second call goes on where the first stopped.
With NAMEs, only those missions and cases are measured.
"""

import json
import random
import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click
import numpy as np

from openrts import Game, load_scenario
from openrts.analysis.solve import attempts, solve
from openrts.batch import Failure, run_batch
from openrts.formats.mapfile import find_maps
from openrts.formats.playfile import read_play
from openrts.scenario import Kind
from openrts.sim.play.expectations import run_play
from openrts.sim.play.game import view_of
from openrts.sim.play.view import PLAYABLE
from openrts.triggers.trace import Record, game_time

Result = dict[str, Any]
Edit = dict[str, Any]  # It has a section, a key and a value, which is None to delete the row.

MEASURES = ("strict", "plain", "civilian", "deadline", "planted")
_CLOCK_USERS = ("openrts.analysis.solve", "openrts.analysis.solve.attempts", "openrts.analysis.solve.player.pilot")
_DEADLINE = 45


def _edited(text: str, edits: list[Edit]) -> str:
    """An edit sets a row, adds it at the end of its section, or deletes it."""
    for edit in edits:
        row = "" if edit["value"] is None else f"{edit['key']}={edit['value']}\n"
        section = re.search(rf"(?ms)^\[{re.escape(edit['section'])}\][^\n]*\n(.*?)(?=^\[|\Z)", text)
        if section is None:
            text += f"\n[{edit['section']}]\n{row}"
            continue
        body, found = re.subn(rf"(?m)^{re.escape(edit['key'])}\s*=.*\n", row, section[1])
        text = text[: section.start(1)] + (body if found else body + row) + text[section.end(1) :]
    return text


def _with_deadline(path: Path, text: str) -> str:
    player = load_scenario(path).player
    assert player is not None
    rows = {
        "Triggers": f"{player.name},<none>,Too late,0,1,1,1,0",
        "Events": f"1,13,0,{_DEADLINE}",
        "Actions": f"1,2,0,{player.number},0,0,0,0,A",
    }
    edits = [{"section": section, "key": "0F000020", "value": value} for section, value in rows.items()]
    return _edited(text, [*edits, {"section": "Tags", "key": "0F00002F", "value": "0,Too late,0F000020"}])


def _with_civilian(path: Path, text: str) -> str:
    """He stands on a free cell that is drawn at random, and the other rows move down by one."""
    world = view_of(Game(load_scenario(path)))
    ground, civilian = world.ground, world.catalogue.stats("CIV1", Kind.INFANTRY)
    is_free = ground.graph(civilian.graph).built_cost[: ground.cells] > 0
    is_free &= (ground.field.marks & PLAYABLE > 0) & (ground.field.crowd[: ground.cells] == 0)
    x, y = ground.cell(random.Random(path.stem).choice(np.flatnonzero(is_free).tolist()))
    section = re.search(r"(?ms)^\[Infantry\][^\n]*\n(.*?)(?=^\[|\Z)", text)
    others = re.findall("=(.*)", section[1] if section else "")
    values = [f"Neutral,CIV1,256,{x},{y},0,Guard,0,None,0,-1,0,0,0", *others]
    rows = "".join(f"{key}={value}\n" for key, value in enumerate(values))
    return text[: section.start(1)] + rows + text[section.end(1) :] if section else f"{text}\n[Infantry]\n{rows}"


@dataclass(frozen=True)
class Subject:
    """A mission, or a planted case, which is a mission with edits."""

    name: str
    path: Path
    results: Path
    seconds: float
    deadline_seconds: float
    case: Result | None = None

    def result(self, measure: str) -> Result:
        """Measure it, unless that has been done."""
        file = self.results / f"{self.name}.{measure}.json"
        if not file.exists():
            found = getattr(self, f"_{measure}")()
            file.write_text(json.dumps(found))
            click.echo("  ".join(map(str, (measure, self.name, *filter(None, found.values())))), err=True)
        result: Result = json.loads(file.read_text())
        return result

    def _strict(self) -> Result:
        return self._solve(self.path, "strict", strict=True)

    def _plain(self) -> Result:
        strict = self.result("strict")
        is_same = strict["kind"] and strict["seconds"] < attempts.PLAYED_SHARE * self.seconds
        return strict if is_same else self._solve(self.path, "plain")

    def _civilian(self) -> Result:
        if not (witness := self.result("plain")["witness"]):
            return {"verdict": "no witness"}
        copy, game = self._copy("civilian", partial(_with_civilian, self.path))
        play, deaths = replace(read_play(self.results / witness), map=copy), set()

        def hear(record: Record) -> None:
            if record.kind == "destroyed":
                deaths.add(record["object"])

        passed = run_play(load_scenario(copy, game=game), play, hear).passed
        fate = "is killed" if "Infantry:0" in deaths else "lives"
        return {"verdict": f"{'still wins' if passed else 'fails'}, and the civilian {fate}"}

    def _deadline(self) -> Result:
        copy, game = self._copy("deadline", partial(_with_deadline, self.path))
        return self._solve(copy, "deadline", game=game, seconds=self.deadline_seconds)

    def _planted(self) -> Result:
        assert self.case is not None
        copy, game = self._copy("planted", partial(_edited, edits=self.case["edits"]))
        return self._solve(copy, "planted", game=game, engine=self.case["engine"])

    def _copy(self, measure: str, change: Callable[[str], str]) -> tuple[Path, Path | None]:
        """Write a changed copy of the map, and return it with the game folder of the original."""
        copy = self.results / f"{self.name}.{measure}.map"
        copy.write_text(change(self.path.read_text("latin-1")), "latin-1")
        return copy, next((each for each in self.path.parents if (each / "INI").is_dir()), None)

    def _solve(self, path: Path, measure: str, **options: Any) -> Result:
        answer, witness = solve(path, **{"seconds": self.seconds} | options), f"{self.name}.{measure}.play.toml"
        if answer.play:
            answer.write(self.results / witness)
        return {
            "verdict": str(answer.verdict),
            "kind": answer.kind,
            "time": answer.frame and game_time(answer.frame),
            "assumptions": len(answer.assumptions),
            "seconds": round(answer.seconds, 1),
            "witness": answer.play and witness,
            "obstacle": next(iter(answer.reasons[1:]), None),
        }


def _measure(measures: tuple[str, ...], cpu_time: bool, subject: Subject) -> dict[str, Result]:
    for module in _CLOCK_USERS if cpu_time else ():
        patch(f"{module}.monotonic", time.process_time).start()
    return {each: subject.result(each) for each in measures if (each == "planted") == bool(subject.case)}


def _report(found: dict[str, dict[str, Result]]) -> None:
    for measure in MEASURES:
        if results := {name: each[measure] for name, each in found.items() if measure in each}:
            verdicts = {
                name: " ".join(filter(None, (each["verdict"], each.get("kind")))) for name, each in results.items()
            }
            click.echo(f"{measure}, of {len(results)}:")
            for verdict, number in Counter(verdicts.values()).most_common():
                names = [name for name in verdicts if verdicts[name] == verdict]
                click.echo(f"  {number} {verdict}" + f": {' '.join(names)}" * (2 * number < len(results)))
            if seconds := [each["seconds"] for each in results.values() if "seconds" in each]:
                click.echo(f"  seconds: median {np.median(seconds):.1f}, longest {max(seconds):.1f}")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("results", type=click.Path(file_okay=False, path_type=Path))
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--planted", type=click.Path(exists=True, path_type=Path), help="The file of unwinnable missions.")
@click.option("--only", multiple=True, type=click.Choice(MEASURES), help="Take only this measure. It may be repeated.")
@click.option("--seconds", default=60.0, help="The time for each search.")
@click.option("--deadline-seconds", default=6.0, help="The time for each search under the deadline.")
@click.option("--cpu-time", is_flag=True, help="Let the solver's clock count CPU time, as on a busy machine.")
@click.option("--jobs", "-j", type=click.IntRange(1), help="How many processes. By default one a core.")
def main(
    folder: Path,
    results: Path,
    names: tuple[str, ...],
    planted: Path | None,
    only: tuple[str, ...],
    seconds: float,
    deadline_seconds: float,
    cpu_time: bool,
    jobs: int | None,
) -> None:
    results.mkdir(parents=True, exist_ok=True)
    subject_of = partial(Subject, results=results, seconds=seconds, deadline_seconds=deadline_seconds)
    subjects = [subject_of(path.stem, path.resolve()) for path in find_maps(folder)]
    if planted:
        corpus, cases = planted.resolve().parent.parent / "corpus", map(json.loads, planted.read_text().splitlines())
        subjects[:0] = [subject_of(case["name"], corpus / case["map"], case=case) for case in cases]
    subjects = [each for each in subjects if each.name in names or not names]
    solve(subjects[0].path, seconds=0)  # This compiles the kernels, so that no measure pays for it.
    found, errors = {}, []
    for subject, outcome in zip(
        subjects, run_batch(partial(_measure, only or MEASURES, cpu_time), subjects, jobs=jobs), strict=True
    ):
        if isinstance(outcome, Failure):
            errors.append(outcome.message(subject.path))
        else:
            found[subject.name] = outcome
    _report(found)
    if errors:
        raise click.ClickException("\n".join(errors))


if __name__ == "__main__":
    main()
