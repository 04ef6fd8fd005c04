"""The manual of events, actions and script steps, for the terminal."""

import difflib
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from openrts.scenario.cases import cases_of, cases_of_entry
from openrts.scenario.catalogs import catalog_title
from openrts.scenario.engines import ENGINE_NAMES, Engine, load_engine
from openrts.scenario.explanations import QuirkNote, explain, quirk_notes, reference
from openrts.scenario.parameters import HOUSE_KINDS
from openrts.scenario.profile import GameProfile
from openrts.scenario.specs import Category, Parameter, Spec

_WIDTH = 100
_LARGEST_NUMBER = 2**31 - 1
_MOST_CHOICES = 32
FIDELITIES = {
    "exact": "exact",
    "modelled": "modelled",
    "trace": "trace only",
    "unsupported": "not carried out",
}
_KINDS = {
    "house": "a position in the rules' [{countries}], from 0",
    "any_house": "a position in the rules' [{countries}], from 0, or -1 for any",
    "house_position": "a position in the map's [Houses], from 0",
    "house_filter": "a position in the rules' [{countries}], from 0, -1 for any, or -2 for the trigger's house",
    "house_pick": "a position in the rules' [{countries}], from 0, or -1 to -3 to have one picked",
    "local": "the index of a local variable",
    "global": "the index of a global variable",
    "waypoint": "the number of a waypoint",
    "cell": "the number of a cell",
    "team": "the ID of a team type",
    "trigger": "the ID of a trigger",
    "tag": "the ID of a tag",
    "script": "a position in the game's list of scripts",
    "text": "a key of {strings}",
    "boolean": "0 or 1",
    "float": "the bits of a 32-bit float, as a whole number",
    "line": "a line of the script, from 1",
    "number": "a whole number",
    "seconds": "game seconds, of 15 frames each",
    "frames": "frames, 15 to a game second",
}
_PLACES = {
    "cell": "a cell",
    "object": "an object",
    "house": "its house's list",
    "general": "the general list",
    "zone": "the zone list",
}


def find_entry(engine: Engine, category: Category, wanted: str) -> Spec:
    """Find an entry by number, slug, name, or a part of one that no other has. Raises `LookupError`."""
    table = engine.table(category)
    found = _matches(table.values(), wanted)
    if len(found) == 1:
        return found[0]
    if found:
        raise LookupError(f"{wanted!r} could be {category} {', '.join(f'{s.number} ({s.name})' for s in found)}")
    problem = f"{engine.name} has no {category} {wanted!r}"
    if others := _first_engines_with(category, wanted):
        raise LookupError(f"{problem}; try {' or '.join(f'--engine {name}' for name in others)}")
    close = difflib.get_close_matches(_plain(wanted), [spec.slug for spec in table.values()], 1)
    raise LookupError(f"{problem}; did you mean {close[0]}?" if close else problem)


def _first_engines_with(category: Category, wanted: str) -> list[str]:
    """Return the first engine of each game that has such an entry."""
    first: dict[str, str] = {}
    for engine in map(load_engine, ENGINE_NAMES):
        if _matches(engine.table(category).values(), wanted):
            first.setdefault(engine.profile.name, engine.name)
    return list(first.values())


def _plain(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", text.lower()))


def _matches(specs: Iterable[Spec], wanted: str) -> list[Spec]:
    if re.fullmatch(r"-?[0-9]{1,9}", wanted):
        return [spec for spec in specs if spec.number == int(wanted)]
    plain = _plain(wanted)
    names = [(spec, (spec.slug, _plain(spec.name))) for spec in specs]
    whole = [spec for spec, spellings in names if plain in spellings]
    return whole or [spec for spec, spellings in names if plain and any(plain in name for name in spellings)]


def row_layout(profile: GameProfile, spec: Spec) -> str:
    """Return the entry's fields in its row, with its parameters in angle brackets."""
    slots = {parameter.field: f"<{parameter.name}>" for parameter in spec.parameters if parameter.field}
    slots |= {each.global_if: f"<{each.name} is global>" for each in spec.parameters if each.global_if}
    if spec.category == "step":
        high = slots.get("high") or slots.get("signed")
        halves = f"{slots['low']} + 65536 * {high}" if high else slots.get("1", "0")
        return f"{spec.number},{halves}"
    blanks = "00000A" if spec.category == "action" else "0" * max(map(int, slots), default=1)
    fields = (slots.get(str(field), blank) for field, blank in enumerate(blanks, 1))
    return f"{spec.number},{profile.codec.code_for(spec)},{','.join(fields)}"


def _holds(profile: GameProfile, spec: Spec, parameter: Parameter) -> str:
    kind = parameter.kind
    if kind == "waypoint" and parameter.field == "6":
        return "a waypoint in letters: A is 0, Z is 25, AA is 26"
    if kind == "team" and spec.category == "step":
        return "a position in the game's list of team types"
    if parameter.global_if:
        return "the index of a variable"
    if kind == "text" and _is_given_by_name(profile, spec, parameter):
        return f"a label of {profile.files['Strings']}"
    if kind in HOUSE_KINDS and profile.country_key and kind != "house_position":
        return f"{_KINDS[kind].format(countries=profile.country_list)}. A map's own countries follow the rules'"
    if kind not in _KINDS and _is_given_by_name(profile, spec, parameter):
        return f"a name from {catalog_title(profile, kind)}"
    if 0 < len(choices := profile.choices(kind)) <= _MOST_CHOICES:
        return ", ".join(f"{number} {word}" for number, word in enumerate(choices))
    if kind in _KINDS:
        return _KINDS[kind].format(countries=profile.country_list, strings=profile.files["Strings"])
    return f"a position in {catalog_title(profile, kind)}, from 0"


def _is_given_by_name(profile: GameProfile, spec: Spec, parameter: Parameter) -> bool:
    if spec.category == "event":
        return parameter.kind in profile.codec.named_in_events and parameter.field == "2"
    return spec.category == "action" and parameter.kind in profile.codec.only_by_name


def nature(spec: Spec) -> str:
    if not spec.temporal:
        traits = ["standing: any offer can satisfy it"]
    elif spec.never_offered:
        traits = ["a moment that is never offered"]
    else:
        traits = ["a moment" if spec.needs_own_offer else "a moment that any offer can find"]
        traits.append("can be remembered" if spec.can_be_remembered else "never remembered")
    return "; ".join([*traits, "turns remembering on"] if spec.starts_remembering else traits)


def places(spec: Spec) -> str:
    return ", ".join(words for place, words in _PLACES.items() if place in spec.attaches)


def quirk_value(engine: Engine, name: str) -> str:
    value = asdict(engine.quirks)[name]
    if value is None or value == _LARGEST_NUMBER:
        return "none" if name == "entrant_house" else "no limit"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _quirks_of(spec: Spec) -> list[QuirkNote]:
    return [note for note in quirk_notes(spec.game) if reference(spec) in note.affects]


def engines_with(spec: Spec) -> list[str]:
    return [name for name in ENGINE_NAMES if load_engine(name).table(spec.category).get(spec.number) == spec]


def _other_meanings(spec: Spec) -> Iterator[str]:
    """Say what an entry's number stands for on the engines where it is something else."""
    engines: dict[str, list[str]] = {}
    for engine in map(load_engine, ENGINE_NAMES):
        if (other := engine.table(spec.category).get(spec.number)) and other.slug != spec.slug:
            engines.setdefault(other.name, []).append(engine.name)
    return (f"{spec.number} is {name} under {', '.join(names)}" for name, names in engines.items())


def cases_to_verify(spec: Spec) -> list[str]:
    """Return an entry's own cases, then those of the quirks that bear on it."""
    of_quirks = (case for note in _quirks_of(spec) for case in cases_of(reference(note)))
    return list(dict.fromkeys([*cases_of_entry(spec), *of_quirks]))


def entry_text(engine: Engine, spec: Spec) -> str:
    facts = [("Row", row_layout(engine.profile, spec))]
    facts += [("", f"<{p.name}> is {_holds(engine.profile, spec, p)}") for p in spec.parameters if p.field]
    if spec.category == "event":
        facts += [("Rides on", places(spec)), ("Nature", nature(spec))]
    facts += [("Engines", ", ".join(engines_with(spec))), *(("", each) for each in _other_meanings(spec))]
    facts += [("Replay", FIDELITIES[spec.fidelity])]
    facts += [
        ("Quirk", f"{note.title}: {quirk_value(engine, note.name)} under {engine.name}. {note.meaning}")
        for note in _quirks_of(spec)
    ]
    facts += [("" if index else "Cases", case) for index, case in enumerate(cases_of_entry(spec))]
    lines = [f"{spec.category.title()} {spec.number}: {spec.name} ({spec.slug})", "", _wrapped(explain(spec)), ""]
    return "\n".join(lines + [_wrapped(text, f"{label:<10}") for label, text in facts])


def _wrapped(text: str, lead: str = "") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)


def list_text(engine: Engine, categories: Sequence[Category]) -> str:
    blocks = []
    for category in categories:
        specs = engine.table(category).values()
        width = max(len(spec.name) for spec in specs)
        rows = (f"{spec.number:>5}  {spec.name:<{width}}  {FIDELITIES[spec.fidelity]}" for spec in specs)
        blocks.append("\n".join([f"{category.title()}s of {engine.name}", *rows]))
    return "\n\n".join(blocks)
