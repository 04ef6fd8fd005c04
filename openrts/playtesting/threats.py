"""Whether a loss can happen in play: who could reach and hurt an object by now."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from openrts.analysis.solve.player.odds import damage_rate, harms
from openrts.analysis.solve.player.pilot import commands
from openrts.analysis.solve.player.reach import Mover
from openrts.analysis.solve.player.words import named
from openrts.playtesting.testbed import Testbed
from openrts.scenario import Kind, cell_words
from openrts.scenario.meanings import Effect
from openrts.sim.play.view import FRAMES_PER_MINUTE, LEPTONS, ActorView, HouseView, Mission, SpotView

_CHASE = 3 * LEPTONS  # A guard goes so far beyond its range for an enemy.
_CLOSE = 3
_WINDING = 1.5  # A way is taken to be so much longer than the straight line.
_LONGEST_KILL = FRAMES_PER_MINUTE // 2  # What takes one attacker longer is taken to be the work of several.
_TIME_TO_BUILD = 2 * FRAMES_PER_MINUTE


class Threat(NamedTuple):
    """`words` names the attacker, and `how` says how it gets its shot. For one yet to be built, `by` is its factory.

    If the player has to bring the two together, `walk` has the one of his that moves, and the other.
    """

    by: ActorView
    words: str
    how: str
    walk: tuple[ActorView, ActorView] | None = None
    is_sudden: bool = False  # It takes one shot, which is on its way.


def firing_range(attacker: ActorView) -> int:
    """Return it in cells. One whose weapon the rules don't describe has to come close."""
    return max(attacker.ground_range // LEPTONS, _CLOSE)


def _lies_between(spot: SpotView, start: SpotView, end: SpotView) -> bool:
    """Say whether it is within half a cell of the straight line from one to the other."""
    (line_x, line_y), (x, y) = ((each.x - start.x, each.y - start.y) for each in (end, spot))
    length = math.hypot(line_x, line_y)
    return 0 < x * line_x + y * line_y < length**2 and abs(x * line_y - y * line_x) <= length * LEPTONS / 2


class Threats:
    """This answers for the game as it stands when this is made."""

    def __init__(self, bed: Testbed) -> None:
        self._bed = bed
        self._world = bed.world
        self._reach = bed.pilot.reach
        self._time = bed.frame - bed.in_control_from  # Anybody may have set out so many frames ago.
        self._reach.survey(bed.forces())

    def can_be_hurt(self, victim: ActorView) -> bool:
        return self._reach.is_exposed(victim)

    def to(self, victim: ActorView, *, sparing: Collection[ActorView]) -> Threat | None:
        """Return the likeliest. While the input is locked a scene plays as written, so only its beams can stray."""
        is_free = not self._world.input_locked and self._time >= 0 and not self._has_just_opened(victim)
        threats = chain(self._beams_through(victim), self._all_to(victim) if is_free else ())
        return next((each for each in threats if each.by not in sparing or each.by.stats.type.factory), None)

    def _has_just_opened(self, victim: ActorView) -> bool:
        """Say whether it stands on ground that became playable too lately for anybody to have come and killed it."""
        x, y = victim.cell
        return self._has_just_resized and not self._bed.scenario.grid.visible[y, x]

    @cached_property
    def _has_just_resized(self) -> bool:
        bed = self._bed
        resizers = {doer.node.id for doer in bed.flow.graph.doers(Effect.RESIZES_MAP)}
        return any(each["trigger"] in resizers for each in bed.records("fired", since=bed.frame - _LONGEST_KILL))

    def _beams_through(self, victim: ActorView) -> Iterator[Threat]:
        """A railgun or a sonic wave hurts all along its way, which the simulator leaves out."""
        for shooter in (each for each in self._armed if each.target and each is not victim and not victim.is_flying):
            beams = [each for each in shooter.weapons if each.beam and harms(each, victim.stats, flying=False)]
            target = self._world.target_of(shooter) if beams else None
            if target is None or target.cell == victim.cell or not _lies_between(victim, shooter, target):
                continue
            if target.is_within(max(each.range for each in beams), victim):  # The shooter may have yet to come nearer.
                how = f"as it stands in the beam aimed at {cell_words(target.cell)}"
                yield Threat(shooter, named(shooter), how, is_sudden=True)

    @cached_property
    def _armed(self) -> list[ActorView]:
        present = (each for each in self._world.actors.values() if each.on_map and self._reach.is_playable(each.node))
        return [each for each in present if each.weapons or self._reach.may_be_armed(each.stats)]

    def _all_to(self, victim: ActorView) -> Iterator[Threat]:
        world = self._world
        armed = sorted((each for each in self._armed if each is not victim), key=victim.distance_squared)
        own = [each for each in armed if commands(world, each.house)]
        foes = [each for each in armed if not commands(world, each.house) and self._would_shoot(each, victim)]
        is_own = commands(world, victim.house)
        for foe in foes:
            is_at_peace = not is_own and not victim.team and foe.target != victim.slot  # and has been all along
            if not is_at_peace and self._is_at_hand(foe, victim) and self._can_hit(foe, victim):
                yield Threat(foe, named(foe), "which has it in range")
        for foe in foes:
            if is_own and victim.gait and self._can_walk_into(victim, foe):
                yield Threat(foe, named(foe), "which the player may run into", (victim, foe))
            elif foe.mission is Mission.HUNT and self._can_get_at(foe, victim):
                yield Threat(foe, named(foe), "which is out hunting")
        is_friend = is_own or world.player.is_ally(victim.house)
        for each in own:
            if self._can_get_at(each, victim):
                yield Threat(each, f"the player's {named(each)}", "by forced fire" if is_friend else "", (each, victim))
        for house in world.houses.values():
            if commands(world, house) or (house.producing and not house.is_ally(victim.house)):
                yield from self._to_be_built(house, victim)

    def _would_shoot(self, foe: ActorView, victim: ActorView) -> bool:
        is_awake = foe.mission not in (Mission.SLEEP, Mission.HARMLESS) and not foe.stats.holds_fire
        return is_awake and not foe.house.is_ally(victim.house) and not victim.house.passive

    @staticmethod
    def _is_at_hand(foe: ActorView, victim: ActorView) -> bool:
        reach = foe.air_range if victim.is_flying else foe.ground_range
        return foe.is_within(reach + _CHASE * bool(foe.gait), victim)

    def _can_hit(self, attacker: ActorView, victim: ActorView) -> bool:
        return self._reach.can_hit(Mover.of(attacker), attacker.weapons, victim)

    def _can_get_at(self, attacker: ActorView, victim: ActorView) -> bool:
        return self._is_in_time(attacker, attacker, victim) and self._can_hit(attacker, victim)

    def _can_walk_into(self, victim: ActorView, foe: ActorView) -> bool:
        rate = damage_rate(foe.weapons, victim.stats, flying=victim.is_flying)
        return (
            (rate > 0 or self._reach.may_be_armed(foe.stats))
            and self._is_in_time(victim, foe, victim)
            and self._reach.gets_near(Mover.of(victim), foe.node, firing_range(foe))
        )

    def _is_in_time(self, walker: ActorView, attacker: ActorView, victim: ActorView) -> bool:
        gap = max(math.isqrt(attacker.distance_squared(victim)) - attacker.ground_range, 0)
        rate = damage_rate(attacker.weapons, victim.stats, flying=victim.is_flying)
        killing = min(victim.strength / rate, _LONGEST_KILL) if rate else _LONGEST_KILL
        return _WINDING * gap / max(walker.speed, 1) + killing <= self._time

    def _to_be_built(self, house: HouseView, victim: ActorView) -> Iterator[Threat]:
        home = next((each for each in house.actors.values() if each.on_map and each.stats.type.factory), None)
        if home is None or self._time < _TIME_TO_BUILD:
            return
        for stats in self._bed.pilot.trees.of(house).buildable(Kind.INFANTRY, Kind.UNIT):
            if stats.weapons and self._reach.can_hit(Mover(stats, home.node), stats.weapons, victim):
                builder = "the player" if commands(self._world, house) else house.name
                yield Threat(home, f"{stats.type.name} ({stats.id})", f"which {builder} can build")
