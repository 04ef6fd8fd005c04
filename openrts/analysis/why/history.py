"""This module listens to a run. Nothing here changes the game, or judges an event for itself."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable

from openrts.analysis.causes import TIMER, CauseGraph, Edge, Node, Relation, node_of, variable_node
from openrts.analysis.why.census import Census
from openrts.analysis.why.logs import Act, Change, CopyLog, EventLog, FiringLog, TeamRun
from openrts.scenario import Action, Tag, Trigger
from openrts.scenario.meanings import Effect
from openrts.scenario.parameters import Item, spec_of
from openrts.scenario.specs import Spec
from openrts.sim.play.view import GameView
from openrts.triggers.host import Offer
from openrts.triggers.springing import Examination
from openrts.triggers.tags import LiveTag, Persistence
from openrts.triggers.trace import Record
from openrts.triggers.words import label, variable_words

_AWAITED = (Relation.AWAITS, Relation.AWAITS_CLEAR, Relation.READS)


class History:
    def __init__(self, graph: CauseGraph, world: GameView, firing: int) -> None:
        """Of each trigger's firings, it keeps the last and the one with the number `firing`."""
        self._firing = firing
        self._graph = graph
        self._world = world
        self.census = Census(world)
        self.copy_logs: defaultdict[str, list[CopyLog]] = defaultdict(list)  # by the trigger's ID
        self.chosen_firing: dict[str, FiringLog] = {}
        self.last_firing: dict[str, FiringLog] = {}
        self.firings: Counter[str] = Counter()
        self.done: dict[int, Act] = {}  # the last time that an action or step was carried out, by its `id`
        self.skipped: dict[int, Act] = {}  # likewise, for those that the simulator can't carry out
        self.changed_by: dict[Node, Act] = {}  # for variables, the timer and teams
        self.changed_before: dict[Node, Act] = {}  # for variables, the change before that
        self.stepped_over: defaultdict[LiveTag, list[Act]] = defaultdict(list)
        self.timer_ran_out: int | None = None
        self.flagged: dict[str, Act] = {}  # by outcome
        self.remarks: list[Record] = []  # what went wrong with the run itself

        self._serial = 0
        self._doing = Act(0, 0, "the game")
        self._just_done: list[Edge] | None = None  # the edges of the last record, if that was an act
        self._item: Item | None = None  # the last action or step
        self._unsupported: set[Spec | None] = set()
        self._defeating: dict[str, Act] = {}  # by the name of the house
        self._defeated_by: Act | None = None
        self._examination: Examination | None = None
        self._actions_left: list[tuple[FiringLog, list[Action]]] = []  # for each firing under way
        self._copy_log_of: dict[object, CopyLog] = {}
        self._edges_of: defaultdict[int, list[Edge]] = defaultdict(list)
        for edge in graph.edges:
            self._edges_of[id(edge.item)].append(edge)
        self._listeners: dict[str, Callable[[Record], object]] = {
            "fired": self._on_fired,
            "variable": self._on_variable,
            "team": self._on_team,
            "flagged": self._on_flagged,
            "defeated": self._on_defeated,
            "unsupported": self._on_unsupported,
            **dict.fromkeys(("order_failed", "crash"), self.remarks.append),
        }
        for tag in world.logic.tags.values():
            self._open_copy_logs(tag, None)
        world.bus.subscribe(Record, self, self._on_record)
        world.bus.subscribe(Examination, self, self._on_examination)

    def _open_copy_logs(self, tag: LiveTag, team: TeamRun | None) -> None:
        for copy in tag.triggers:
            copy_log = CopyLog(copy, self._world.frame, team, [EventLog()] * len(copy.plan.events))
            self._copy_log_of[copy] = copy_log
            self.copy_logs[copy.plan.id].append(copy_log)

    def _live_copy_logs(self, trigger: Trigger) -> list[CopyLog]:
        return [self._copy_log_of[copy] for copy in self._world.logic.copies_of(trigger)]

    def _tick(self) -> None:
        self._serial += 1
        if self._world.logic.timer.expired(self._world.frame):
            self.timer_ran_out = self._world.frame

    def _act(self, doer: str, source: FiringLog | TeamRun | None = None) -> Act:
        return Act(self._world.frame, self._serial, doer, source)

    def _on_examination(self, examination: Examination) -> None:
        self._tick()
        self._examination = examination
        self._copy_log_of[examination.trigger].hear(examination)

    def _on_record(self, record: Record) -> None:
        self._tick()
        self.census.hear(record)
        if listener := self._listeners.get(record.kind):
            listener(record)
        self._just_done = None
        if record.kind == "action":
            self._on_action()
        elif record.kind == "step":
            self._on_step(record)
        elif record.kind == "order":
            doer = f"line {record['line']} of the play file" if record["line"] else "an order"
            self._doing, self._item, self._just_done = self._act(doer), None, []
            self.census.ordered_by.update(dict.fromkeys(record["objects"], self._doing))

    # Acts. The record of each comes just before it takes effect.

    def _on_action(self) -> None:
        while not self._actions_left[-1][1]:
            self._actions_left.pop()
        firing, actions = self._actions_left[-1]
        self._carry_out(self._act(f"trigger {label(firing.trigger)}", firing), actions.pop())
        self.census.acting(self._doing)

    def _on_step(self, record: Record) -> None:
        run = self.census.take_step(record)
        if script := run.team.script:
            act = self._act(f"line {record['line']} of script {label(script)}", run)
            self._carry_out(act, script.steps[record["line"] - 1])

    def _carry_out(self, act: Act, item: Item) -> None:
        self._doing, self._item, self._just_done = act, item, self._edges_of.get(id(item), [])
        if self._unsupported and spec_of(self._world.scenario, item) in self._unsupported:
            self.skipped[id(item)] = act
            return
        self.done[id(item)] = act
        for edge in self._just_done:
            if edge.call and edge.call.house and edge.call.spec.has(Effect.DEFEATS_HOUSE):
                self._defeating[edge.call.house.name] = act
            target = self._graph.things.get(edge.effect)
            if edge.effect == TIMER:
                self.changed_by[TIMER] = act
            elif isinstance(target, Trigger):
                for copy_log in self._live_copy_logs(target):
                    self._act_on(copy_log, edge.relation, act)
            elif isinstance(target, Tag):
                for tag in self._world.logic.tags.values():
                    if tag.definition is target:
                        self._end(tag, Change(act, f"destroyed its tag {label(target)}"))

    def _act_on(self, copy_log: CopyLog, relation: Relation, act: Act) -> None:
        copy = copy_log.copy
        if relation is Relation.DESTROYS:
            copy_log.ended_by = copy_log.ended_by or Change(act, f"destroyed trigger {label(copy.plan.definition)}")
        elif relation is Relation.FORCES and (copy.destroyed or not copy.enabled):
            copy_log.forced_in_vain = act
        elif relation is Relation.DISABLES and copy.enabled:
            copy_log.switched_by = act
        elif relation is Relation.ENABLES and copy.in_play and not copy.enabled:
            copy_log.switched_by = act
            copy_log.restarted_by, copy_log.restarts = Change(act, "enabled it"), 0
        elif relation is Relation.ENABLES and copy.in_play and self._world.logic.quirks.enabling_restarts_countdown:
            copy_log.restarted_by = Change(act, "enabled it while it was enabled")
            copy_log.restarts += 1

    def _end(self, tag: LiveTag, change: Change) -> None:
        for copy in tag.triggers:
            copy_log = self._copy_log_of[copy]
            copy_log.ended_by = copy_log.ended_by or change

    # What comes of them

    def _on_unsupported(self, record: Record) -> None:
        """The trace names each such entry only once, straight after the record of the action or step."""
        self.remarks.append(record)
        if self._item and self._just_done is not None and id(self._item) in self.done:
            self._unsupported.add(spec_of(self._world.scenario, self._item))
            self.skipped[id(self._item)] = self.done.pop(id(self._item))

    def _on_defeated(self, record: Record) -> None:
        self._defeated_by = self._defeating.pop(record["house"], None)

    def _on_variable(self, record: Record) -> None:
        node = variable_node(record["scope"], record["index"])
        if node in self.changed_by:
            self.changed_before[node] = self.changed_by[node]
        self.changed_by[node] = self._doing
        verb = f"changed {variable_words(self._world.scenario, record['scope'], record['index'])}"
        for reader in {edge.effect: self._graph.things[edge.effect] for edge in self._graph.effects(node)}.values():
            for copy_log in self._live_copy_logs(reader) if isinstance(reader, Trigger) else ():
                if (record["scope"], record["index"]) in copy_log.copy.plan.variables:
                    copy_log.restarted_by = Change(self._doing, verb)
                    copy_log.restarts += 1

    def _on_team(self, record: Record) -> None:
        if record["what"] != "created":
            return
        team = self._world.teams[self._world.teams_made]
        node = node_of(team.definition)
        was_asked = self._doing.frame == record.frame and any(edge.effect == node for edge in self._just_done or ())
        self.changed_by[node] = act = self._doing if was_asked else self._act("an AI trigger")
        run = self.census.open_team(team, act)
        if team.tag:
            self._open_copy_logs(team.tag, run)

    def _on_flagged(self, record: Record) -> None:
        was_asked = self._just_done is not None and self._doing.frame == record.frame
        self.flagged[record["outcome"]] = (
            self._doing if was_asked else self._defeated_by or self._act("the defeat of a house")
        )

    def _on_fired(self, record: Record) -> None:
        trigger = self._world.scenario.triggers[record["trigger"]]
        firing = FiringLog(trigger, record.frame)
        if record["forced_by"]:
            firing.forced_by = self._forcing(trigger)
        elif self._examination:
            self._note_causes(firing, self._examination)
            self._note_spending(firing, self._examination)
        self.last_firing[trigger.id] = firing
        self.firings[trigger.id] += 1
        if self.firings[trigger.id] == self._firing:
            self.chosen_firing[trigger.id] = firing
        while self._actions_left and not self._actions_left[-1][1]:
            self._actions_left.pop()
        self._actions_left.append((firing, list(reversed(trigger.actions))))

    def _forcing(self, trigger: Trigger) -> Act:
        acts = (self.done.get(id(edge.item)) for edge in self._graph.causes(node_of(trigger), Relation.FORCES))
        return max(filter(None, acts), key=lambda act: act.serial, default=self._doing)

    def _note_causes(self, firing: FiringLog, examination: Examination) -> None:
        copy_log = self._copy_log_of[examination.trigger]
        firing.enabled_by, firing.events = copy_log.switched_by, tuple(copy_log.events)
        firing.countdown_from = copy_log.restarted_by.act.frame if copy_log.restarted_by else copy_log.made
        for edge in self._graph.causes(node_of(firing.trigger), *_AWAITED):
            if act := self.changed_by.get(edge.cause):
                firing.causes[edge.cause] = act
        firing.prompted_by = self._prompt(examination.offer)

    def _prompt(self, offer: Offer) -> tuple[Act, str] | None:
        subject, source = self._world.as_actor(offer.object), self._doing.source
        if subject is None:
            return None
        if isinstance(source, FiringLog) and any(copy.depth for copy in self._world.logic.copies_of(source.trigger)):
            return self._doing, "brought that about"
        if subject.team:
            return self.census.runs[subject.team].raised_by, f"raised its team {label(subject.team.definition)}"
        order = self.census.ordered_by.get(subject.name)
        return (order, f"gave {subject.name} an order") if order else None

    def _note_spending(self, firing: FiringLog, examination: Examination) -> None:
        tag, general = examination.trigger.tag, self._world.logic.general
        if tag.definition.persistence == Persistence.PERSISTENT:
            return
        act = self._act(f"trigger {label(firing.trigger)}", firing)
        self._end(tag, Change(act, f"fired first and used up the tag that they share, {label(tag.definition)},"))
        if examination.offer.event is None and tag in general[:-1]:
            self.stepped_over[general[general.index(tag) + 1]].append(act)
