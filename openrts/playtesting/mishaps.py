"""The losses that are worth trying at a moment of the game."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from openrts.analysis.causes import Node, NodeKind
from openrts.analysis.solve.player.pilot import Pilot, commands
from openrts.analysis.solve.player.words import roll_call
from openrts.analysis.solve.subgoals import Holdings
from openrts.formats.ini import Row
from openrts.formats.play import Order
from openrts.playtesting.testbed import GLANCE, Testbed
from openrts.playtesting.threats import Threat, Threats
from openrts.sim.play.view import ActorView

_MOST_SINGLES = 3  # Of more holders of a tag than this, only the first is lost by itself.
_LARGEST_POOL = 12
_MOST_ASKED = 3  # So many of a group's members must each have a threat.
_MOST_ROUNDS = 4


@dataclass(frozen=True, slots=True)
class Mishap:
    """This is something that was made to happen. `words` is a clause, and `row` has the object that it befell."""

    frame: int
    words: str
    row: Row | None = None
    is_wipeout: bool = False


@dataclass(frozen=True, slots=True)
class Loss:
    """`subject` names the loss in any run. One that `needs_solver` may do harm that the graph of causes can't see."""

    subject: Hashable
    victims: tuple[ActorView, ...]
    needs_solver: bool = False
    is_wipeout: bool = False  # It takes all that the victims' houses have, and the crews that get out too.
    is_sale: bool = False


def losses(bed: Testbed) -> list[Loss]:
    """List them smallest first, so that a finding blames no more than it has to."""
    found: dict[object, Loss] = {}
    for loss in (*_of_the_cast(bed), *_of_holders(bed), *_of_specialists(bed), *_of_houses(bed)):
        if loss.victims:
            found.setdefault((loss.victims, loss.is_sale, loss.is_wipeout), loss)
    return sorted(found.values(), key=lambda loss: (loss.is_wipeout, len(loss.victims)))


def _of_holders(bed: Testbed) -> Iterator[Loss]:
    for tag, holders in Holdings(bed.world).actors.items():
        if tag.alive and (key := tag.definition.id) in bed.stakes.tags:
            is_needed = any(Node(NodeKind.TRIGGER, each.plan.id) in bed.stakes.for_win for each in tag.triggers)
            for number, holder in enumerate(holders if len(holders) <= _MOST_SINGLES else holders[:1]):
                yield Loss(("holder", key, number), (holder,), needs_solver=is_needed)
            yield Loss(("holders", key), tuple(holders), needs_solver=is_needed)
            own = tuple(each for each in holders if commands(bed.world, each.house) and each.stats.is_building)
            yield Loss(("sale", key), own, is_sale=True)


def _of_the_cast(bed: Testbed) -> Iterator[Loss]:
    """Yield the members of each team that has a part to play, and those whom it has yet to recruit."""
    world, cast = bed.world, {team.id: team for team in bed.stakes.cast}
    for team in (team for team in world.teams.values() if team.definition.id in cast):
        yield Loss(("team", team.definition.id), tuple(team.members), needs_solver=True)
        for type_id, members in _by_type(team.members):
            yield Loss(("members", team.definition.id, type_id), members, needs_solver=True)
    for definition in cast.values():
        house, roster = world.house(world.scenario.house(definition.house)), world.roster_of(definition)
        for type_id, pool in _by_type(each for each in house.actors.values() if each.stats in roster) if house else ():
            if len(pool) <= _LARGEST_POOL:
                subject = pool[0].house.name, type_id
                yield Loss(("recruit", *subject), pool[:1])
                yield Loss(("recruits", *subject), pool, needs_solver=True)


def _of_specialists(bed: Testbed) -> Iterator[Loss]:
    """Yield those of the player's who can do what others can't, if he can't make more. A lost base is a lost fight."""

    def is_irreplaceable(actor: ActorView) -> bool:
        stats = actor.stats
        return bool(stats.infiltrates or stats.thief or stats.seats) and not bed.pilot.trees.of(actor.house).bill(stats)

    for type_id, alike in _by_type(each for each in bed.forces() if not each.loaner):
        if is_irreplaceable(alike[0]):
            yield Loss(("specialists", type_id), alike, needs_solver=True)


def _of_houses(bed: Testbed) -> Iterator[Loss]:
    yield Loss("player", tuple(bed.forces()), is_wipeout=True)
    for name in bed.stakes.awaited_houses:
        if house := bed.world.houses.get(name):
            yield Loss(("house", name), tuple(house.actors.values()), is_wipeout=True)


def _by_type(actors: Iterable[ActorView]) -> Iterator[tuple[str, tuple[ActorView, ...]]]:
    def type_of(actor: ActorView) -> str:
        return actor.stats.id

    return ((type_id, tuple(alike)) for type_id, alike in groupby(sorted(actors, key=type_of), type_of))


class Blow(NamedTuple):
    """A loss that can happen: those of its victims that can be hurt, and what hurts them."""

    victims: list[ActorView]
    threat: Threat


def blow_for(loss: Loss, threats: Threats) -> Blow | None:
    """Passengers go down with their transport. Anybody else who is out of harm's way prevents the loss."""
    exposed = [each for each in loss.victims if threats.can_be_hurt(each)]
    if not exposed or (not loss.is_wipeout and any(not each.carrier for each in loss.victims if each not in exposed)):
        return None
    found = [threats.to(each, sparing=loss.victims) for each in exposed[:_MOST_ASKED]]
    return Blow(exposed, found[0]) if found[0] and all(found) else None


def sell(bed: Testbed, loss: Loss) -> Mishap:
    mishap = Mishap(bed.frame, f"the player sells {roll_call(loss.victims)}", row_of(bed, loss.victims))
    bed.give(Order("sell", who=Pilot.names(loss.victims)), mishap.words)
    return mishap


def inflict(bed: Testbed, loss: Loss, blow: Blow) -> Mishap:
    """Destroy the victims by a stand-in."""
    victims, threat = blow
    verb = "is" if len(victims) == 1 else "are"
    attacker = f"{'by' if len(victims) == 1 else 'by such as'} {threat.words}"
    words = ", ".join(filter(None, (f"{roll_call(victims)} {verb} destroyed {attacker}", threat.how)))
    mishap = Mishap(bed.frame, words, row_of(bed, victims), loss.is_wipeout)
    houses = {each.house for each in victims}
    for _ in range(_MOST_ROUNDS if loss.is_wipeout else 1):
        by = threat.by.name if threat.by and threat.by.alive else None
        bed.give(Order("destroy", who=Pilot.names(victims), by=by), words)
        bed.run(GLANCE if loss.is_wipeout else 1)
        victims = [
            each for each in bed.world.actors.values() if each.house in houses and bed.pilot.reach.is_exposed(each)
        ]
        if not victims or not bed.is_open:
            break
        words = f"those who are left are destroyed too: {roll_call(victims)}"
    return mishap


def row_of(bed: Testbed, actors: Iterable[ActorView]) -> Row | None:
    """Return the row that puts the first of them on the map, or the team that it is on."""
    for actor in actors:
        if placed := bed.scenario.object(actor.name):
            return placed.row
        if actor.team and not actor.team.definition.is_global:
            return actor.team.definition.row
    return None
