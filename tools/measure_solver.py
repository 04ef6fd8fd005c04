"""Measure `solve` on a campaign: python -m tools.measure_solver MEASURE FOLDER RESULTS [NAME...]

Each result is added to RESULTS/results.jsonl as it comes, and a second call goes on where the first stopped. The solver
is given one core, and its clock counts CPU time, so that the figures don't depend on how busy the machine is.
"""

import json
import random
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click
import numpy as np

from openrts import Game, load_scenario
from openrts.analysis.solve import solve
from openrts.formats.mapfile import find_maps
from openrts.formats.playfile import read_play
from openrts.scenario import Kind
from openrts.sim.play.expectations import run_play
from openrts.sim.play.game import view_of
from openrts.sim.play.view import PLAYABLE
from openrts.triggers.trace import game_time

Result = dict[str, Any]
Edit = dict[str, Any]  # It has a section, a key and a value, which is None to delete the row.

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


def _copy(path: Path, results: Path, name: str, change: Callable[[str], str]) -> tuple[Path, Path | None]:
    """Write a changed copy of a map, and return it with the game folder of the original."""
    copy = results / f"{name}.map"
    copy.write_text(change(path.read_text("latin-1")), "latin-1")
    return copy, next((each for each in path.parents if (each / "INI").is_dir()), None)


def _solved(path: Path, witness: Path | None = None, **options: Any) -> Result:
    answer = solve(path, **options)
    if answer.play and witness:
        answer.write(witness)
    return {
        "verdict": str(answer.verdict),
        "kind": answer.kind,
        "time": answer.frame and game_time(answer.frame),
        "orders": answer.play and len(answer.play.orders),
        "assumptions": len(answer.assumptions),
        "seconds": round(answer.seconds, 1),
        "reasons": answer.reasons[:2],
    }


def _with_deadline(path: Path, results: Path, seconds: float) -> Result:
    scenario = load_scenario(path)
    assert scenario.player is not None
    rows = {
        "Triggers": f"{scenario.player.name},<none>,Too late,0,1,1,1,0",
        "Events": f"1,13,0,{_DEADLINE}",
        "Actions": f"1,2,0,{scenario.player.number},0,0,0,0,A",
    }
    edits = [{"section": section, "key": "0F000020", "value": value} for section, value in rows.items()]
    edits.append({"section": "Tags", "key": "0F00002F", "value": "0,Too late,0F000020"})
    copy, game = _copy(path, results, f"{path.stem}-deadline", lambda text: _edited(text, edits))
    return _solved(copy, game=game, seconds=seconds)


def _with_civilian(path: Path, results: Path) -> Result:
    """Replay the witness that was left in `results`, with a civilian on a random cell at the top of [Infantry]."""
    witness = results / f"{path.stem}.play.toml"
    if not witness.exists():
        return {"verdict": "no witness"}
    world = view_of(Game(load_scenario(path)))
    ground, civilian = world.ground, world.catalogue.stats("CIV1", Kind.INFANTRY)
    is_free = ground.graph(civilian.graph).built_cost[: ground.cells] > 0
    is_free &= (ground.field.marks & PLAYABLE > 0) & (ground.field.crowd[: ground.cells] == 0)
    x, y = ground.cell(random.Random(path.stem).choice(np.flatnonzero(is_free).tolist()))

    def add(text: str) -> str:
        section = re.search(r"(?ms)^\[Infantry\][^\n]*\n(.*?)(?=^\[|\Z)", text)
        values = [
            f"Neutral,CIV1,256,{x},{y},0,Guard,0,None,0,-1,0,0,0",
            *re.findall("=(.*)", section[1] if section else ""),
        ]
        rows = "".join(f"{key}={value}\n" for key, value in enumerate(values))
        return text[: section.start(1)] + rows + text[section.end(1) :] if section else f"{text}\n[Infantry]\n{rows}"

    copy, game = _copy(path, results, f"{path.stem}-civilian", add)
    passed = run_play(load_scenario(copy, game=game), replace(read_play(witness), map=copy)).passed
    return {"verdict": "still wins" if passed else "fails", "cell": [x, y]}


def _planted(cases: Path, results: Path, seconds: float) -> Iterator[tuple[str, Callable[[], Result]]]:
    for case in map(json.loads, cases.read_text().splitlines()):
        path = cases.parent.parent / "corpus" / case["map"]

        def measure(case: Result = case, path: Path = path) -> Result:
            copy, game = _copy(path, results, case["name"], lambda text: _edited(text, case["edits"]))
            return _solved(copy, game=game, engine=case["engine"], seconds=seconds)

        yield case["name"], measure


def _jobs(measure: str, source: Path, results: Path, seconds: float) -> Iterator[tuple[str, Callable[[], Result]]]:
    if measure == "planted":
        yield from _planted(source, results, seconds)
        return
    measures: dict[str, Callable[[Path], Result]] = {
        "strict": lambda path: _solved(path, results / f"{path.stem}.play.toml", strict=True, seconds=seconds),
        "plain": lambda path: _solved(path, results / f"{path.stem}.play.toml", seconds=seconds),
        "deadline": lambda path: _with_deadline(path, results, seconds),
        "civilian": lambda path: _with_civilian(path, results),
    }
    for path in find_maps(source):
        yield path.stem, partial(measures[measure], path)


@click.command(help=__doc__)
@click.argument("measure", type=click.Choice(("strict", "plain", "deadline", "civilian", "planted")))
@click.argument("source", metavar="FOLDER", type=click.Path(exists=True, path_type=Path))
@click.argument("results", type=click.Path(file_okay=False, path_type=Path))
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--seconds", default=60.0, help="The CPU time for each mission.")
def main(measure: str, source: Path, results: Path, names: tuple[str, ...], seconds: float) -> None:
    results.mkdir(parents=True, exist_ok=True)
    (log := results / "results.jsonl").touch()
    known = {each["name"]: each for each in map(json.loads, log.read_text().splitlines()) if each["measure"] == measure}
    for module in _CLOCK_USERS:
        patch(f"{module}.monotonic", time.process_time).start()
    for name, job in _jobs(measure, source, results, seconds):
        if name not in known and (name in names or not names):
            known[name] = {"measure": measure, "name": name, **job()}
            with log.open("a") as file:
                print(json.dumps(known[name]), file=file)
            click.echo("  ".join(str(value) for value in known[name].values() if value not in (None, ())))
    verdicts = Counter(" ".join(filter(None, (each["verdict"], each.get("kind")))) for each in known.values())
    click.echo(", ".join(f"{number} {verdict}" for verdict, number in verdicts.most_common()))


if __name__ == "__main__":
    main()
