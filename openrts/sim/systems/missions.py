"""Putting an object on a mission, which comes down to setting the columns that the kernels act on."""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from openrts.scenario import Kind, Land
from openrts.sim.kernels import field
from openrts.sim.kernels.field import ANY_DISTANCE, LEPTONS, PLAYABLE
from openrts.sim.kernels.targets import ARMS_LENGTH
from openrts.sim.state.abilities import Ability
from openrts.sim.state.actor import AREA_GUARD, GUARD, HUNT, MOVE, PATROL, RANK_ELITE, SELLING, Actor, Mission, Spot
from openrts.sim.state.armament import armor_bit
from openrts.sim.state.catalogue import Weapon
from openrts.sim.state.roles import Lodging
from openrts.triggers.host import NEVER

if TYPE_CHECKING:
    from openrts.sim.state.world import World

WIDEST_AREA = 16 * LEPTONS  # that an object on Area Guard looks over
FARTHEST_SIGHT = 10  # cells; the game uncovers no more at once
_EVERY_ARMOR = -1  # every bit is set
_ERRANDS = (Mission.ENTER, Mission.CAPTURE, Mission.SABOTAGE)
_BOARDING = (Mission.ENTER, Mission.UNLOAD)
_ENDS_WITH_TARGET = (Mission.ATTACK, *_ERRANDS)
_ALL_OUT = (Mission.HUNT, Mission.RESCUE)
_STANDING = (Mission.GUARD, Mission.STICKY)
_DRIVING = (Mission.MOVE, Mission.HARVEST)


def allows(world: World, mission: Mission, key: str) -> bool:
    """Read a switch in the mission's section of the rules: Recruitable, Retaliate, NoThreat or Paralyzed."""
    return mission in world.catalogue.missions_with[key]


def assign(world: World, actor: Actor, mission: Mission) -> None:
    """Drop what it was doing. A step that is under way is finished first."""
    if actor.mission is SELLING:
        return
    if mission is not actor.mission:
        _announce(world, actor)
    actor.mission = mission
    actor.target = actor.ordered = actor.goal = actor.route_end = 0
    actor.route_falls_short = False
    actor.errand = None
    actor.post = actor.next_node or actor.node
    _watch(world, actor)


def _announce(world: World, actor: Actor) -> None:
    """Wake the teams that care when an object gives up its mission: its own, and those that it could not join."""
    if actor.team and actor.team.resting:
        actor.team.wake(world)
    if not is_recruitable(world, actor.mission):
        world.call_recruiters(actor)


def is_recruitable(world: World, mission: Mission) -> bool:
    return mission not in _BOARDING and mission in world.catalogue.missions_with["Recruitable"]


def idle(world: World, actor: Actor, *, is_new: bool = False) -> None:
    """Put an object on the mission that it takes when nobody has work for it."""
    if actor.loaner and not actor.team and not actor.passengers:
        retreat(world, actor)
        return
    mission = GUARD
    if actor.stats.harvester and not actor.team:
        if is_new or not actor.house.human or world.ground.is_tiberium(actor.next_node or actor.node):
            mission = Mission.HARVEST
    elif actor.gait and not actor.team and _roams(world, actor):
        mission = AREA_GUARD
    assign(world, actor, mission)
    come_to_ground(world, actor)


def _roams(world: World, actor: Actor) -> bool:
    """Say whether an idle object guards the area around it, and not just its own place."""
    stats, house = actor.stats, actor.house
    is_clever = house.iq >= world.catalogue.guard_area_iq
    if stats.roles.guards_area:
        return True
    if stats.is_aircraft:
        return bool(actor.weapons) and not house.human
    if stats.is_vehicle:
        return bool(actor.weapons) and (is_clever or Ability.GUARD_AREA in actor.abilities)
    if house.human:
        return Ability.GUARD_AREA in actor.abilities
    return is_clever and bool(actor.weapons or stats.cure)


def come_to_ground(world: World, actor: Actor) -> None:
    """Send what hangs in the air, or under the ground, to the nearest place where it can stand."""
    if actor.altitude != field.GROUND and not actor.stats.is_aircraft and not actor.stats.roles.hovers:
        head_for(world, actor, actor.next_node or actor.node)


def move(world: World, actor: Actor, node: int, mission: Mission = Mission.MOVE) -> None:
    if actor.gait:
        assign(world, actor, mission)
        head_for(world, actor, node)


def head_for(world: World, actor: Actor, node: int) -> None:
    """Set a goal, and keep the mission."""
    actor.destination = actor.goal = node
    actor.route_end = world.ground.wakes[actor.slot] = 0
    actor.route_falls_short = False
    if actor.gait != field.WALKS and actor.bulk and not actor.stats.roles.hovers:
        actor.goal = world.ground.nearest_open(actor.graph, node, bulk=actor.bulk) or node
    listen(world, actor)


def retreat(world: World, actor: Actor) -> None:
    """Make for the nearest ground outside the playable area."""
    move(world, actor, world.ground.nearest_border(actor.node), Mission.RETREAT)


def attack(world: World, actor: Actor, target: Spot, mission: Mission = Mission.ATTACK) -> None:
    """Go for a target. Soldiers who walk into buildings do that in place of shooting."""
    if mission is Mission.ATTACK and isinstance(target, Actor):
        mission = _approach(actor, target) or mission
    assign(world, actor, mission)
    pursue(world, actor, target)


def pursue(world: World, actor: Actor, target: Spot) -> None:
    """Follow a target until it is gone, and keep the mission."""
    actor.target, actor.ordered = target.slot, True
    actor.route_end = world.ground.wakes[actor.slot] = 0
    actor.route_falls_short = False
    actor.leash = ANY_DISTANCE if actor.gait else 0
    if actor.stats.closes_in and (weapon := best_weapon(actor, target)):
        actor.ground_range = weapon.range
    if actor.gait == field.WALKS:
        world.ground.graph(actor.graph)


def _approach(actor: Actor, target: Actor) -> Mission | None:
    if not actor.stats.is_soldier:
        return None
    if Ability.C4 in actor.abilities and target.stats.is_structure:
        return Mission.SABOTAGE if target.stats.roles.takes_charges else None
    if target.stats.roles.lodging is Lodging.GARRISON and not actor.house.human and may_lodge(actor, target):
        return Mission.ENTER
    walks_in = target.stats.is_building and actor.stats.infiltrates and not actor.stats.saboteur
    if walks_in and not actor.house.human:  # The computer needs no cursor.
        return Mission.CAPTURE
    takes_it = walks_in or actor.stats.thief or _may_drive(actor, target)
    return Mission.CAPTURE if takes_it and may_enter(actor, target) else None


def _may_drive(soldier: Actor, target: Actor) -> bool:
    return target.house.passive and target.stats.kind is Kind.UNIT and soldier.stats.flag("CanDrive")


def may_enter(soldier: Actor, target: Actor) -> bool:
    """Say whether a soldier can be sent into a building or a vehicle that is not there to carry him."""
    stats, is_ally = target.stats, soldier.house.is_ally(target.house)
    if _may_drive(soldier, target):
        return True
    if soldier.stats.thief and not stats.is_building:
        is_vehicle = stats.kind is Kind.UNIT or (stats.kind is Kind.AIRCRAFT and not target.is_flying)
        return is_vehicle and target.house is not soldier.house and not stats.traits & field.TRAIN
    if not stats.is_building or not soldier.stats.infiltrates:
        return False
    is_whole_building = stats.counts_as is Kind.STRUCTURE and stats.flag("Repairable", True)
    if soldier.stats.engineer and stats.flag("BridgeRepairHut"):
        return True
    if soldier.stats.engineer and (is_ally or (stats.roles.lodging and target.house.passive)):
        return target.is_damaged and (is_whole_building or stats.flag("IsMobileWar"))
    return not is_ally and stats.flag("Spyable" if soldier.stats.roles.spy else "Capturable")


def may_lodge(lodger: Actor, building: Actor) -> bool:
    """Say whether a garrison, a tank bunker, a reactor or a grinder would take an object in now."""
    roles, kind, is_own = building.stats.roles, lodger.stats.kind, building.house is lodger.house
    if not roles.lodging or building.room <= 0 or building.mission is Mission.SELLING or not lodger.gait:
        return False
    match roles.lodging:
        case Lodging.GARRISON:
            is_open = (is_own or building.house.passive) and building.strength > roles.ruined_at
            return is_open and lodger.stats.roles.occupier and not lodger.enthralled
        case Lodging.TANK_BUNKER:
            fits = kind is Kind.UNIT and lodger.stats.flag("Bunkerable", True) and not lodger.enthralled
            return is_own and fits and bool(lodger.weapons)
        case Lodging.REACTOR:
            return is_own and kind is Kind.INFANTRY
    return is_own and kind is not Kind.AIRCRAFT


def classify(world: World, actor: Actor) -> None:
    """Work out the bit by which weapons know an object: by its armor, by where it stands, and by its mind."""
    roles = actor.stats.roles
    is_in_water = actor.node < world.ground.cells and world.scenario.grid.land.item(actor.node) == Land.WATER
    afloat = is_in_water if roles.amphibious else roles.naval
    actor.armor_bit = armor_bit(actor.stats, afloat=bool(afloat), mind_proof=roles.mind_proof or actor.enthralled)


def can_attack(actor: Actor, target: Spot) -> bool:
    if not isinstance(target, Actor):
        return actor.ground_range > 0
    return bool(_approach(actor, target) or best_weapon(actor, target))


def best_weapon(actor: Actor, target: Spot, *, webs: bool = True) -> Weapon | None:
    """Pick the weapon that does most against the target's armor, of those that can hit it where it is."""
    armor, bit = (target.stats.armor, target.armor_bit) if isinstance(target, Actor) else (0, -1)
    in_air = target.altitude == field.AIR
    best = None
    for weapon in actor.weapons:
        fits = (weapon.hits_air if in_air else weapon.hits_ground) and weapon.targets & bit
        fits = fits and (webs or not weapon.warhead.web_frames or len(actor.weapons) == 1)
        if fits and (best is None or weapon.warhead.verses[armor] > best.warhead.verses[armor]):
            best = weapon
    return best


def lose_target(world: World, actor: Actor) -> None:
    """Go back to what it was doing before the fight."""
    actor.target = actor.ordered = actor.route_end = 0
    actor.route_falls_short = False
    if actor.mission in _ENDS_WITH_TARGET:
        idle(world, actor)
    else:
        _watch(world, actor)
        if actor.mission is AREA_GUARD and actor.gait and not actor.goal:
            head_for(world, actor, actor.post)
        elif not actor.goal:
            come_to_ground(world, actor)
    if actor.team:
        actor.team.wake(world)


def take_stance(world: World, actor: Actor) -> None:
    """Bring all that the kernels know of an object into line with its owner, its rank and its mission."""
    stats, house = actor.stats, actor.house
    _apply_abilities(world, actor)
    actor.house_bit = house.bit
    actor.foes = -1 if actor.berserk else ~house.allies & world.combatants
    sees_through = stats.sees_through_disguise or (world.catalogue.sees_through_disguise and not house.human)
    actor.overlooks = field.DISGUISED * (not sees_through) | field.TRAIN * stats.thief
    shares_sight = (
        house is world.player or house.bit & world.spied or (world.ally_reveal and house.is_ally(world.player))
    )
    sight = int(stats.type.sight * world.factor(actor, Ability.SIGHT)) if shares_sight else 0
    actor.sight = min(max(sight, 0), FARTHEST_SIGHT)
    _watch(world, actor)


def _watch(world: World, actor: Actor) -> None:
    """Work out, from its mission and its weapons, what it looks for and how far it will go after it."""
    stats, mission, is_human = actor.stats, actor.mission, actor.house.human
    _arm(actor)
    armed = bool(actor.weapons)
    is_spared = mission in world.catalogue.missions_with["NoThreat"]
    if world.harvesters_immune and is_under_truce(world, actor):
        is_spared = True
    if stats.roles.beneath_notice and not actor.enthralled and (actor.house.passive or not stats.is_building):
        is_spared = True
    defends = field.DEFENCE if stats.is_building and armed and stats.traits else 0
    actor.traits = 0 if is_spared else stats.traits | defends
    actor.touches = mission in _ERRANDS
    is_picky = is_human and mission is not HUNT
    actor.needs_discovery = is_picky and not world.scenario.basic.multiplayer
    wants = field.ANYTHING
    if is_picky and not actor.team:
        wants = field.ANYTHING & ~field.BUILDING | field.DEFENCE * (stats.is_vehicle or stats.is_aircraft)
    scan_range, leash = _vigilance(actor) if armed else (0, 0)
    if mission is HUNT and not armed and (stats.infiltrates or stats.thief):
        scan_range = leash = ANY_DISTANCE
        actor.touches, actor.hurts = True, _EVERY_ARMOR
        wants = field.VEHICLE if stats.thief else field.CAPTURABLE
    actor.wants, actor.scan_range = wants, scan_range
    if not actor.ordered:
        actor.leash = leash if actor.gait else 0
    if actor.leash and actor.gait == field.WALKS:
        world.ground.graph(actor.graph)
    world.ground.wakes[actor.slot] = 0
    listen(world, actor)
    world.hooks.on_mission(world, actor)


def is_under_truce(world: World, actor: Actor) -> bool:
    """Say whether the map's `HarvesterImmune` keeps scans and blasts off an object."""
    return world.harvesters_immune and actor.stats in world.catalogue.listed_types("HarvesterUnit")


def _apply_abilities(world: World, actor: Actor) -> None:
    stats, abilities = actor.stats, actor.abilities
    actor.senses = max(ARMS_LENGTH, stats.roles.sonar * LEPTONS) if Ability.SENSORS in abilities else 0
    if Ability.CLOAK in abilities and not actor.can_cloak and not actor.cloak_is_fixed:
        actor.visible_until, actor.can_cloak = world.frame, True
    if not stats.gait:
        return
    handicap = actor.house.handicap("Airspeed" if stats.is_aircraft else "Groundspeed")
    actor.speed = min(max(int(stats.speed * handicap * world.factor(actor, Ability.FASTER)), 1), LEPTONS)
    is_poisoned = stats.is_soldier and Ability.TIBERIUM_PROOF not in abilities
    feels_tiberium = is_poisoned or Ability.TIBERIUM_HEAL in abilities
    actor.notices = field.HEARD | field.TIBERIUM * feels_tiberium | field.VEINS * (Ability.VEIN_PROOF not in abilities)


def listen(world: World, actor: Actor) -> None:
    """Tell the kernels where anything can come of the object's arrival."""
    stats, tag, goal = actor.stats, actor.tag, actor.goal
    is_tagged, flies = tag and tag.alive and tag.hears_steps, stats.gait == field.FLIES
    if is_tagged or stats.roles.amphibious or actor.follower or (flies and world.firestorms):
        actor.heard = field.EVERYWHERE
    elif actor.visible_until != NEVER:
        actor.heard = field.BY_DETECTORS
    elif (flies and world.listeners.hears_flight) or (goal and not world.ground.has_mark(goal, PLAYABLE)):
        actor.heard = field.AT_BOUNDARIES
    else:
        actor.heard = field.NOWHERE


def _arm(actor: Actor) -> None:
    stats = actor.stats
    weapons = stats.elite_weapons if actor.rank >= RANK_ELITE else stats.weapons
    if actor.upgrades:
        weapons = next((upgrade.weapons for upgrade in actor.upgrades if upgrade.weapons), weapons)
    if actor.loadout is not None:
        weapons = actor.loadout
    if not actor.switched_on or actor.ammo == 0 or (stats.needs_power and actor.house.low_power):
        weapons = ()
    if weapons is not actor.weapons or (weapons and not actor.hurts) or stats.closes_in:
        actor.weapons = weapons
        actor.ground_range = max((weapon.range for weapon in weapons if weapon.hits_ground), default=0)
        actor.air_range = max((weapon.range for weapon in weapons if weapon.hits_air), default=0)
        actor.hurts = reduce(or_, (weapon.seeks for weapon in weapons), 0)
        if stats.closes_in and weapons:
            actor.ground_range = weapons[0].range


def _vigilance(actor: Actor) -> tuple[int, int]:
    """Say how far an armed object looks for targets on its mission, and how far from its post it follows one."""
    stats, mission, human = actor.stats, actor.mission, actor.house.human
    roles, lookout = stats.roles, stats.lookout
    if ((human and stats.holds_fire) or roles.never_scans) and mission is not HUNT:
        return 0, 0
    if mission in _ALL_OUT:
        return ANY_DISTANCE, ANY_DISTANCE
    reach = max(actor.ground_range, actor.air_range, ARMS_LENGTH)
    if mission is AREA_GUARD:
        area = min(2 * (stats.guard_range or lookout or reach), WIDEST_AREA)
        return area, area + reach
    if mission is PATROL:
        return max(stats.guard_range, lookout, reach), ANY_DISTANCE
    if mission is GUARD and lookout:
        return lookout, lookout + reach
    if mission in _STANDING:
        looks = roles.underwater or not (human and actor.gait and actor.can_cloak)
    elif mission in _DRIVING and roles.fires_on_the_move:
        looks = True
    else:
        is_free = mission is MOVE and not human and not (actor.team and actor.team.definition.suicide)
        looks = is_free and not stats.stops_to_fire
    return reach if looks else 0, 0
