"""Why a trigger has not fired: what has become of it and its tag, and how each of its events stands."""

from __future__ import annotations

from openrts.analysis.graph import Relation, node_of
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.happenings import Dossier
from openrts.analysis.why.moments import why_no_offer
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.phrases import blame, exact_time, seen
from openrts.analysis.why.states import why_not_so
from openrts.english import counted, listed
from openrts.scenario import Trigger, cell_words
from openrts.scenario.parameters import Call
from openrts.triggers.tags import Persistence
from openrts.triggers.trace import game_time
from openrts.triggers.words import label


def why_unfired(evidence: Evidence, trigger: Trigger) -> list[Note]:
    if never := evidence.never(trigger):
        return [never]
    dossiers = evidence.history.dossiers.get(trigger.id)
    if not dossiers:
        return [Note(_why_unmade(evidence, trigger), Weight.FAULT)]
    dossier = max(dossiers, key=_promise)
    if not dossier.copy.in_play:
        return [Note(f"trigger {label(trigger)} is switched off on {evidence.play.difficulty}", Weight.FAULT)]
    if dossier.ended_by or not dossier.copy.enabled:
        return _why_out_of_action(evidence, dossier)

    forcers = evidence.hopes(evidence.graph.causes(node_of(trigger), Relation.FORCES), "force it")
    is_inert = any(call and call.spec.slug == "no_event" for _, call in dossier.copy.plan.events)
    if forcers and (is_inert or evidence.flow.obstacles(trigger)):
        return [Note("its own events can never fire it, so it has to be forced"), *forcers, *_vain_forcing(dossier)]
    for forcer in forcers:
        forcer.text, forcer.weight = f"or else {forcer.text}", Weight.SOON
    return [*_events(evidence, dossier), *_tag_obstacles(evidence, dossier), *_vain_forcing(dossier), *forcers]


def _why_unmade(evidence: Evidence, trigger: Trigger) -> str:
    if evidence.graph.tags_of(trigger):
        return f"the engine drops trigger {label(trigger)}: its owner, or that of one linked before it, is not in play"
    return f"trigger {label(trigger)} has no tag, and no tag's chain leads to it"


def _promise(dossier: Dossier) -> tuple[int, ...]:
    """Each tag and each team has its own copy of a trigger. The one that got furthest speaks for them all."""
    copy = dossier.copy
    needs_offer = any(call and call.spec.needs_own_offer for _, call in copy.plan.events)
    is_ridden = bool(copy.tag.holders or dossier.team or dossier.ended_by)
    met = sum(log.met is not None for log in dossier.events)
    return dossier.complete is not None, needs_offer and is_ridden, not copy.destroyed, met, dossier.examined or 0


def _why_out_of_action(evidence: Evidence, dossier: Dossier) -> list[Note]:
    trigger = dossier.copy.plan.definition
    if dossier.ended_by:
        notes = [blame(*dossier.ended_by)]
    else:
        enablers = evidence.hopes(evidence.graph.causes(node_of(trigger), Relation.ENABLES), "enable it")
        if dossier.switched_by:
            weight = Weight.SOON if enablers else Weight.FAULT
            notes = [blame(dossier.switched_by, f"disabled trigger {label(trigger)}", weight), *enablers]
        else:
            alone = [Note(f"nothing has enabled {label(trigger)} since its tag was made", Weight.FAULT)]
            notes = [Note("it starts disabled", Weight.FAULT, enablers or alone)]
    for words, log in zip(dossier.copy.plan.event_words, dossier.events, strict=True):
        if log.unheard:
            notes.append(Note(f"{words}: offered {seen(log.unheard)}, while it was disabled", holds=False))
        elif dossier.examined is not None and not log.holds:
            notes.append(Note(f"{words}: not by then", holds=False))
    if dossier.ended_by and not dossier.copy.enabled:
        notes.append(Note("it was disabled at the time"))
    return notes + _vain_forcing(dossier)


def _vain_forcing(dossier: Dossier) -> list[Note]:
    if (deed := dossier.forced_in_vain) is None:
        return []
    text = f"{deed.doer} forced it at {game_time(deed.frame)}, which does nothing to a disabled or destroyed trigger"
    return [Note(text, Weight.MISSED)]


def _events(evidence: Evidence, dossier: Dossier) -> list[Note]:
    plan = dossier.copy.plan
    if dossier.complete is not None:
        return [Note(f"{words}: last at {game_time(dossier.complete)}", holds=True) for words in plan.event_words]
    return [_event(evidence, dossier, position, call) for position, (_, call) in enumerate(reversed(plan.events))]


def _event(evidence: Evidence, dossier: Dossier, position: int, call: Call | None) -> Note:
    log, words = dossier.events[position], dossier.copy.plan.event_words[position]
    if call is None:
        return Note(f"{words}, so it counts as satisfied", holds=True)
    if log.met and dossier.remembers(position):
        return Note(f"{words}: {seen(log.met)}, and remembered", holds=True)
    if call.spec.needs_own_offer:
        reasons = _forgotten(dossier, position) or why_no_offer(evidence, dossier, call, log)
    elif log.holds:
        return Note(f"{words}: since {game_time(log.since)}", holds=True)
    elif dossier.examined is None:
        return Note(f"{words}: never examined", holds=False)
    else:
        words += f": it held from {game_time(log.met.frame)} to {game_time(log.since)}" if log.met else ""
        reasons = why_not_so(evidence, dossier, call, log)
    return Note(words, max((reason.weight for reason in reasons), default=Weight.WAITING), reasons, holds=False)


def _forgotten(dossier: Dossier, position: int) -> list[Note]:
    log, plan = dossier.events[position], dossier.copy.plan
    if log.met is None:
        return []
    lacking = listed(f"[{words}]" for words, held in zip(plan.event_words, log.beside, strict=True) if not held)
    others_came = all(each.met for each in dossier.events)
    text = f"that happened {seen(log.met)}, but {lacking} did not hold in the same offer, and it is not remembered"
    return [Note(text, Weight.MISSED if others_came else Weight.SOON)]


def _tag_obstacles(evidence: Evidence, dossier: Dossier) -> list[Note]:
    tag, plan = dossier.copy.tag, dossier.copy.plan
    name = f"tag {label(tag.definition)}"
    if dossier.complete is not None and tag.definition.persistence == Persistence.SEMI_PERSISTENT:
        return [_still_held(evidence, dossier)]
    if dossier.complete is not None:
        return [Note(f"{name} has persistence {tag.definition.persistence}, and only 0 to 2 ever fire", Weight.FAULT)]
    calls = [call for _, call in plan.events if call]
    logic = evidence.world.logic
    is_listed = tag in logic.general or any(tag in tags for tags in logic.house_lists.values())
    if any(call.spec.needs_own_offer for call in calls) or (is_listed and dossier.examined is not None):
        return []
    if is_listed:
        return [Note(f"the turn of {name} had not come by {exact_time(evidence.world.frame)}", Weight.SOON)]
    head = tag.triggers[-1].plan
    because = f", as its owner {head.definition.owner} is not in play" if head.owner is None else ""
    text = f"{name} is on no list{because}, so it is examined only when something happens to what it rides on"
    return [Note(text, Weight.FAULT if dossier.examined is None else Weight.SOON)]


def _still_held(evidence: Evidence, dossier: Dossier) -> Note:
    tag = dossier.copy.tag
    holders = [actor for actor in evidence.census.everyone if actor.tag is tag]
    notes = evidence.roll_call(holders)
    if cells := [cell for cell, held in evidence.world.logic.cell_tags.items() if held is tag]:
        notes.append(Note(f"{counted(len(cells), 'cell')}: {listed(map(cell_words, cells))}"))
    rule = f"tag {label(tag.definition)} is semi-persistent, so it fires only for its last holder"
    if gone := sum(not actor.alive for actor in holders):
        text = f"{rule}, but it counts for good {counted(gone, 'object')} that went without satisfying its events"
        return Note(text, Weight.FAULT, notes)
    return Note(f"{rule}, and it has {counted(tag.holders, 'holder')} left", Weight.WAITING, notes)
