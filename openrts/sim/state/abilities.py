"""An object has the abilities that its type's flags and its rank give it."""

from enum import IntEnum, auto

from openrts.scenario.objecttypes import ObjectType
from openrts.scenario.records import Kind

_LONGEST_LIST = 127  # the game reads no more characters than this


class Ability(IntEnum):
    """These are the tokens of `VeteranAbilities` and `EliteAbilities` that the simulator acts on."""

    FASTER = auto()
    STRONGER = auto()
    FIREPOWER = auto()
    ROF = auto()
    SIGHT = auto()
    CLOAK = auto()
    TIBERIUM_PROOF = auto()
    VEIN_PROOF = auto()
    SELF_HEAL = auto()
    EXPLODES = auto()
    SENSORS = auto()
    C4 = auto()
    TIBERIUM_HEAL = auto()
    GUARD_AREA = auto()
    CRUSHER = auto()


# Each of these abilities scales a figure by a key in [General].
FACTORS = {
    Ability.FASTER: "VeteranSpeed",
    Ability.STRONGER: "VeteranArmor",
    Ability.FIREPOWER: "VeteranCombat",
    Ability.ROF: "VeteranROF",
    Ability.SIGHT: "VeteranSight",
}
_FLAGS = {
    Ability.CLOAK: "Cloakable",
    Ability.TIBERIUM_PROOF: "TiberiumProof",
    Ability.VEIN_PROOF: "ImmuneToVeins",
    Ability.SELF_HEAL: "SelfHealing",
    Ability.EXPLODES: "Explodes",
    Ability.C4: "C4",
    Ability.TIBERIUM_HEAL: "TiberiumHeal",
    Ability.CRUSHER: "Crusher",
}

Abilities = frozenset[Ability]


def read_abilities(type_: ObjectType) -> tuple[Abilities, Abilities, Abilities]:
    """Read what a rookie, a veteran and an elite of a type can do. Each rank keeps what the one below it has."""
    section = type_.section
    rookie = frozenset(ability for ability, key in _FLAGS.items() if section.get_bool(key))
    if section.get_bool("Sensors", type_.kind is Kind.INFANTRY):
        rookie |= {Ability.SENSORS}
    veteran = rookie | _listed(section.get_str("VeteranAbilities"))
    return rookie, veteran, veteran | _listed(section.get_str("EliteAbilities"))


def _listed(text: str) -> Abilities:
    """The game doesn't strip the tokens, so a space after a comma silences the next one."""
    tokens = text[:_LONGEST_LIST].upper().split(",")
    return frozenset(Ability[token] for token in tokens if token in Ability.__members__)
