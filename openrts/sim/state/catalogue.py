"""What the simulator reads from the rules about types and weapons, in its own units."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

from openrts.formats.ini import Section
from openrts.formats.values import optional_name, parse_float
from openrts.scenario.ground import Locomotor, MovementZone, SpeedType
from openrts.scenario.objecttypes import ObjectType
from openrts.scenario.records import Kind
from openrts.scenario.rules import Rules
from openrts.sim.kernels import field
from openrts.sim.kernels.field import ANY_DISTANCE, LEPTONS
from openrts.sim.state.abilities import FACTORS, Ability, read_abilities
from openrts.sim.state.actor import Mission
from openrts.sim.state.armament import Armament, WeaponEffect, armor_bit
from openrts.sim.state.mechanics import Mechanics
from openrts.sim.state.roles import Roles

FRAMES_PER_MINUTE = 900
KIND_NAMES = {Kind.UNIT: "vehicle", Kind.INFANTRY: "infantry", Kind.AIRCRAFT: "aircraft", Kind.STRUCTURE: "building"}

_WIDEST_BLAST = 11 * LEPTONS
_LASTING_EFFECTS = ("IsSonic", "IsRailgun", "UseFireParticles")  # a weapon with one of these fires no bursts
_LIFE_OF_A_WAVE, _FRAMES_UNDER_A_WAVE = 100, 80  # it takes twenty frames to reach its target
_PARTICLES_IN_A_STREAM = 20
_MISSION_SWITCHES = {"Recruitable": True, "Retaliate": True, "NoThreat": False, "Paralyzed": False}
_GAITS = {Locomotor.FLY: field.FLIES, Locomotor.JUMPJET: field.FLIES, Locomotor.TUNNEL: field.BURROWS}
TRAITS = {
    Kind.UNIT: field.VEHICLE,
    Kind.INFANTRY: field.INFANTRY,
    Kind.AIRCRAFT: field.AIRCRAFT,
    Kind.STRUCTURE: field.BUILDING,
}


def leptons(cells: float) -> int:
    return min(max(int(cells * LEPTONS), 0), ANY_DISTANCE // 2)


# Every way of walking has a graph, numbered by its place here. The last is the trains'.
WAYS = (*product(SpeedType, MovementZone), (SpeedType.TRACK, MovementZone.CRUSHER))
ON_FOOT = WAYS.index((SpeedType.FOOT, MovementZone.INFANTRY))
ON_TRACKS = WAYS.index((SpeedType.TRACK, MovementZone.NORMAL))
AFLOAT = WAYS.index((SpeedType.FLOAT, MovementZone.WATER))
ON_RAILS = len(WAYS) - 1


@dataclass(frozen=True, slots=True)
class Warhead:
    id: str
    verses: tuple[int, ...]  # percent, by armor
    spread: int
    breaks_walls: bool
    pulse: bool
    web_frames: int
    limpet: bool
    reach: int | None = None  # in leptons, where blasts go by CellSpread
    at_edge: int = 100  # the percentage of the damage that is done at that distance
    spares_allies: bool = False


@dataclass(frozen=True, slots=True)
class Weapon:
    id: str
    damage: int
    reload: int
    beam: int  # the frames that a railgun's beam or a sonic wave lasts, in which it can't fire again
    burst: int
    range: int
    hits_ground: bool
    hits_air: bool
    ion_sensitive: bool
    warhead: Warhead
    seeks: int = 0  # the armor bits of the targets that its bearer picks by itself
    targets: int = -1  # the armor bits of those that it can be fired at
    decloaks: bool = True
    effect: WeaponEffect | None = None
    figure: int = 0  # the rules' Damage, which an effect reads in its own way
    spawn: str = ""  # the aircraft that it launches


class Stats:
    """These are the keys of an object type that the simulator often asks about, each read once."""

    def __init__(self, type_: ObjectType, catalogue: "Catalogue") -> None:
        section = type_.section
        self.type = type_
        self.id = type_.id
        self.kind = type_.kind
        self.flag: Callable[..., bool] = cache(section.get_bool)
        self.is_building: bool = type_.kind is Kind.STRUCTURE
        self.is_vehicle = type_.kind is Kind.UNIT
        self.is_soldier = type_.kind is Kind.INFANTRY
        self.is_aircraft = type_.kind is Kind.AIRCRAFT
        self.roles = Roles(type_, catalogue)
        self.armor_count = len(catalogue.armors)
        self.armor = catalogue.armors.index(type_.armor) if type_.armor in catalogue.armors else 0
        self.armor_bit = armor_bit(self, afloat=self.roles.naval, mind_proof=self.roles.mind_proof)
        self.speed = type_.speed * LEPTONS // 100
        self.gait = field.FIXED if self.is_building or not self.speed else _GAITS.get(type_.locomotor, field.WALKS)
        self.bulk = {Kind.INFANTRY: 1, Kind.UNIT: field.FULL}.get(type_.kind, 0)
        self.graph = self._graph()
        self.armament = Armament(type_, catalogue)
        self.weapons, self.elite_weapons = self._weapons(catalogue)
        self.deployed_weapons = self.armament.deployed(elite=False) if self.roles.digs_in else ()
        self.lookout = self.armament.lookout if catalogue.mechanics.special_weapons else 0
        # Its second weapon is only for orders, and it goes as near as that needs.
        self.closes_in = catalogue.mechanics.special_weapons and len(self.weapons) > 1 and not self.weapons[1].seeks
        primary = catalogue.weapon(type_.primary) if type_.primary else None
        self.cure = primary if primary and primary.damage < 0 else None
        self.abilities = read_abilities(type_)  # by rank
        self.cloaks = self.flag("Cloakable")
        self.holds_fire = self.flag("NoAutoFire") or (type_.kind is Kind.UNIT and self.flag("DeployToFire"))
        # A vehicle with no turret can bring its hull round to a target only once it has stopped.
        self.stops_to_fire = type_.kind is Kind.UNIT and (self.flag("NoMovingFire") or not self.flag("Turret"))
        self.sees_through_disguise = self.flag("DetectDisguise")
        self.guard_range = leptons(section.get_float("GuardRange"))
        self.ammo = section.get_int("Ammo", -1) if type_.kind is Kind.AIRCRAFT else -1
        self.seats = self.roles.berths or type_.passengers or int(self.flag("Carryall"))
        self.size = section.get_int("Size", 1)  # the seats that it takes
        self.immune = self.flag("Immune")
        self.type_immune = self.flag("TypeImmune")
        self.harvester = self.flag("Harvester")
        self.storage = max(section.get_int("Storage"), 0)
        granted = map(section.get_str, ("SuperWeapon", "SuperWeapon2"))
        self.superweapons = tuple(filter(None, map(optional_name, granted)))
        self.docks = frozenset(map(str.upper, section.get_list("Dock")))
        self.owners = frozenset(map(str.upper, type_.owners))
        # A house builds one thing at a time on each line. Ships and defences may have lines of their own.
        is_apart = section.get_str("BuildCat").lower() == "combat" if self.is_building else self.roles.naval
        self.line = type_.kind, is_apart and catalogue.mechanics.countries_build
        self.engineer = self.flag("Engineer")
        self.saboteur = self.flag("C4")
        self.thief = self.flag("VehicleThief") or self.flag("Thief")
        self.infiltrates = self.engineer or self.saboteur or self.roles.spy or self.flag("Infiltrate")
        self.lightning_rod = self.flag("LightningRod")
        self.gate = self.flag("Gate")
        self.unseen = self.flag("InvisibleInGame")
        self.needs_power = self.flag("Powered") and type_.power < 0
        self.undeploys_into = optional_name(section.get_str("UndeploysInto")) if self.is_building else None
        is_yard = self.flag("ConstructionYard") or type_.factory is Kind.STRUCTURE
        self.counts_as = Kind.UNIT if self.undeploys_into and not is_yard else type_.kind
        self.is_structure = self.counts_as is Kind.STRUCTURE  # a building that is no deployed vehicle
        self.traits = self._traits()

    def _weapons(self, catalogue: "Catalogue") -> tuple[tuple[Weapon, ...], tuple[Weapon, ...]]:
        """Return those of a rookie and those of an elite. A building that takes others in fires only for them."""
        kind = self.type
        if self.roles.lodging or self.roles.spawned:
            return (), ()
        if catalogue.mechanics.special_weapons:
            return self.armament.usual(elite=False), self.armament.usual(elite=True)
        usual, elite = catalogue.harmful(kind.primary, kind.secondary), optional_name(kind.section.get_str("Elite"))
        return usual, catalogue.harmful(elite, kind.secondary) if elite else usual

    def _graph(self) -> int:
        if self.roles.water_bound:  # so that one can tell where its ships can get to
            return AFLOAT
        if self.gait != field.WALKS:  # what flies or burrows needs one only to know where it can come down
            return ON_FOOT if self.kind is Kind.INFANTRY else ON_TRACKS
        return ON_RAILS if self.flag("IsTrain") else WAYS.index((self.type.speed_type, self.type.movement_zone))

    def _traits(self) -> int:
        if self.unseen or not self.flag("LegalTarget", True):
            return 0
        extras = {
            field.STORAGE: self.storage > 0,
            field.DISGUISED: self.kind is Kind.INFANTRY and self.flag("Disguised"),
            field.TRAIN: self.flag("IsTrain"),
            field.FACTORY: self.type.factory is not None,
            field.POWER: self.is_building and self.type.power > 0,
            field.CAPTURABLE: self.is_building and self.flag("Capturable"),
        }
        return TRAITS[self.counts_as] | sum(trait for trait, applies in extras.items() if applies)


class Catalogue:
    """The catalogue holds the stats, the weapons and the general figures of one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.mechanics = Mechanics.of(rules.profile)
        self.armors = rules.profile.armors
        self.general = rules.section("General")
        self.combat = rules.section("CombatDamage")
        self.stray = leptons(self.general.get_float("Stray", 2))
        self.close_enough = leptons(self.general.get_float("CloseEnough", 2.5))
        self.condition_red = rules.section("AudioVisual").get_float("ConditionRed", 0.5)
        self.min_damage = self.combat.get_int("MinDamage", 1)
        self.max_damage = self.combat.get_int("MaxDamage", 1000)
        self.condition_yellow = rules.section("AudioVisual").get_float("ConditionYellow", 0.5)
        self.rank_factors = {ability: self._rank_factor(ability, key) for ability, key in FACTORS.items()}
        self.sees_through_disguise = rules.section("AI").get_bool("AIDetectDisguise")  # for every computer house
        self._warheads: dict[str, Warhead] = {}
        self._weapons: dict[str, Weapon] = {}
        self.c4_warhead = self.warhead(self.combat.get_str("C4Warhead"))
        self.storm_warhead = self.warhead(self.general.get_str("IonStormWarhead", "IonWH"))
        self.production_iq = rules.section("IQ").get_int("Production", 5)
        self.harvester_iq = rules.section("IQ").get_int("Harvester", 3)
        self.superweapons_iq = rules.section("IQ").get_int("SuperWeapons", 4)
        self.guard_area_iq = rules.section("IQ").get_int("GuardArea", 4)
        self.missions_with = {key: self._missions_with(key, usual) for key, usual in _MISSION_SWITCHES.items()}
        self._lists: dict[tuple[str, Kind | None], tuple[Stats, ...]] = {}
        self._stats: dict[tuple[str, Kind | None], Stats] = {}

    def _rank_factor(self, ability: Ability, key: str) -> float:
        figure = max(self.general.get_float(key, 1), 0)
        if not self.mechanics.plain_factors:
            return 1 + figure
        return 1 / (figure or 1) if ability is Ability.ROF else figure or 1  # that figure scales the delay

    def stats(self, name: str, kind: Kind | None = None) -> Stats:
        if (name, kind) not in self._stats:
            type_ = self.rules.object_type(name, kind)
            stats = self._stats.get((type_.id, type_.kind)) or Stats(type_, self)
            self._stats[name, kind] = self._stats[type_.id, type_.kind] = stats
        return self._stats[name, kind]

    def listed_types(self, key: str, kind: Kind | None = None) -> tuple[Stats, ...]:
        """Return the types that a key of `[General]` names, in whatever letter case, less those that don't exist."""
        if (key, kind) not in self._lists:
            found = (self.rules.find_type(name, kind) for name in self.general.get_list(key))
            self._lists[key, kind] = tuple(self.stats(each.id, each.kind) for each in found if each)
        return self._lists[key, kind]

    def frames(self, key: str, minutes: float, section: str = "General") -> int:
        """Read, in frames, a delay that the rules give in minutes."""
        return max(round(self.rules.section(section).get_float(key, minutes) * FRAMES_PER_MINUTE), 0)

    def _missions_with(self, key: str, usual: bool) -> frozenset[Mission]:
        return frozenset(each for each in Mission if self.rules.section(each.value).get_bool(key, usual))

    def harmful(self, *names: str | None) -> tuple[Weapon, ...]:
        """List the weapons of those names, but for the healing ones."""
        weapons = (self.weapon(name) for name in names if name)
        return tuple(each for each in weapons if each.damage > 0 or each.warhead.web_frames or each.warhead.limpet)

    def weapon(self, name: str) -> Weapon:
        if name not in self._weapons:
            self._weapons[name] = self._read_weapon(name)
        return self._weapons[name]

    def _read_weapon(self, name: str) -> Weapon:
        section = self.rules.section(name)
        projectile = self.rules.section(section.get_str("Projectile"))
        damage, warhead = self._blow(section)
        is_wave = section.get_bool("IsSonic") and not self.mechanics.special_weapons
        is_held = not self.mechanics.special_weapons and any(map(section.get_bool, _LASTING_EFFECTS))
        return Weapon(
            id=name,
            damage=damage,
            reload=max(section.get_int("ROF"), 1),
            beam=self._particle_figure(name, "MaxEC") if section.get_bool("IsRailgun") else _LIFE_OF_A_WAVE * is_wave,
            burst=1 if is_held else min(max(section.get_int("Burst", 1), 1), 10),
            range=leptons(section.get_float("Range")),
            hits_ground=projectile.get_bool("AG", True),
            hits_air=projectile.get_bool("AA"),
            ion_sensitive=section.get_bool("IonSensitive"),
            warhead=warhead,
            seeks=sum(1 << armor for armor, percent in enumerate(warhead.verses) if percent > 0),
        )

    def _blow(self, weapon: Section) -> tuple[int, Warhead]:
        """Sum up what one shot does to its target, with its wave, beam, flames or bomblets."""
        damage, ambient = weapon.get_int("Damage"), weapon.get_int("AmbientDamage")
        projectile, warhead = self.rules.section(weapon.get_str("Projectile")), weapon.get_str("Warhead")
        flames = _PARTICLES_IN_A_STREAM * self._particle_figure(weapon.name, "Damage")
        if self.mechanics.special_weapons:
            damage = damage or ambient or flames
        elif weapon.get_bool("IsSonic"):
            damage = _FRAMES_UNDER_A_WAVE * ambient
        elif weapon.get_bool("UseFireParticles"):
            damage = flames
        elif weapon.get_bool("IsRailgun"):
            damage += ambient
        elif not damage and projectile.get_bool("Splits"):
            bomblet = self.rules.section(projectile.get_str("AirburstWeapon"))
            damage, warhead = bomblet.get_int("Damage") * projectile.get_int("Cluster", 1), bomblet.get_str("Warhead")
        return damage or flames, self.warhead(warhead)

    def _particle_figure(self, weapon: str, key: str) -> int:
        system = self.rules.section(self.rules.section(weapon).get_str("AttachedParticleSystem"))
        return self.rules.section(system.get_str("HoldsWhat")).get_int(key)

    def warhead(self, name: str) -> Warhead:
        if name not in self._warheads:
            self._warheads[name] = self._read_warhead(name)
        return self._warheads[name]

    def _read_warhead(self, name: str) -> Warhead:
        section = self.rules.section(name)
        verses = [round(100 * parse_float(text, 1)) for text in section.get_list("Verses")]
        return Warhead(
            id=name,
            verses=(*verses, *[100] * len(self.armors))[: len(self.armors)],
            spread=section.get_int("Spread", 1),
            breaks_walls=section.get_bool("Wall"),
            pulse=section.get_bool("EMEffect"),
            web_frames=section.get_int("WebDuration", 20) if section.get_bool("Webby") else 0,
            limpet=section.get_float("LimpetFactor") > 0,
            reach=min(leptons(section.get_float("CellSpread")), _WIDEST_BLAST) if self.mechanics.cell_spread else None,
            at_edge=round(100 * min(max(section.get_float("PercentAtMax", 1), 0), 100)),
            spares_allies=not section.get_bool("AffectsAllies", True),
        )


@lru_cache(maxsize=1)
def catalogue_of(rules: Rules) -> Catalogue:
    """A search makes many games of one scenario, and they share its catalogue."""
    return Catalogue(rules)
