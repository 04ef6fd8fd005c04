"""The duties that make the most of soldiers: digging in, holding buildings, disguises and paratroopers."""

from __future__ import annotations

from openrts.analysis.solve.player import forces, harvest
from openrts.analysis.solve.player.odds import damage_rate
from openrts.analysis.solve.player.pilot import Pilot
from openrts.analysis.solve.player.words import located, named, squad_words
from openrts.formats.play import Order
from openrts.scenario import Kind, cell_words
from openrts.sim.play.view import LEPTONS, ActorView, Lodging

_WITHIN_A_DASH = 7 * LEPTONS  # Soldiers go no further than this for a building to hold.
_COVERS = 6 * LEPTONS
_PARADROPS = ("paradrop", "amerparadrop")


def dig_in(pilot: Pilot) -> None:
    """Deploy the soldiers who are firing from where they stand, if their other weapon does more."""
    ready = [
        each
        for each in forces.army(pilot)
        if each.target and each.stats.roles.digs_in and not each.dug_in and not each.next_node and _gains(pilot, each)
    ]
    if ready:
        pilot.command("deploy", ready, f"dig in {squad_words(ready)}")


def _gains(pilot: Pilot, soldier: ActorView) -> bool:
    foe = pilot.world.actors.get(soldier.target)
    weapons = soldier.stats.deployed_weapons
    if foe is None or not weapons or not soldier.is_within(weapons[0].range, foe):
        return False
    return damage_rate(weapons, foe.stats) > damage_rate(soldier.weapons, foe.stats)


def hold_buildings(pilot: Pilot) -> None:
    """Put idle soldiers into the buildings beside what is under attack, and call them out when the army needs them."""
    if not pilot.is_due:
        return
    held = [each for each in pilot.forces() if each.passengers and each.stats.roles.lodging is Lodging.GARRISON]
    if not pilot.is_alert:
        spare = [each for each in held if not each.tag and not each.target]
        if spare and pilot.quarry and not forces.army(pilot):
            pilot.command("unload", spare, f"leave {squad_words(spare)}")
        return
    idle = [
        each
        for each in forces.army(pilot)
        if each.stats.roles.occupier and not each.goal and each not in pilot.occupied | pilot.spared
    ]
    assets = [each for each in (*pilot.forces(), *pilot.vital) if each.stats.is_building and each.on_map]
    for foe, prey in forces.threats(pilot, assets).items() if idle else ():
        for building in pilot.world.near(foe, _COVERS) if foe.gait and not foe.is_flying else ():
            able = (each for each in idle if each.is_within(_WITHIN_A_DASH, building))
            party = [each for each in able if pilot.world.may_lodge(each, building)][: building.room]
            if party and not building.tag and building.stats.roles.lodging is Lodging.GARRISON:
                words = f"hold {located(building)} with {squad_words(party)}, to cover {named(prey)}"
                pilot.command("enter", party, words, target=building)
                return


def disguise_spies(pilot: Pilot) -> None:
    """Have each spy who deceives nobody copy an enemy soldier, as soon as one has been seen."""
    spies = [each for each in pilot.forces() if each.stats.roles.disguises and forces.is_free(each)]
    spies = [each for each in spies if not each.disguise_house or each.house.is_ally(each.disguise_house)]
    for model in pilot.world.actors.values() if spies else ():
        is_a_soldier = model.stats.kind is Kind.INFANTRY and not model.stats.flag("NotHuman")
        if is_a_soldier and pilot.is_hostile(model) and not model.house.passive and pilot.can_see(model):
            pilot.command("disguise", spies, f"disguise {squad_words(spies)} as {named(model)}", target=model)
            return


def call_paratroopers(pilot: Pilot) -> None:
    """They are dropped on the army, while nobody is firing at it."""
    house, rules = pilot.world.player, pilot.world.scenario.rules
    if not pilot.is_due or pilot.is_alert or pilot.world.input_locked:
        return
    for name, (ready, _) in list(house.superweapons.items()):
        if ready < pilot.frame and rules.section(name).get_str("Type").lower() in _PARADROPS:
            ashore = [each for each in forces.army(pilot) if not each.stats.roles.naval and not each.is_flying]
            for unit in forces.main_body(ashore)[:1]:
                order = Order("launch", house=house.name, type=name, at=unit.cell)
                pilot.give(order, f"drop paratroopers at {cell_words(unit.cell)}", "drop paratroopers")


DUTIES = (dig_in, hold_buildings, disguise_spies, call_paratroopers, harvest.send_slavers)
