"""Why an event that describes a state doesn't hold. That it doesn't is known; these say how things stand instead."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from openrts.analysis.families import COUNTS_SURVIVORS
from openrts.analysis.graph import TIMER, Edge, Node, NodeKind, Relation, variable_node
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.happenings import Dossier, EventLog
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.phrases import blame, did, exact_time
from openrts.english import counted
from openrts.scenario import Kind
from openrts.scenario.parameters import Call
from openrts.sim.play.view import HouseView
from openrts.triggers.trace import FRAMES_PER_SECOND, game_time
from openrts.triggers.variables import variables_of
from openrts.triggers.words import label, type_words, variable_words


class _Case(NamedTuple):
    evidence: Evidence
    dossier: Dossier
    call: Call
    log: EventLog


def why_not_so(evidence: Evidence, dossier: Dossier, call: Call, log: EventLog) -> list[Note]:
    case, family = _Case(evidence, dossier, call, log), call.spec.family
    if family in _OF_THE_GAME:
        return _OF_THE_GAME[family](case)
    plan = dossier.copy.plan
    house = evidence.world.house(call.house if family in _OF_A_NAMED_HOUSE else plan.owner)
    if house is None:
        return [Note(f"{plan.definition.owner}, who owns {label(plan.definition)}, is not in play", Weight.FAULT)]
    explain = _OF_A_NAMED_HOUSE.get(family) or _OF_THE_OWNER.get(family)
    return explain(case, house) if explain else []


def _waiting(text: str, *details: Note) -> list[Note]:
    return [Note(text, Weight.WAITING, list(details))]


# Time


def _countdown(case: _Case) -> list[Note]:
    dossier, evidence = case.dossier, case.evidence
    copy = dossier.copy
    if copy.deadline <= evidence.world.frame:
        return _unseen(case, f"it ran out at {exact_time(copy.deadline)}", copy.deadline, evidence.world.frame)
    text = f"the countdown of {label(copy.plan.definition)} would run out {evidence.time_left(copy.deadline)}"
    notes = [Note(text, Weight.SOON)]
    if len(copy.plan.delays) > 1:
        notes.append(Note("a trigger has one countdown, and the time event that is written first sets its length"))
    if dossier.restarted_by:
        deed, verb = dossier.restarted_by
        often = dossier.restarts > 1
        story = f"was restarted {dossier.restarts:,} times, last" if often else "started afresh"
        text = f"the countdown {story} at {game_time(deed.frame)}, when {deed.doer} {verb}"
        notes.append(Note(text, Weight.WAITING if often else Weight.ASIDE))
    return notes


def _mission_time(case: _Case) -> list[Note]:
    due, now = case.call.number("seconds") * FRAMES_PER_SECOND, case.evidence.world.frame
    if due <= now:
        return _unseen(case, f"that time came at {exact_time(due)}", due, now)
    return [Note(f"that time would come {case.evidence.time_left(due)}", Weight.SOON)]


def _timer(case: _Case) -> list[Note]:
    evidence = case.evidence
    timer, history = evidence.world.logic.timer, evidence.history
    ran_out, wound = history.timer_ran_out, history.changed_by.get(TIMER)
    if timer.ends is not None:
        notes = [Note(f"the mission timer would run out {evidence.time_left(timer.ends)}", Weight.SOON)]
        return notes + ([did(wound, "last wound it")] if wound else [])
    starters = evidence.hopes(evidence.graph.causes(TIMER, Relation.SETS), "start it")
    if ran_out is not None:
        story = f"the timer counts as run out for one frame only, which was {exact_time(ran_out)}"
        return [*([Note(story, Weight.MISSED)] if case.log.met else _unseen(case, story, ran_out, ran_out)), *starters]
    if wound:
        return [blame(wound, f"left the timer stopped, with {game_time(timer.held)} to go,", Weight.SOON), *starters]
    return starters or [Note("nothing starts the mission timer", Weight.FAULT)]


def _unseen(case: _Case, story: str, first: int, last: int) -> list[Note]:
    """The state did come about, in those frames, but the trigger was not examined while it lasted."""
    switched = case.dossier.switched_by
    if switched and switched.frame >= last:
        return [Note(f"{story}, before {switched.doer} enabled the trigger", Weight.MISSED)]
    for deed in case.evidence.history.stepped_over.get(case.dossier.copy.tag, ()):
        if first <= deed.frame <= last:
            quirk = (
                f"quirk: the game missed its tag on frame {deed.frame}, because {deed.doer} used up "
                "the tag just before it in the list, and the game then steps over the next"
            )
            return [Note(story, Weight.MISSED, [Note(quirk, Weight.MISSED)])]
    return [Note(f"{story}, and the trigger was not examined in between", Weight.MISSED)]


# Variables


def _variable(case: _Case, *, wanted: bool) -> list[Note]:
    evidence, (variable,) = case.evidence, variables_of(case.call)
    history, node, name = evidence.history, variable_node(*variable), variable_words(evidence.scenario, *variable)
    if not 0 <= variable[1] < evidence.world.logic.variables.count:
        return [Note(f"the game has no {name}, so nothing can change it", Weight.FAULT)]
    verb, past, undone = ("set", "set", "cleared") if wanted else ("clear", "cleared", "set")
    last, before = history.changed_by.get(node), history.changed_before.get(node)
    if last and bool(evidence.world.logic.variables[variable]) is wanted:
        return [Note(f"{last.doer} {past} {name} at {exact_time(last.frame)}, after the last examination", Weight.SOON)]
    ways = evidence.graph.causes(node, Relation.SETS if wanted else Relation.CLEARS, Relation.CHANGES)
    hopes = evidence.hopes(ways, f"{verb} it")
    if last and before and not (case.log.met and case.log.met.frame >= before.frame):
        story = (
            f"{before.doer} {past} {name} on frame {before.frame}, but {last.doer} {undone} it on frame {last.frame}"
        )
        return [*_unseen(case, story, before.frame, last.frame), *hopes]
    if last:
        return [blame(last, f"{undone} {name}", Weight.SOON if hopes else Weight.MISSED), *hopes]
    if variable[0] == "global" and wanted:
        hint = f"an earlier mission may leave {name} set: try --global {variable[1]}"
        return [*hopes, Note(hint if hopes else f"nothing here sets it, but {hint}", Weight.SOON)]
    return hopes or [Note(f"nothing {verb}s {name}", Weight.FAULT)]


def _comparison(case: _Case) -> list[Note]:
    evidence, notes = case.evidence, []
    for variable in variables_of(case.call):
        node, name = variable_node(*variable), variable_words(evidence.scenario, *variable)
        last = evidence.history.changed_by.get(node)
        ways = evidence.graph.causes(node, Relation.SETS, Relation.CLEARS, Relation.CHANGES)
        details = ([did(last, "last changed it")] if last else []) + evidence.hopes(ways, "change it")
        notes += _waiting(f"{name} is {evidence.world.logic.variables[variable]}", *details)
    return notes


# Houses


def _survivors(*kinds: Kind) -> Callable[[_Case, HouseView], list[Note]]:
    def explain(case: _Case, house: HouseView) -> list[Note]:
        left = [a for a in house.actors.values() if a.stats.counts_as in kinds and not a.stats.type.insignificant]
        text = f"{house.name} still has {counted(len(left), 'object')}"
        return _waiting(text, *case.evidence.roll_call(left, origins=True))

    return explain


def _factories(case: _Case, house: HouseView) -> list[Note]:
    left = [actor for actor in house.actors.values() if actor.stats.type.factory is not None]
    return _waiting(
        f"{house.name} still has {counted(len(left), 'factory building')}", *case.evidence.roll_call(left, origins=True)
    )


def _of_the_type(explain: Callable[[_Case, HouseView, str], list[Note]]) -> Callable[[_Case, HouseView], list[Note]]:
    def with_type(case: _Case, house: HouseView) -> list[Note]:
        type_id = case.call.type_id()
        if type_id is None:
            return [Note(f"the rules in use have no type number {case.call.number('type')} of that kind", Weight.FAULT)]
        return explain(case, house, type_id)

    return with_type


def _owned(case: _Case, house: HouseView, type_id: str) -> list[Note]:
    """For both the event that wants such a building and the one that wants none."""
    evidence, name = case.evidence, type_words(case.evidence.scenario, type_id)
    if evidence.world.catalogue.stats(type_id, Kind.STRUCTURE).type.insignificant:
        return [Note(f"{name} is Insignificant in the rules, so no house counts it", Weight.FAULT)]
    such = [actor for actor in evidence.census.everyone if actor.stats.id == type_id]
    if count := house.stock.get(type_id):
        own = [actor for actor in such if actor.alive and actor.house is house]
        return _waiting(f"{house.name} still has {count} x {name}", *evidence.roll_call(own, origins=True))
    return _waiting(f"{house.name} has no {name}", *evidence.roll_call(such))


def _built(case: _Case, house: HouseView, type_id: str) -> list[Note]:
    evidence, name = case.evidence, type_words(case.evidence.scenario, type_id)
    gains = [gain for gain in evidence.census.gains.values() if gain.kind == "built" and gain["type"] == type_id]
    if own := [gain for gain in gains if gain["house"] == house.name]:
        text = f"{house.name} built {name} at {exact_time(own[-1].frame)}"
        return [Note(f"{text}, but it was not the last of its kind to be built at any examination", Weight.MISSED)]
    details = []
    if gains:
        details.append(Note(f"{gains[-1]['house']} built one, but only the trigger's owner counts"))
    if house.stock.get(type_id):
        details.append(Note("it owns one or has one under way, but only finishing one counts"))
    return _waiting(f"{house.name} has not built {name}", *details)


def _figure(words: str) -> Callable[[_Case, HouseView], list[Note]]:
    return lambda _, house: _waiting(words.format(**vars(house)))


def _light(case: _Case) -> list[Note]:
    evidence, ways = case.evidence, []
    for key, calls in evidence.flow.wiring.actions.items():
        trigger = Node(NodeKind.TRIGGER, key)
        ways += [Edge(trigger, Relation.CHANGES, trigger) for call in calls if "light" in call.spec.writes]
    unfired = [way for way in ways if way.cause.id not in evidence.history.firings]
    return _waiting(f"the ambient light is {evidence.world.ambient}", *evidence.hopes(unfired, "change the light"))


_OF_THE_GAME: dict[str, Callable[[_Case], list[Note]]] = {
    "no_event": lambda _: [Note("No Event is never satisfied", Weight.FAULT)],
    **dict.fromkeys(("elapsed_time", "random_delay"), _countdown),
    "scenario_time": _mission_time,
    "timer_expired": _timer,
    **dict.fromkeys(("local_set", "global_set"), lambda case: _variable(case, wanted=True)),
    **dict.fromkeys(("local_clear", "global_clear"), lambda case: _variable(case, wanted=False)),
    "compare_variable": _comparison,
    **dict.fromkeys(("ambient_at_most", "ambient_at_least"), _light),
}
_OF_A_NAMED_HOUSE: dict[str, Callable[[_Case, HouseView], list[Note]]] = {
    **{family: _survivors(*kinds) for family, kinds in COUNTS_SURVIVORS.items()},
    "house_discovered": _figure("the player has seen nothing that {name} owns"),
    "low_power": _figure("{name} makes {power_output} power and uses {power_drain}"),
}
_OF_THE_OWNER: dict[str, Callable[[_Case, HouseView], list[Note]]] = {
    **dict.fromkeys(("credits_at_least", "credits_at_most"), _figure("{name} has {credits} credits")),
    "buildings_lost": _figure("{name}'s count of lost buildings is {buildings_lost}"),
    "units_lost": _figure("{name}'s count of lost units is {units_lost}"),
    "no_factories": _factories,
    **dict.fromkeys(("building_exists", "building_absent"), _of_the_type(_owned)),
    **dict.fromkeys(("building_built", "unit_built", "infantry_built", "aircraft_built"), _of_the_type(_built)),
}
