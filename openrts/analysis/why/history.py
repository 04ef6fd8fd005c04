"""Listening to a run. Nothing here changes the game, or judges an event for itself."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable

from openrts.analysis.graph import TIMER, Edge, LogicGraph, Node, Relation, node_of, variable_node
from openrts.analysis.why.census import Census
from openrts.analysis.why.happenings import Deed, Dossier, EventLog, Firing, Stroke, TeamRun
from openrts.scenario import Tag, Trigger
from openrts.sim.play.view import GameView
from openrts.triggers.host import Offer
from openrts.triggers.springing import Examination
from openrts.triggers.tags import LiveTag, Persistence
from openrts.triggers.trace import Record
from openrts.triggers.words import label, variable_words

_AWAITED = (Relation.AWAITS, Relation.AWAITS_CLEAR, Relation.READS)


class History:
    def __init__(self, graph: LogicGraph, world: GameView) -> None:
        self._graph = graph
        self._world = world
        self.census = Census(world)
        self.dossiers: defaultdict[str, list[Dossier]] = defaultdict(list)  # by the trigger's ID
        self.first_firing: dict[str, Firing] = {}
        self.last_firing: dict[str, Firing] = {}
        self.firings: Counter[str] = Counter()
        self.done: dict[int, Deed] = {}  # the last time that an action or step was carried out, by its `id`
        self.changed_by: dict[Node, Deed] = {}  # for variables, the timer and teams
        self.changed_before: dict[Node, Deed] = {}  # for variables, the change before that
        self.stepped_over: defaultdict[LiveTag, list[Deed]] = defaultdict(list)
        self.timer_ran_out: int | None = None
        self.flagged: dict[str, Deed] = {}  # by outcome
        self.remarks: list[Record] = []  # what went wrong with the run itself

        self._serial = 0
        self._doing = Deed(0, 0, "the game")
        self._just_done: list[Edge] | None = None  # the edges of the last record, if that was a deed
        self._examination: Examination | None = None
        self._actions_left: list[tuple[Firing, list[object]]] = []  # for each firing under way
        self._dossier_of: dict[object, Dossier] = {}
        self._edges_of: defaultdict[int, list[Edge]] = defaultdict(list)
        for edge in graph.edges:
            self._edges_of[id(edge.item)].append(edge)
        self._listeners: dict[str, Callable[[Record], object]] = {
            "fired": self._on_fired,
            "variable": self._on_variable,
            "team": self._on_team,
            "flagged": self._on_flagged,
            **dict.fromkeys(("order_failed", "unsupported", "crash"), self.remarks.append),
        }
        for tag in world.logic.tags.values():
            self._open_dossiers(tag, None)
        world.bus.subscribe(Record, self, self._on_record)
        world.bus.subscribe(Examination, self, self._on_examination)

    def _open_dossiers(self, tag: LiveTag, team: TeamRun | None) -> None:
        for copy in tag.triggers:
            dossier = Dossier(copy, self._world.frame, team, [EventLog()] * len(copy.plan.events))
            self._dossier_of[copy] = dossier
            self.dossiers[copy.plan.id].append(dossier)

    def _live_dossiers(self, trigger: Trigger) -> list[Dossier]:
        return [self._dossier_of[copy] for copy in self._world.logic.copies_of(trigger)]

    def _tick(self) -> None:
        self._serial += 1
        if self._world.logic.timer.expired(self._world.frame):
            self.timer_ran_out = self._world.frame

    def _deed(self, doer: str, source: Firing | TeamRun | None = None) -> Deed:
        return Deed(self._world.frame, self._serial, doer, source)

    def _on_examination(self, examination: Examination) -> None:
        self._tick()
        self._examination = examination
        self._dossier_of[examination.trigger].hear(examination)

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
            self._carry_out(self._deed(doer), record)
            self.census.ordered_by.update(dict.fromkeys(record["objects"], self._doing))

    # Deeds. The record of each comes just before it takes effect.

    def _on_action(self) -> None:
        while not self._actions_left[-1][1]:
            self._actions_left.pop()
        firing, actions = self._actions_left[-1]
        self._carry_out(self._deed(f"trigger {label(firing.trigger)}", firing), actions.pop())
        self.census.acting(self._doing)

    def _on_step(self, record: Record) -> None:
        run = self.census.take_step(record)
        if script := run.team.script:
            deed = self._deed(f"line {record['line']} of script {label(script)}", run)
            self._carry_out(deed, script.steps[record["line"] - 1])

    def _carry_out(self, deed: Deed, item: object) -> None:
        self._doing, self._just_done = deed, self._edges_of.get(id(item), [])
        for edge in self._just_done:
            self.done[id(item)] = deed
            target = self._graph.things.get(edge.effect)
            if edge.effect == TIMER:
                self.changed_by[TIMER] = deed
            elif isinstance(target, Trigger):
                for dossier in self._live_dossiers(target):
                    self._act_on(dossier, edge.relation, deed)
            elif isinstance(target, Tag):
                for tag in self._world.logic.tags.values():
                    if tag.definition is target:
                        self._end(tag, Stroke(deed, f"destroyed its tag {label(target)}"))

    def _act_on(self, dossier: Dossier, relation: Relation, deed: Deed) -> None:
        copy = dossier.copy
        if relation is Relation.DESTROYS:
            dossier.ended_by = dossier.ended_by or Stroke(deed, f"destroyed trigger {label(copy.plan.definition)}")
        elif relation is Relation.FORCES and (copy.destroyed or not copy.enabled):
            dossier.forced_in_vain = deed
        elif relation is Relation.DISABLES and copy.enabled:
            dossier.switched_by = deed
        elif relation is Relation.ENABLES and copy.in_play and not copy.enabled:
            dossier.switched_by = deed
            dossier.restarted_by, dossier.restarts = Stroke(deed, "enabled it"), 0
        elif relation is Relation.ENABLES and copy.in_play and self._world.logic.quirks.enabling_restarts_countdown:
            dossier.restarted_by = Stroke(deed, "enabled it while it was enabled")
            dossier.restarts += 1

    def _end(self, tag: LiveTag, stroke: Stroke) -> None:
        for copy in tag.triggers:
            dossier = self._dossier_of[copy]
            dossier.ended_by = dossier.ended_by or stroke

    # What comes of them

    def _on_variable(self, record: Record) -> None:
        node = variable_node(record["scope"], record["index"])
        if node in self.changed_by:
            self.changed_before[node] = self.changed_by[node]
        self.changed_by[node] = self._doing
        verb = f"changed {variable_words(self._world.scenario, record['scope'], record['index'])}"
        for reader in {edge.effect: self._graph.things[edge.effect] for edge in self._graph.effects(node)}.values():
            for dossier in self._live_dossiers(reader) if isinstance(reader, Trigger) else ():
                if (record["scope"], record["index"]) in dossier.copy.plan.variables:
                    dossier.restarted_by = Stroke(self._doing, verb)
                    dossier.restarts += 1

    def _on_team(self, record: Record) -> None:
        if record["what"] != "created":
            return
        team = self._world.teams[self._world.teams_made]
        node = node_of(team.definition)
        was_asked = self._doing.frame == record.frame and any(edge.effect == node for edge in self._just_done or ())
        self.changed_by[node] = deed = self._doing if was_asked else self._deed("an AI trigger")
        run = self.census.open_team(team, deed)
        if team.tag:
            self._open_dossiers(team.tag, run)

    def _on_flagged(self, record: Record) -> None:
        was_asked = self._just_done is not None and self._doing.frame == record.frame
        self.flagged[record["outcome"]] = self._doing if was_asked else self._deed("the defeat of a house")

    def _on_fired(self, record: Record) -> None:
        trigger = self._world.scenario.triggers[record["trigger"]]
        firing = Firing(trigger, record.frame)
        if record["forced_by"]:
            firing.forced_by = self._forcing(trigger)
        elif self._examination:
            self._note_causes(firing, self._examination)
            self._note_spending(firing, self._examination)
        self.first_firing.setdefault(trigger.id, firing)
        self.last_firing[trigger.id] = firing
        self.firings[trigger.id] += 1
        while self._actions_left and not self._actions_left[-1][1]:
            self._actions_left.pop()
        self._actions_left.append((firing, list(reversed(trigger.actions))))

    def _forcing(self, trigger: Trigger) -> Deed:
        deeds = (self.done.get(id(edge.item)) for edge in self._graph.causes(node_of(trigger), Relation.FORCES))
        return max(filter(None, deeds), key=lambda deed: deed.serial, default=self._doing)

    def _note_causes(self, firing: Firing, examination: Examination) -> None:
        dossier = self._dossier_of[examination.trigger]
        firing.enabled_by, firing.events = dossier.switched_by, tuple(dossier.events)
        firing.countdown_from = dossier.restarted_by.deed.frame if dossier.restarted_by else dossier.made
        for edge in self._graph.causes(node_of(firing.trigger), *_AWAITED):
            if deed := self.changed_by.get(edge.cause):
                firing.causes[edge.cause] = deed
        firing.prompted_by = self._prompt(examination.offer)

    def _prompt(self, offer: Offer) -> tuple[Deed, str] | None:
        subject, source = self._world.as_actor(offer.object), self._doing.source
        if subject is None:
            return None
        if isinstance(source, Firing) and any(copy.depth for copy in self._world.logic.copies_of(source.trigger)):
            return self._doing, "brought that about"
        if subject.team:
            return self.census.runs[subject.team].raised_by, f"raised its team {label(subject.team.definition)}"
        order = self.census.ordered_by.get(subject.name)
        return (order, f"gave {subject.name} an order") if order else None

    def _note_spending(self, firing: Firing, examination: Examination) -> None:
        tag, general = examination.trigger.tag, self._world.logic.general
        if tag.definition.persistence == Persistence.PERSISTENT:
            return
        deed = self._deed(f"trigger {label(firing.trigger)}", firing)
        self._end(tag, Stroke(deed, f"fired first and used up the tag that they share, {label(tag.definition)},"))
        if examination.offer.event is None and tag in general[:-1]:
            self.stepped_over[general[general.index(tag) + 1]].append(deed)
