"""A computer house fires its superweapons as they come ready, once it has an enemy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.kernels.field import GROUND, LEPTONS
from openrts.sim.systems import powers, superweapons
from openrts.sim.systems.difficulty import listed_for
from openrts.sim.systems.teams.threat_map import ThreatMap

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.catalogue import Stats
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_CROWD = 3 * LEPTONS
# The ion cannon's ratings where the rules give none: of what would outlast the blast, and of what would not.
_STURDY = {Kind.STRUCTURE: 3}
_FRAIL = {Kind.STRUCTURE: 4, Kind.UNIT: 2, Kind.INFANTRY: 2}


def fire_what_is_ready(world: World, house: House) -> None:
    if house.iq < world.catalogue.superweapons_iq and not world.scenario.basic.multiplayer:
        return
    for name in [name for name, (ready, _) in house.superweapons.items() if ready <= world.frame]:
        target = _target(world, house, house.enemy, superweapons.kind_of(world, name)) if house.enemy else None
        if target:
            aims = world.system(powers.Powers).aims if world.catalogue.mechanics.powers else {}
            superweapons.launch_by_itself(world, house, name, aims.get(house) or world.ground.cell(target.node))


def _target(world: World, house: House, enemy: House, kind: str) -> Actor | None:
    """The computer never fires an EM pulse or raises its firestorm wall. Its drop pods land in its own base."""
    if world.catalogue.mechanics.powers:
        return _target_of_power(world, house, enemy, kind)
    match kind:
        case "ioncannon":
            return _best_rated(world, house, enemy)
        case "multimissile" | "chemmissile":
            return max(enemy.buildings(), key=ThreatMap(world, house).at, default=None)
        case "hunterseeker" | "droppod":
            return next(iter(house.buildings()), None)
    return None


def _target_of_power(world: World, house: House, enemy: House, kind: str) -> Actor | None:
    """Only a team's script fires the iron curtain or the chronosphere."""
    match kind:
        case "multimissile" | "lightningstorm":
            return _best_rated(world, house, enemy)
        case "paradrop" | "amerparadrop":
            return next(iter(enemy.buildings()), None)
        case "psychicdominator" | "geneticconverter":
            prey = [each for each in enemy.troops() if kind == "psychicdominator" or each.stats.kind is Kind.INFANTRY]
            return max(prey, key=lambda each: sum(each.is_within(_CROWD, other) for other in prey), default=None)
    return None


def _best_rated(world: World, house: House, enemy: House) -> Actor | None:
    damage = world.catalogue.combat.get_int("IonCannonDamage", 700)

    def rating(actor: Actor) -> int:
        if actor.strength > damage and not world.catalogue.mechanics.powers:
            return _STURDY.get(actor.stats.kind, 1)
        role, usual = _role(world, actor.stats), _FRAIL.get(actor.stats.kind, 1)
        return listed_for(world, house, f"AIIonCannon{role}Value", usual) if role else usual

    ratings = {each: rating(each) for each in enemy.actors.values() if each.on_map and each.altitude == GROUND}
    best = max(ratings.values(), default=0)
    return world.dice.pick([each for each in ratings if ratings[each] == best]) if ratings else None


def _role(world: World, stats: Stats) -> str | None:
    """Name the first of the rules' ratings that fits a type."""
    yards = world.scenario.rules.section("AI").get_list("BuildConst")
    roles = {
        Kind.INFANTRY: {"Engineer": stats.engineer, "Thief": stats.thief},
        Kind.STRUCTURE: {
            "ConYard": stats.type.factory is Kind.STRUCTURE,
            "WarFactory": stats.type.factory is Kind.UNIT,
            "Power": stats.type.power > 0,
            "BaseDefense": stats.flag("IsBaseDefense"),
            "Plug": stats.flag("IsPlug"),
            "Temple": stats.flag("IsTemple"),
            "Helipad": stats.flag("HoverPad"),
        },
        Kind.UNIT: {"Harvester": stats.harvester, "MCV": stats.type.deploys_into in yards, "APC": stats.seats > 0},
    }
    return next((role for role, fits in roles.get(stats.kind, {}).items() if fits), None)
