"""One pass over everything that names something else. The tables say what each parameter refers to."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from openrts.checks.countries import is_no_country, needs_its_owner
from openrts.checks.definitions import Definitions
from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.wording import house_name, located, named, nearest
from openrts.english import listed
from openrts.formats.ini import Row
from openrts.formats.values import optional_name
from openrts.scenario import Kind, PlacedObject, Scenario, Script, Team, Trigger
from openrts.scenario.catalogs import ANY_TYPE, TYPE_KINDS, catalog_title
from openrts.scenario.hazards import crashes_for_lack_of_house, may_be_global, raises_made_up_team, teams_without_force
from openrts.scenario.meanings import ENTRIES, RAISES_TEAM, Condition, Effect
from openrts.scenario.parameters import ANY_HOUSE, HOUSE_KINDS, Argument, Call
from openrts.scenario.rules import REGISTRIES
from openrts.scenario.scripting import SHORTEST_ID
from openrts.triggers.words import argument_words

if TYPE_CHECKING:
    from openrts.checks.survey import Survey

Broken = tuple[str, Problem | Gap | None]  # the kind of thing, and None where another rule tells of it
Found = Iterator[Broken]
PLACING_FIELDS = 5  # owner, type, health, x and y
# For each kind of parameter, the kind of thing that it names. Any other names a value.
_THINGS = {
    **{kind: kind for kind in ("team", "trigger", "tag", "script", "house", "waypoint", "text")},
    **dict.fromkeys(("local", "global"), "variable"),
    **dict.fromkeys((*TYPE_KINDS, ANY_TYPE, "superweapon"), "type"),
    **dict.fromkeys(HOUSE_KINDS, "house"),
    "cell": "waypoint",
}
_SECTIONS = {"team": "[TeamTypes]", "trigger": "[Triggers]", "tag": "[Tags]", "script": "[ScriptTypes]"}
_TRUE_WITHOUT_A_HOUSE = (Condition.HOUSE_SEEN, Condition.NONE_LEFT, Condition.POWER_SHORT)
_COUNTS_A_TYPE = (0, 1, 7)  # the conditions of an AI trigger: the enemy, its own house or the civilians own
_NO_TYPE = "missing type "  # a cause, with the type's name after it
_MANY_TYPES = 10
_SENTENCE = re.compile(r"[ .!?]")
_BLANKS = ("-1", "<none>", "no theme")  # what editors write where no label, sound or theme was chosen
_ONLY_FOR_SHOW = frozenset({"radar_event", "facing", "camera_speed", "bubble"})


def broken_references(survey: Survey) -> dict[str, list[Problem | Gap]]:
    """Return the broken references, by the kind of thing that is missing."""
    found = defaultdict(list)
    of_teams = _in_teams, _in_team_waypoints, _in_ai_triggers
    for source in (_in_calls, _in_triggers_and_tags, _in_objects, *of_teams, _in_houses, _in_rules):
        for kind, problem in source(survey):
            if problem:
                found[kind].append(problem)
    return dict(found) | {"type": _as_one_if_many(found["type"])}


def _as_one_if_many(found: list[Problem | Gap]) -> list[Problem | Gap]:
    """So many missing types are one mistake: the map was made for other rules."""
    problems = (each for each in found if isinstance(each, Problem))
    causes = dict.fromkeys(each.cause for each in problems if each.cause and each.cause.startswith(_NO_TYPE))
    names = [cause.removeprefix(_NO_TYPE) for cause in causes]
    if len(names) < _MANY_TYPES:
        return found
    fix = (
        f"The rules lack {len(names)} of the types that are used here: {listed(names)}. Name the right mod with --game."
    )
    return [
        each._replace(cause=_NO_TYPE, fix=fix) if isinstance(each, Problem) and each.cause in causes else each
        for each in found
    ]


def _in_calls(survey: Survey) -> Found:
    """Some houses are left to `absent-house` and `needs-later-engine`."""
    for holder, call, argument in survey.unresolved:
        kind = _THINGS.get(argument.parameter.kind, "value")
        if argument.parameter.kind in survey.scenario.profile.codec.only_by_name and kind == "value":
            kind = "sound"
        if gap := _gap(survey.scenario, kind, argument):
            yield kind, gap
        elif kind != "house" or not (call.spec.condition in ENTRIES or is_later_house(survey, call, argument)):
            yield kind, _broken_argument(survey, holder, call, argument, kind)


def is_later_house(survey: Survey, call: Call, house: Argument) -> bool:
    """Say whether it numbers a start position on an engine that has no such houses, or none in events."""
    knows_them = survey.quirks.spawn_houses and (
        call.spec.category != "event" or survey.quirks.events_know_start_positions
    )
    return not knows_them and survey.scenario.profile.starts.name_at(house.value) is not None


def _gap(scenario: Scenario, kind: str, argument: Argument) -> Gap | None:
    if argument.unchecked:
        return {"type": Gap.RULES, "team": Gap.AI, "script": Gap.AI}.get(kind, Gap.LISTS)
    if kind == "house" and not knows_houses(scenario):
        return Gap.RULES
    return Gap.AI if kind == "team" and may_be_global(scenario, argument.written) else None


def knows_houses(scenario: Scenario) -> bool:
    """A mission lists its own. Any other map has those of the rules."""
    is_listed = scenario.is_mission and bool(scenario.ini.section("Houses"))
    return not scenario.rules.stand_in or (is_listed and scenario.rules.knows_countries)


def _broken_argument(survey: Survey, holder: Trigger | Script, call: Call, argument: Argument, kind: str) -> Problem:
    crashes = kind == "team" and raises_made_up_team(survey.scenario, call)
    effect = "the game crashes as it raises the team" if crashes else _effect(call, kind)
    message = f"{located(call, holder)} {_lack(survey.scenario, argument, kind)}, so {effect}."
    cause = None if argument.miscoded else f"missing {argument.parameter.kind} {argument.written}"
    cause = survey.numbering.cause_of(argument) or cause
    severity = survey.if_used(holder, Severity.ERROR if crashes else Severity.WARNING)
    if call.spec.category == "event":
        severity = Severity.WARNING
    if argument.parameter.kind in _ONLY_FOR_SHOW:
        severity = Severity.NOTE
    if kind in ("text", "sound") and _is_blank(argument):
        severity = Severity.NOTE
    elif kind == "text" and argument.by_name and _SENTENCE.search(argument.written):
        # A map that can't bring a string table shows its words so, on purpose.
        severity, cause = Severity.NOTE, "words in place of labels"
    return Problem(call.item.row, message, severity, cause=cause)


def _is_blank(argument: Argument) -> bool:
    return argument.by_name and argument.written.lower() in _BLANKS


def _lack(scenario: Scenario, argument: Argument, kind: str) -> str:
    noun = argument.parameter.kind.replace("_", " ")
    if kind in _SECTIONS:
        if argument.miscoded and len(argument.written) >= SHORTEST_ID:
            return f"has the wrong parameter code before {argument.written}, which is then not read as a {kind}"
        if argument.miscoded or argument.written == "-1":
            return f"names no {kind}"
        return f"names {kind} {argument.written}, which is not in {_SECTIONS[kind]}"
    if argument.parameter.kind == "house_position":
        return f"names house {argument.value} of [Houses], which has them from 0 to {len(scenario.houses) - 1}"
    if kind == "house":
        house = house_name(scenario, argument)
        return "names no house" if argument.value == ANY_HOUSE else f"names {house}, which is not in play"
    if noun == "waypoint":
        return _waypoint_lack(scenario, argument)
    if noun == "cell":
        return f"names {argument_words(scenario, argument)}"
    if kind == "variable":
        quirks = scenario.engine.quirks
        if quirks.only_declared_variables:
            return f"names {noun} {argument.value}, which is not in [VariableNames]"
        return f"names {noun} {argument.value}, and they run from 0 to {quirks.variable_limit(noun) - 1}"
    if argument.by_name:
        return _name_lack(scenario, argument)
    source = scenario.profile.files["Strings"] if kind == "text" else "the game"
    return f"names {noun} {argument.value}, which {source} does not have"


def _name_lack(scenario: Scenario, argument: Argument) -> str:
    kind = argument.parameter.kind
    noun = {"text": "label", ANY_TYPE: "type"}.get(kind, kind.replace("_", " "))
    if argument.miscoded:
        return f"has the wrong parameter code, under which the game reads no {noun}"
    if _is_blank(argument):
        return f"names no {noun}"
    source = scenario.profile.files["Strings"] if kind == "text" else catalog_title(scenario.profile, kind)
    return f"names {noun} {argument.written}, which is not in {source}"


def _waypoint_lack(scenario: Scenario, argument: Argument) -> str:
    if argument.value < 0:
        in_letters = argument.parameter.field == "6"
        return f"has {argument.written!r} for its waypoint{', where letters belong' if in_letters else ''}"
    if argument.value in scenario.waypoints:
        return f"names waypoint {argument.value}, which is past the last that {scenario.engine.name} reads"
    return f"names waypoint {argument.value}, which is not in [Waypoints]"


def _effect(call: Call, kind: str) -> str:
    condition, category = call.spec.condition, call.spec.category
    if condition in _TRUE_WITHOUT_A_HOUSE:
        return "the event is true from the start"
    if call.spec.has(Effect.WINS, Effect.LOSES):
        return f"the player {'loses' if call.spec.has(Effect.WINS) else 'wins'}"
    if category == "event":
        may_hold = kind == "variable" or condition is Condition.TYPE_ABSENT
        return "the event tests nothing real" if may_hold else "it never happens"
    if kind == "waypoint":
        return "the team has no real place to go" if category == "step" else "it doesn't happen where it should"
    if kind == "text" and call["text"].by_name and not (call["text"].miscoded or _is_blank(call["text"])):
        return f"the player reads MISSING:'{call['text'].written}'"
    return "what it does is not defined" if kind == "value" else f"the {category} does nothing"


def _in_triggers_and_tags(survey: Survey) -> Found:
    scenario = survey.scenario
    for trigger in scenario.triggers.values():
        if trigger.linked and trigger.id not in survey.wiring.link:
            message = f"{named(trigger)} links to {trigger.linked}, which is not in [Triggers], so its chain ends here."
            yield "trigger", Problem(trigger.row, message)
        if not scenario.owner_of(trigger) and _misses_its_owner(scenario, trigger):
            drops = survey.quirks.drops_trigger_of_absent_owner
            effect = "the game drops the trigger" if drops else "the trigger has no house to test or to act for"
            yield _absent_owner(survey, trigger.row, trigger.owner, named(trigger), effect)
    for tag in scenario.tags.values():
        if tag.id not in survey.wiring.head:
            what = f"trigger {tag.trigger}, which is not in [Triggers]" if tag.trigger else "no trigger"
            used = survey.wiring.holders(tag) or tag.id in survey.wiring.teams or tag.trigger
            problem = Problem(
                tag.row, f"{named(tag)} names {what}, so it does nothing.", None if used else Severity.NOTE
            )
            yield "trigger", problem
    for cell_tag in scenario.cell_tags:
        if cell_tag.tag and not scenario.tag(cell_tag.tag):
            yield _absent_tag(cell_tag.row, cell_tag.tag, "cell")


def _misses_its_owner(scenario: Scenario, trigger: Trigger) -> bool:
    """An owner that is no country at all is left to `missing-country`."""
    if not scenario.profile.country_key:
        return True
    return not is_no_country(scenario, trigger.owner) and needs_its_owner(scenario, trigger)


def _absent_owner(survey: Survey, row: Row, owner: str, what: str, effect: str) -> Broken:
    if survey.scenario.profile.starts.position(owner) is not None and not survey.quirks.spawn_houses:
        return "house", None  # `needs-later-engine` says so, once
    if not knows_houses(survey.scenario):
        return "house", Gap.RULES
    message = f"{what} belongs to {owner}, which is not in play, so {effect}."
    return "house", Problem(row, message, cause=f"missing house {owner}")


def _absent_tag(row: Row, tag: str, holder: str) -> tuple[str, Problem]:
    message = f"this {holder} has tag {tag}, which is not in [Tags], so nothing that happens to it fires a trigger."
    return "tag", Problem(row, message, cause=f"missing tag {tag}")


def _absent_type(scenario: Scenario, row: Row, name: str, kind: Kind | None, effect: str) -> Broken:
    if scenario.rules.stand_in:
        return "type", Gap.RULES
    cause = _NO_TYPE + name.upper()
    if not scenario.rules.kind_of(name) and name in scenario.rules.ini:
        message = f"{name} has a section but is in no list of types, so it exists only if another type names it."
        return "type", Problem(row, message, Severity.NOTE, "Add it to the list of its kind.", cause)
    lack = f"is not in the rules' [{REGISTRIES[kind]}]" if kind else "is not a type of the rules"
    return "type", Problem(row, f"{name} {lack}, so {effect}.", cause=cause)


def _is_placeholder(scenario: Scenario, item: PlacedObject) -> bool:
    """Some mods keep one object of every start position off the map, whether or not that position is played."""
    return scenario.profile.starts.position(item.owner) is not None and not scenario.on_playfield(item.cell)


def _in_objects(survey: Survey) -> Found:
    scenario = survey.scenario
    absent = {owner for owner in {each.owner for each in scenario.objects} if not scenario.house(owner)}
    types = {(each.type, each.kind) for each in scenario.objects}
    unknown = {(name, kind) for name, kind in types if not _is_listed(scenario, name, kind)}
    for each in scenario.objects:
        if each.tag and not scenario.tag(each.tag):
            yield _absent_tag(each.row, each.tag, "object")
        for upgrade in each.upgrades:
            if not _is_listed(scenario, upgrade, Kind.STRUCTURE):
                yield _absent_type(scenario, each.row, upgrade, Kind.STRUCTURE, "the upgrade is not fitted")
        if (absent or unknown) and len(each.row.fields) >= PLACING_FIELDS:
            if each.owner in absent and not _is_placeholder(scenario, each):
                yield _absent_owner(survey, each.row, each.owner, "this object", "the game leaves it out")
            if (each.type, each.kind) in unknown:
                yield _absent_type(scenario, each.row, each.type, each.kind, "the game leaves this object out")


def _in_teams(survey: Survey) -> Found:
    scenario = survey.scenario
    sent = {team.id for _, call in survey.actions(*RAISES_TEAM) if (team := call.team)}
    brought = {call.team.id for by, call in survey.actions(Effect.DELIVERS_TEAM) if call.team and survey.flow.may(by)}
    for team in scenario.teams.values():
        yield from _parts_of_team(survey, team)
        if team.tag and not scenario.tag(team.tag):
            yield _absent_tag(_setting(team, "Tag"), team.tag, "team")
        owner = team.house or "<none>"
        if team.id in brought and knows_houses(scenario) and crashes_for_lack_of_house(scenario, team):
            message = f"{named(team)} belongs to {owner}, which is not in play, so the game crashes as it brings it in."
            yield "house", Problem(_setting(team, "House"), message, Severity.ERROR)
        elif team.id in sent and not scenario.house_of(team.house) and not is_no_country(scenario, owner):
            yield _absent_owner(survey, _setting(team, "House"), owner, named(team), "no action raises it")
    for force in scenario.task_forces.values():
        for member in force.members:
            if member.type and not scenario.rules.kind_of(member.type):
                yield _absent_type(scenario, member.row, member.type, None, f"{named(force)} goes without it")


def _in_team_waypoints(survey: Survey) -> Found:
    scenario = survey.scenario
    delivered = {team.id for _, call in survey.actions("reinforce") if (team := call.team)}
    created = {team.id for _, call in survey.live_actions(Effect.RECRUITS_TEAM) if (team := call.team)}
    for team in scenario.teams.values():
        if team.waypoint is not None and team.id in delivered and not scenario.waypoint(team.waypoint):
            lead = f"{named(team)} is to arrive at waypoint {team.waypoint}, which is not in [Waypoints]"
            message, severity = f"{lead}. It won't arrive where it should.", survey.if_used(team, Severity.WARNING)
            yield "waypoint", Problem(_setting(team, "Waypoint"), message, severity)
        elif team.waypoint is not None and team.id in created and not scenario.waypoint(team.waypoint):
            lead = f"{named(team)} is to recruit around waypoint {team.waypoint}, which is not in [Waypoints]"
            message = f"{lead}, so it may not take the units that are meant."
            yield "waypoint", Problem(_setting(team, "Waypoint"), message, Severity.NOTE)
        if team.use_transport_origin and team.id in delivered and not scenario.waypoint(team.transport_waypoint):
            lead = f"{named(team)} has UseTransportOrigin=yes, but its TransportWaypoint is not in [Waypoints]"
            message = f"{lead}, so its transport doesn't set out from where it should."
            row = _setting(team, "TransportWaypoint")
            yield "waypoint", Problem(row, message, survey.if_used(team, Severity.WARNING))


def _setting(team: Team, key: str) -> Row:
    row = team.section.row(key) or team.section.header
    return row if row and row.file == team.row.file else team.row


def _parts_of_team(survey: Survey, team: Team) -> Found:
    """A name that nothing has makes an empty part. No name at all leaves none, and the game doesn't look."""
    scenario = survey.scenario
    parts = (
        ("script", "Script", team.script, scenario.script, "[ScriptTypes], so it gets one with no steps"),
        ("task force", "TaskForce", team.task_force, scenario.task_force, "[TaskForces], so it never has a member"),
    )
    for kind, key, name, find, lack in parts:
        if name is None:
            message = f"{named(team)} has no {kind}, and the game crashes when such a team is raised."
            yield kind, Problem(_setting(team, key), message, survey.if_used(team, Severity.ERROR))
        elif not optional_name(team.section.get_str(key)):
            first = f", {named(part)}" if (part := find(name)) and part.is_global else ""
            message = f"{named(team)} has no {kind}, so the game gives it the first that it has read{first}."
            row = _setting(team, key)
            row = row._replace(key=key) if row.section == team.id else row  # the key to add under a bare header
            yield kind, Problem(row, message, survey.if_used(team, Severity.WARNING))
        elif not find(name):
            message = f"{named(team)} names {kind} {name}, which is not in {lack}."
            problem = Problem(_setting(team, key), message, survey.if_used(team, Severity.WARNING))
            yield kind, Gap.AI if may_be_global(scenario, name) else problem


def _in_ai_triggers(survey: Survey) -> Found:
    scenario = survey.scenario
    for trigger in scenario.ai_triggers.values():
        row, severity = trigger.row, Severity.WARNING if trigger.enabled else Severity.NOTE
        if not trigger.team:
            yield "team", Problem(row, f"{named(trigger)} names no first team, so it is never drawn.", severity)
        for name in filter(None, (trigger.team, trigger.second_team)):
            team = scenario.team(name)
            if team is None:
                message = f"{named(trigger)} names team {name}, which is not in [TeamTypes], so it can't raise it."
                yield "team", Gap.AI if may_be_global(scenario, name) else Problem(row, message, severity)
            elif team in teams_without_force(scenario, trigger):
                message = (
                    f"{named(trigger)} names {named(team)}, which has no task force, so the game crashes on loading."
                )
                yield "task force", Problem(row, message, Severity.ERROR)
        owner = trigger.owner
        is_named = owner and owner.lower() != "<all>" and scenario.profile.starts.position(owner) is None
        if trigger.enabled and owner and is_named and not scenario.house_of(owner):
            yield _absent_owner(survey, row, owner, named(trigger), "it is never drawn")
        counted_type = trigger.condition_type if trigger.condition in _COUNTS_A_TYPE else None
        if counted_type and not scenario.rules.kind_of(counted_type):
            yield _absent_type(scenario, row, counted_type, None, f"{named(trigger)} counts none of it")


def _in_houses(survey: Survey) -> Found:
    scenario = survey.scenario
    for house in scenario.houses.values():
        row = house.section.row("Allies")
        strangers = [ally for ally in house.allies if not scenario.house(ally)]
        if row and strangers and survey.is_mission and knows_houses(scenario):
            meant = nearest(strangers[0], scenario.houses.keys() - {house.name, *house.allies})
            lead = f"{house.name} is allied with {', '.join(strangers)}, which is not in play{meant}"
            yield "house", Problem(row, f"{lead}, so that does nothing.", None if meant else Severity.NOTE)
        for node in house.nodes:
            is_marker = node.type.lstrip("-").isdigit()  # the game's own nodes for walls and defenses
            if not is_marker and not _is_listed(scenario, node.type, Kind.STRUCTURE):
                yield _absent_type(scenario, node.row, node.type, Kind.STRUCTURE, f"{house.name} can't build this node")


def _in_rules(survey: Survey) -> Found:
    yield from Definitions(survey.scenario.rules, survey.quirks).of_map(survey.scenario.ini)


def _is_listed(scenario: Scenario, name: str, kind: Kind) -> bool:
    return name in scenario.rules.registry(REGISTRIES[kind])
