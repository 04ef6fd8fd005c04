"""This module explains why a trigger has not fired: what became of it and its tag, and how its events stand."""

from __future__ import annotations

from openrts.analysis.causes import Relation, node_of
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.logs import CopyLog
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.offers import why_no_offer
from openrts.analysis.why.phrases import blame, exact_time, seen
from openrts.analysis.why.states import why_not_so
from openrts.english import counted, listed
from openrts.scenario import Trigger, cell_words
from openrts.scenario.meanings import Condition
from openrts.scenario.parameters import Call
from openrts.triggers.tags import Persistence
from openrts.triggers.trace import game_time
from openrts.triggers.words import label


def why_unfired(evidence: Evidence, trigger: Trigger) -> list[Note]:
    if never := evidence.never(trigger):
        return [never]
    copy_logs = evidence.history.copy_logs.get(trigger.id)
    if not copy_logs:
        return [Note(_why_unmade(evidence, trigger), Weight.FAULT)]
    copy_log = max(copy_logs, key=_promise)
    if not copy_log.copy.in_play:
        return [Note(f"trigger {label(trigger)} is switched off on {evidence.play.difficulty}", Weight.FAULT)]
    if copy_log.ended_by or not copy_log.copy.enabled:
        return _why_out_of_action(evidence, copy_log)

    forcers = evidence.pending(evidence.graph.causes(node_of(trigger), Relation.FORCES), "force it")
    is_inert = any(call and call.spec.condition is Condition.NEVER for _, call in copy_log.copy.plan.events)
    if forcers and (is_inert or evidence.flow.obstacles(trigger)):
        return [Note("its own events can never fire it, so it has to be forced"), *forcers, *_vain_forcing(copy_log)]
    for forcer in forcers:
        forcer.text, forcer.weight = f"or else {forcer.text}", Weight.SOON
    return [*_events(evidence, copy_log), *_tag_obstacles(evidence, copy_log), *_vain_forcing(copy_log), *forcers]


def _why_unmade(evidence: Evidence, trigger: Trigger) -> str:
    if evidence.graph.tags_of(trigger):
        return f"the engine drops trigger {label(trigger)}: its owner, or that of one linked before it, is not in play"
    return f"trigger {label(trigger)} has no tag, and no tag's chain leads to it"


def _promise(copy_log: CopyLog) -> tuple[int, ...]:
    """Each tag and each team has its own copy of a trigger. The one that got furthest speaks for them all."""
    copy = copy_log.copy
    needs_offer = any(call and call.spec.needs_own_offer for _, call in copy.plan.events)
    is_ridden = bool(copy.tag.holders or copy_log.team or copy_log.ended_by)
    met = sum(log.met is not None for log in copy_log.events)
    return copy_log.complete is not None, needs_offer and is_ridden, not copy.destroyed, met, copy_log.examined or 0


def _why_out_of_action(evidence: Evidence, copy_log: CopyLog) -> list[Note]:
    trigger = copy_log.copy.plan.definition
    if copy_log.ended_by:
        notes = [blame(*copy_log.ended_by)]
    else:
        enablers = evidence.pending(evidence.graph.causes(node_of(trigger), Relation.ENABLES), "enable it")
        if copy_log.switched_by:
            weight = Weight.SOON if enablers else Weight.FAULT
            notes = [blame(copy_log.switched_by, f"disabled trigger {label(trigger)}", weight), *enablers]
        else:
            alone = [Note(f"nothing has enabled {label(trigger)} since its tag was made", Weight.FAULT)]
            notes = [Note("it starts disabled", Weight.FAULT, enablers or alone)]
    for words, log in zip(copy_log.copy.plan.event_words, copy_log.events, strict=True):
        if log.unheard:
            notes.append(Note(f"{words}: offered {seen(log.unheard)}, while it was disabled", holds=False))
        elif copy_log.examined is not None and not log.holds:
            notes.append(Note(f"{words}: not by then", holds=False))
    if copy_log.ended_by and not copy_log.copy.enabled:
        notes.append(Note("it was disabled at the time"))
    return notes + _vain_forcing(copy_log)


def _vain_forcing(copy_log: CopyLog) -> list[Note]:
    if (act := copy_log.forced_in_vain) is None:
        return []
    text = f"{act.doer} forced it at {game_time(act.frame)}, which does nothing to a disabled or destroyed trigger"
    return [Note(text, Weight.MISSED)]


def _events(evidence: Evidence, copy_log: CopyLog) -> list[Note]:
    plan = copy_log.copy.plan
    if copy_log.complete is not None:
        return [Note(f"{words}: last at {game_time(copy_log.complete)}", holds=True) for words in plan.event_words]
    return [_event(evidence, copy_log, position, call) for position, (_, call) in enumerate(reversed(plan.events))]


def _event(evidence: Evidence, copy_log: CopyLog, position: int, call: Call | None) -> Note:
    log, words = copy_log.events[position], copy_log.copy.plan.event_words[position]
    if call is None:
        return Note(f"{words}, so it counts as satisfied", holds=True)
    if log.met and copy_log.remembers(position):
        return Note(f"{words}: {seen(log.met)}, and remembered", holds=True)
    if call.spec.needs_own_offer:
        reasons = _forgotten(copy_log, position) or why_no_offer(evidence, copy_log, call, log)
    elif log.holds:
        return Note(f"{words}: since {game_time(log.since)}", holds=True)
    elif copy_log.examined is None:
        return Note(f"{words}: never examined", holds=False)
    else:
        words += f": it held from {game_time(log.met.frame)} to {game_time(log.since)}" if log.met else ""
        reasons = why_not_so(evidence, copy_log, call, log)
    return Note(words, max((reason.weight for reason in reasons), default=Weight.WAITING), reasons, holds=False)


def _forgotten(copy_log: CopyLog, position: int) -> list[Note]:
    log, plan = copy_log.events[position], copy_log.copy.plan
    if log.met is None:
        return []
    lacking = listed(f"[{words}]" for words, held in zip(plan.event_words, log.beside, strict=True) if not held)
    others_came = all(each.met for each in copy_log.events)
    text = f"that happened {seen(log.met)}, but {lacking} did not hold in the same offer, and it is not remembered"
    return [Note(text, Weight.MISSED if others_came else Weight.SOON)]


def _tag_obstacles(evidence: Evidence, copy_log: CopyLog) -> list[Note]:
    tag, plan = copy_log.copy.tag, copy_log.copy.plan
    name = f"tag {label(tag.definition)}"
    if copy_log.complete is not None and tag.definition.persistence == Persistence.SEMI_PERSISTENT:
        return [_still_held(evidence, copy_log)]
    if copy_log.complete is not None:
        return [Note(f"{name} has persistence {tag.definition.persistence}, and only 0 to 2 ever fire", Weight.FAULT)]
    calls = [call for _, call in plan.events if call]
    logic = evidence.world.logic
    is_listed = tag in logic.general or any(tag in tags for tags in logic.house_lists.values())
    if any(call.spec.needs_own_offer for call in calls) or (is_listed and copy_log.examined is not None):
        return []
    if is_listed:
        return [Note(f"the turn of {name} had not come by {exact_time(evidence.world.frame)}", Weight.SOON)]
    head = tag.triggers[-1].plan
    because = f", as its owner {head.definition.owner} is not in play" if head.owner is None else ""
    text = f"{name} is on no list{because}, so it is examined only when something happens to what it rides on"
    return [Note(text, Weight.FAULT if copy_log.examined is None else Weight.SOON)]


def _still_held(evidence: Evidence, copy_log: CopyLog) -> Note:
    tag = copy_log.copy.tag
    holders = [actor for actor in evidence.census.everyone if actor.tag is tag]
    notes = evidence.roll_call(holders)
    if cells := [cell for cell, held in evidence.world.logic.cell_tags.items() if held is tag]:
        notes.append(Note(f"{counted(len(cells), 'cell')}: {listed(map(cell_words, cells))}"))
    rule = f"tag {label(tag.definition)} is semi-persistent, so it fires only for its last holder"
    if gone := sum(not actor.alive for actor in holders):
        text = f"{rule}, but it counts for good {counted(gone, 'object')} that went without satisfying its events"
        return Note(text, Weight.FAULT, notes)
    return Note(f"{rule}, and it has {counted(tag.holders, 'holder')} left", Weight.WAITING, notes)
