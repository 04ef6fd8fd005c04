"""A map reduced to what it means: things with statements about them, free of row order, keys and packing."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from typing import NamedTuple

from openrts.analysis.diff.alignment import Alignment, named_things
from openrts.analysis.summaries import Named, member_words, noun_of, summary_of
from openrts.formats.ini import Row, Section
from openrts.formats.packs import PACKS
from openrts.formats.values import atoi, parse_bool
from openrts.scenario import (
    Action,
    AITrigger,
    Cell,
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
from openrts.scenario.meanings import Effect
from openrts.scenario.parameters import Argument, Item, category_of, decode
from openrts.scenario.rules import REGISTRIES
from openrts.triggers.words import describe, label, type_words

_READ_AS_THINGS = frozenset(
    {"Triggers", "Events", "Actions", "Tags", "CellTags", "TeamTypes", "TaskForces", "ScriptTypes", "AITriggerTypes"}
    | {"Waypoints", "VariableNames", "Terrain", "Smudge", "Tubes", *Kind, *PACKS}
)
_DERIVED = frozenset({"Digest", "Preview"})
_ORDERED_LISTS = frozenset({"Briefing", *REGISTRIES.values()})
_NAMES_HOUSES = frozenset({"owner", "house", "Allies", "Player"})  # as a field of a record, or a key of a section
_NOT_SETTINGS = frozenset({"id", "name", "row", "section", "is_global", "cell"})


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
    cells: frozenset[Cell] = frozenset()  # those that carry a tag
    id: str = ""


def _setting(heading: str, value: object, words: str | None = None) -> Statement:
    return Statement(heading, value, _value_words(value) if words is None else words, is_setting=True)


def _value_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "", ()) else str(value)


class Outline:
    """The entries of a map, with its IDs, houses and places as `alignment` gives them."""

    def __init__(self, scenario: Scenario, alignment: Alignment) -> None:
        self._scenario = scenario
        self._aligned = alignment
        self._cells: dict[str, set[Cell]] = defaultdict(set)
        for cell, tag in scenario.tagged_cells.items():
            self._cells[tag.id].add(alignment.cell(cell))
        self.entries = {alignment.key(thing): self._entry(thing) for thing in named_things(scenario)}
        self._add_places()
        self._add_scenery()
        self._add_objects()
        self._add_sections()

    def _at(self, cell: Cell) -> str:
        return cell_words(self._aligned.cell(cell))

    def _entry(self, thing: Named) -> Entry:
        statements = [_setting("name", thing.name), *self._statements(thing)]
        summary = [] if isinstance(thing, TaskForce) else summary_of(self._scenario, thing)
        cells = frozenset(self._cells[thing.id] if isinstance(thing, Tag) else ())
        return Entry(f"{noun_of(thing)} {label(thing)}", statements, ", ".join(summary), cells, thing.id)

    def _statements(self, thing: Named) -> Iterable[Statement]:
        scenario = self._scenario
        match thing:
            case Trigger():
                settings = self._settings(thing, {"linked": scenario.trigger(thing.linked)})
                return *settings, *map(self._item, thing.events), *map(self._item, thing.actions)
            case Tag():
                trigger = self._reference("trigger", thing.trigger, scenario.trigger(thing.trigger))
                persistence = _setting("persistence", thing.persistence, summary_of(scenario, thing)[0])
                return persistence, trigger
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
            elif name in _NAMES_HOUSES and value:
                yield _setting(heading, self._aligned.house(value))
            elif name not in _NOT_SETTINGS and not name.startswith(("events", "actions")):
                yield _setting(heading, ",".join(map(str, value)) if isinstance(value, tuple) else value)

    def _reference(self, heading: str, written: str | None, thing: Named | None) -> Statement:
        if thing:
            return Statement(heading, self._aligned.key(thing), label(thing), is_setting=True)
        return _setting(heading, written and f"{written} (missing)")

    def _item(self, item: Item) -> Statement:
        call = decode(self._scenario, item)
        if call and isinstance(item, Action) and call.spec.has(Effect.RESIZES_MAP):
            area = map(str, self._aligned.area(item.rect))
            item = replace(item, params=(item.text, *area, *item.params[5:]))
            call = decode(self._scenario, item)
        written = (item.number, item.argument) if isinstance(item, Step) else (item.number, item.code, *item.params)
        meaning = (call.spec.slug, *map(self._meaning, call.arguments)) if call else written
        words = describe(self._scenario, item)
        # The spelling of an ID or a cell changes with a new ID or a resize, which are told once, elsewhere.
        arguments = call.arguments if call else ()
        is_respelt = any(isinstance(each.target, Named) or each.parameter.kind == "cell" for each in arguments)
        return Statement(category_of(item), meaning, words, written="" if is_respelt else ",".join(map(str, written)))

    def _meaning(self, argument: Argument) -> Hashable:
        """What it names, so that a shifted list shows. A moved waypoint or renamed variable is told once, elsewhere."""
        target = argument.target
        if isinstance(target, Named):
            return self._aligned.key(target)
        if isinstance(target, House):
            return self._aligned.house(target.name)
        if argument.parameter.kind == "cell" and isinstance(target, tuple):
            return self._aligned.cell(target)
        if isinstance(target, str) and argument.parameter.kind != "text":
            return target
        return argument.written if argument.parameter.kind in ("team", "trigger", "tag") else argument.value

    def _add_places(self) -> None:
        scenario = self._scenario
        for index, variable in sorted(scenario.locals.items()):
            statements = [_setting("name", variable.name), _setting("starts set", variable.initial)]
            self.entries["local", str(index)] = Entry(f'local {index} "{variable.name}"', statements, "")
        for number, waypoint in sorted(scenario.waypoints.items()):
            cell = self._at(waypoint.cell)
            self.entries["waypoint", str(number)] = Entry(f"waypoint {number}", [_setting("cell", cell)], f"at {cell}")
        idle = sorted(
            (self._at(row.cell), row.tag or "no tag")
            for row in scenario.cell_tags
            if scenario.tagged_cells.get(row.cell, False) is not scenario.tag(row.tag)
        )
        self._add_rows("cell tags that take no hold", "cell", [f"{cell}: {tag}" for cell, tag in idle])

    def _add_scenery(self) -> None:
        scenario = self._scenario
        trees = sorted((tree.cell, tree.type) for tree in scenario.terrain)
        self._add_rows("terrain objects", "object", [f"{name} at {self._at(cell)}" for cell, name in trees])
        self._add_rows("[Smudge]", "entry", sorted(map(self._placing, scenario.ini.section("Smudge"))))
        tunnels = (
            f"from {self._at(each.entry)} to {self._at(each.exit)}, facing {each.facing}, "
            f"by directions {','.join(map(str, each.directions))}"
            for each in scenario.tunnels
        )
        self._add_rows("[Tubes]", "tunnel", sorted(tunnels))

    def _placing(self, row: Row) -> str:
        """Align a row that starts with a type and its cell, as a smudge and a base node do."""
        if len(row.fields) < 3:
            return row.value
        name, x, y, *rest = row.fields
        return ",".join((name, self._at((atoi(x), atoi(y))), *rest))

    def _add_rows(self, title: str, heading: str, rows: Iterable[str]) -> None:
        self.entries["rows", title] = Entry(title, [Statement(heading, row, row) for row in rows])

    def _add_objects(self) -> None:
        """An object is known by its type and place: editors renumber the rows whenever one is deleted."""
        seen: Counter[str] = Counter()
        for placed in sorted(self._scenario.objects, key=lambda placed: (placed.cell, placed.row.value)):
            place = f"{placed.type} {self._at(placed.cell)} {placed.sub_cell}"
            seen[place] += 1
            tag = self._scenario.tag(placed.tag)
            title = f"{type_words(self._scenario, placed.type)} at {self._at(placed.cell)}"
            summary = f"{placed.owner}, with tag {label(tag)}" if tag else placed.owner
            statements = list(self._settings(placed, {"tag": tag}))
            self.entries["object", f"{place} {seen[place]}"] = Entry(title, statements, summary)

    def _add_sections(self) -> None:
        scenario = self._scenario
        known = {*scenario.teams, *scenario.task_forces, *scenario.scripts, *_READ_AS_THINGS, *_DERIVED}
        for name in sorted(set(scenario.ini.section_names()) - known):
            section = scenario.ini.section(name)
            title = f"[{self._aligned.house(name)}]"
            if name in ("Houses", scenario.profile.country_list):
                self._add_rows(title, "entry", [self._aligned.house(row.value) for row in section])
            elif name in _ORDERED_LISTS:
                self._add_rows(title, "entry", [row.value for row in section])
            elif section:
                self.entries["section", title] = Entry(title, list(self._keys(section)))

    def _keys(self, section: Section) -> Iterator[Statement]:
        scenario = self._scenario
        nodes = {node.row for node in house.nodes} if (house := scenario.houses.get(section.name)) else set()
        for row in section:
            place = section.name, row.key
            if place == ("Map", "Size") or (section.name == "AITriggerTypesEnable" and row.key in scenario.ai_triggers):
                continue  # a resize and an AI trigger's switch are told elsewhere
            if place == ("Map", "LocalSize"):
                yield _setting(row.key, ",".join(map(str, self._aligned.area(scenario.basic.local_size))))
            elif row in nodes:
                yield Statement("node", self._placing(row), self._placing(row))
            elif row.key in _NAMES_HOUSES:
                yield _setting(row.key, ",".join(map(self._aligned.house, row.fields)))
            else:
                is_switch = row.value.lower() in ("yes", "no", "true", "false")
                yield _setting(row.key, parse_bool(row.value, False) if is_switch else row.value, row.value)
