"""Nursing troops that can't be replaced: by a medic, on ground that heals them, or by letting time pass."""

from __future__ import annotations

from openrts.analysis.solve.player import forces, routes
from openrts.analysis.solve.player.pilot import Pilot
from openrts.sim.play.view import TIBERIUM, Ability, ActorView

_WOUNDED = 0.8
_FURTHEST = 45  # Nobody walks more cells than this for a cure.
_PULSE = 150  # A rest ends once so many frames have healed nothing.
_LONGEST_WALK = 2_400


def rest(pilot: Pilot, squad: list[ActorView], incurable: set[tuple[ActorView, int]]) -> bool:
    """Heal the worst wounded as far as can be, and say whether that took any time. Failures go into `incurable`."""
    wounded = [each for each in squad if each.strength < _WOUNDED * each.stats.type.strength]
    start = pilot.frame
    for patient in sorted(wounded, key=lambda each: each.strength / each.stats.type.strength):
        if (patient, patient.strength) not in incurable and patient.on_map:
            _treat(pilot, patient)
            incurable.add((patient, patient.strength))
        if pilot.frame > start:
            return True
    return False


def _treat(pilot: Pilot, patient: ActorView) -> None:
    medics = (each for each in pilot.forces() if each.stats.cure and each.stats.kind is patient.stats.kind)
    medic = min((each for each in medics if each not in pilot.occupied), key=patient.distance_squared, default=None)
    mends_itself = Ability.SELF_HEAL in patient.abilities and 2 * patient.strength < patient.stats.type.strength
    if (medic and _walk(pilot, medic, patient.node, 1)) or _bathe(pilot, patient) or mends_itself:
        _convalesce(pilot, patient)


def _bathe(pilot: Pilot, patient: ActorView) -> bool:
    if Ability.TIBERIUM_HEAL not in patient.abilities:
        return False
    spot = routes.nearest_safe(pilot, patient, pilot.reach.marked(patient.graph, patient.node, TIBERIUM))
    return bool(spot) and _walk(pilot, patient, spot, 0)


def _walk(pilot: Pilot, unit: ActorView, node: int, radius: int) -> bool:
    """Take it there if the way is short and safe, and say whether it arrived."""
    ground = pilot.world.ground
    way = pilot.reach.route(unit.graph, ground.graph(unit.graph).built_cost, unit.node, node, radius, most_nodes=5_000)
    if way is None or len(way) > _FURTHEST or routes.watchers(pilot, unit, way) or not all(map(pilot.may_tread, way)):
        return False
    if way and pilot.move([unit], way[-1], "send {} to {}, for healing"):
        pilot.wait(_LONGEST_WALK, lambda: not unit.goal or pilot.is_alert)
    return ground.gap_squared(unit.node, node) <= 2 * radius


def _convalesce(pilot: Pilot, patient: ActorView) -> None:
    before = 0
    while before < patient.strength < patient.stats.type.strength and not forces.threats(pilot, [patient]):
        before = patient.strength
        pilot.wait(_PULSE)
