"""All that an explanation draws on, and the lines of inquiry that several kinds of explanation share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from openrts.analysis.causes import ANYTHING, Cause, Edge, Flow, Outcome, Relation, situation_of
from openrts.analysis.playing import start_game
from openrts.analysis.why.history import History
from openrts.analysis.why.notes import Note, Weight
from openrts.english import counted, listed
from openrts.formats.play import Play
from openrts.scenario import Scenario, Script, Team, Trigger, cell_words
from openrts.sim.play.game import view_of
from openrts.sim.play.view import PLAYABLE, ActorView
from openrts.triggers.trace import game_time
from openrts.triggers.words import label

_FATES = {"destroyed": "was destroyed", "sold": "was sold", "left": "left the map"}


class _Likeness(NamedTuple):
    """What the objects on one line of a roll call have in common."""

    is_gone: bool
    is_original: bool
    house: str
    type: str
    story: str


class Evidence:
    """A run of a map and all that was recorded of it. The constructor plays the map."""

    def __init__(self, scenario: Scenario, play: Play, firing: int = 1) -> None:
        self.scenario = scenario = scenario.launched(play.difficulty, play.players)
        self.play = play
        self.flow = Flow(scenario, play.difficulty, trust_engine=True)
        self.graph = self.flow.graph
        self._sets_locals = any(order.do in ("set", "clear") for order in play.orders)
        game = start_game(scenario, play)
        self.world = view_of(game)
        self.history = History(self.graph, self.world, firing)
        self.census = self.history.census
        game.step(play.frames)
        game.finish()
        self.outcome = game.outcome
        self._still = self.flow.at(situation_of(self.world))

    def never(self, target: Trigger | Team | Script | Outcome) -> Note | None:
        """Tell why it happens in no game at all, unless the play file's orders have got round the reasons."""
        reasons = [reason for reason in self.flow.why_not(target) if reason.cause is not Cause.FIRES]
        if self._sets_locals and any(reason.cause is Cause.VARIABLE for reason in reasons):
            return None
        chain: list[Note] = []
        for reason in reversed(reasons):
            chain = [Note(reason.text, Weight.FAULT, chain)]
        return chain[0] if chain else None

    def pending(self, edges: Iterable[Edge], verb: str) -> list[Note]:
        """Tell what would have done something and hasn't, the likeliest first. An undeclared effect may do it too."""
        untried = {edge.cause: edge for edge in edges if id(edge.item) not in self.history.done}
        for edge in self.graph.causes(ANYTHING):
            if id(edge.item) not in self.history.done and not self._is_hopeless(edge):
                untried.setdefault(edge.cause, edge)
        ways = sorted(untried.values(), key=lambda edge: (self._is_closed(edge), self._is_hopeless(edge)))
        return [replace(self._pending(edge, verb), is_way=True, is_closed=self._is_closed(edge)) for edge in ways]

    def _is_closed(self, edge: Edge) -> bool:
        """Say whether it can't come about from where the run has stopped."""
        thing = self.graph.things[edge.cause]
        return isinstance(thing, Trigger | Script) and not self._still.may(thing)

    def _is_hopeless(self, edge: Edge) -> bool:
        thing = self.graph.things[edge.cause]
        return isinstance(thing, Trigger | Script) and not self.flow.may(thing)

    def _pending(self, edge: Edge, verb: str) -> Note:
        thing, call = self.graph.things[edge.cause], edge.call
        would = f"may {verb}" if edge.relation is Relation.MAY_BRING else f"would {verb}"
        if call is None:
            return Note(f"AI trigger {label(thing)} {would}, but was never picked", Weight.WAITING)
        entry = f"{call.spec.category} {call.spec.number} ({call.spec.name})"
        if edge.effect == ANYTHING:
            would += f", as the tables declare no effect for {entry}"
        if act := self.history.skipped.get(id(call.item)):
            text = f"{act.doer} {would}, but the simulator could not carry out {entry} at {game_time(act.frame)}"
            return Note(text, Weight.WAITING)
        if isinstance(thing, Script):
            text = f"line {call.item.position + 1} of script {label(thing)} {would}, but no team got there"
            return Note(text, Weight.WAITING, question=edge)
        if thing.id in self.history.firings:
            return Note(f"trigger {label(thing)} fired, but the game crashed before it could {verb}", Weight.FAULT)
        return Note(f"trigger {label(thing)} {would}, but has not fired", Weight.WAITING, question=edge.cause)

    def roll_call(self, actors: Iterable[ActorView], *, origins: bool = False) -> list[Note]:
        """Give a line for each type: where the living are, newcomers first, and then what became of the rest."""
        groups: defaultdict[_Likeness, list[ActorView]] = defaultdict(list)
        for actor in actors:
            story = self._fate(actor) if not actor.alive else self._origin(actor) if origins else ""
            is_original = origins and self.scenario.object(actor.name) is not None
            groups[_Likeness(not actor.alive, is_original, actor.house.name, actor.stats.id, story)].append(actor)
        ordered = sorted(groups, key=lambda like: (like.is_gone, like.is_original, len(groups[like])))
        return [Note(self._group(groups[like]) + like.story) for like in ordered]

    def _group(self, group: list[ActorView]) -> str:
        first = group[0]
        who = f"{first.label} ({first.name})" if len(group) == 1 else f"{len(group)} x {first.label} ({first.stats.id})"
        on_map = " on" if first.on_map else ""
        return f"{who}{on_map} {listed(map(self._whereabouts, group))}" if first.alive else who

    def _whereabouts(self, actor: ActorView) -> str:
        if actor.carrier:
            return f"aboard {actor.carrier.name}"
        if not actor.on_map:
            return "off the map"
        states = {
            "cloaked": actor.is_cloaked(self.world.frame),
            "invisible": actor.stats.unseen,
            "outside the playable area": not self.world.ground.has_mark(actor.node, PLAYABLE),
        }
        return cell_words(actor.cell) + "".join(f" ({state})" for state, is_so in states.items() if is_so)

    def _origin(self, actor: ActorView) -> str:
        if gain := self.census.gains.get(actor.name):
            return f", captured at {game_time(gain.frame)}" if gain.kind == "captured" else ", built in play"
        if act := self.census.brought_by.get(actor.name):
            return f", brought by {act.doer}"
        return ", placed by the map" if self.scenario.object(actor.name) else ""

    def _fate(self, actor: ActorView) -> str:
        fate = self.census.fates.get(actor.name)
        if fate is None:
            return " was taken out of the game without being destroyed"
        by = f" by {fate['by']}" if fate.fields.get("by") else ""
        return f" {_FATES[fate.kind]}{by} at {game_time(fate.frame)}"

    def time_left(self, deadline: int) -> str:
        """Say when something is due that the run didn't reach."""
        frames = counted(deadline - self.world.frame, "frame")
        return f"at {game_time(deadline)}, {frames} after the {'run' if self.outcome == 'running' else 'game'} ends"
