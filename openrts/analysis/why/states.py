"""This module explains why an event that describes a state doesn't hold, by saying how things stand instead."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from openrts.analysis.causes import TIMER, Edge, Relation, variable_node
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.logs import CopyLog, EventLog
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.phrases import blame, did, exact_time
from openrts.english import counted
from openrts.scenario import Kind
from openrts.scenario.meanings import Among, Condition, Effect
from openrts.scenario.parameters import Call
from openrts.sim.play.view import HouseView
from openrts.triggers.trace import FRAMES_PER_SECOND, game_time
from openrts.triggers.variables import variables_of
from openrts.triggers.words import label, type_words, variable_words


class _Case(NamedTuple):
    evidence: Evidence
    copy_log: CopyLog
    call: Call
    log: EventLog


def why_not_so(evidence: Evidence, copy_log: CopyLog, call: Call, log: EventLog) -> list[Note]:
    case, condition = _Case(evidence, copy_log, call, log), call.spec.condition
    if condition in _OF_THE_GAME:
        return _OF_THE_GAME[condition](case)
    plan = copy_log.copy.plan
    house = evidence.world.house(call.house if call.spec.takes("house") else plan.owner)
    if house is None and call.spec.takes("house"):
        return [Note("it names a house that is not in play", Weight.FAULT)]
    if house is None:
        return [Note(f"{plan.definition.owner}, who owns {label(plan.definition)}, is not in play", Weight.FAULT)]
    return _OF_A_HOUSE[condition](case, house) if condition in _OF_A_HOUSE else []


def _waiting(text: str, *details: Note) -> list[Note]:
    return [Note(text, Weight.WAITING, list(details))]


# Time


def _countdown(case: _Case) -> list[Note]:
    copy_log, evidence = case.copy_log, case.evidence
    copy = copy_log.copy
    if copy.deadline <= evidence.world.frame:
        return _unseen(case, f"it ran out at {exact_time(copy.deadline)}", copy.deadline, evidence.world.frame)
    text = f"the countdown of {label(copy.plan.definition)} would run out {evidence.time_left(copy.deadline)}"
    notes = [Note(text, Weight.SOON)]
    if len(copy.plan.delays) > 1:
        notes.append(Note("a trigger has one countdown, and the time event that is written first sets its length"))
    if copy_log.restarted_by:
        act, verb = copy_log.restarted_by
        often = copy_log.restarts > 1
        story = f"was restarted {copy_log.restarts:,} times, last" if often else "started afresh"
        text = f"the countdown {story} at {game_time(act.frame)}, when {act.doer} {verb}"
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
    starters = evidence.pending(evidence.graph.causes(TIMER, Relation.SETS), "start it")
    if ran_out is not None:
        story = f"the timer counts as run out for one frame only, which was {exact_time(ran_out)}"
        return [*([Note(story, Weight.MISSED)] if case.log.met else _unseen(case, story, ran_out, ran_out)), *starters]
    if wound:
        return [blame(wound, f"left the timer stopped, with {game_time(timer.held)} to go,", Weight.SOON), *starters]
    return starters or [Note("nothing starts the mission timer", Weight.FAULT)]


def _unseen(case: _Case, story: str, first: int, last: int) -> list[Note]:
    """The state did come about, in those frames, but the trigger was not examined while it lasted."""
    switched = case.copy_log.switched_by
    if switched and switched.frame >= last:
        return [Note(f"{story}, before {switched.doer} enabled the trigger", Weight.MISSED)]
    for act in case.evidence.history.stepped_over.get(case.copy_log.copy.tag, ()):
        if first <= act.frame <= last:
            quirk = (
                f"quirk: the game missed its tag on frame {act.frame}, because {act.doer} used up "
                "the tag just before it in the list, and the game then steps over the next"
            )
            return [Note(story, Weight.MISSED, [Note(quirk, Weight.MISSED)])]
    return [Note(f"{story}, and the trigger was not examined in between", Weight.MISSED)]


# Variables


def _variable(case: _Case, *, wanted: bool) -> list[Note]:
    evidence, (variable,) = case.evidence, variables_of(case.call)
    history, node, name = evidence.history, variable_node(*variable), variable_words(evidence.scenario, *variable)
    if not evidence.scenario.has_variable(*variable):
        return [Note(f"the game has no {name}, so nothing can change it", Weight.FAULT)]
    verb, past, undone = ("set", "set", "cleared") if wanted else ("clear", "cleared", "set")
    last, before = history.changed_by.get(node), history.changed_before.get(node)
    if last and bool(evidence.world.logic.variables[variable]) is wanted:
        return [Note(f"{last.doer} {past} {name} at {exact_time(last.frame)}, after the last examination", Weight.SOON)]
    ways = evidence.graph.causes(node, Relation.SETS if wanted else Relation.CLEARS, Relation.CHANGES)
    pending = evidence.pending(ways, f"{verb} it")
    if last and before and not (case.log.met and case.log.met.frame >= before.frame):
        story = (
            f"{before.doer} {past} {name} on frame {before.frame}, but {last.doer} {undone} it on frame {last.frame}"
        )
        return [*_unseen(case, story, before.frame, last.frame), *pending]
    if last:
        return [blame(last, f"{undone} {name}", Weight.SOON if pending else Weight.MISSED), *pending]
    if variable[0] == "global" and wanted:
        hint = f"an earlier mission may leave {name} set: try --global {variable[1]}"
        return [*pending, Note(hint if pending else f"nothing here sets it, but {hint}", Weight.SOON)]
    return pending or [Note(f"nothing {verb}s {name}", Weight.FAULT)]


def _comparison(case: _Case) -> list[Note]:
    evidence, notes = case.evidence, []
    for variable in variables_of(case.call):
        node, name = variable_node(*variable), variable_words(evidence.scenario, *variable)
        last = evidence.history.changed_by.get(node)
        ways = evidence.graph.causes(node, Relation.SETS, Relation.CLEARS, Relation.CHANGES)
        details = ([did(last, "last changed it")] if last else []) + evidence.pending(ways, "change it")
        notes += _waiting(f"{name} is {evidence.world.logic.variables[variable]}", *details)
    return notes


# Houses


def _survivors(case: _Case, house: HouseView) -> list[Note]:
    left = house.counted(case.call.spec)
    noun = "building" if set(case.call.spec.counts) == {Kind.STRUCTURE} else "object"
    text = f"{house.name} still has {counted(len(left), noun)}"
    return _waiting(text, *case.evidence.roll_call(left, origins=True))


def _losses(case: _Case, house: HouseView) -> list[Note]:
    of_buildings = Kind.STRUCTURE in case.call.spec.counts
    noun, count = ("buildings", house.buildings_lost) if of_buildings else ("units", house.units_lost)
    return _waiting(f"{house.name}'s count of lost {noun} is {count}")


def _factories(case: _Case, house: HouseView) -> list[Note]:
    left = [actor for actor in house.actors.values() if actor.stats.type.factory is not None]
    return _waiting(
        f"{house.name} still has {counted(len(left), 'factory building')}", *case.evidence.roll_call(left, origins=True)
    )


def _of_the_type(explain: Callable[[_Case, HouseView, str], list[Note]]) -> Callable[[_Case, HouseView], list[Note]]:
    def with_type(case: _Case, house: HouseView) -> list[Note]:
        type_id = case.call.type_id()
        return _no_such_type(case) if type_id is None else explain(case, house, type_id)

    return with_type


def _no_such_type(case: _Case) -> list[Note]:
    named = case.call["type"]
    what = f"type {named.written}" if named.by_name else f"type number {named.value} of that kind"
    return [Note(f"the rules in use have no {what}", Weight.FAULT)]


def _owned(case: _Case, house: HouseView, type_id: str) -> list[Note]:
    """This explains both the events that want such objects and those that want none."""
    evidence, spec, name = case.evidence, case.call.spec, type_words(case.evidence.scenario, type_id)
    is_stock = spec.among is Among.SIGNIFICANT
    if is_stock and evidence.world.catalogue.stats(type_id, Kind.STRUCTURE).type.insignificant:
        return [Note(f"{name} is Insignificant in the rules, so no house counts it", Weight.FAULT)]
    such = [actor for actor in evidence.census.everyone if actor.stats.id == type_id]
    own = [actor for actor in such if actor.alive and actor.house is house]
    if count := house.stock.get(type_id) if is_stock else house.count_of(type_id, spec.among):
        has = "still has" if spec.condition is Condition.TYPE_ABSENT else "has only"
        return _waiting(f"{house.name} {has} {count} x {name}", *evidence.roll_call(own, origins=True))
    if own and own[0].stats.flag("DontScore"):
        return [Note(f"{name} has DontScore=yes in the rules, so no house counts it", Weight.FAULT)]
    return _waiting(f"{house.name} has no {name}", *evidence.roll_call(such))


def _in_the_game(case: _Case) -> list[Note]:
    evidence, type_id = case.evidence, case.call.type_id()
    if type_id is None:
        return _no_such_type(case)
    count = sum(house.count_of(type_id, case.call.spec.among) for house in evidence.world.houses.values())
    such = [actor for actor in evidence.census.everyone if actor.stats.id == type_id and (actor.alive or not count)]
    text = f"all the houses together have {count} x {type_words(evidence.scenario, type_id)}"
    return _waiting(text, *evidence.roll_call(such, origins=bool(count)))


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
    evidence = case.evidence
    ways = [Edge(node, Relation.CHANGES, node, call) for node, call in evidence.graph.doers(Effect.CHANGES_LIGHT)]
    return _waiting(f"the ambient light is {evidence.world.ambient}", *evidence.pending(ways, "change the light"))


_OF_THE_GAME: dict[Condition, Callable[[_Case], list[Note]]] = {
    Condition.NEVER: lambda _: [Note("No Event is never satisfied", Weight.FAULT)],
    Condition.COUNTDOWN: _countdown,
    Condition.MISSION_TIME: _mission_time,
    Condition.TIMER_RUNS_OUT: _timer,
    Condition.VARIABLE_SET: lambda case: _variable(case, wanted=True),
    Condition.VARIABLE_CLEAR: lambda case: _variable(case, wanted=False),
    Condition.VARIABLES_COMPARED: _comparison,
    Condition.LIGHT_LEVEL: _light,
    Condition.OTHER: lambda case: _waiting(f"no such object has {case.call.spec.awaited}"),
    **dict.fromkeys((Condition.TYPE_IN_GAME, Condition.TYPE_GONE), _in_the_game),
}
_OF_A_HOUSE: dict[Condition, Callable[[_Case, HouseView], list[Note]]] = {
    Condition.NONE_LEFT: _survivors,
    Condition.LOSSES: _losses,
    Condition.HOUSE_SEEN: _figure("the player has seen nothing that {name} owns"),
    **dict.fromkeys(
        (Condition.POWER_SHORT, Condition.POWER_ENOUGH),
        _figure("{name} makes {power_output} power and uses {power_drain}"),
    ),
    **dict.fromkeys((Condition.CREDITS_ABOVE, Condition.CREDITS_BELOW), _figure("{name} has {credits} credits")),
    Condition.FACTORIES_GONE: _factories,
    **dict.fromkeys((Condition.TYPE_OWNED, Condition.TYPE_ABSENT), _of_the_type(_owned)),
    Condition.TYPE_BUILT: _of_the_type(_built),
}
