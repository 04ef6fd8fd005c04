"""The manual of events, actions, script steps and quirks, as docs pages."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from openrts.report.manual import FIDELITIES, engines_with, nature, places, quirk_value, row_layout
from openrts.scenario.cases import cases_of, cases_of_entry, engine_of
from openrts.scenario.engines import ENGINE_NAMES, load_engine, profile_of
from openrts.scenario.explanations import differences, explain, quirk_notes, reference
from openrts.scenario.profile import GameProfile, all_profiles, load_profile
from openrts.scenario.specs import CATEGORIES, DEFAULT_GAME, Category, Spec, all_specs, parent_game

_TITLES = {"event": "Trigger events", "action": "Trigger actions", "step": "Script steps"}


def docs_pages() -> dict[str, str]:
    """Return the Markdown of each page, by file name."""
    pages = {_page_name(each, game.name): _category_page(each, game) for game in all_profiles() for each in CATEGORIES}
    return pages | {"quirks.md": _quirks_page(), "manual-differences.md": _differences_page()}


def _page_name(category: Category, game: str) -> str:
    return f"{category}s.md" if game == DEFAULT_GAME else f"{game}-{category}s.md"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def _link(case: str, text: str) -> str:
    return f"[{text}](../maps/manual/{case}.play.toml)"


def _category_page(category: Category, game: GameProfile) -> str:
    """The page of a game that borrows another's tables leaves out what is the same in both."""
    parent = parent_game(game.name)
    borrowed = {(spec, explain(spec)) for spec in all_specs(category, parent)} if parent else set()
    own = [spec for spec in all_specs(category, game.name) if (spec, explain(spec)) not in borrowed]
    runs = [list(run) for _, run in groupby(own, key=lambda spec: (spec.slug, spec.engines))]
    page = f"# {_TITLES[category]} of {game.title}\n\n"
    if parent:
        page += (
            f"These are the {category}s that [its engines](engines.md) add or change. "
            f"Every other number is [as in {load_profile(parent).title}]({_page_name(category, parent)}).\n"
        )
    page += (
        f"`openrts manual {category} NUMBER{' --engine NAME' * bool(parent)}` shows one of these with its parameters "
        "and quirks. [Engines](engines.md) explains the fidelities and the cases.\n\n"
    )
    return page + _table(["Number", "Name and row", "Meaning", "Fidelity", "Cases"], map(_row, runs))


def _row(run: Sequence[Spec]) -> list[str]:
    """A run is one entry, or the variants of one."""
    spec = run[0]
    of_game = [name for name in ENGINE_NAMES if profile_of(name).name == spec.game]
    engines = [name for name in engines_with(spec) if name in of_game]
    notes = [explain(spec)]
    if spec.category == "event":
        notes.append(f"*Rides on {places(spec)}. {nature(spec).capitalize()}.*")
    if engines != of_game:
        notes.append(f"*Only {', '.join(f'`{name}`' for name in engines)}.*")
    shown = (case for case in cases_of_entry(spec) if spec.game != DEFAULT_GAME or engine_of(case) in of_game)
    cases = ", ".join(_link(case, str(count)) for count, case in enumerate(shown, 1))
    names = "<br>".join(escape(each.name, quote=False) for each in run)
    numbers = f"{spec.number} to {run[-1].number}" if len(run) > 1 else str(spec.number)
    layout = row_layout(profile_of(engines[0]), spec)
    return [numbers, f"{names}<br>`{layout}`", " ".join(notes), FIDELITIES[spec.fidelity], cases]


def _quirks_page() -> str:
    engines = [load_engine(name) for name in ENGINE_NAMES]
    notes = quirk_notes()
    rows = ([note.title, *(quirk_value(engine, note.name) for engine in engines)] for note in notes)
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
