"""A scenario's running logic: its tags, the lists and cells that they ride on, and what their events read."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from openrts.formats.errors import InputError
from openrts.scenario import Cell, Kind, Scenario, Tag, Trigger
from openrts.triggers.dice import Dice
from openrts.triggers.ending import Ending
from openrts.triggers.host import NEVER, Host, HostObject, Offer
from openrts.triggers.springing import Springs
from openrts.triggers.stateful import Stateful
from openrts.triggers.tags import LiveTag, LiveTrigger, Persistence, TriggerPlan, plan_of
from openrts.triggers.trace import FRAMES_PER_SECOND, Trace
from openrts.triggers.variables import MissionTimer, VariableKey, Variables

MOST_LIVE_TRIGGERS = 200_000  # each tag has a copy of its whole chain
_NEW_FRAME = Offer()
_GENERAL = None  # the key of the general list, where a house's has its name
_CRATE = Offer("any_crate_picked_up")


class Logic(Stateful):
    """With `skipping`, a tag on a list sleeps until something that it reads changes or a deadline of its own comes.

    Without it, every tag is examined on every frame, as in the game. That loop is the oracle for the quick one.
    """

    UNHASHED = frozenset({"scenario", "host", "quirks", "player", "skipping", "due"})
    CONTAINERS = ("tags", "general", "house_lists", "doomed", "cell_tags", "_copies", "_dues")

    def __init__(self, scenario: Scenario, host: Host, trace: Trace, *, difficulty: str, seed: int) -> None:
        self.scenario = scenario
        self.host: Host = host
        self.trace = trace
        self.quirks = scenario.engine.quirks
        self.player = scenario.player
        self.difficulty = difficulty
        self.skipping = True
        self.dice = Dice(seed, stream=0)
        self.springs = Springs(self)
        self.variables = Variables(scenario)
        self.timer = MissionTimer()
        savour = scenario.rules.section("AudioVisual").get_float("SavourDelay", 0.03)
        self.verdict = Ending(trace, round(savour * 60 * FRAMES_PER_SECOND))

        self.tags: dict[int, LiveTag] = {}
        self.tags_made = 0
        self.general: list[LiveTag] = []
        self.house_lists: dict[str, tuple[LiveTag, ...]] = {}
        self.doomed: dict[LiveTag, bool] = {}  # to be released at the end of the frame, and whether that frees the win
        self.crate_taken = False
        self.due = 0  # the first frame on which a list may have work
        self._dues: dict[str | None, int] = {_GENERAL: 0}  # the same for each list by itself
        self._events = frozenset(spec.slug for spec in scenario.engine.events.values())
        self._copies: dict[str, tuple[LiveTrigger, ...]] = {}
        self._live_triggers = 0
        self._cursor = 0
        self._next_deadline = NEVER

        self._index = _Index()
        for variable in scenario.locals.values():
            value = variable.number if self.quirks.only_declared_variables else int(variable.initial)
            self.variables.store(("local", variable.index), value)
        for definition in scenario.tags.values():
            self._enlist(self.make_tag(definition))
        self.cell_tags = {cell: self.declared(definition) for cell, definition in scenario.tagged_cells.items()}
        for tag in self.cell_tags.values():
            tag.holders += 1

    def parts(self, held: Iterable[LiveTag | None]) -> Iterator[Stateful]:
        """`held` are the tags that objects and teams point at, which may be dead."""
        yield from (self, self.dice, self.springs, self.variables, self.timer, self.verdict)
        for tag in dict.fromkeys((*self._index.declared.values(), *self.tags.values(), *filter(None, held))):
            yield tag
            yield from tag.triggers

    def fingerprint(self) -> str:
        """Hash the state of the logic without the frame, so that a search knows where it has been.

        A countdown or the timer counts only as running or run out, and the tags of teams count by their type.
        """
        frame, timer = self.trace.frame, self.timer
        tags = sorted(
            (tag.definition.id, tag.holders, [trigger.standing(frame) for trigger in tag.triggers])
            for tag in self.tags.values()
            if tag.alive
        )
        variables = sorted(item for item in self.variables.values.items() if item[1])
        state = tags, variables, timer.ends is None, timer.left(frame) > 0, self.verdict.flagged, self.verdict.holds
        return hashlib.blake2b(repr(state).encode(), digest_size=16).hexdigest()

    # Making and unmaking tags

    def make_tag(self, definition: Tag) -> LiveTag:
        self.tags_made += 1
        tag = self.tags[self.tags_made] = LiveTag(definition, self.tags_made)
        tag.triggers = tuple(self._make_trigger(plan, tag) for plan in reversed(self._plans_of(definition)))
        tag.watches = frozenset().union(*(trigger.plan.watches for trigger in tag.triggers))
        tag.hears_steps = not tag.ignores_steps()
        is_choosy = all(trigger.plan.hears_only_its_own for trigger in tag.triggers)
        tag.sleeps_through_offers = is_choosy and definition.persistence != Persistence.SEMI_PERSISTENT
        return tag

    def _plans_of(self, definition: Tag) -> list[TriggerPlan]:
        plans = []
        for trigger in self.scenario.chain(definition):
            plan = self._index.plan(self.scenario, trigger)
            if plan.owner is None and self.quirks.drops_trigger_of_absent_owner:
                break
            plans.append(plan)
        self._live_triggers += len(plans)
        if self._live_triggers > MOST_LIVE_TRIGGERS:
            cause = f"the tags' chains hold over {MOST_LIVE_TRIGGERS:,} triggers in all, which is the limit"
            raise InputError(definition.row.file, cause, definition.row.line)
        return plans

    def _make_trigger(self, plan: TriggerPlan, tag: LiveTag) -> LiveTrigger:
        in_play = not self.quirks.honours_difficulty_flags or getattr(plan.definition, self.difficulty)
        trigger = LiveTrigger(plan, tag, in_play=in_play)
        self._copies[plan.id] = (*self._copies.get(plan.id, ()), trigger)
        self.restart_countdown(trigger)
        for spec in plan.unsupported_events:
            self.trace.emit_once("unsupported", what=f"event {spec.number} ({spec.name})")
        return trigger

    def _enlist(self, tag: LiveTag) -> None:
        self._index.add(tag)
        plans = [trigger.plan for trigger in tag.triggers]
        owner = plans[-1].owner if plans else None
        if any("general" in plan.attaches for plan in plans):
            self.general.append(tag)
            tag.lists += (_GENERAL,)
        if owner and any("house" in plan.attaches for plan in plans):
            self.house_lists[owner.name] = (*self.house_lists.get(owner.name, ()), tag)
            tag.lists += (owner.name,)
        self.wake_tag(tag)
        if owner is self.player and any(plan.allows_win for plan in plans) and not self.scenario.basic.multiplayer:
            self.verdict.holds += 1

    def declared(self, definition: Tag) -> LiveTag:
        """Return the one tag that all the map's objects and cells share. A team makes its own."""
        return self._index.declared[definition.id]

    def copies_of(self, definition: Trigger | None) -> tuple[LiveTrigger, ...]:
        return self._copies.get(definition.id, ()) if definition else ()

    def attach(self, holder: HostObject, tag: LiveTag | None) -> None:
        if (old := holder.tag) and old.alive:
            old.holders -= 1
            old.carriers = tuple(each for each in old.carriers if each is not holder)
            self.wake_tag(old)
        if tag and tag.alive:
            tag.holders += 1
            tag.carriers += (holder,)
            self.wake_tag(tag)
        holder.tag = tag

    def detach(self, tag: LiveTag, offer: Offer) -> None:
        """Take a semi-persistent tag off the object and the cell that an offer was made for."""
        if offer.object and offer.object.tag is tag:
            self.attach(offer.object, None)
        if offer.cell and self.cell_tags.get(offer.cell) is tag:
            del self.cell_tags[offer.cell]
            tag.holders -= 1
            self.wake_tag(tag)

    def retire(self, tag: LiveTag) -> None:
        """A tag that has fired leaves at once. A walk of the general list then steps over the one behind it."""
        tag.alive = False
        tag.due = NEVER
        if tag in self.general:
            self.general.remove(tag)
            self._dues[_GENERAL] = 0
        self.doom(tag)

    def doom(self, tag: LiveTag) -> None:
        """Things go in the order doomed, and only a tag that still holds a trigger then gives back an Allow Win."""
        head = next((trigger for trigger in tag.triggers if not trigger.destroyed), None)
        holds_win = head and head.plan.owner is self.player and any(each.plan.allows_win for each in tag.triggers)
        self.doomed.setdefault(tag, bool(holds_win))

    def release(self, tag: LiveTag) -> None:
        """Let a doomed tag go for good."""
        frees_win = self.doomed.pop(tag)
        if self.tags.pop(tag.serial, None) is None:
            return
        if tag in self.general:
            self._cursor -= self.general.index(tag) <= self._cursor
            self.general.remove(tag)
        if frees_win:
            self.verdict.release_hold()
        tag.alive = False
        tag.due = NEVER
        self._live_triggers -= len(tag.triggers)
        for trigger in tag.triggers:
            trigger.destroyed = True
            self._copies[trigger.plan.id] = tuple(each for each in self._copies[trigger.plan.id] if each is not trigger)

    # What events read

    def set_variable(self, variable: VariableKey, value: int) -> None:
        if self.variables.store(variable, value):
            scope, index = variable
            self.trace.emit("variable", scope=scope, index=index, value=value)
            self.notify_watchers(variable)

    def notify_watchers(self, variable: VariableKey) -> None:
        for plan in self._index.watchers.get(variable, ()):
            for trigger in self._copies.get(plan.id, ()):
                self.restart_countdown(trigger)

    def restart_countdown(self, trigger: LiveTrigger) -> None:
        """Each time event sets the countdown in turn, so the one written first has the last word."""
        for call in trigger.plan.delays:
            seconds = call.number("seconds")
            if call.spec.slug == "random_delay":
                seconds = seconds // 2 + self.dice.between(0, seconds)
            trigger.deadline = self.trace.frame + seconds * FRAMES_PER_SECOND
        self.wake_tag(trigger.tag)

    def has_reached(self, frame: int) -> bool:
        """Every test of the time asks this, so that the tag under examination knows when to wake."""
        if self.trace.frame < frame < self._next_deadline:
            self._next_deadline = frame
        return frame <= self.trace.frame

    def wake(self, topic: Hashable) -> None:
        """Something has changed that the tables list under an event's `Reads`."""
        for trigger in self._index.readers.get(topic, ()):
            if trigger.enabled:  # enabling a trigger wakes its tag
                self.wake_tag(trigger.tag)

    def wake_counts(self, topic: str, house: str, type_id: str, kind: Kind) -> None:
        """A house's count of one type has changed, and so has its count of that kind."""
        for subject in (topic, type_id), (topic, house, kind):
            if subject in self._index.readers:
                self.wake(subject)

    def wake_tag(self, tag: LiveTag) -> None:
        if tag.alive:
            for key in tag.lists:
                tag.due = self.due = self._dues[key] = 0

    # Offers

    def has_event(self, slug: str) -> bool:
        return slug in self._events

    def offer(self, holder: HostObject, event: str, attacker: HostObject | None = None) -> None:
        """Tell an object's tag what has just happened to the object, if the engine has that event."""
        if (tag := holder.tag) and tag.alive and event in self._events:
            self.springs.offer(tag, Offer(event, holder, None, attacker))

    def offer_visit(self, holder: HostObject, visitor: HostObject) -> None:
        """Tell an object's tag that a soldier has come to its door. The offer is made in the soldier's name."""
        if holder.tag:
            self.springs.offer(holder.tag, Offer("entered_by", visitor))

    def offer_to_general(self, offer: Offer) -> None:
        """Between the frame's own walks, the game goes through the list from its end."""
        for tag in self.general[::-1]:
            self.springs.offer(tag, offer)

    def offer_to_house(self, house: str, offer: Offer) -> None:
        for tag in self.house_lists.get(house, ()) if offer.event in self._events else ():
            self.springs.offer(tag, offer)

    def offer_superweapon(self, house: str, name: str, cell: Cell | None) -> None:
        """Tell a house's list that the house has fired a superweapon."""
        for event in ("superweapon_near_waypoint", "superweapon_fired"):
            self.offer_to_house(house, Offer(event, cell=cell, type=name))

    def take_crate(self) -> None:
        self.crate_taken = True
        self.due = 0

    def walk_general_list(self) -> None:
        frame = self.trace.frame
        crate, self.crate_taken = self.crate_taken, False
        if expired := self.timer.expired(frame):
            self.wake("timer")
        if crate or self._dues[_GENERAL] <= frame:
            general, cursor, due = self.general, 0, NEVER
            self._dues[_GENERAL] = NEVER
            while cursor < len(general):
                tag = general[cursor]
                if crate or tag.due <= frame:
                    self._cursor = cursor  # releasing a tag moves it
                    if not (crate and self.springs.offer(tag, _CRATE)) and tag.due <= frame:
                        self._poll(tag)
                    cursor = self._cursor
                if tag.due < due:
                    due = tag.due
                cursor += 1
            self._dues[_GENERAL] = min(self._dues[_GENERAL], due)
        if expired and self.timer.expired(frame):
            self.timer.stop(frame)

    def walk_house_list(self, house: str) -> None:
        frame, due = self.trace.frame, NEVER
        if self._dues.get(house, NEVER) > frame:
            return
        self._dues[house] = NEVER
        for tag in self.house_lists[house]:
            if tag.due <= frame:
                self._poll(tag)
            if tag.due < due:
                due = tag.due
        self._dues[house] = min(self._dues[house], due)

    def _poll(self, tag: LiveTag) -> None:
        self.springs.changed = False
        self._next_deadline = NEVER
        self.springs.offer(tag, _NEW_FRAME)
        if self.skipping and not self.springs.changed:
            tag.due = self._next_deadline
        else:
            self.wake_tag(tag)  # It may be on another list too.

    def end_frame(self) -> None:
        for tag in list(self.doomed):
            self.release(tag)
        if self.skipping and not self.crate_taken:
            self.due = min(NEVER if self.timer.ends is None else self.timer.ends, *self._dues.values())


class _Index:
    """These look-ups are filled before the first frame and never change."""

    def __init__(self) -> None:
        self.plans: dict[str, TriggerPlan] = {}
        self.declared: dict[str, LiveTag] = {}
        self.watchers: defaultdict[VariableKey, list[TriggerPlan]] = defaultdict(list)
        self.readers: defaultdict[Hashable, list[LiveTrigger]] = defaultdict(list)

    def plan(self, scenario: Scenario, definition: Trigger) -> TriggerPlan:
        if definition.id not in self.plans:
            plan = self.plans[definition.id] = plan_of(scenario, definition)
            for variable in plan.variables:
                self.watchers[variable].append(plan)
        return self.plans[definition.id]

    def add(self, tag: LiveTag) -> None:
        self.declared[tag.definition.id] = tag
        for trigger in tag.triggers:
            for topic in trigger.plan.topics:
                self.readers[topic].append(trigger)
