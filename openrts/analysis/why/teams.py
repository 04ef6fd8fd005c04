"""This module explains why a team was not raised, did not fill, or did not get to a line of its script."""

from __future__ import annotations

from openrts.analysis.causes import Edge, Relation, node_of
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.logs import TeamRun
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.phrases import did
from openrts.english import counted, listed
from openrts.scenario import Script, Step, Team
from openrts.sim.play.view import Stats
from openrts.triggers.trace import game_time
from openrts.triggers.words import describe, label, type_words

_ENDINGS = {
    "has no members left": "had lost all its members",
    "has finished its script": "finished its script",
    "disbanded": "was disbanded by a trigger",
    "makes way for an attack": "was disbanded, as its house had as many teams as TotalAITeamCap allows,",
}


def why_unraised(evidence: Evidence, team: Team) -> list[Note]:
    if never := evidence.never(team):
        return [never]
    ways = evidence.graph.causes(node_of(team), Relation.RAISES, Relation.JOINS)
    notes = evidence.pending(ways, "raise it")
    if act := next(filter(None, (evidence.history.done.get(id(edge.item)) for edge in ways)), None):
        asked = f"{act.doer} asked for team {label(team)} at {game_time(act.frame)}"
        notes.insert(0, Note(f"{asked}, but {_why_refused(evidence, team)}", Weight.FAULT))
    return notes or [Note(f"no trigger or script of the map raises team {label(team)}", Weight.WAITING)]


def _why_refused(evidence: Evidence, team: Team) -> str:
    if evidence.world.house(evidence.scenario.house_of(team.house)) is None:
        return f"its house {team.house} is not in play"
    if not evidence.world.roster_of(team):
        return "its task force has nobody that the rules know"
    return "the action's waypoint is not placed, or the simulator's limit on teams or objects was reached"


def why_unreached(evidence: Evidence, edge: Edge) -> list[Note]:
    """Explain why no team got to the script step that makes an edge."""
    script, step = evidence.graph.things[edge.cause], edge.item
    assert isinstance(script, Script)
    assert isinstance(step, Step)
    reached = evidence.flow.wiring.steps_reached(script)
    if step.position not in reached:
        last = script.steps[max(reached)]
        text = f"script {label(script)} never gets past line {last.position + 1}, {describe(evidence.scenario, last)}"
        return [Note(text, Weight.FAULT)]
    runs = [run for run in evidence.census.runs.values() if run.team.script is script]
    notes = [how_it_stands(evidence, furthest(runs))] if runs else []
    ways = evidence.graph.causes(edge.cause, Relation.RUNS)
    for team in (evidence.graph.things[way.cause] for way in ways):
        if isinstance(team, Team) and team.id not in evidence.census.runs_of:
            text = f"team {label(team)} would run it, but was never raised"
            notes.append(Note(text, Weight.SOON if runs else Weight.WAITING, question=node_of(team)))
    notes += evidence.pending([way for way in ways if way.item], "change to it")
    return notes or [Note(f"no team runs script {label(script)}", Weight.FAULT)]


def why_still_here(evidence: Evidence, team: Team | None) -> list[Note]:
    """Explain why a team has not left the map."""
    if team is None:
        return [Note("the event names no team that exists", Weight.FAULT)]
    if runs := evidence.census.runs_of.get(team.id):
        note = how_it_stands(evidence, run := furthest(runs))
        if run.ending:
            note.children.append(Note("a team has left the map only if it ends empty, after heading off the map"))
        return [note]
    return [Note(f"team {label(team)} was never raised", Weight.WAITING, question=node_of(team))]


def furthest(runs: list[TeamRun]) -> TeamRun:
    return max(runs, key=lambda run: (run.team.started, run.ending is None, run.team.line))


def how_it_stands(evidence: Evidence, run: TeamRun) -> Note:
    team, step = run.team, run.step
    name = f"team {label(team.definition)}"
    line = f"line {step['line']}, {step['text']}" if step else ""
    members = evidence.roll_call(evidence.census.members_of(run) if run.ending else team.members)
    raised = did(run.raised_by, "raised it")
    if run.ending:
        what = _ENDINGS.get(run.ending["what"], run.ending["what"])
        text = f"{name} {what} at {game_time(run.ending.frame)}" + (f", on {line}" if line else "")
        return Note(text, Weight.FAULT, [*members, raised])
    if not team.members and team.held_until > evidence.world.frame:
        text = f"{name} was emptied by a call to defend the base, as its Priority is below the rules' SuspendPriority"
        return Note(text, Weight.FAULT, [raised])
    if not team.under_way and not team.forced:
        if not team.roster:
            return Note(f"{name} can never fill: its task force has nobody that the rules know", Weight.FAULT, [raised])
        if not team.vacancies() and not team.is_full:
            return Note(f"{name} can never fill: its task force has a type on two lines", Weight.FAULT, [raised])
        text = f"{name} has {len(team.members)} of the {team.roster.total()} that it needs to start"
        lacks = [_vacancy(evidence, run, stats, count) for stats, count in team.vacancies().items()]
        return Note(text, Weight.WAITING, [*lacks, raised])
    if step is None or team.reforming:
        return Note(f"{name} is still gathering to start its script", Weight.WAITING, [*members, raised])
    if team.line < 0 and not team.advance:
        text = f"quirk: {name} is stuck after {line}, since the game never starts the new script"
        return Note(text, Weight.FAULT, [*members, raised])
    text = f"{name} is still on {line}, which it began at {game_time(step.frame)}"
    return Note(text, Weight.WAITING, [*_hindrances(evidence, run), *members, raised])


def _hindrances(evidence: Evidence, run: TeamRun) -> list[Note]:
    team, notes = run.team, []
    step = team.script.steps[team.line] if team.script and not team.advance else None
    if step and (evidence.flow.wiring.never_ends(step) or step.number not in evidence.scenario.engine.steps):
        notes.append(Note("a team never leaves that line"))
    if team.timeout > evidence.world.frame:
        notes.append(Note(f"that would be over {evidence.time_left(team.timeout)}"))
    if team.threat and team.threat.on_map:
        notes.append(Note(f"it has turned to fight {team.threat.label} ({team.threat.name})"))
    if lost := [member.name for member in team.present if member.retry_at > evidence.world.frame]:
        notes.append(Note(f"{listed(lost)} can find no way there"))
    return notes


def _vacancy(evidence: Evidence, run: TeamRun, stats: Stats, count: int) -> Note:
    team, world = run.team, evidence.world
    house = team.house
    others = [actor for actor in house.actors.values() if actor.stats is stats and actor.team is not team]
    lack = f"it lacks {count} x {type_words(evidence.scenario, stats.id)}"
    if not others:
        builds = "" if house.producing or house.human else ", and its production has not begun"
        return Note(f"{lack}: {house.name} has none to spare{builds}")
    excuses = []
    for actor in others:
        if world.may_join(team, actor):
            excuses.append("free" if actor.group == team.group else f"in group {actor.group} and not {team.group}")
        elif actor.team:
            excuses.append("in a team of the same or a higher priority")
        else:
            excuses.append(f"not recruitable (on {actor.mission.value})" if actor.on_map else "off the map")
    teams = listed(label(actor.team.definition) for actor in others if actor.team)
    text = f"{lack}: {house.name} has {counted(len(others), 'other')}, {listed(excuses, 'or')}"
    return Note(text, children=[Note(f"the teams that have them: {teams}")] if teams else [])
