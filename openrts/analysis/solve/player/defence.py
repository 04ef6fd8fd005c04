"""The duties that answer the enemy: beating off attackers, keeping the unarmed safe, and firing superweapons."""

from __future__ import annotations

from openrts.analysis.solve.player import base, forces, routes
from openrts.analysis.solve.player.battle import Gunnery, step_back, works_by_hand
from openrts.analysis.solve.player.odds import odds_against, worth
from openrts.analysis.solve.player.pilot import GameOverError, Pilot
from openrts.analysis.solve.player.words import located, named, squad_words
from openrts.formats.play import Order
from openrts.sim.play.view import LEPTONS, WALKS, ActorView, HouseView

_EARSHOT, _ALARM = 12 * LEPTONS, 35 * LEPTONS  # Troops come from this far to help a unit, and to save a building.
_TOUGH = 0.8
_SLACK = 3 * LEPTONS
_SAFE_ODDS = 2  # With less than this on their side, heroes join in.
_SPRINT = 6 * LEPTONS
_AT_HOME = 10 * LEPTONS
_LEG = 20  # A hero on his way home looks at it again after so many cells.
_BLAST = 5 * LEPTONS
_FLIGHT_TIME = 300


def defend(pilot: Pilot) -> None:
    """Send the idle troops against whoever attacks the player's side nearby."""
    assets = [*(each for each in pilot.forces() if each not in pilot.occupied), *pilot.charges]
    victims = {foe: prey for foe, prey in forces.threats(pilot, assets).items() if prey not in pilot.quarry}
    was_alert, pilot.is_alert = pilot.is_alert, bool(victims)
    if not (victims or was_alert or pilot.is_due):
        return
    idle = [each for each in forces.army(pilot) if each not in pilot.occupied]
    if chasing := [each for each in idle if each.ordered and _strays(pilot, each, victims)]:
        pilot.command("stop", chasing, f"call off {squad_words(chasing)}")
    if not victims:
        return
    foes = [foe for foe in victims if foe.gait and pilot.can_see(foe) and pilot.may_harm(foe)]
    foes = _in_the_open(pilot, foes, victims) if pilot.world.catalogue.mechanics.garrisons else foes
    calls = {foe: _ALARM if _is_precious(pilot, victims[foe]) else _EARSHOT for foe in foes}
    near = [each for each in idle if any(each.is_within(reach, foe) for foe, reach in calls.items())]
    troops = [each for each in near if each not in pilot.spared]
    if odds_against(troops, foes) < _SAFE_ODDS:
        troops = [each for each in near if each in troops or 2 * each.strength > each.stats.type.strength]
    gunnery = Gunnery(pilot)

    def choices(unit: ActorView) -> list[ActorView]:
        heard = (foe for foe in foes if unit.is_within(unit.air_range if _is_fleeting(foe) else calls[foe], foe))
        return [foe for foe in heard if gunnery.can_engage(unit, foe, anywhere=calls[foe] == _ALARM)]

    gunnery.aim([(each, choices(each)) for each in troops if each.stats.weapons], victims)
    for foe, prey in victims.items():
        if foe.target == prey.slot and prey.stats.thief and _steals(pilot, prey, foe):
            continue
        if foe.target == prey.slot and (prey not in troops or not foe.gait) and _may_flee(pilot, prey):
            refuge = next(iter(forces.main_body(troops or idle)), None)
            step_back(pilot, prey, foe, refuge.node if refuge else 0)


def _in_the_open(pilot: Pilot, foes: list[ActorView], victims: dict[ActorView, ActorView]) -> list[ActorView]:
    """Leave out those whom a garrison or a tower covers, unless they attack a building or what must not be lost."""
    forts = [each for each in forces.enemies(pilot) if not each.gait] if foes else []

    def is_covered(foe: ActorView) -> bool:
        return any(fort.is_within(fort.ground_range + _SLACK, foe) for fort in forts)

    return [foe for foe in foes if victims[foe].stats.is_building or victims[foe] in pilot.vital or not is_covered(foe)]


def _steals(pilot: Pilot, thief: ActorView, attacker: ActorView) -> bool:
    """A hijacker can't outrun a vehicle that fires at him, so he takes it. Say whether he is doing so."""
    if not (_may_flee(pilot, thief) and works_by_hand(thief, attacker) and thief.is_within(_SPRINT, attacker)):
        return False
    words = f"send {named(thief)} to steal {located(attacker)}"
    return bool(thief.target) or pilot.command("capture", [thief], words, target=attacker)


def shelter(pilot: Pilot) -> None:
    """This duty brings the heroes home by the safest way, once there is a base to make others who can fight."""
    if not pilot.is_due:
        return
    heroes = [each for each in pilot.forces() if each in pilot.vital and each.gait == WALKS and forces.is_free(each)]
    idle = [each for each in heroes if not (each.goal or each.target or each in pilot.occupied or each is pilot.runner)]
    home = next((each for each in pilot.forces() if each.stats.type.factory), None) if idle else None
    if home is None or not base.can_grow(pilot):
        return
    for hero in (each for each in idle if not each.is_within(_AT_HOME, home) and each not in pilot.travellers):
        route = routes.plan(pilot, hero, home.node, _AT_HOME // LEPTONS // 2)
        if route and route.nodes and not routes.first_obstacle(pilot, route):
            stop = routes.next_stop(pilot, route, _LEG)
            if odds_against([hero], routes.watchers(pilot, hero, route.nodes[: stop + 1])) > _SAFE_ODDS:
                pilot.move([hero], route.nodes[stop], "take {} to safety, by {}")


def _is_fleeting(foe: ActorView) -> bool:
    """Say whether it is in the air and will soon be gone. An airship stays to be shot at."""
    return foe.is_flying and not foe.stats.roles.hovers


def _may_flee(pilot: Pilot, unit: ActorView) -> bool:
    """A harvester keeps working until it is well hurt."""
    is_tough = unit.stats.harvester and unit.strength > _TOUGH * unit.stats.type.strength
    return (
        bool(unit.gait)
        and not is_tough
        and unit in pilot.forces()
        and forces.is_free(unit)
        and unit not in pilot.occupied
    )


def _strays(pilot: Pilot, unit: ActorView, victims: dict[ActorView, ActorView]) -> bool:
    """Say whether a unit's target is leading it away: that threatens nobody, and is well out of range."""
    target = pilot.world.actors.get(unit.target)
    return target is not None and target not in victims and not unit.is_within(unit.ground_range + _SLACK, target)


def _is_precious(pilot: Pilot, actor: ActorView) -> bool:
    is_an_asset = actor.stats.is_building and not actor.stats.roles.beneath_notice
    return is_an_asset or actor.stats.harvester or actor in pilot.vital


class Artillery:
    """This is the duty that fires superweapons. It learns which of them do harm by trying each once and reloading."""

    def __init__(self) -> None:
        self._does_harm: dict[str, bool] = {}

    def __call__(self, pilot: Pilot) -> None:
        for house in pilot.houses() if pilot.is_due else ():
            for name, (ready, _) in list(house.superweapons.items()):
                if ready < pilot.frame and self._does_harm.get(name, True) and (target := _worthiest(pilot)):
                    self._fire(pilot, house, name, target)

    def _fire(self, pilot: Pilot, house: HouseView, name: str, target: ActorView) -> None:
        if pilot.world.input_locked:
            return
        order = Order("launch", house=house.name, type=name, at=pilot.world.ground.cell(target.node))
        if name not in self._does_harm:
            start, strength = pilot.position(), target.strength
            try:
                pilot.give(order, "")
                pilot.run(_FLIGHT_TIME * _scale(pilot))
                self._does_harm[name] = target.strength < strength and len(pilot.mishaps) == len(start.mishaps)
            except GameOverError:
                self._does_harm[name] = pilot.has_arrived
            pilot.go_back(start)
        if self._does_harm[name]:
            pilot.give(order, f"fire {name} at {located(target)}")


def _scale(pilot: Pilot) -> int:
    """A nuclear missile or a storm takes twice as long to come as the older weapons, and reaches twice as far."""
    return 2 if pilot.world.catalogue.mechanics.powers else 1


def _worthiest(pilot: Pilot) -> ActorView | None:
    """Return the best building in view to strike, with nothing near it that must be spared."""
    keep = [each for each in (*pilot.spared, *pilot.forces()) if each.on_map and each not in pilot.quarry]
    targets = [each for each in (*pilot.quarry, *forces.enemies(pilot)) if not each.is_busy and pilot.can_see(each)]
    clear = (each for each in targets if not any(each.is_within(_BLAST * _scale(pilot), other) for other in keep))
    return max(clear, key=lambda each: (each in pilot.quarry, bool(each.weapons), worth(each)), default=None)
