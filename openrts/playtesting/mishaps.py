"""The losses that are worth trying at a moment of the game."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple

from openrts.analysis.causes import Flow, Node, NodeKind, node_of
from openrts.analysis.solve.player.pilot import Pilot, commands
from openrts.analysis.solve.player.words import roll_call
from openrts.analysis.solve.subgoals import Holdings
from openrts.formats.ini import Row
from openrts.formats.play import Order
from openrts.playtesting.testbed import GLANCE, Testbed
from openrts.playtesting.threats import Threat, Threats
from openrts.scenario import Team, Trigger
from openrts.scenario.meanings import Condition
from openrts.scenario.parameters import Call
from openrts.sim.play.view import ActorView

_MOST_SINGLES = 3  # Of more holders of a tag than this, only the first is lost by itself.
_LARGEST_POOL = 12
_MOST_ASKED = 3  # So many of a group's members must each have a threat.
_MOST_ROUNDS = 3


class Fate(Enum):
    """Of two losses with as many victims, the earlier of these is tried first."""

    STRAY_SHOT = auto()
    DEATH = auto()
    SALE = auto()
    WIPEOUT = auto()  # It takes all that the victims' houses have, and the crews that get out too.


class Cue(NamedTuple):
    """A step of a team's script that needs something to stand on its waypoint."""

    team: Team
    step: Call


@dataclass(frozen=True, slots=True)
class Loss:
    """`subject` names the loss in any run. One that `needs_solver` may do harm that the graph of causes can't see."""

    subject: Hashable
    victims: tuple[ActorView, ...]
    fate: Fate = Fate.DEATH
    needs_solver: bool = False
    cue: Cue | None = None  # the step that waits for the victim
    is_minor: bool = False  # No ending waits for the victims, so when they are lost hardly matters.
    house_names: frozenset[str] = frozenset()  # A wipeout is of these, though a victim may change hands before it.

    def key_at(self, risk: Hashable) -> Hashable:
        """A loss is tried without delay once for each of these."""
        return self.subject, None if self.is_minor else risk


@dataclass(frozen=True, slots=True)
class Mishap:
    """This is something that was made to happen. `words` is a clause, and `row` has the object that it befell."""

    frame: int
    words: str
    row: Row | None = None
    loss: Loss | None = None
    watchers: tuple[Trigger, ...] = ()  # the enabled triggers that the victims carried

    @property
    def cue(self) -> Cue | None:
        return self.loss.cue if self.loss else None


def losses(bed: Testbed, outlook: Flow) -> list[Loss]:
    """List them smallest first, so that a finding blames no more than it has to."""
    found: dict[object, Loss] = {}
    waiting = {team.definition.id for team in bed.world.teams.values() if not team.under_way}
    to_come = [team for team in bed.stakes.cast if team.id in waiting or outlook.may(team)]
    of_scenes = chain(_of_props(bed), _of_the_cast(bed), _of_recruits(bed, to_come))
    for loss in chain(of_scenes, _of_holders(bed), _of_crate_carriers(bed), _of_specialists(bed), _of_houses(bed)):
        if loss.victims:
            known = found.setdefault(key := (loss.victims, loss.fate), loss)
            graver = loss if known.is_minor and not loss.is_minor else known
            found[key] = replace(graver, needs_solver=known.needs_solver or loss.needs_solver)
    return sorted(found.values(), key=lambda loss: (loss.fate is Fate.WIPEOUT, len(loss.victims), loss.fate.value))


def _of_holders(bed: Testbed) -> Iterator[Loss]:
    stakes = bed.stakes
    for tag, holders in Holdings(bed.world).actors.items():
        if tag.alive and (key := tag.definition.id) in stakes.tags:
            nodes = [Node(NodeKind.TRIGGER, each.plan.id) for each in tag.triggers]
            awaited = {call.spec.condition for node in nodes for call in stakes.events[node.id]}
            is_needed = any(node in stakes.needed for node in nodes)
            is_punished = Condition.HOLDER_DESTROYED in awaited and any(node in stakes.for_defeat for node in nodes)
            is_wanted = is_needed or any(node in stakes.for_forces for node in nodes)
            loss = partial(Loss, is_minor=not (is_needed or is_punished))
            if Condition.HOLDER_HIT in awaited:
                yield loss(("stray shot", key), (holders[0],), Fate.STRAY_SHOT)
            for number, holder in enumerate(holders if len(holders) <= _MOST_SINGLES else holders[:1]):
                yield loss(("holder", key, number), (holder,), needs_solver=is_wanted)
            yield loss(("holders", key), tuple(holders), needs_solver=is_wanted)
            own = tuple(each for each in holders if commands(bed.world, each.house) and each.stats.is_building)
            yield loss(("sale", key), own, Fate.SALE)


def _of_props(bed: Testbed) -> Iterator[Loss]:
    """Yield what stands where a team with a part to play has yet to attack, or to walk in."""
    world = bed.world
    standing = {each.cell: each for each in world.actors.values() if each.on_map} if bed.stakes.cues else {}
    lines = {team.definition.id: team.line for team in world.teams.values() if team.under_way}
    for key, steps in bed.stakes.cues.items():
        for step in (each for each in steps if each.item.position > lines.get(key, -1)):
            if step.cell and (prop := world.building_at(step.cell) or standing.get(step.cell)):
                cue = Cue(world.scenario.teams[key], step)
                yield Loss(("prop", key, step.item.position), (prop,), needs_solver=True, cue=cue)


def _of_the_cast(bed: Testbed) -> Iterator[Loss]:
    """Yield the members of each team that has a part to play."""
    cast = {team.id for team in bed.stakes.cast}
    for team in (team for team in bed.world.teams.values() if team.definition.id in cast):
        node = node_of(team.definition)
        loss = partial(
            Loss, needs_solver=True, is_minor=node in bed.stakes.for_forces and node not in bed.stakes.needed
        )
        yield loss(("team", team.definition.id), tuple(team.members))
        for type_id, members in _by_type(team.members):
            yield loss(("members", team.definition.id, type_id), members)


def _of_recruits(bed: Testbed, teams: list[Team]) -> Iterator[Loss]:
    world = bed.world
    for definition in teams:
        house, roster = world.house(world.scenario.house_of(definition.house)), world.roster_of(definition)
        for type_id, pool in _by_type(each for each in house.actors.values() if each.stats in roster) if house else ():
            if len(pool) <= _LARGEST_POOL:
                subject = pool[0].house.name, type_id
                yield Loss(("recruit", *subject), pool[:1])
                yield Loss(("recruits", *subject), pool, needs_solver=True)


def _of_crate_carriers(bed: Testbed) -> Iterator[Loss]:
    """A crate that the win waits for may have to come out of a wreck, and a wreck made too soon may leave none."""
    if bed.stakes.awaits_crate:
        carriers = (each for each in bed.world.actors.values() if each.stats.flag("CarriesCrate"))
        yield Loss("crate carriers", tuple(carriers), needs_solver=True)


def _of_specialists(bed: Testbed) -> Iterator[Loss]:
    """Yield those of the player's who can do what others can't, if he can't make more. A lost base is a lost fight."""

    def is_irreplaceable(actor: ActorView) -> bool:
        stats = actor.stats
        return bool(stats.infiltrates or stats.thief or stats.seats) and not bed.pilot.trees.of(actor.house).bill(stats)

    for type_id, alike in _by_type(each for each in bed.forces() if not each.loaner):
        if is_irreplaceable(alike[0]):
            yield Loss(("specialists", type_id), alike, needs_solver=True)


def _of_houses(bed: Testbed) -> Iterator[Loss]:
    def wipeout(subject: Hashable, victims: tuple[ActorView, ...]) -> Loss:
        return Loss(subject, victims, Fate.WIPEOUT, house_names=frozenset(each.house.name for each in victims))

    yield wipeout("player", tuple(bed.forces()))
    for name in bed.stakes.awaited_houses:
        if house := bed.world.houses.get(name):
            yield wipeout(("house", name), tuple(house.actors.values()))


def _by_type(actors: Iterable[ActorView]) -> Iterator[tuple[str, tuple[ActorView, ...]]]:
    def type_of(actor: ActorView) -> str:
        return actor.stats.id

    return ((type_id, tuple(alike)) for type_id, alike in groupby(sorted(actors, key=type_of), type_of))


class Blow(NamedTuple):
    """A loss that can happen: those of its victims that can be hurt, and what hurts the first few of them."""

    victims: list[ActorView]
    threats: list[Threat]

    @property
    def threat(self) -> Threat:
        """This is the one that a finding names."""
        return self.threats[0]


def possible(bed: Testbed, candidates: Iterable[Loss]) -> Iterator[tuple[Loss, Blow | None]]:
    """Yield those that can happen now. The game must not move on until the last has been taken."""
    threats = Threats(bed)
    for loss in candidates:
        if loss.fate is Fate.SALE:
            if not bed.world.input_locked:
                yield loss, None
        elif blow := _blow_for(loss, threats):
            yield loss, blow


def _blow_for(loss: Loss, threats: Threats) -> Blow | None:
    """Passengers go down with their transport. Anybody else who is out of harm's way prevents the loss."""
    exposed = [each for each in loss.victims if threats.can_be_hurt(each)]
    is_sheltered = any(not each.carrier for each in loss.victims if each not in exposed)
    if not exposed or (is_sheltered and loss.fate is not Fate.WIPEOUT):
        return None
    asked = sorted(exposed, key=lambda each: each.tag is None)[:_MOST_ASKED]  # The way to these may set something off.
    found = [threat for each in asked if (threat := threats.to(each, sparing=loss.victims))]
    return Blow(exposed, found) if len(found) == len(asked) else None


def inflict(bed: Testbed, loss: Loss, blow: Blow | None) -> Mishap:
    """Give the orders for a loss. Only a sale needs no blow, and all else is a stand-in."""
    victims = blow.victims if blow else list(loss.victims)
    carried = (copy for each in victims if each.tag for copy in each.tag.triggers if copy.enabled)
    watchers = tuple(dict.fromkeys(bed.scenario.triggers[copy.plan.id] for copy in carried))
    mishap = Mishap(bed.frame, _words(loss, blow), row_of(bed, victims), loss, watchers)
    if blow is None:
        bed.give(Order("sell", who=Pilot.names(victims)), mishap.words)
        return mishap
    by = blow.threat.by
    if loss.fate is Fate.STRAY_SHOT:
        _damage(bed, victims, by, 1, mishap.words)
    else:
        if not blow.threat.is_sudden:
            _wear_down(bed, victims, by)
        _destroy(bed, victims, by, mishap.words)
    if loss.fate is Fate.WIPEOUT:
        _finish_off(bed, loss.house_names, by)
    return mishap


def _words(loss: Loss, blow: Blow | None) -> str:
    if blow is None:
        return f"the player sells {roll_call(loss.victims)}"
    victims, threat = blow.victims, blow.threat
    if loss.fate is Fate.STRAY_SHOT:
        fate = "is hit once by"
    else:
        fate = "is destroyed by" if len(victims) == 1 else "are destroyed, with attackers such as"
    return ", ".join(filter(None, (f"{roll_call(victims)} {fate} {threat.words}", threat.how)))


def _wear_down(bed: Testbed, victims: list[ActorView], by: ActorView) -> None:
    """A real fight first hits an object, then takes it below half health and into the red. Its tag may await that."""

    def awaiting(*conditions: Condition) -> list[ActorView]:
        tagged = ((each, copy.plan.id) for each in victims if each.tag for copy in each.tag.triggers)
        calls = ((each, call) for each, key in tagged for call in bed.stakes.events[key])
        return list(dict.fromkeys(each for each, call in calls if call.spec.condition in conditions))

    _damage(bed, awaiting(Condition.HOLDER_HIT), by, 1, "the first shot hits")
    for victim in awaiting(Condition.HOLDER_AT_HALF_HEALTH, Condition.HOLDER_IN_THE_RED):
        for left in (victim.stats.type.strength * 2 // 5, 1):
            _damage(bed, [victim], by, victim.strength - left, f"{roll_call([victim])} is worn down")


def _damage(bed: Testbed, victims: list[ActorView], by: ActorView, amount: int, words: str) -> None:
    if bed.is_running and amount > 0 and (left := [each for each in victims if each.on_map]):
        bed.give(Order("damage", who=Pilot.names(left), by=_name_of(by), amount=amount), words)
        bed.run(1)


def _destroy(bed: Testbed, victims: list[ActorView], by: ActorView, words: str) -> None:
    if bed.is_running and (left := [each for each in victims if each.alive]):
        bed.give(Order("destroy", who=Pilot.names(left), by=_name_of(by)), words)


def _name_of(attacker: ActorView) -> str | None:
    return attacker.name if attacker.alive else None


def _finish_off(bed: Testbed, house_names: frozenset[str], by: ActorView) -> None:
    for _ in range(_MOST_ROUNDS):
        bed.run(GLANCE)
        theirs = (each for each in bed.world.actors.values() if each.house.name in house_names)
        left = list(filter(bed.pilot.reach.is_exposed, theirs))
        if not left or not bed.is_open:
            break
        _destroy(bed, left, by, f"those who are left are destroyed too: {roll_call(left)}")


def row_of(bed: Testbed, actors: Iterable[ActorView]) -> Row | None:
    """Return the row that puts the first of them on the map, or the team that it is on."""
    for actor in actors:
        if placed := bed.scenario.object(actor.name):
            return placed.row
        if actor.team and not actor.team.definition.is_global:
            return actor.team.definition.row
    return None
