"""The package comes with conformance cases, and with an index of the entries and quirks that each one shows."""

from configparser import ConfigParser
from functools import cache
from importlib.resources import files
from pathlib import Path

from openrts.formats.play import PLAY_SUFFIX
from openrts.formats.playfile import read_play
from openrts.scenario.engines import DEFAULT_ENGINE, load_engine
from openrts.scenario.explanations import reference
from openrts.scenario.specs import Spec


def cases_folder() -> Path:
    return Path(str(files("openrts.maps") / "manual"))


@cache
def case_index() -> dict[str, tuple[str, ...]]:
    """Return what each case shows, as references such as "event:crosses_row" and "quirk:spawn_houses"."""
    index = ConfigParser(interpolation=None)
    index.read_string((cases_folder() / "index.ini").read_text(encoding="utf-8"))
    return {case: tuple(references.replace(",", " ").split()) for case, references in index["Cases"].items()}


def cases_of(reference: str) -> list[str]:
    return [case for case, references in case_index().items() if reference in references]


def cases_of_entry(spec: Spec) -> list[str]:
    """Return the cases that show an entry under an engine on which it means just that."""
    tables = {case: load_engine(engine_of(case)).table(spec.category) for case in cases_of(reference(spec))}
    return [case for case, table in tables.items() if table.get(spec.number) == spec]


def play_file(case: str) -> Path:
    return cases_folder() / (case + PLAY_SUFFIX)


@cache
def engine_of(case: str) -> str:
    return read_play(play_file(case)).engine or DEFAULT_ENGINE
