"""Crates lie where the map puts them and where trucks and trains are destroyed, and give something to their finder."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate, product
from typing import TYPE_CHECKING

import numpy as np

from openrts.formats.values import atoi, parse_float
from openrts.scenario import Cell, Kind
from openrts.sim.kernels.field import GROUND, HEARD, LEPTONS
from openrts.sim.state.abilities import Ability
from openrts.sim.state.catalogue import ON_FOOT, leptons
from openrts.sim.state.ground import WIDEST_RADIUS
from openrts.sim.state.system import System
from openrts.sim.systems import blasts, damage, lifecycle, missions, ranks, sight, superweapons
from openrts.sim.systems.tiberium import Fields
from openrts.triggers.host import NEVER

if TYPE_CHECKING:
    from openrts.formats.ini import Section
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.world import World

_MOST_BONUS = 900  # credits on top of a crate's figure, outside a campaign
_MOST_VEHICLES = 50


class Crates(System):
    CONTAINERS = ("lying", "overlays", "chosen")

    def __init__(self, world: World) -> None:
        self.lying: dict[int, bool] = {}  # by node, whether tags hear of it
        self.overlays: dict[int, str] = {}  # by node, which decides what it holds in a campaign
        self.chosen: dict[int, str] = {}  # by node, what an action has put in it
        self.train_cargo = world.scenario.basic.section.get_bool("TrainCrate")

    def start(self, world: World) -> None:
        """Outside a campaign, the game discards the crates that the map has."""
        rules, overlay = world.scenario.rules, world.scenario.grid.overlay
        for number in () if world.scenario.basic.multiplayer else np.flatnonzero(np.bincount(overlay.ravel())).tolist():
            kind = rules.section(rules.registry("OverlayTypes").at(number) or "")
            for node in np.flatnonzero(overlay == number).tolist() if kind.get_bool("Crate") else ():
                self._place(world, node, kind)

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        rules, is_train = world.scenario.rules, wreck.stats.flag("IsTrain")
        allowed = self.train_cargo if is_train else world.scenario.basic.section.get_bool("TruckCrate")
        if allowed and wreck.stats.flag("CarriesCrate"):
            self._place(world, wreck.node, rules.section(_rules(world).get_str("WoodCrateImg", "CRATE")))

    def on_arrive(self, world: World, actor: Actor) -> None:
        """Tags hear only of a crate whose overlay says so. If the finder's own trigger kills it, the crate stays."""
        node = actor.node
        if node not in self.lying or not _collects(world, actor):
            return
        if self.lying[node]:
            world.logic.offer(actor, "picks_up_crate")
        if actor.on_map and node in self.lying:
            if self.lying.pop(node):
                world.logic.take_crate()
            overlay = self.overlays.pop(node)
            contents = self.chosen.pop(node, None) or _contents(world, actor, overlay)
            world.report("crate", actor, contents=contents)
            if effect := _EFFECTS[contents]:
                effect(world, actor, _figure(world, contents))

    def create(self, world: World, cell: Cell, number: int) -> None:
        """Leave a crate on the nearest free ground. A number that names no contents leaves them to the overlay."""
        node = world.ground.nearest_open(ON_FOOT, world.ground.node(cell), radius=8)
        if node and node not in self.lying:
            self._place(world, node, world.scenario.rules.section(_rules(world).get_str("WoodCrateImg", "CRATE")))
            if 0 <= number < len(_NUMBERED):
                self.chosen[node] = _NUMBERED[number]

    def _place(self, world: World, node: int, kind: Section) -> None:
        self.lying[node], self.overlays[node] = kind.get_bool("CrateTrigger"), kind.name
        world.ground.field.marks[node % world.ground.cells] |= HEARD


def _rules(world: World) -> Section:
    return world.scenario.rules.section("CrateRules")


def _collects(world: World, actor: Actor) -> bool:
    """The computer leaves crates alone, but for its vehicles outside a campaign."""
    house = actor.house
    return house.human or (world.scenario.basic.multiplayer and actor.stats.kind is Kind.UNIT and not house.passive)


def _contents(world: World, finder: Actor, overlay: str) -> str:
    """In a campaign the overlay decides, and elsewhere the shares of `[Powerups]` do."""
    if world.scenario.basic.multiplayer:
        contents = _draw(world)
        return "Money" if contents == "Squad" or _is_wasted(finder, contents) else contents
    rules, named = _rules(world), "Money"
    for image, key, usual in (("CrateImg", "SilverCrate", "HealBase"), ("WoodCrateImg", "WoodCrate", "Money")):
        if rules.get_str(image).upper() == overlay.upper():
            named = rules.get_str(key, usual)
    return next((name for name in _EFFECTS if name.upper() == named.upper() != "SQUAD"), "Money")


def _draw(world: World) -> str:
    powerups = world.scenario.rules.section("Powerups")
    totals = list(accumulate(max(atoi(powerups.get_str(name)), 0) for name in _EFFECTS))
    return list(_EFFECTS)[bisect_right(totals, world.dice.below(totals[-1]))] if totals[-1] else "Money"


def _is_wasted(finder: Actor, contents: str) -> bool:
    if contents in _BOOSTS:
        return _BOOSTS[contents] in dict(finder.boosts) or (contents == "Firepower" and not finder.weapons)
    if contents == "Unit":
        return finder.house.tally[Kind.UNIT] > _MOST_VEHICLES
    return contents == "Cloak" and finder.visible_until != NEVER


def _figure(world: World, contents: str) -> float:
    fields = world.scenario.rules.section("Powerups").get_list(contents)
    at = 3 if world.catalogue.mechanics.ships else 2  # a field before it says whether the crate may float
    return min(max(parse_float(fields[at], 0), 0), 1e6) if len(fields) > at else 0


def _around(world: World, finder: Actor) -> list[Actor]:
    """List what is on the ground within the crate's reach, whoever owns it."""
    radius = min(leptons(_rules(world).get_float("CrateRadius", 2.5)), WIDEST_RADIUS * LEPTONS)
    return [each for each in world.near(finder.x, finder.y, radius) if each.altitude == GROUND]


def _pay(world: World, finder: Actor, figure: float) -> None:
    multiplayer = world.scenario.basic.multiplayer
    fixed = 0 if multiplayer else _rules(world).get_int("SoloCrateMoney", 2000)
    world.pay(finder.house if multiplayer else world.player, fixed or int(figure) + world.dice.below(_MOST_BONUS + 1))


def _give_vehicle(world: World, finder: Actor, figure: float) -> None:
    rules, house = world.scenario.rules, finder.house
    side = (rules.countries.at(house.acts_like) or "").upper()
    goodies = [
        each
        for each in rules.types(Kind.UNIT)
        if each.section.get_bool("CrateGoodie") and side in map(str.upper, each.owners)
    ]
    harvester = rules.find_type(next(iter(world.catalogue.general.get_list("HarvesterUnit")), ""), Kind.UNIT)
    if harvester and house.owned_with("Refinery") and not house.stock.get(harvester.id):
        goodies = [harvester]
    kind = rules.find_type(_rules(world).get_str("UnitCrateType"), Kind.UNIT) or (goodies and world.dice.pick(goodies))
    if not kind:
        _pay(world, finder, figure)
        return
    vehicle = lifecycle.create_extra(world, world.catalogue.stats(kind.id, Kind.UNIT), house)
    if lifecycle.place_or_remove(world, vehicle, finder.node):
        missions.idle(world, vehicle, is_new=True)
    else:
        _pay(world, finder, figure)


def _heal_all(world: World, finder: Actor, _: float) -> None:
    for actor in list(finder.house.actors.values()):
        damage.heal(world, actor, actor.stats.type.strength)


def _cloak(world: World, finder: Actor, _: float) -> None:
    for actor in _around(world, finder):
        if not actor.cloak_is_fixed:
            actor.visible_until, actor.can_cloak = min(actor.visible_until, world.frame), True
            missions.listen(world, actor)


def _promote(world: World, finder: Actor, steps: float) -> None:
    for actor in filter(ranks.is_trainable, _around(world, finder)):
        ranks.set_rank(world, actor, actor.rank + int(steps))


def _boost(ability: Ability) -> Callable[[World, Actor, float], None]:
    def boost(world: World, finder: Actor, factor: float) -> None:
        for actor in _around(world, finder):
            if ability not in dict(actor.boosts) and factor >= 0.01:
                actor.boosts += ((ability, round(100 * factor)),)
                missions.take_stance(world, actor)

    return boost


def _explode(world: World, finder: Actor, points: float) -> None:
    (x, y), warhead = finder.cell, world.catalogue.c4_warhead
    blasts.strike(world, finder, int(points), warhead)
    for _ in range(5):
        cell = x + world.dice.between(-2, 2), y + world.dice.between(-2, 2)
        blasts.blast(world, world.passing_spot(cell), int(points), warhead)


def _burn(world: World, finder: Actor, points: float) -> None:
    spot = world.passing_spot(finder.cell)
    warhead = world.catalogue.warhead(world.catalogue.combat.get_str("FlameDamage"))
    blasts.strike(world, finder, int(points), warhead)
    blasts.blast(world, spot, int(points), warhead)


def _gas(world: World, finder: Actor, points: float) -> None:
    x, y = finder.cell
    name = next((each for each in world.scenario.rules.registry("Warheads") if each.upper() == "GAS"), None)
    if name is None:
        return
    for across, down in product((-1, 0, 1), repeat=2):
        blasts.blast(world, world.passing_spot((x + across, y + down)), int(points), world.catalogue.warhead(name))


def _sow(world: World, finder: Actor, _figure: float) -> None:
    x, y = finder.cell
    for _ in range(world.dice.between(10, 20)):
        cell = x + world.dice.between(-3, 3), y + world.dice.between(-3, 3)
        world.system(Fields).sow(world, world.ground.index(cell), 0, bails=2)


def _give_missile(world: World, finder: Actor, _: float) -> None:
    rules = world.scenario.rules
    missiles = (
        name for name in rules.registry("SuperWeaponTypes") if rules.section(name).get_str("Action").lower() == "nuke"
    )
    if name := next(missiles, None):
        superweapons.grant(world, finder.house, name, recharges=False)


def _for_the_player(change: Callable[[World], None]) -> Callable[[World, Actor, float], None]:
    return lambda world, finder, _: change(world) if finder.house is world.player else None


_NUMBERED = (
    *("Money", "Unit", "HealBase", "Cloak", "Explosion", "Napalm", "Money", "Darkness", "Reveal", "Armor", "Speed"),
    *("Firepower", "ICBM", "Invulnerability", "Veteran", "IonStorm", "Gas", "Tiberium", "Pod"),
)
_BOOSTS = {"Armor": Ability.STRONGER, "Speed": Ability.FASTER, "Firepower": Ability.FIREPOWER}
# None stands for contents that do nothing in the game either.
_EFFECTS: dict[str, Callable[[World, Actor, float], None] | None] = {
    "Money": _pay,
    "Unit": _give_vehicle,
    "HealBase": _heal_all,
    "Cloak": _cloak,
    "Explosion": _explode,
    "Napalm": _burn,
    "Darkness": _for_the_player(sight.reshroud),
    "Reveal": _for_the_player(sight.reveal_map),
    **{name: _boost(ability) for name, ability in _BOOSTS.items()},
    "ICBM": _give_missile,
    "Veteran": _promote,
    "Gas": _gas,
    "Tiberium": _sow,
    **dict.fromkeys(("Squad", "Invulnerability", "IonStorm", "Pod")),
}
