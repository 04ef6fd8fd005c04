"""These are the logs of a run: who did what, and how each copy of a trigger fared when it was examined."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from openrts.analysis.causes import Node
from openrts.scenario import Cell, Trigger
from openrts.sim.play.view import ActorView, TeamView
from openrts.triggers.host import Offer
from openrts.triggers.springing import Examination
from openrts.triggers.tags import LiveTrigger
from openrts.triggers.trace import Record


@dataclass(frozen=True, slots=True, eq=False)
class Act:
    """This is an action, a script step or an order as the cause of something. `serial` orders those of one frame."""

    frame: int
    serial: int
    doer: str
    source: FiringLog | TeamRun | None = None


@dataclass(slots=True, eq=False)
class FiringLog:
    """This is a trigger's firing, with the acts that stood behind it at that moment."""

    trigger: Trigger
    frame: int
    forced_by: Act | None = None
    enabled_by: Act | None = None
    events: tuple[EventLog, ...] = ()
    causes: dict[Node, Act] = field(default_factory=dict)  # of the variables, timer and teams that its events name
    countdown_from: int = 0
    prompted_by: tuple[Act, str] | None = None  # what made the offer come about, and a verb for it


@dataclass(slots=True, eq=False)
class TeamRun:
    """This is one team's life. Its `team` stays readable after the game has let go of it."""

    team: TeamView
    raised_by: Act
    first_slot: int  # a reinforcement's members are the next objects to be made
    members: dict[ActorView, None] = field(default_factory=dict)  # all that it has been seen with
    step: Record | None = None
    ending: Record | None = None


class Sighting(NamedTuple):
    """This is an offer, in terms that stay true when its object moves on."""

    frame: int
    who: str | None = None
    cell: Cell | None = None
    attacker: str | None = None

    @classmethod
    def of(cls, frame: int, offer: Offer) -> Sighting:
        subject, attacker = offer.object, offer.attacker.label if offer.attacker else None
        if subject is None:
            return cls(frame, attacker=attacker)
        return cls(frame, f"{subject.label} ({subject.name})", offer.cell or subject.cell, attacker)


class Visit(NamedTuple):
    frame: int
    actor: ActorView
    cell: Cell


class EventLog(NamedTuple):
    """This says how one event of one copy has fared."""

    holds: bool = False  # at the last examination
    since: int = 0  # the frame on which that result was first seen
    met: Sighting | None = None  # the last time that it came to hold
    beside: tuple[bool, ...] = ()  # how all the trigger's events stood then
    refused: Sighting | None = None  # the last offer of its own kind that failed its test
    unheard: Sighting | None = None  # the last that came while the trigger was disabled


class Change(NamedTuple):
    """This is an act, and what it did to a trigger."""

    act: Act
    verb: str


@dataclass(slots=True, eq=False)
class CopyLog:
    """This is all that is known of one copy of a trigger."""

    copy: LiveTrigger
    made: int
    team: TeamRun | None  # if the copy belongs to a team's own tag
    events: list[EventLog]
    examined: int | None = None  # the last frame on which its events were tested
    complete: int | None = None  # the last on which they all held
    switched_by: Act | None = None  # what last enabled or disabled it
    ended_by: Change | None = None
    forced_in_vain: Act | None = None
    restarted_by: Change | None = None
    restarts: int = 0

    def hear(self, examination: Examination) -> None:
        frame, offer, satisfied = examination.frame, examination.offer, examination.satisfied
        is_live = self.copy.enabled and not self.copy.destroyed
        for position, (_, call) in enumerate(reversed(self.copy.plan.events)):
            log = self.events[position]
            is_own = call is not None and offer.event == call.spec.slug
            if not is_live:
                if is_own and not self.copy.destroyed:
                    self.events[position] = log._replace(unheard=Sighting.of(frame, offer))
                continue
            holds = satisfied[position]
            if holds and (not log.holds or (is_own and not self.remembers(position))):
                log = log._replace(met=Sighting.of(frame, offer if is_own else Offer()), beside=satisfied)
            elif is_own and not holds:
                log = log._replace(refused=Sighting.of(frame, offer))
            self.events[position] = log if holds == log.holds else log._replace(holds=holds, since=frame)
        if is_live:
            self.examined = frame
            self.complete = frame if all(satisfied) else self.complete

    def remembers(self, position: int) -> bool:
        return bool(self.copy.marks >> self.copy.plan.definition.events[position].position & 1)
