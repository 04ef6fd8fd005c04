"""Springing a tag: examining its triggers against one offer, firing them, and what that costs the tag."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from openrts.scenario.parameters import HOUSE_KINDS, Call
from openrts.triggers.actions import HANDLERS
from openrts.triggers.events import is_satisfied
from openrts.triggers.host import Firing, Offer
from openrts.triggers.stateful import Stateful
from openrts.triggers.tags import LiveTag, LiveTrigger, Persistence
from openrts.triggers.trace import GameCrashError

if TYPE_CHECKING:
    from openrts.triggers.logic import Logic

MOST_FIRINGS_IN_A_FRAME = 50_000
_DEEPEST_REENTRY = 32
_NOTHING = Offer()
_VOLATILE, _SEMI_PERSISTENT, _PERSISTENT = Persistence  # Reading a member off its enum is slow.


class Examination(NamedTuple):
    """A trigger's events have been tested against an offer. It is published under this class, if anyone listens."""

    frame: int
    trigger: LiveTrigger
    offer: Offer
    satisfied: tuple[bool, ...]  # in the order written; empty if the trigger was disabled or destroyed


class Springs(Stateful):
    UNHASHED = frozenset({"changed"})

    def __init__(self, logic: Logic) -> None:
        self._logic = logic
        self._trace = logic.trace
        self.changed = False  # raised by any offer that leaves a trace on its tag
        self._firings = 0
        self._counted_frame = 0

    def offer(self, tag: LiveTag, offer: Offer) -> bool:
        """Say whether a trigger fired."""
        if tag.springing or not tag.alive:
            return False
        is_watched = self._trace.bus.has_subscribers(Examination)
        if offer.event not in tag.watches and not is_watched:
            is_asleep = tag.sleeps_through_offers and tag.due > self._trace.frame
            if is_asleep or (not tag.hears_steps and self._logic.skipping):
                return False
        persistence = tag.definition.persistence
        is_persistent = persistence == _PERSISTENT
        fired = counted_down = False
        tag.springing = True
        for trigger in tag.triggers:
            if not ((trigger.enabled or is_watched) and self._examine(trigger, offer, is_persistent, is_watched)):
                continue
            if persistence == _SEMI_PERSISTENT and tag.holders != 1:
                counted_down = True
            elif _VOLATILE <= persistence <= _PERSISTENT:
                self.fire(trigger, offer)
                trigger.destroyed |= not is_persistent
                fired = self.changed = True
        tag.springing = False

        if fired and not is_persistent:
            self._logic.retire(tag)
        elif counted_down:
            self._logic.detach(tag, offer)
        return fired

    def _examine(self, trigger: LiveTrigger, offer: Offer, remembering: bool, is_watched: bool) -> bool:
        """Every event is tested, even after one has failed: a later one may be remembered, or crash the game."""
        satisfied = []
        live = trigger.enabled and not trigger.destroyed
        for event, call in trigger.plan.events if live else ():
            holds = True
            if call is None:
                self._note_lacking("event", event.number, "counts as satisfied")
            elif not trigger.marks >> event.position & 1:
                holds = is_satisfied(self._logic, trigger, call, offer)
                remembering = remembering or (holds and call.spec.starts_remembering)
                if holds and remembering and call.spec.temporal and call.spec.can_be_remembered:
                    trigger.marks |= 1 << event.position
                    self._touch(trigger)
            satisfied.append(holds)
        if is_watched:
            self._trace.bus.publish(Examination, Examination(self._trace.frame, trigger, offer, (*satisfied[::-1],)))
        if not live or not all(satisfied):
            return False
        if remembering and trigger.plan.delays:
            self._logic.restart_countdown(trigger)
            self._touch(trigger)
        return True

    def _touch(self, trigger: LiveTrigger) -> None:
        self.changed = True
        self._logic.wake_tag(trigger.tag)

    def fire(self, trigger: LiveTrigger, offer: Offer = _NOTHING, *, forced_by: LiveTrigger | None = None) -> None:
        plan, trace = trigger.plan, self._trace
        self._guard_against_runaway(trigger)
        trace.emit(
            "fired",
            trigger=plan.id,
            name=plan.definition.name,
            tag=trigger.tag.definition.id,
            object=offer.object and offer.object.name,
            cell=offer.cell and list(offer.cell),
            event=offer.event,
            label=offer.object and offer.object.label,
            attacker=offer.attacker and offer.attacker.label,
            forced_by=forced_by and forced_by.plan.id,
            events=list(plan.event_words),
        )
        firing = Firing(trigger, offer)
        trigger.depth += 1
        for action, call, words in plan.actions:
            trace.emit("action", trigger=plan.id, action=action.number, text=words)
            if call is None:
                self._note_lacking("action", action.number, "does nothing")
            else:
                self._carry_out(firing, self._with_entrant(call, trigger.entrant) if trigger.entrant else call)
        trigger.depth -= 1

    def _carry_out(self, firing: Firing, call: Call) -> None:
        if handler := HANDLERS.get(call.spec.family):
            handler(self._logic, firing, call)
        elif not self._logic.host.carry_out(firing, call) and call.spec.changes_game:
            self._trace.emit_once("unsupported", what=f"action {call.spec.number} ({call.spec.name})")

    def _with_entrant(self, call: Call, entrant: str) -> Call:
        """Put that house in place of the number that stands for whoever entered."""
        number, house = self._logic.quirks.entrant_house, self._logic.scenario.houses[entrant]
        arguments = (
            replace(each, target=house) if each.value == number and each.parameter.kind in HOUSE_KINDS else each
            for each in call.arguments
        )
        return replace(call, arguments=tuple(arguments))

    def _guard_against_runaway(self, trigger: LiveTrigger) -> None:
        if trigger.depth >= _DEEPEST_REENTRY:
            raise GameCrashError("the trigger forces itself without end, until the stack overflows", trigger.plan.id)
        if self._counted_frame != self._trace.frame:
            self._counted_frame, self._firings = self._trace.frame, 0
        self._firings += 1
        if self._firings > MOST_FIRINGS_IN_A_FRAME:
            reason = f"triggers fire over {MOST_FIRINGS_IN_A_FRAME:,} times in one frame, which hangs the game"
            raise GameCrashError(reason, trigger.plan.id)

    def _note_lacking(self, category: str, number: int, effect: str) -> None:
        engine = self._logic.scenario.engine.name
        self._trace.emit_once("note", text=f"engine {engine} has no {category} {number}, so it {effect}")
