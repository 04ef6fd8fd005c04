"""This module reads the prose that goes with the engines' tables, for `openrts manual` and the docs."""

from configparser import ConfigParser, SectionProxy
from dataclasses import dataclass
from functools import cache

from openrts.scenario.specs import Spec, spec_text

QUIRK = "quirk"


@dataclass(frozen=True, slots=True)
class QuirkNote:
    name: str
    title: str
    meaning: str
    source: str
    affects: tuple[str, ...]  # references such as "event:crosses_row"


@dataclass(frozen=True, slots=True)
class Difference:
    """This is a place where the OpenTS manual and the engine's source disagree."""

    title: str
    manual: str
    source: str
    followed: str
    affects: tuple[str, ...]


def reference(subject: Spec | QuirkNote) -> str:
    """Return the name that the notes and the index of cases give to an entry or a quirk."""
    return f"{subject.category}:{subject.slug}" if isinstance(subject, Spec) else f"{QUIRK}:{subject.name}"


def explain(spec: Spec) -> str:
    return _prose(_read(f"{spec.category}s-explained.ini")[spec.category], spec.family)


def quirk_notes() -> list[QuirkNote]:
    return [
        QuirkNote(name, _prose(keys, "title"), _prose(keys, "meaning"), _prose(keys, "source"), _affects(keys))
        for name, keys in _sections("quirks-explained.ini")
    ]


def differences() -> list[Difference]:
    return [
        Difference(title, _prose(keys, "manual"), _prose(keys, "source"), _prose(keys, "followed"), _affects(keys))
        for title, keys in _sections("engines-differences.ini")
    ]


@cache
def _read(name: str) -> ConfigParser:
    """The game's reader would not do here, since its values can't span lines or hold a semicolon."""
    parser = ConfigParser(interpolation=None)
    parser.read_string(spec_text(name), name)
    return parser


def _sections(name: str) -> list[tuple[str, SectionProxy]]:
    parser = _read(name)
    return [(section, parser[section]) for section in parser.sections()]


def _prose(keys: SectionProxy, key: str) -> str:
    return " ".join(keys[key].split())


def _affects(keys: SectionProxy) -> tuple[str, ...]:
    return tuple(keys.get("affects", "").replace(",", " ").split())
