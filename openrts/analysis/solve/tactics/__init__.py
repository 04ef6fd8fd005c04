"""How the player brings about each kind of event, and does each chore. Keyed by the tables' `family`."""

from __future__ import annotations

from collections.abc import Callable

from openrts.analysis.solve import access, economy, fighting
from openrts.analysis.solve.pilot import Care, Pilot, StuckError
from openrts.analysis.solve.tactics import battles, chores, journeys, works
from openrts.analysis.solve.tactics.common import Done
from openrts.analysis.solve.wants import ARRIVALS, BEGIN, KILLS, LOSSES, WOUNDS, Want

TACTICS: dict[str, Callable[[Pilot, Want, Done], None]] = {
    **dict.fromkeys((*KILLS, *LOSSES, "low_power", "no_factories", "building_absent"), battles.kill),
    **dict.fromkeys(WOUNDS, battles.wound),
    **dict.fromkeys(ARRIVALS, journeys.arrive),
    **dict.fromkeys(works.BUILT, works.build),
    **dict.fromkeys(("discovered_by_player", "house_discovered"), journeys.discover),
    **dict.fromkeys(("enemy_in_spotlight", "enemy_in_spotlight_repeating"), journeys.step_into_light),
    **dict.fromkeys(("picks_up_crate", "any_crate_picked_up"), journeys.take_crate),
    "near_waypoint": journeys.come_near,
    "bridge_destroyed": battles.drop_bridge,
    "selected": journeys.select,
    "paralyzed": battles.use_weapon(
        lambda stats: any(each.warhead.web_frames or each.warhead.pulse for each in stats.weapons)
    ),
    "limpet_attached": battles.use_weapon(lambda stats: any(each.warhead.limpet for each in stats.weapons)),
    "credits_at_least": works.earn,
    "credits_at_most": works.spend,
    "wait": chores.wait,
    "escort": chores.escort,
    "mend": chores.mend,
    "arm": lambda pilot, *_: access.find_wall_breaker(pilot),
    "sweep": chores.sweep,
    "seize": chores.seize,
    "unload": chores.unload,
}


def pursue(pilot: Pilot, want: Want) -> None:
    """Raises StuckError if it comes to nothing."""
    pilot.charges = []
    pilot.take_stock()
    pilot.guard = fighting.guard if pilot.care > Care.NONE and pilot.may_stand_in else None
    done = _watch(pilot, want)
    pilot.reinforce = economy.raise_army if pilot.care > Care.NONE else None
    if want == BEGIN:
        return
    if pilot.care is Care.SWEEP and pilot.may_stand_in:
        pilot.charges += pilot.forces()
        fighting.sweep(pilot)
    elif pilot.care is Care.SWEEP:
        economy.raise_army(pilot)
    tactic = TACTICS.get(want.family)
    if tactic is None:
        raise StuckError("there is nothing that the player can do about it")
    tactic(pilot, want, done)


def _watch(pilot: Pilot, want: Want) -> Done:
    """A test of whether the event has come about since now."""
    world, fired = pilot.world, pilot.fired.get(want.subject)

    def done() -> bool:
        if want.trigger is None:
            return False
        copies = want.copies(world)
        return (
            pilot.fired.get(want.subject) != fired
            or not copies
            or any(each.marks >> want.position & 1 or world.holds_now(each, want.event) for each in copies)
        )

    return done
