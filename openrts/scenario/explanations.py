"""This module reads the prose that goes with the engines' tables, for `openrts manual` and the docs."""

from configparser import ConfigParser, SectionProxy
from dataclasses import dataclass, replace
from functools import cache

from openrts.scenario.profile import all_profiles
from openrts.scenario.specs import DEFAULT_GAME, Spec, parent_game, spec_text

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
    """The entry's own game has the first word, and then the game whose tables it borrows."""
    pages = (_read(f"{spec.category}s-explained.ini", game)[spec.category] for game in _with_parents(spec.game))
    keys = (f"{spec.slug}.{spec.engines[0]}", spec.slug, spec.family)
    return next(_prose(page, key) for page in pages for key in keys if key in page)


def quirk_notes(game: str | None = None) -> list[QuirkNote]:
    """Return the notes on a game's quirks, or on those of all games. A later game may add sources to a note."""
    games = _with_parents(game)[::-1] if game else [profile.name for profile in all_profiles()]
    notes: dict[str, QuirkNote] = {}
    for name, keys in (section for each in games for section in _sections("quirks-explained.ini", each)):
        source = _prose(keys, "source")
        if name in notes:
            notes[name] = replace(notes[name], source=f"{notes[name].source}; {source}")
        else:
            notes[name] = QuirkNote(name, _prose(keys, "title"), _prose(keys, "meaning"), source, _affects(keys))
    return list(notes.values())


def _with_parents(game: str) -> list[str]:
    return [game, *_with_parents(parent_game(game))] if game else []


def differences() -> list[Difference]:
    return [
        Difference(title, _prose(keys, "manual"), _prose(keys, "source"), _prose(keys, "followed"), _affects(keys))
        for title, keys in _sections("engines-differences.ini")
    ]


@cache
def _read(name: str, game: str) -> ConfigParser:
    """The game's reader would not do here, since its values can't span lines or hold a semicolon."""
    parser = ConfigParser(interpolation=None)
    parser.read_string(spec_text(name, game), name)
    return parser


def _sections(name: str, game: str = DEFAULT_GAME) -> list[tuple[str, SectionProxy]]:
    parser = _read(name, game)
    return [(section, parser[section]) for section in parser.sections()]


def _prose(keys: SectionProxy, key: str) -> str:
    return " ".join(keys[key].split())


def _affects(keys: SectionProxy) -> tuple[str, ...]:
    return tuple(keys.get("affects", "").replace(",", " ").split())
