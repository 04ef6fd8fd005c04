"""Why a trigger fired in a run, or why it didn't, followed back to the first cause.

Whether an event held is always taken from the trigger's real examinations. The state of the game only says why.
"""

from __future__ import annotations

from dataclasses import dataclass

from openrts.analysis.causes import Edge, Node, Outcome, Relation, node_of
from openrts.analysis.why import fired, outcomes, teams, unfired
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.logs import FiringLog, TeamRun
from openrts.analysis.why.notes import Note, Question, Weight, grow
from openrts.analysis.why.phrases import exact_time
from openrts.english import suggestion
from openrts.formats.errors import InputError
from openrts.formats.play import Play
from openrts.scenario import Scenario, Team, Trigger
from openrts.triggers.trace import Record, game_time
from openrts.triggers.words import label

__all__ = ["Account", "Inquiry", "Note", "Subject", "subjects_named"]

Subject = Trigger | Team | Outcome
_PARTICIPLES = {Outcome.WIN: "won", Outcome.LOSE: "lost"}
_TO_FIRE = "Trigger", "fired", "fire"
_STOPS = {
    "running": "where the run stops",
    Outcome.WIN: "when the player won",
    Outcome.LOSE: "when the player lost",
    "crash": "when the game crashed",
}


def subjects_named(scenario: Scenario, name: str) -> list[Subject]:
    """Find all that have this ID or name. The exact spelling goes first, and triggers go before teams."""
    known: list[tuple[str, Subject]] = [(each.id, each) for each in scenario.triggers.values()]
    known += [(each.name, each) for each in scenario.triggers.values()]
    known += [(outcome, outcome) for outcome in Outcome]
    known += [(key, each) for each in scenario.teams.values() for key in (each.id, each.name)]
    wanted = name.strip().lower()
    found = [each for key, each in known if key == name] or [
        each for key, each in known if key.strip().lower() == wanted
    ]
    if not found:
        spellings = {key.lower(): key for key, _ in known}
        hint = suggestion(name, spellings.values()) or suggestion(wanted, spellings)
        raise InputError(scenario.path, f'has no trigger or team "{name}"{hint}')
    return list({id(each): each for each in found if type(each) is type(found[0])}.values())


@dataclass(frozen=True, slots=True)
class Account:
    """The answer to one question."""

    root: Note  # its text is the verdict
    happened: bool
    remarks: tuple[Record, ...] = ()  # what went wrong with the run, and may be to blame
    lacks_orders: bool = False  # it might have happened, but the player did nothing


class Inquiry:
    """One run of a map, about which any number of questions can be asked."""

    def __init__(self, scenario: Scenario, play: Play, firing: int = 1) -> None:
        """`firing` says which firing of a trigger is explained, counted from 1. If there are fewer, it is the last."""
        self._evidence = Evidence(scenario, play, firing)
        self._number = firing
        self.outcome = self._evidence.outcome
        self._stop = f"by {exact_time(self._evidence.world.frame)}, {_STOPS[self.outcome]}"

    def why(self, subject: Subject) -> Account:
        evidence = self._evidence
        if isinstance(subject, Trigger | Team):  # the scenario that was played has objects of its own
            scenario = evidence.scenario
            subject = (scenario.trigger if isinstance(subject, Trigger) else scenario.team)(subject.id) or subject
        root = self._occurrence(subject)
        happened, was_missed = root is not None, False  # missed: it didn't happen, but could have
        if root is None:
            was_missed = evidence.never(subject) is None
            root = self._absence(subject, is_possible=was_missed)
        if was_missed and not any(note.is_final for note in root.children):
            root.children[:0] = outcomes.cut_short(evidence)
        grow(root, self._answer)
        crashes = tuple(each for each in evidence.history.remarks if each.kind == "crash")
        if not was_missed:
            return Account(root, happened, crashes)
        mishaps = tuple(each for each in evidence.history.remarks if each.kind != "crash")  # a crash is in the notes
        return Account(root, happened, mishaps, lacks_orders=not evidence.play.orders and self.outcome != "crash")

    def _occurrence(self, subject: Subject) -> Note | None:
        evidence = self._evidence
        if isinstance(subject, Trigger):
            return self._firing(subject) if subject.id in evidence.history.firings else None
        if isinstance(subject, Team):
            runs = evidence.census.runs_of.get(subject.id)
            if not runs:
                return None
            times = f" {len(runs):,} times, first" if len(runs) > 1 else ""
            text = f"Team {label(subject)} was raised{times} at {exact_time(runs[0].raised_by.frame)}."
            return Note(text, children=[teams.how_it_stands(evidence, teams.furthest(runs))])
        if self.outcome != subject:
            return None
        text = f"The mission was {_PARTICIPLES[subject]} at {exact_time(evidence.world.frame)}."
        return Note(text, children=outcomes.why_ended(evidence, subject))

    def _firing(self, trigger: Trigger) -> Note:
        evidence, history = self._evidence, self._evidence.history
        last, count = history.last_firing[trigger.id], history.firings[trigger.id]
        chosen = history.chosen_firing.get(trigger.id, last)
        text = f"Trigger {label(trigger)} fired at {exact_time(chosen.frame)}"
        if count < self._number:
            only = "its only firing" if count == 1 else f"the last of only {count:,} times"
            text += f", {only} {self._stop}"
        elif count > 1:
            which = "the first" if self._number == 1 else f"number {self._number:,}"
            text += f", {which} of {count:,} times up to {game_time(last.frame)}"
        notes = fired.why_fired(evidence, chosen)
        endings = evidence.graph.effects(node_of(trigger), Relation.DECIDES)
        decided = {edge.effect.id for edge in endings if id(edge.item) in history.done}
        for outcome in Outcome:
            if outcome in decided and outcome != self.outcome:
                reasons = outcomes.why_no_effect(evidence, outcome)
                notes.append(
                    Note(f"but the mission was not {_PARTICIPLES[outcome]} {self._stop}", Weight.FAULT, reasons)
                )
        return Note(f"{text}.", children=notes)

    def _absence(self, subject: Subject, *, is_possible: bool) -> Note:
        evidence = self._evidence
        if isinstance(subject, str):
            root, participle = Note("", children=outcomes.why_not_ended(evidence, subject)), _PARTICIPLES[subject]
            name, missed, never = "The mission", f"been {participle}", f"be {participle}"
        else:
            root = Note("", question=node_of(subject))
            kind, missed, never = ("Team", "been raised", "be raised") if isinstance(subject, Team) else _TO_FIRE
            name = f"{kind} {label(subject)}"
        if is_possible:
            root.text = f"{name} had not {missed} {self._stop}."
        else:
            only_here = f" on {evidence.play.difficulty}" if evidence.flow.on(None).may(subject) else ""
            root.text = f"{name} can never {never}{only_here}, whatever the player does."
        return root

    def _answer(self, question: Question) -> list[Note]:
        evidence = self._evidence
        match question:
            case FiringLog():
                return fired.why_fired(evidence, question)
            case TeamRun():
                return fired.why_raised(question)
            case Edge():
                return teams.why_unreached(evidence, question)
            case Node():
                thing = evidence.graph.things.get(question)
                if isinstance(thing, Trigger):
                    return unfired.why_unfired(evidence, thing)
                return teams.why_unraised(evidence, thing) if isinstance(thing, Team) else []
