"""Which weapons a type has in a game with special weapons, what each is for, and what it may be fired at.

The kernels match a target by one bit. Here that bit stands for an armor in a *setting*: on land, afloat or under water,
and for the first two whether or not its mind can be controlled.
"""

from __future__ import annotations

from dataclasses import replace
from enum import Enum, IntEnum, auto
from functools import cache
from typing import TYPE_CHECKING

from openrts.formats.values import optional_name
from openrts.scenario.records import Kind
from openrts.sim.kernels.field import LEPTONS
from openrts.sim.kernels.targets import ARMS_LENGTH

if TYPE_CHECKING:
    from collections.abc import Iterable

    from openrts.formats.ini import Section
    from openrts.scenario.objecttypes import ObjectType
    from openrts.sim.state.catalogue import Catalogue, Stats, Weapon


class WeaponEffect(Enum):
    """A weapon with one of these does something other than raise a blast where it is aimed."""

    MIND_CONTROL = auto()
    PARASITE = auto()
    ERASE = auto()
    TIME_BOMB = auto()
    MADDEN = auto()
    LIFT = auto()
    LAUNCH = auto()
    AIRSTRIKE = auto()
    SUICIDE = auto()
    PRISM = auto()
    SHRAPNEL = auto()
    DISABLE = auto()


class Setting(IntEnum):
    LAND = 0
    LAND_MIND_PROOF = 1
    AFLOAT = 2
    AFLOAT_MIND_PROOF = 3
    UNDERWATER = 4


_ON_LAND = (Setting.LAND, Setting.LAND_MIND_PROOF)
_AFLOAT = (Setting.AFLOAT, Setting.AFLOAT_MIND_PROOF)
_AT_SEA = (*_AFLOAT, Setting.UNDERWATER)
_MIND_PROOF = (Setting.LAND_MIND_PROOF, Setting.AFLOAT_MIND_PROOF)
# By the values of LandTargeting and NavalTargeting, where the first and the second weapon may not be fired.
_BARRED_ON_LAND = {1: (_ON_LAND, _ON_LAND), 2: (_ON_LAND, ())}
_BARRED_AT_SEA = {
    1: ((Setting.UNDERWATER,), (*_ON_LAND, *_AFLOAT)),
    2: (_AFLOAT, _AFLOAT),
    4: (_AT_SEA, ()),
    6: (_AT_SEA, _AT_SEA),
}
_WARHEAD_EFFECTS = {
    "MindControl": WeaponEffect.MIND_CONTROL,
    "Parasite": WeaponEffect.PARASITE,
    "Temporal": WeaponEffect.ERASE,
    "IvanBomb": WeaponEffect.TIME_BOMB,
    "Psychedelic": WeaponEffect.MADDEN,
    "IsLocomotor": WeaponEffect.LIFT,
    "Airstrike": WeaponEffect.AIRSTRIKE,
}
_TOOLS = ("BombDisarm", "MakesDisguise", "ElectricAssault")  # warheads that are no use in a fight
_MISSILES = {"V3Rocket": "V3", "DMisl": "DMisl", "CMisl": "CMisl"}  # the prefixes in [General] and in [CombatDamage]
_LEAST_SOUGHT = 3  # percent: an object doesn't pick a target by itself that its warhead harms less
_WORTH_OF_A_TAKEOVER, _WORTH_OF_A_BITE, _WORTH_OF_A_HOLD = 400, 200, 20  # in points of damage
_BOMBS_ON_TARGET = 3  # of the five that a plane drops in one pass
_FRAGMENTS_ON_TARGET = 0.4  # the share that finds another enemy near enough
_MOST_FRAGMENTS = 20
WARP_PER_POINT = 10  # what must be taken off a target to erase it, for each point of its type's strength


def armor_bit(stats: Stats, *, afloat: bool, mind_proof: bool) -> int:
    setting = Setting.UNDERWATER if stats.roles.underwater else 2 * afloat + mind_proof
    return 1 << (setting * stats.armor_count + stats.armor)


def fragments(catalogue: Catalogue, weapon: Weapon) -> tuple[Weapon, ...]:
    """Return the shots into which a weapon's own breaks up when it hits a unit."""
    projectile = catalogue.rules.section(catalogue.rules.section(weapon.id).get_str("Projectile"))
    name, count = optional_name(projectile.get_str("ShrapnelWeapon")), projectile.get_int("ShrapnelCount")
    return (catalogue.weapon(name),) * min(count, _MOST_FRAGMENTS) if name else ()


class Armament:
    """An armament reads the weapons of one type from the rules."""

    def __init__(self, type_: ObjectType, catalogue: Catalogue) -> None:
        self._type = type_
        self._section = type_.section
        self._catalogue = catalogue
        self._read = cache(self._read_weapon)

    def usual(self, *, elite: bool) -> tuple[Weapon, ...]:
        """A type that deploys to fire its second weapon has only the first while it is packed up."""
        section = self._section
        if section.get_bool("IsGattling"):  # it fires at its middle stage from the first shot
            first = section.get_int("WeaponStages", 1) // 2 * 2 + 1
            return self._pair(f"Weapon{first}", f"Weapon{first + 1}", elite=elite)
        if section.get_int("TurretCount") > 0 and "Weapon1" in section:
            return self.single("Weapon1", elite=elite)
        is_spare = section.get_bool("DeployFire") or (self._type.kind is Kind.STRUCTURE and self._is_boosted())
        return self.single("Primary", elite=elite) if is_spare else self._pair("Primary", "Secondary", elite=elite)

    def single(self, key: str, *, elite: bool = False) -> tuple[Weapon, ...]:
        """Return the weapon that a key names, if it is one that fights."""
        weapon = self._read(key, 0, elite=elite)
        return (weapon,) if weapon else ()

    def deployed(self, *, elite: bool) -> tuple[Weapon, ...]:
        """Return what it fires when it has dug in. That is nothing if its second weapon strikes all around it."""
        is_area_fire = self._catalogue.rules.section(self._type.secondary or "").get_bool("AreaFire")
        return () if is_area_fire else self.single("Secondary", elite=elite)

    @property
    def lookout(self) -> int:
        """A type that fights at close quarters has a dummy weapon whose range is how far it looks for a fight."""
        name = self._type.secondary
        is_dummy = name and self._catalogue.rules.section(name).get_bool("NeverUse")
        return self._catalogue.weapon(name).range if name and is_dummy else 0

    def _is_boosted(self) -> bool:
        """A tower's second weapon is for the help that it gets or gives."""
        return self._section.get_bool("Overpowerable") or self._is_prism()

    def _is_prism(self) -> bool:
        return self._catalogue.general.get_str("PrismType").upper() == self._type.id.upper()

    def _pair(self, first_key: str, second_key: str, *, elite: bool) -> tuple[Weapon, ...]:
        """The second weapon is for what the first can't be fired at."""
        first, second = self._read(first_key, 0, elite=elite), self._read(second_key, 1, elite=elite)
        if first and second and first.hits_ground and second.hits_ground and first.hits_air >= second.hits_air:
            is_alike = abs(first.range - second.range) <= LEPTONS
            left = second.targets & ~first.targets
            second = replace(second, targets=left, seeks=second.seeks & left if is_alike else 0)
        return tuple(each for each in (first, second) if each and each.targets)

    def _read_weapon(self, key: str, slot: int, *, elite: bool) -> Weapon | None:
        catalogue, section = self._catalogue, self._section
        name = optional_name((elite and section.get_str(f"Elite{key}")) or section.get_str(key))
        if name is None:
            return None
        weapon, own = catalogue.weapon(name), catalogue.rules.section(name)
        warhead = catalogue.rules.section(weapon.warhead.id)
        if weapon.damage <= 0 or own.get_bool("NeverUse") or own.get_bool("DrainWeapon"):
            return None
        if any(map(warhead.get_bool, _TOOLS)):
            return None
        weapon = self._with_effect(weapon, own, warhead, elite=elite)
        is_for_orders = not (weapon.hits_ground or weapon.hits_air)  # such as the charge that a swimmer puts on a ship
        weapon = replace(weapon, hits_ground=True) if is_for_orders else weapon
        barred = {
            *_BARRED_ON_LAND.get(section.get_int("LandTargeting"), ((), ()))[slot],
            *_BARRED_AT_SEA.get(section.get_int("NavalTargeting"), ((), ()))[slot],
        }
        if not weapon.hits_ground:  # what flies is over neither land nor sea
            barred = set()
        settings = set(Setting) - barred - set(_MIND_PROOF if weapon.effect is WeaponEffect.MIND_CONTROL else ())
        is_boundless = own.get_float("Range") < 0 and self._type.primary
        return replace(
            weapon,
            range=max(catalogue.weapon(self._type.primary or "").range if is_boundless else weapon.range, ARMS_LENGTH),
            targets=self._bits(weapon, settings, 1),
            seeks=0 if is_for_orders else self._bits(weapon, settings, _LEAST_SOUGHT),
            decloaks=own.get_bool("DecloakToFire", True),
        )

    def _bits(self, weapon: Weapon, settings: Iterable[Setting], least: int) -> int:
        verses = weapon.warhead.verses
        armors = sum(1 << armor for armor, percent in enumerate(verses) if percent >= least)
        return sum(armors << setting * len(verses) for setting in settings)

    def _with_effect(self, weapon: Weapon, own: Section, warhead: Section, *, elite: bool) -> Weapon:
        """`damage` becomes what a shot is worth in a fight, so that whoever weighs the odds needs no special case."""
        effect = next((each for key, each in _WARHEAD_EFFECTS.items() if warhead.get_bool(key)), None)
        if own.get_bool("Spawner"):
            return self._launcher(weapon, elite=elite)
        if own.get_bool("Suicide"):
            effect = WeaponEffect.SUICIDE
        elif self._is_prism():
            effect = WeaponEffect.PRISM
        elif own.get_bool("Abductor") or warhead.get_bool("KillDriver") or warhead.get_int("EMP.Duration"):
            effect = effect or WeaponEffect.DISABLE
        elif fragments(self._catalogue, weapon):
            effect = effect or WeaponEffect.SHRAPNEL
        if own.get_bool("IsSonic"):
            weapon = replace(weapon, damage=weapon.damage + _BOMBS_ON_TARGET * own.get_int("AmbientDamage"))
        weapon, combat = replace(weapon, effect=effect, figure=weapon.damage), self._catalogue.combat
        match effect:
            case WeaponEffect.MIND_CONTROL:
                return replace(weapon, damage=_WORTH_OF_A_TAKEOVER)
            case WeaponEffect.PARASITE:
                return replace(weapon, damage=_WORTH_OF_A_BITE)
            case WeaponEffect.MADDEN | WeaponEffect.LIFT:
                return replace(weapon, damage=_WORTH_OF_A_HOLD)
            case WeaponEffect.ERASE:
                return replace(weapon, damage=max(weapon.damage * weapon.reload // WARP_PER_POINT, 1))
            case WeaponEffect.TIME_BOMB:
                payload = self._catalogue.warhead(combat.get_str("IvanWarhead"))
                return replace(weapon, damage=combat.get_int("IvanDamage", 100), warhead=payload)
            case WeaponEffect.SHRAPNEL:
                extra = sum(each.damage for each in fragments(self._catalogue, weapon))
                return replace(weapon, damage=weapon.damage + int(_FRAGMENTS_ON_TARGET * extra))
            case WeaponEffect.AIRSTRIKE:
                return self._airstrike(weapon)
        return weapon

    def _launcher(self, weapon: Weapon, *, elite: bool) -> Weapon:
        """Each shot of its burst is one missile or plane, with the damage that that does."""
        catalogue, section, general = self._catalogue, self._section, self._catalogue.general
        spawn, rank = section.get_str("Spawns"), "Elite" * elite
        count = min(max(section.get_int("SpawnsNumber", 1), 1), 10)
        weapon = replace(weapon, effect=WeaponEffect.LAUNCH, spawn=spawn, burst=count, hits_ground=True)
        for prefix, short in _MISSILES.items():
            if general.get_str(f"{prefix}Type").upper() == spawn.upper():
                pause = general.get_int(f"{prefix}PauseFrames") + general.get_int(f"{prefix}TiltFrames")
                return replace(
                    weapon,
                    damage=general.get_int(f"{prefix}{rank}Damage"),
                    warhead=catalogue.warhead(catalogue.combat.get_str(f"{short}{rank}Warhead")),
                    reload=max(weapon.reload, section.get_int("SpawnRegenRate") + pause),
                )
        bomb = catalogue.weapon(catalogue.rules.section(spawn).get_str("Primary"))
        reload_time = weapon.reload + section.get_int("SpawnReloadRate")
        return replace(weapon, damage=bomb.damage * _BOMBS_ON_TARGET, warhead=bomb.warhead, reload=reload_time)

    def _airstrike(self, flare: Weapon) -> Weapon:
        """The flare's own warhead says what can be marked, and the planes' says how much they do to it."""
        catalogue, section = self._catalogue, self._section
        spawn = section.get_str("AirstrikeTeamType")
        bomb = catalogue.weapon(catalogue.rules.section(spawn).get_str("Primary"))
        pairs = zip(flare.warhead.verses, bomb.warhead.verses, strict=True)
        return replace(
            flare,
            spawn=spawn,
            burst=min(max(section.get_int("AirstrikeTeam", 1), 1), 10),
            damage=bomb.damage,
            warhead=replace(bomb.warhead, verses=tuple(percent if marks else 0 for marks, percent in pairs)),
            reload=flare.reload + section.get_int("AirstrikeRechargeTime"),
        )
