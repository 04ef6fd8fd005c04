"""Tags and triggers as they exist in a running game."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from openrts.scenario import Action, Event, House, Kind, Scenario, Tag, Trigger
from openrts.scenario.parameters import Call, decode
from openrts.triggers.stateful import Stateful
from openrts.triggers.variables import VariableKey, variables_of
from openrts.triggers.words import describe

if TYPE_CHECKING:
    from openrts.triggers.host import HostObject

_BOOKS = ("objects", "presence")  # these change so often that an event hears only of its own type, or house and kind
LISTS = frozenset({"general", "house"})  # the places where a tag gets an offer on every frame


class Persistence(IntEnum):
    VOLATILE = 0
    SEMI_PERSISTENT = 1
    PERSISTENT = 2


class TriggerPlan:
    """A plan is a trigger's rows, decoded once for all its copies. A call is None where the engine lacks the number."""

    def __init__(self, scenario: Scenario, definition: Trigger) -> None:
        self._scenario = scenario
        self.definition = definition
        self.id = definition.id
        self.owner = scenario.owner_of(definition)
        # In the order examined, which is last to first.
        self.events: tuple[tuple[Event, Call | None], ...] = tuple(
            (event, decode(scenario, event)) for event in reversed(definition.events)
        )
        calls = [call for _, call in self.events if call]
        self.delays = tuple(call for call in calls if "countdown" in call.spec.reads)
        self.variables: tuple[VariableKey, ...] = tuple(dict.fromkeys(k for call in calls for k in variables_of(call)))
        self.watches = frozenset(call.spec.slug for call in calls)
        self.attaches = frozenset(place for call in calls for place in call.spec.attaches)
        self.unsupported_events = tuple(call.spec for call in calls if call.spec.fidelity == "unsupported")
        self.topics = frozenset(topic for call in calls for topic in _topics_of(call, self.owner))
        # Whether an offer that names none of its events is sure to do no more than a list's.
        self.hears_only_its_own = all(
            call.spec.needs_own_offer or (call.spec.offered_at & LISTS and "timer" not in call.spec.reads)
            for call in calls
        )
        self.allows_win = any(
            spec.slug == "allow_win"
            for each in definition.actions
            if (spec := scenario.engine.actions.get(each.number))
        )

    @cached_property
    def actions(self) -> tuple[tuple[Action, Call | None, str], ...]:
        """Each action comes with its decoded call and its words."""
        scenario = self._scenario
        return tuple((each, decode(scenario, each), self.words(each)) for each in self.definition.actions)

    @cached_property
    def event_words(self) -> tuple[str, ...]:
        return tuple(map(self.words, self.definition.events))

    def words(self, item: Action | Event) -> str:
        return describe(self._scenario, item, self.owner.name if self.owner else self.definition.owner)


def plan_of(scenario: Scenario, definition: Trigger) -> TriggerPlan:
    plans = _plans_of(scenario)
    if definition.id not in plans:
        plans[definition.id] = TriggerPlan(scenario, definition)
    return plans[definition.id]


@lru_cache(maxsize=1)
def _plans_of(scenario: Scenario) -> dict[str, TriggerPlan]:
    """A search makes many games of one scenario, and they share its plans."""
    return {}


def _topics_of(call: Call, owner: House | None) -> Iterator[Hashable]:
    """Yield the changes that may satisfy an event with no offer of its own."""
    spec = call.spec
    for topic in () if spec.needs_own_offer else spec.reads:
        if topic not in _BOOKS:
            yield topic
        elif spec.takes("type"):
            yield topic, call.type_id()
        elif house := call.house if spec.takes("house") else owner:
            yield from ((topic, house.name, kind) for kind in spec.counts or Kind)


class LiveTrigger(Stateful):
    """This is one copy of a trigger. Each tag that holds it has its own."""

    def __init__(self, plan: TriggerPlan, tag: LiveTag, *, in_play: bool) -> None:
        self.plan = plan
        self.tag = tag
        self.in_play = in_play  # false on a difficulty that it is not for
        self.enabled = in_play and not plan.definition.disabled
        self.destroyed = False
        self.marks = 0  # a bit for each remembered event, by its position on the row
        self.deadline = 0  # the one countdown that all its time events share
        self.entrant: str | None = None  # the house of what last satisfied an entry event, where actions can name it
        self.depth = 0  # how many firings of it are under way

    @property
    def key(self) -> tuple[int, str]:
        return self.tag.serial, self.plan.id

    def standing(self, frame: int) -> tuple[bool, bool, int, bool]:
        """Say how it stands in terms that the mere passing of frames changes at most once."""
        return self.enabled, self.destroyed, self.marks, self.enabled and self.deadline > frame


class LiveTag(Stateful):
    UNHASHED = frozenset({"due", "lists", "sleeps_through_offers"})

    def __init__(self, definition: Tag, serial: int) -> None:
        self.definition = definition
        self.serial = serial
        self.triggers: tuple[LiveTrigger, ...] = ()  # in the order that they fire: the chain's far end first
        self.watches: frozenset[str] = frozenset()
        self.hears_steps = True  # whether its holder's step, or any offer that names none of its events, can matter
        self.holders = 0  # objects and cells
        self.carriers: tuple[HostObject, ...] = ()  # the objects among them, dead or alive
        self.alive = True  # objects and cells may still point at a dead tag; it hears nothing
        self.springing = False
        self.lists: tuple[str | None, ...] = ()  # the keys of the lists that it is on
        self.due = 0  # before this frame, an offer from a list is sure to change nothing
        self.sleeps_through_offers = False  # whether the same goes for any offer that names none of its events

    @property
    def key(self) -> int:
        return self.serial

    def ignores_steps(self) -> bool:
        """Say whether each of its events waits for an offer of its own, and is forgotten unless the trigger fires."""
        for trigger in self.triggers:
            specs = [call.spec for _, call in trigger.plan.events if call]
            if not specs or len(specs) < len(trigger.plan.events):
                return False
            if not all(spec.needs_own_offer and spec.slug != "near_waypoint" for spec in specs):
                return False
            persistence = self.definition.persistence
            remembers = persistence == Persistence.PERSISTENT or any(spec.starts_remembering for spec in specs)
            fires_and_goes = persistence == Persistence.VOLATILE and len(specs) == 1
            if remembers and not fires_and_goes and any(spec.can_be_remembered for spec in specs):
                return False
        return True

    @property
    def transferable(self) -> bool:
        return self.alive and any(trigger.plan.definition.transferable for trigger in self.triggers)
