"""A situation is a game in progress as plain data. It gives the facts that the goals can start from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from openrts.analysis.causes.edges import Outcome
from openrts.analysis.causes.wiring import OFFERING_PLACES, Wiring
from openrts.triggers.tags import LiveTag, Persistence
from openrts.triggers.variables import SCOPES, VariableKey

if TYPE_CHECKING:
    from openrts.analysis.causes.graph import CauseGraph
    from openrts.sim.play.view import GameView

ANYTHING_TO_COME = "?"  # This stands for a type in the holdings of a house that has a superweapon, or is building.


class TriggerState(NamedTuple):
    """This is one copy of a trigger that has not been destroyed."""

    id: str
    enabled: bool
    remembered: frozenset[int] = frozenset()  # the positions of the events that it remembers


class TagState(NamedTuple):
    """This is one copy of a tag that is still alive."""

    id: str
    triggers: tuple[TriggerState, ...]
    of_a_team: bool = False  # a team made it, and it is not the one that the map's objects and cells share
    has_holders: bool = False  # a living object carries it, or a team that may still recruit one
    lost_holders: int = 0  # objects that are gone, but that it still counts


class TeamState(NamedTuple):
    """This is one team that has been raised and has not ended."""

    id: str
    script: str | None
    line: int = 0  # the position of the earliest step from which it may go on
    is_waiting: bool = False  # it has never started, and won't until it has all its members
    has_timed_jump: bool = False  # a timer is running that may take it off any line, even one that never ends


class Holding(NamedTuple):
    """This says how many living objects of one type a house has, with those that mind control has taken from it."""

    house: str
    type: str  # in capitals
    number: int


@dataclass(frozen=True, slots=True)
class Situation:
    """This is what is left at one moment. A tag, trigger or team that is not listed is used up or has not come yet.

    It is hashable and can go to another process. To ask "what if?", change it with `dataclasses.replace`.
    """

    difficulty: str
    tags: tuple[TagState, ...]
    teams: tuple[TeamState, ...] = ()
    variables: frozenset[VariableKey] = frozenset()  # those that are set
    timer_runs: bool = False
    flagged: Outcome | None = None
    holds: int = 0  # how many releases of Allow Win the victory still waits for
    holdings: frozenset[Holding] | None = None  # with None, any house may have anything


def situation_of(game: GameView) -> Situation:
    """Read the situation of a game, between two frames."""
    logic = game.logic
    living = Counter(actor.tag for actor in game.actors.values())
    on_cells = Counter(logic.cell_tags.values())
    recruiting = {team.tag for team in game.teams.values()}

    def state_of(tag: LiveTag) -> TagState:
        triggers = tuple(
            TriggerState(copy.plan.id, copy.enabled, frozenset(_bits(copy.marks)))
            for copy in tag.triggers
            if not copy.destroyed
        )
        return TagState(
            tag.definition.id,
            triggers,
            of_a_team=tag is not logic.declared(tag.definition),
            has_holders=tag in living or tag in recruiting,
            lost_holders=tag.holders - living[tag] - on_cells[tag],
        )

    teams = []
    for team in game.teams.values():
        may_start_again = team.definition.reinforce or not team.under_way
        line = 0 if may_start_again else max(team.line + team.advance, 0)
        is_waiting = not (team.started or team.forced or team.is_full)
        script = team.script.id if team.script else None
        teams.append(TeamState(team.definition.id, script, line, is_waiting, team.jumps_at is not None))
    owned = Counter((actor.house.name, actor.stats.id.upper()) for actor in game.actors.values())
    owned.update((house.name, actor.stats.id.upper()) for actor, house in game.mind_controlled())
    owned.update((house.name, ANYTHING_TO_COME) for house in game.houses.values() if house.superweapons or house.jobs)
    return Situation(
        difficulty=game.difficulty,
        tags=tuple(state_of(tag) for tag in logic.tags.values() if tag.alive),
        teams=tuple(teams),
        variables=frozenset(key for key, value in logic.variables.values.items() if value),
        timer_runs=logic.timer.ends is not None,
        flagged=Outcome(logic.verdict.flagged) if logic.verdict.flagged else None,
        holds=logic.verdict.holds,
        holdings=frozenset(Holding(*key, number) for key, number in owned.items()),
    )


def _bits(marks: int) -> Iterator[int]:
    return (position for position in range(marks.bit_length()) if marks >> position & 1)


class FactKind(IntEnum):
    """Each comment says what the fact's `subject` and `number` are."""

    START = auto()
    DIFFICULTY = auto()  # its name
    EXISTS = auto()  # a trigger
    ENABLED = auto()  # a trigger
    HEARS_OFFERS = auto()  # a trigger, whose tag is where all the offers that it waits for arrive
    REMEMBERS = auto()  # a trigger, and the position of an event
    IS_SET = auto()  # a variable's scope and index
    IS_CLEAR = auto()  # a variable's scope and index
    TIMER_RUNS = auto()
    TEAM_LIVES = auto()  # a team
    TEAM_WAITS = auto()  # a team that is still short of members
    HOUSE_STANDS = auto()  # a house that has anything left
    HOUSE_GROWS = auto()  # a house that has something through which it may get more
    OWNS = auto()  # a house and a type, as `stock_of` joins them, and a number that it has at least
    ANY_HOLDINGS = auto()
    STEP_AHEAD = auto()  # a script, and the position of a step that a living team may still get to
    FLAGGED = auto()  # an outcome
    NOT_LOST = auto()
    RELEASED = auto()  # a tag with Allow Win, which the victory need not wait for
    SPARE_RELEASE = auto()  # a team's copy of such a tag lives, and may give back a hold that it never took
    NO_HOLD_KEPT = auto()  # no such tag has gone without giving its hold back


class Fact(NamedTuple):
    """This is something that is so at a moment of the game, and that meets some goals."""

    kind: FactKind
    subject: str = ""
    number: int = 0


AT_THE_START = Fact(FactKind.START)


def facts_of(graph: CauseGraph, situation: Situation) -> Iterator[Fact]:
    """Yield all that is so in a situation. A fact may come more than once."""
    scenario = graph.scenario
    yield Fact(FactKind.DIFFICULTY, situation.difficulty)
    for tag in situation.tags:
        yield from _of_tag(graph.wiring, tag)
    for team in situation.teams:
        script = scenario.script(team.script)
        yield Fact(FactKind.TEAM_WAITS if team.is_waiting else FactKind.TEAM_LIVES, team.id)
        if script and not team.is_waiting:
            ahead = range(len(script.steps)) if team.has_timed_jump else graph.wiring.steps_reached(script, team.line)
            yield from (Fact(FactKind.STEP_AHEAD, script.id, position) for position in ahead)
    for scope, index in ((node.kind.value, int(node.id)) for node in graph.nodes if node.kind in SCOPES):
        kind = FactKind.IS_SET if (scope, index) in situation.variables else FactKind.IS_CLEAR
        yield Fact(kind, scope, index)
    if situation.timer_runs:
        yield Fact(FactKind.TIMER_RUNS)
    yield from _of_verdict(graph, situation)
    yield from _of_holdings(graph, situation)


def stock_of(house: str, type_id: str) -> str:
    return f"{house}={type_id}"  # no name in a map can hold this sign


def _of_holdings(graph: CauseGraph, situation: Situation) -> Iterator[Fact]:
    if situation.holdings is None:
        yield Fact(FactKind.ANY_HOLDINGS)
    for house, type_id, number in situation.holdings or ():
        yield Fact(FactKind.HOUSE_STANDS, house)
        if graph.supplies.leads_to_more(type_id):
            yield Fact(FactKind.HOUSE_GROWS, house)
        yield from (Fact(FactKind.OWNS, stock_of(house, type_id), least + 1) for least in range(number))


def _of_tag(wiring: Wiring, tag: TagState) -> Iterator[Fact]:
    definition = wiring.scenario.tags[tag.id]
    written = frozenset(wiring.places_of(definition))
    lasting = frozenset() if tag.of_a_team else written & OFFERING_PLACES - {"object"}
    # A semi-persistent tag fires for its last holder. While it counts one that is gone, no living one is the last.
    is_stuck = definition.persistence == Persistence.SEMI_PERSISTENT and tag.lost_holders > 0 and not lasting
    hears_objects = tag.has_holders and not is_stuck and written & {"object", "team"}
    heard = lasting | {"object"} if hears_objects else lasting

    for trigger in tag.triggers:
        yield Fact(FactKind.EXISTS, trigger.id)
        if trigger.enabled:
            yield Fact(FactKind.ENABLED, trigger.id)
        yield from (Fact(FactKind.REMEMBERS, trigger.id, position) for position in trigger.remembered)
        awaited = [
            call.spec.offered_at
            for call in wiring.events[trigger.id]
            if call.spec.needs_own_offer and call.item.position not in trigger.remembered
        ]
        if heard and all(heard & places for places in awaited):
            yield Fact(FactKind.HEARS_OFFERS, trigger.id)


def _of_verdict(graph: CauseGraph, situation: Situation) -> Iterator[Fact]:
    if situation.flagged:
        yield Fact(FactKind.FLAGGED, situation.flagged)
    if situation.flagged != Outcome.LOSE:
        yield Fact(FactKind.NOT_LOST)
    declared = {tag.id for tag in situation.tags if not tag.of_a_team}
    standing = {tag.id for tag in graph.holds_on_win} & declared
    # The game only counts holds, so with fewer of them than tags there is no telling which tag has to go.
    is_any_spare = situation.holds < len(standing)
    yield from (Fact(FactKind.RELEASED, tag.id) for tag in graph.holds_on_win if is_any_spare or tag.id not in standing)
    if situation.holds <= len(standing):
        yield Fact(FactKind.NO_HOLD_KEPT)
    if {tag.id for tag in situation.tags if tag.of_a_team} & {tag.id for tag in graph.tags_that_allow_win}:
        yield Fact(FactKind.SPARE_RELEASE)
