"""This module follows the objects and teams of a run: where each came from, where it went, and what became of it."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

from openrts.analysis.why.logs import Act, TeamRun, Visit
from openrts.scenario import Cell, Kind
from openrts.sim.play.view import GROUND, ActorView, GameView, TeamView
from openrts.triggers.trace import Record

_GOINGS = frozenset({"destroyed", "sold", "left"})
_TEAM_LIFE = frozenset({"created", "starts", "regroups", "is suspended"})  # any other record of a team is its end


class Census:
    def __init__(self, world: GameView) -> None:
        self._world = world
        self.runs: dict[TeamView, TeamRun] = {}
        self.runs_of: defaultdict[str, list[TeamRun]] = defaultdict(list)  # by the ID of the team's type
        # Objects go by name here, as one that deploys keeps it.
        self.fates: dict[str, Record] = {}
        self.gains: dict[str, Record] = {}  # how it was built or captured
        self.ordered_by: dict[str, Act] = {}
        # By house, the first time that each cell was walked into, and the first that one was over it in another way.
        self.walked: defaultdict[str, dict[Cell, Visit]] = defaultdict(dict)
        self.passed: defaultdict[str, dict[Cell, Visit]] = defaultdict(dict)
        self.quirks: list[tuple[str, Record]] = []  # each with the house that it befell
        self.first_strength = {actor: actor.strength for actor in world.actors.values()}

        self._running: defaultdict[str, list[TeamRun]] = defaultdict(list)
        self._endings: list[Record] = []
        self._last_action: dict[int, Act] = {}  # by the slot that the next object would take
        self._mover_house = ""
        world.watch_steps(self._note_visit)
        for actor in world.actors.values():
            self._note_visit(actor, None)

    def _note_visit(self, actor: ActorView, before: Cell | None) -> None:
        if actor.stats.is_building:
            return
        house, cell = actor.house.name, actor.cell
        self._mover_house = house
        has_walked = before and actor.altitude == GROUND and actor.stats.kind is not Kind.AIRCRAFT
        visits = (self.walked if has_walked else self.passed)[house]
        if cell not in visits:
            visits[cell] = Visit(self._world.frame, actor, cell)

    def hear(self, record: Record) -> None:
        self._settle_endings()
        if record.kind in _GOINGS:
            self.fates[record["object"]] = record
        elif record.kind in ("built", "captured"):
            self.gains[record["object"]] = record
        elif record.kind == "quirk":
            self.quirks.append((self._mover_house, record))
        elif record.kind == "team":
            for run in self._running[record["team"]]:
                run.members.update(dict.fromkeys(run.team.members))
            if record["what"] not in _TEAM_LIFE:
                self._endings.append(record)

    def acting(self, act: Act) -> None:
        self._last_action[self._world.slots] = act

    def open_team(self, team: TeamView, raised_by: Act) -> TeamRun:
        run = self.runs[team] = TeamRun(team, raised_by, self._world.slots)
        self.runs_of[team.definition.id].append(run)
        self._running[team.definition.id].append(run)
        return run

    def take_step(self, record: Record) -> TeamRun:
        """A record names a team's type. Of several such teams on the line, the one that is new to it is meant."""
        there = [run for run in self._running[record["team"]] if run.team.line + 1 == record["line"]]
        run = next((run for run in there if not run.step or run.step["line"] != record["line"]), there[0])
        run.step = record
        return run

    def _settle_endings(self) -> None:
        """Which of several teams of a type has ended shows only once it is gone."""
        for record in self._endings[::-1]:
            running = self._running[record["team"]]
            if run := next((run for run in running if run.team.serial not in self._world.teams), None):
                run.ending = record
                running.remove(run)
                self._endings.remove(record)

    # For when the run is over

    @cached_property
    def everyone(self) -> list[ActorView]:
        """These are all the objects of the run, living and dead."""
        return self._world.every_actor()

    def delivered(self, run: TeamRun) -> list[ActorView]:
        count = run.team.roster.total() * run.team.forced
        return self._world.every_actor(slice(run.first_slot, run.first_slot + count))

    def members_of(self, run: TeamRun) -> list[ActorView]:
        return list(dict.fromkeys([*self.delivered(run), *run.members, *run.team.members]))

    @cached_property
    def brought_by(self) -> dict[str, Act]:
        """This gives the act that made each object that a trigger made, by the object's name."""
        made = {
            actor.name: act
            for actor in self.everyone
            if (act := self._last_action.get(actor.slot)) and actor.stats.is_building
            if actor.name.endswith(f"#{actor.slot}") and actor.name not in self.gains
        }
        return made | {actor.name: run.raised_by for run in self.runs.values() for actor in self.delivered(run)}
