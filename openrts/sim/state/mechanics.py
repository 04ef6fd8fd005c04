"""The mechanics that only some games have. A profile lists its own in the `[Mechanics]` of its game.ini."""

from dataclasses import dataclass, fields

from openrts.scenario.profile import GameProfile


@dataclass(frozen=True, slots=True)
class Mechanics:
    """Where one is off, its keys in the rules mean nothing, as a mod of another game may use the same words."""

    cell_spread: bool  # blasts go by CellSpread and PercentAtMax, and what explodes fires its DeathWeapon
    special_weapons: bool  # mind control, parasites, launchers and the like, and which weapon is for which target
    garrisons: bool
    ships: bool  # naval yards, and transports that carry vehicles
    spies: bool
    free_flight: bool  # hovering for good, teleporting and firing on the move
    paradrops: bool  # soldiers drop from a plane
    direct_arrivals: bool  # reinforcements appear at their waypoint, board only with Full=yes, and guard by default
    plain_factors: bool  # a rank's factors count as they stand, GameSpeedBias scales nothing, and healing goes on
    ore: bool  # money needs no silo, and slaves mine too
    countries_build: bool  # what a house may build goes by its country, and defences have a queue of their own
    powers: bool  # the nuclear missile, the iron curtain, the chronosphere and their like

    @classmethod
    def of(cls, profile: GameProfile) -> "Mechanics":
        section = profile.table("game.ini").section("Mechanics")
        return cls(*(section.get_bool(each.name.title().replace("_", "")) for each in fields(cls)))
