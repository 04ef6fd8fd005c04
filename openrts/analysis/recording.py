"""A run boiled down for watching: where each object was, and the trace. Its size is bounded, however busy the run."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from openrts.analysis.causes import Node, NodeKind, variable_node
from openrts.scenario import ObjectType, Scenario
from openrts.sim.play.game import view_of
from openrts.sim.play.view import AIR, LEPTONS, UNDERGROUND

if TYPE_CHECKING:
    from openrts.sim.play.game import Game
    from openrts.sim.play.view import ActorView
    from openrts.triggers.trace import Record

CELL_PARTS = 16  # positions are in sixteenths of a cell
_MOST_POSES = 400_000
_FULL_HEALTH = 256  # as a map writes it
_FINEST_STRIDE = 8  # frames from one look at the objects to the next
_MOST_LOOKS = 3600
_MOST_LOOKS_AT_FIRINGS = 500
MOST_REPEATS = 20  # records in the log about one trigger, team or variable
_MOST_OF_A_KIND = 1000  # of any other records
_UNLOGGED = frozenset({"action", "step"})


class Place(IntEnum):
    AWAY = 0  # dead, in a transport, or yet to come
    GROUND = 1
    DECK = 2
    AIR = 3
    UNDERGROUND = 4


_OFF_THE_GROUND = {AIR: Place.AIR, UNDERGROUND: Place.UNDERGROUND}


class Pose(NamedTuple):
    x: int
    y: int
    place: Place
    house: str
    health: int  # in percent
    tag: str | None
    team: str | None


@dataclass(slots=True)
class Track:
    """One object. Between two poses it moves in a straight line; all else changes at the second."""

    name: str
    type: ObjectType
    frames: list[int] = field(default_factory=list)
    poses: list[Pose] = field(default_factory=list)

    def add(self, frame: int, pose: Pose) -> None:
        if self.poses[-2:] == [pose, pose]:
            self.frames[-1] = frame  # it is still standing there
        else:
            self.frames.append(frame)
            self.poses.append(pose)

    def thin_out(self) -> None:
        """Drop every other pose, except the ends and those at which it comes, goes or changes hands."""
        standing = [(pose.place, pose.house) for pose in self.poses]
        last = len(standing) - 1
        kept = [
            at
            for at in range(last + 1)
            if at % 2 == 0 or at == last or not standing[at - 1] == standing[at] == standing[at + 1]
        ]
        self.frames, self.poses = [self.frames[at] for at in kept], [self.poses[at] for at in kept]


@dataclass(frozen=True, slots=True)
class Recording:
    tracks: list[Track]
    timetable: list[tuple[int, Node]]  # in order, when a trigger fired, a team was raised or a variable changed
    log: list[Record]  # the trace, without actions, script steps and what only repeats
    end: Record


def placed_tracks(scenario: Scenario) -> list[Track]:
    """The objects as the map places them, for when there is no run."""
    tracks = []
    for placed in scenario.objects:
        type_, house, tag = scenario.type_of(placed), scenario.house(placed.owner), scenario.tag(placed.tag)
        x, y = (
            CELL_PARTS * at + CELL_PARTS * size // 2 for at, size in zip(placed.cell, type_.foundation, strict=True)
        )
        place, owner = Place.DECK if placed.on_bridge else Place.GROUND, house.name if house else placed.owner
        health = min(max(round(100 * placed.health / _FULL_HEALTH), 0), 100)
        tracks.append(Track(placed.name, type_, [0], [Pose(x, y, place, owner, health, tag.id if tag else None, None)]))
    return tracks


def subject_of(record: Record) -> Node | None:
    if record.kind == "variable":
        return variable_node(record["scope"], record["index"])
    if trigger := record.fields.get("trigger"):
        return Node(NodeKind.TRIGGER, trigger)
    return Node(NodeKind.TEAM, record["team"]) if record.kind == "team" else None


def record_run(game: Game, frames: int, most_poses: int = _MOST_POSES) -> Recording:
    """Run a game that has not yet started for so many frames, or until it ends."""
    recorder = _Recorder(game)
    stop_hearing = game.subscribe(recorder.hear)
    stride = max(_FINEST_STRIDE, frames // _MOST_LOOKS)
    recorder.look(0)
    while game.frame < frames and game.outcome == "running":
        game.step(min(stride, frames - game.frame))
        recorder.look(game.frame - 1)
    game.finish()
    stop_hearing()
    tracks = list(recorder.tracks.values())
    _thin_out(tracks, most_poses)
    *log, end = recorder.log
    return Recording(tracks, recorder.timetable, log, end)


def _thin_out(tracks: list[Track], most_poses: int) -> None:
    before = None
    while (count := sum(len(track.poses) for track in tracks)) > most_poses and count != before:
        before = count
        for track in tracks:
            track.thin_out()


class _Recorder:
    def __init__(self, game: Game) -> None:
        self.tracks: dict[int, Track] = {}
        self.timetable: list[tuple[int, Node]] = []
        self.log: list[Record] = []
        self._logged: Counter[tuple[str, Node | None]] = Counter()
        self._extra_looks = _MOST_LOOKS_AT_FIRINGS
        self._world = view_of(game)
        self._present: set[int] = set()
        self._first_deck_node = game.scenario.grid.side**2

    def hear(self, record: Record) -> None:
        if record.kind in _UNLOGGED:
            return
        subject = subject_of(record)
        if subject and (record.kind in ("fired", "variable") or record.fields.get("what") == "created"):
            self.timetable.append((record.frame, subject))
        self._logged[record.kind, subject] += 1
        if self._logged[record.kind, subject] <= (MOST_REPEATS if subject else _MOST_OF_A_KIND):
            self.log.append(record)
            if record.kind == "fired" and record["object"] and self._extra_looks:
                self._extra_looks -= 1
                self.look(record.frame)  # so that whoever sprang it is shown on the very spot

    def look(self, frame: int) -> None:
        present = {slot: actor for slot, actor in self._world.actors.items() if actor.on_map}
        for slot, actor in present.items():
            if slot not in self.tracks:
                self.tracks[slot] = Track(actor.name, actor.stats.type)
            self.tracks[slot].add(frame, self._pose(actor))
        for track in (self.tracks[slot] for slot in self._present.difference(present)):
            track.add(frame, track.poses[-1]._replace(place=Place.AWAY))
        self._present = set(present)

    def _pose(self, actor: ActorView) -> Pose:
        footing = Place.DECK if actor.node >= self._first_deck_node else Place.GROUND
        tag, team = actor.tag, actor.team
        return Pose(
            actor.x * CELL_PARTS // LEPTONS,
            actor.y * CELL_PARTS // LEPTONS,
            _OFF_THE_GROUND.get(actor.altitude, footing),
            actor.house.name,
            math.ceil(100 * actor.strength / actor.stats.type.strength),
            tag.definition.id if tag and tag.alive else None,
            team.definition.id if team else None,
        )
