"""A catalog is a list in which a parameter's number is a position, such as the rules' types or the game's sounds."""

from collections.abc import Sequence

from openrts.scenario.profile import GameProfile
from openrts.scenario.records import Kind
from openrts.scenario.rules import REGISTRIES, Registry
from openrts.scenario.scenario import Scenario

TYPE_KINDS = {
    "building_type": Kind.STRUCTURE,
    "unit_type": Kind.UNIT,
    "infantry_type": Kind.INFANTRY,
    "aircraft_type": Kind.AIRCRAFT,
}
ANY_TYPE = "techno_type"  # a type of any of those kinds
_RULES_LISTS = {
    "superweapon": "SuperWeaponTypes",
    "weapon": "Weapons",
    "animation": "Animations",
    "voxel_animation": "VoxelAnims",
    "particle_system": "ParticleSystems",
} | {name: REGISTRIES[kind] for name, kind in TYPE_KINDS.items()}
_CREATION_ORDER = (Kind.STRUCTURE, Kind.UNIT, Kind.AIRCRAFT, Kind.INFANTRY)
# The game goes on numbering these past the end of their list, as other sections name more of them.
_OPEN_ENDED = frozenset({"animation", "voxel_animation", "particle_system", "weapon", "speech"})


def catalog(scenario: Scenario, kind: str) -> Sequence[str]:
    """Return the names that the numbers of a kind of parameter stand for, as far as they can be known."""
    rules = scenario.rules
    if kind in _RULES_LISTS:
        # Only the stand-in rules' buildings are in the stock game's order.
        if rules.stand_in:
            return [row.value for row in rules.base.section(_RULES_LISTS[kind])] if kind == "building_type" else ()
        return rules.registry(_RULES_LISTS[kind]).ids
    if kind == ANY_TYPE:
        files = () if rules.stand_in else rules.ini.files
        return Registry(
            row.value for file in files for each in _CREATION_ORDER for row in file.section(REGISTRIES[each])
        ).ids
    if kind in scenario.profile.media_lists:
        return rules.media(kind).ids
    if kind == "movie":
        return Registry(row.value for file in rules.art.files for row in file.section("Movies")).ids
    return scenario.profile.choices(kind)


def names_of(scenario: Scenario, kind: str) -> Registry | None:
    """Return all the names that a parameter of this kind may give, or None where they can't be known."""
    if scenario.rules.stand_in and (kind in _RULES_LISTS or kind == ANY_TYPE):
        return None
    if kind in scenario.profile.media_lists:
        return scenario.rules.media(kind) or None
    return Registry(catalog(scenario, kind)) or None


def catalog_title(profile: GameProfile, kind: str) -> str:
    """Say where a mapper finds the list."""
    if kind in _RULES_LISTS:
        return f"the rules' [{_RULES_LISTS[kind]}]"
    if kind == ANY_TYPE:
        return "the rules' buildings, vehicles, aircraft and infantry"
    if media := profile.media_lists.get(kind):
        return f"[{media.section}] of {media.files[0]}"
    return f"[Movies] of {profile.files['Art']}" if kind == "movie" else f"the game's own {kind} list"


def is_whole(scenario: Scenario, kind: str) -> bool:
    """Tell whether a number past the end of a catalog that is not empty is sure to name nothing."""
    return kind not in _OPEN_ENDED and not (scenario.rules.stand_in and kind in _RULES_LISTS)
