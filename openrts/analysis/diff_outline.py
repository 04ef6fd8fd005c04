"""A map reduced to what it means: things with statements about them, free of row order, keys and packing."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import fields
from typing import NamedTuple

from openrts.analysis.summaries import Named, member_words, noun_of, summary_of
from openrts.formats.ini import Section
from openrts.formats.packs import PACKS
from openrts.formats.values import parse_bool
from openrts.scenario import (
    AITrigger,
    House,
    Kind,
    PlacedObject,
    Scenario,
    Script,
    Step,
    Tag,
    TaskForce,
    Team,
    Trigger,
    cell_words,
)
from openrts.scenario.parameters import Argument, Item, category_of, decode
from openrts.scenario.rules import REGISTRIES
from openrts.triggers.words import describe, label, type_words

Key = tuple[str, str]  # a noun, and which one of its kind

_READ_AS_THINGS = frozenset(
    {"Triggers", "Events", "Actions", "Tags", "CellTags", "TeamTypes", "TaskForces", "ScriptTypes", "AITriggerTypes"}
    | {"Waypoints", "VariableNames", "Terrain", *Kind, *PACKS}
)
_DERIVED = frozenset({"Digest", "Preview"})
_ORDERED_LISTS = frozenset({"Houses", "Briefing", *REGISTRIES.values()})
_UNORDERED_LISTS = frozenset({"Smudge", "Tubes"})
_NOT_SETTINGS = frozenset({"id", "name", "row", "section", "is_global"})


class Statement(NamedTuple):
    """Two are the same if their meanings are. A setting has one value under its heading; other statements are rows."""

    heading: str
    meaning: Hashable
    words: str
    is_setting: bool = False
    written: str = ""  # for an event, action or step: with the fields that mean nothing


class Entry(NamedTuple):
    title: str
    statements: list[Statement]
    summary: str | None = None  # what to say of it when it comes or goes, in place of all its statements


def named_things(scenario: Scenario) -> Iterator[Named]:
    for things in (scenario.triggers, scenario.tags, scenario.teams, scenario.task_forces, scenario.scripts):
        yield from things.values()
    yield from scenario.ai_triggers.values()


def key_of(thing: Named) -> Key:
    return noun_of(thing), thing.id.lower()


def _setting(heading: str, value: object, words: str | None = None) -> Statement:
    return Statement(heading, value, _value_words(value) if words is None else words, is_setting=True)


def _value_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "", ()) else str(value)


class Outline:
    """`aliases` gives the key by which a renumbered thing is known, here and in every reference to it."""

    def __init__(self, scenario: Scenario, aliases: Mapping[Key, Key]) -> None:
        self._scenario = scenario
        self._aliases = aliases
        self._cells: dict[str, list[Statement]] = defaultdict(list)
        self.entries: dict[Key, Entry] = {}
        for cell, tag in sorted(scenario.tagged_cells.items()):
            self._cells[tag.id].append(Statement("cell", cell, cell_words(cell)))
        for thing in named_things(scenario):
            self.entries[self._key(thing)] = self._entry(thing)
        self._add_places()
        self._add_objects()
        self._add_sections()

    def _key(self, thing: Named) -> Key:
        return self._aliases.get(key_of(thing), key_of(thing))

    def _entry(self, thing: Named) -> Entry:
        statements = [_setting("ID", thing.id), _setting("name", thing.name), *self._statements(thing)]
        summary = [] if isinstance(thing, TaskForce) else summary_of(self._scenario, thing)
        return Entry(f"{noun_of(thing)} {label(thing)}", statements, ", ".join(summary))

    def _statements(self, thing: Named) -> Iterable[Statement]:
        scenario = self._scenario
        match thing:
            case Trigger():
                settings = self._settings(thing, {"linked": scenario.trigger(thing.linked)})
                return *settings, *map(self._item, thing.events), *map(self._item, thing.actions)
            case Tag():
                trigger = self._reference("trigger", thing.trigger, scenario.trigger(thing.trigger))
                persistence = _setting("persistence", thing.persistence, summary_of(scenario, thing)[0])
                return persistence, trigger, *self._cells[thing.id]
            case Team():
                force, script = scenario.task_force(thing.task_force), scenario.script(thing.script)
                return self._settings(thing, {"task_force": force, "script": script, "tag": scenario.tag(thing.tag)})
            case TaskForce():
                members = (Statement("member", (m.count, m.type), member_words(scenario, m)) for m in thing.members)
                return _setting("group", thing.group), *members
            case Script():
                return map(self._item, thing.steps)
            case AITrigger():
                teams = {"team": scenario.team(thing.team), "second_team": scenario.team(thing.second_team)}
                return self._settings(thing, teams)

    def _settings(self, record: Named | PlacedObject, references: Mapping[str, Named | None]) -> Iterator[Statement]:
        for name in (field.name for field in fields(record)):
            heading, value = name.replace("_", " "), getattr(record, name)
            if name in references:
                yield self._reference(heading, value, references[name])
            elif name not in _NOT_SETTINGS and not name.startswith(("events", "actions")):
                yield _setting(heading, ",".join(map(str, value)) if isinstance(value, tuple) else value)

    def _reference(self, heading: str, written: str | None, thing: Named | None) -> Statement:
        if thing:
            return Statement(heading, self._key(thing), label(thing), is_setting=True)
        return _setting(heading, written and f"{written} (missing)")

    def _item(self, item: Item) -> Statement:
        written = (item.number, item.argument) if isinstance(item, Step) else (item.number, item.code, *item.params)
        call = decode(self._scenario, item)
        meaning = (call.spec.slug, *map(self._meaning, call.arguments)) if call else written
        words = describe(self._scenario, item)
        by_name = call and any(isinstance(argument.target, Named) for argument in call.arguments)
        return Statement(category_of(item), meaning, words, written="" if by_name else ",".join(map(str, written)))

    def _meaning(self, argument: Argument) -> Hashable:
        """What it names, so that a shifted list shows. A moved waypoint or renamed variable is told once, elsewhere."""
        target = argument.target
        if isinstance(target, Named):
            return self._key(target)
        if isinstance(target, House):
            return target.name
        if isinstance(target, str) and argument.parameter.kind != "text":
            return target
        return argument.written if argument.parameter.kind in ("team", "trigger", "tag") else argument.value

    def _add_places(self) -> None:
        scenario = self._scenario
        for index, variable in sorted(scenario.locals.items()):
            statements = [_setting("name", variable.name), _setting("starts set", variable.initial)]
            self.entries["local", str(index)] = Entry(f'local {index} "{variable.name}"', statements, "")
        for number, waypoint in sorted(scenario.waypoints.items()):
            cell = cell_words(waypoint.cell)
            self.entries["waypoint", str(number)] = Entry(f"waypoint {number}", [_setting("cell", cell)], f"at {cell}")
        idle = sorted(
            (cell_words(row.cell), row.tag or "no tag")
            for row in scenario.cell_tags
            if scenario.tagged_cells.get(row.cell, False) is not scenario.tag(row.tag)
        )
        self._add_rows("cell tags that take no hold", "cell", [f"{cell}: {tag}" for cell, tag in idle])
        trees = sorted((tree.cell, tree.type) for tree in scenario.terrain)
        self._add_rows("terrain objects", "object", [f"{name} at {cell_words(at)}" for at, name in trees])

    def _add_rows(self, title: str, heading: str, rows: Iterable[str]) -> None:
        self.entries["rows", title] = Entry(title, [Statement(heading, row, row) for row in rows])

    def _add_objects(self) -> None:
        """An object is known by its type and place: editors renumber the rows whenever one is deleted."""
        seen: Counter[str] = Counter()
        for placed in sorted(self._scenario.objects, key=lambda placed: (placed.cell, placed.row.value)):
            place = f"{placed.type} {placed.cell} {placed.sub_cell}"
            seen[place] += 1
            tag = self._scenario.tag(placed.tag)
            title = f"{type_words(self._scenario, placed.type)} at {cell_words(placed.cell)}"
            summary = f"{placed.owner}, with tag {label(tag)}" if tag else placed.owner
            statements = list(self._settings(placed, {"tag": tag}))
            self.entries["object", f"{place} {seen[place]}"] = Entry(title, statements, summary)

    def _add_sections(self) -> None:
        scenario = self._scenario
        known = {*scenario.teams, *scenario.task_forces, *scenario.scripts, *_READ_AS_THINGS, *_DERIVED}
        for name in sorted(set(scenario.ini.section_names()) - known):
            section = scenario.ini.section(name)
            is_ordered = name in _ORDERED_LISTS or name == scenario.profile.country_list
            if is_ordered or name in _UNORDERED_LISTS:
                values = [row.value for row in section]
                self._add_rows(f"[{name}]", "entry", values if is_ordered else sorted(values))
            elif section:
                self.entries["section", name] = Entry(f"[{name}]", list(self._keys(section)))

    def _keys(self, section: Section) -> Iterator[Statement]:
        for row in section:
            if section.name != "AITriggerTypesEnable" or row.key not in self._scenario.ai_triggers:
                is_switch = row.value.lower() in ("yes", "no", "true", "false")
                yield _setting(row.key, parse_bool(row.value, False) if is_switch else row.value, row.value)
