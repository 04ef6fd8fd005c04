"""The manual of events, actions and script steps: one entry for the terminal, and all of them as docs pages."""

import difflib
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from openrts.scenario.cases import cases_of, engine_of
from openrts.scenario.catalogs import catalog_title
from openrts.scenario.engines import ENGINE_NAMES, Engine, load_engine
from openrts.scenario.explanations import QuirkNote, differences, explain, quirk_notes, reference
from openrts.scenario.profile import GameProfile
from openrts.scenario.specs import CATEGORIES, Category, Parameter, Spec, all_specs

_WIDTH = 100
_MOST_CHOICES = 30
_FIDELITIES = {
    "exact": "exact",
    "modelled": "modelled",
    "trace": "trace only",
    "unsupported": "not carried out",
}
_KINDS = {
    "house": "a position in the rules' [{countries}], from 0",
    "any_house": "a position in the rules' [{countries}], from 0, or -1 for any",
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
    if others := [name for name in ENGINE_NAMES if _matches(load_engine(name).table(category).values(), wanted)]:
        raise LookupError(f"{problem}; try --engine {others[0]}")
    close = difflib.get_close_matches(_plain(wanted), [spec.slug for spec in table.values()], 1)
    raise LookupError(f"{problem}; did you mean {close[0]}?" if close else problem)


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
    if spec.category == "step":
        halves = f"{slots['low']} + 65536 * {slots['high']}" if "low" in slots else slots.get("1", "0")
        return f"{spec.number},{halves}"
    blanks = "00000A" if spec.category == "action" else "0" * max(len(slots), 1)
    fields = (slots.get(str(field), blank) for field, blank in enumerate(blanks, 1))
    return f"{spec.number},{profile.codec.code_for(spec)},{','.join(fields)}"


def _holds(profile: GameProfile, spec: Spec, parameter: Parameter) -> str:
    kind = parameter.kind
    if kind == "waypoint" and parameter.field == "6":
        return "a waypoint in letters: A is 0, Z is 25, AA is 26"
    if kind == "team" and spec.category == "step":
        return "a position in the game's list of team types"
    if 0 < len(choices := profile.choices(kind)) <= _MOST_CHOICES:
        return ", ".join(f"{number} {word}" for number, word in enumerate(choices))
    if kind in _KINDS:
        return _KINDS[kind].format(countries=profile.country_list, strings=profile.files["Strings"])
    return f"a position in {catalog_title(profile, kind)}, from 0"


def _nature(spec: Spec) -> str:
    if not spec.temporal:
        traits = ["standing: any offer can satisfy it"]
    elif spec.never_offered:
        traits = ["a moment that is never offered"]
    else:
        traits = ["a moment" if spec.needs_own_offer else "a moment that any offer can find"]
        traits.append("can be remembered" if spec.can_be_remembered else "never remembered")
    return "; ".join([*traits, "turns remembering on"] if spec.starts_remembering else traits)


def _places(spec: Spec) -> str:
    return ", ".join(words for place, words in _PLACES.items() if place in spec.attaches)


def _quirk_value(engine: Engine, name: str) -> str:
    value = asdict(engine.quirks)[name]
    return ("yes" if value else "no") if isinstance(value, bool) else "no limit" if value is None else str(value)


def _quirks_of(spec: Spec) -> list[QuirkNote]:
    return [note for note in quirk_notes() if reference(spec) in note.affects]


def _engines_with(spec: Spec) -> list[str]:
    return [name for name in ENGINE_NAMES if load_engine(name).table(spec.category).get(spec.number) == spec]


def cases_to_verify(spec: Spec) -> list[str]:
    """Return an entry's own cases, then those of the quirks that bear on it."""
    subjects: list[Spec | QuirkNote] = [spec, *_quirks_of(spec)]
    return list(dict.fromkeys(case for subject in subjects for case in cases_of(reference(subject))))


def entry_text(engine: Engine, spec: Spec) -> str:
    facts = [("Row", row_layout(engine.profile, spec))]
    facts += [("", f"<{p.name}> is {_holds(engine.profile, spec, p)}") for p in spec.parameters if p.field]
    if spec.category == "event":
        facts += [("Rides on", _places(spec)), ("Nature", _nature(spec))]
    facts += [("Engines", ", ".join(_engines_with(spec))), ("Replay", _FIDELITIES[spec.fidelity])]
    facts += [
        ("Quirk", f"{note.title}: {_quirk_value(engine, note.name)} under {engine.name}. {note.meaning}")
        for note in _quirks_of(spec)
    ]
    facts += [("" if index else "Cases", case) for index, case in enumerate(cases_of(reference(spec)))]
    lines = [f"{spec.category.title()} {spec.number}: {spec.name} ({spec.slug})", "", _wrapped(explain(spec)), ""]
    return "\n".join(lines + [_wrapped(text, f"{label:<10}") for label, text in facts])


def _wrapped(text: str, lead: str = "") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)


def list_text(engine: Engine, categories: Sequence[Category]) -> str:
    blocks = []
    for category in categories:
        specs = engine.table(category).values()
        width = max(len(spec.name) for spec in specs)
        rows = (f"{spec.number:>5}  {spec.name:<{width}}  {_FIDELITIES[spec.fidelity]}" for spec in specs)
        blocks.append("\n".join([f"{category.title()}s of {engine.name}", *rows]))
    return "\n\n".join(blocks)


def docs_pages() -> dict[str, str]:
    """Return the Markdown of each page, by file name."""
    pages = {f"{category}s.md": _category_page(category) for category in CATEGORIES}
    return pages | {"quirks.md": _quirks_page(), "manual-differences.md": _differences_page()}


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def _link(case: str, text: str) -> str:
    return f"[{text}](../maps/manual/{case}.play.toml)"


def _category_page(category: Category) -> str:
    def row(spec: Spec) -> list[str]:
        engines = _engines_with(spec)
        notes = [explain(spec)]
        if category == "event":
            notes.append(f"*Rides on {_places(spec)}. {_nature(spec).capitalize()}.*")
        if len(engines) < len(ENGINE_NAMES):
            notes.append(f"*Only {', '.join(f'`{name}`' for name in engines)}.*")
        cases = ", ".join(_link(case, str(count)) for count, case in enumerate(cases_of(reference(spec)), 1))
        name = f"{spec.name}<br>`{row_layout(load_engine(engines[0]).profile, spec)}`"
        return [str(spec.number), name, " ".join(notes), _FIDELITIES[spec.fidelity], cases]

    title = {"event": "Trigger events", "action": "Trigger actions", "step": "Script steps"}[category]
    return (
        f"# {title}\n\n"
        f"`openrts manual {category} NUMBER` shows one of these with its parameters and quirks. "
        "[Engines](engines.md) explains the fidelities and the cases.\n\n"
    ) + _table(["Number", "Name and row", "Meaning", "Fidelity", "Cases"], map(row, all_specs(category)))


def _quirks_page() -> str:
    engines = [load_engine(name) for name in ENGINE_NAMES]
    notes = quirk_notes()
    rows = ([note.title, *(_quirk_value(engine, note.name) for engine in engines)] for note in notes)
    page = (
        "# Quirks\n\nWhere the [engines](engines.md) differ, or do what nobody would guess. "
        "An engine is taken to keep a quirk of the original game unless its documents say that it fixes it.\n\n"
    )
    page += _table(["", *(f"`{name}`" for name in ENGINE_NAMES)], rows)
    for note in notes:
        page += f"\n## {note.title}\n\n{note.meaning}\n\nSource: {note.source}.\n\n"
        page += "".join(f"- `{engine_of(case)}`: {_link(case, case)}\n" for case in cases_of(reference(note)))
    return page


def _differences_page() -> str:
    specs = {reference(spec): spec for category in CATEGORIES for spec in all_specs(category)}
    page = (
        "# Where the manual and the source differ\n\n"
        "openrts follows the OpenTS manual, unless a shipped mission needs what the engine's source does.\n"
    )
    for found in differences():
        entries = ", ".join(f"{spec.category} {spec.number}" for spec in map(specs.__getitem__, found.affects))
        page += f"\n## {found.title}\n\n- The manual: {found.manual}\n- The source or a mission: {found.source}\n"
        page += f"- Followed: {found.followed}\n- Bears on: {entries}.\n"
    return page
