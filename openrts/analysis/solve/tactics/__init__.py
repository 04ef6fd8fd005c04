"""How the player brings about each condition of the tables, and does each chore."""

from __future__ import annotations

from collections.abc import Callable

from openrts.analysis.solve.briefing import Briefing
from openrts.analysis.solve.player import access, base, beachhead, defence, fieldcraft, fighting, industry, standins
from openrts.analysis.solve.player.pilot import Pilot, StuckError
from openrts.analysis.solve.player.style import Care, Fights
from openrts.analysis.solve.subgoals import BEGIN, HOUSE_LOSSES, WOUNDS, Chore, Subgoal
from openrts.analysis.solve.tactics import battles, chores, journeys, spoils, works
from openrts.analysis.solve.tactics.common import Done
from openrts.scenario.meanings import ENTRIES, Condition

TACTICS: dict[Condition | Chore, Callable[[Pilot, Subgoal, Done], None]] = {
    **dict.fromkeys((Condition.HOLDER_DESTROYED, Chore.HALT, *HOUSE_LOSSES), battles.kill),
    **dict.fromkeys(WOUNDS, battles.wound),
    **dict.fromkeys(ENTRIES, journeys.arrive),
    **dict.fromkeys((Condition.TYPE_BUILT, Condition.TYPE_OWNED, Condition.TYPE_IN_GAME), works.build),
    **dict.fromkeys((Condition.HOLDER_DISCOVERED, Condition.HOUSE_SEEN), journeys.discover),
    **dict.fromkeys((Condition.HOLDER_TAKES_CRATE, Condition.CRATE_TAKEN), journeys.take_crate),
    Condition.HOLDER_SPOTS_ENEMY: journeys.step_into_light,
    Condition.HOLDER_NEAR_WAYPOINT: journeys.come_near,
    Condition.BRIDGE_FALLS: battles.drop_bridge,
    Condition.HOLDER_SELECTED: journeys.select,
    Condition.HOLDER_PARALYZED: battles.use_weapon(
        lambda stats: any(each.warhead.web_frames or each.warhead.pulse for each in stats.weapons)
    ),
    Condition.HOLDER_GETS_LIMPET: battles.use_weapon(lambda stats: any(each.warhead.limpet for each in stats.weapons)),
    Condition.POWER_ENOUGH: works.power_up,
    Condition.CREDITS_ABOVE: works.earn,
    Condition.CREDITS_BELOW: works.spend,
    Chore.GUARD: chores.guard,
    Chore.MEND: chores.mend,
    Chore.ARM: lambda pilot, *_: access.find_wall_breaker(pilot),
    Chore.SWEEP: chores.sweep,
    Chore.SEIZE: spoils.seize,
    Chore.UNLOAD: chores.unload,
    Chore.LAND: lambda pilot, *_: beachhead.land(pilot),
}


# These need to know what the goal needs as they go.
_WATCHES = {Chore.WAIT: chores.wait, Chore.ESCORT: chores.escort, Chore.RECEIVE: chores.receive}


def pursue(briefing: Briefing, subgoal: Subgoal) -> None:
    """Raises StuckError if it comes to nothing."""
    pilot = briefing.pilot
    pilot.charges, pilot.runner = [], None
    briefing.brief()
    pilot.duties = _duties(briefing)
    done = _watch(pilot, subgoal)
    if subgoal == BEGIN:
        return
    if pilot.care is Care.SWEEP:
        pilot.charges += pilot.forces() if pilot.fights_are_free else []
        fighting.sweep(pilot, done)
    if isinstance(subgoal.kind, Chore) and subgoal.kind in _WATCHES:
        _WATCHES[subgoal.kind](briefing, subgoal)
    elif subgoal.kind not in TACTICS:
        raise StuckError("there is nothing that the player can do about it")
    elif not done():
        TACTICS[subgoal.kind](pilot, subgoal, done)


def _duties(briefing: Briefing) -> list[Callable[[Pilot], object]]:
    pilot, duties = briefing.pilot, _common_duties(briefing)
    if not pilot.world.catalogue.mechanics.special_weapons:
        return duties
    return [*duties, *((fieldcraft.disguise_spies,) if pilot.fights_are_free else fieldcraft.DUTIES)]


def _common_duties(briefing: Briefing) -> list[Callable[[Pilot], object]]:
    """Return what the player sees to all the time, whatever the step."""
    pilot = briefing.pilot
    if pilot.style.fights is Fights.LIKELY:
        return [briefing.keep_up, standins.protect]
    if pilot.fights_are_free:
        return [briefing.keep_up, fighting.guard_for_free] if pilot.care > Care.NONE else []
    steward = industry.Industry() if pilot.world.catalogue.mechanics.ore else base.Steward()
    return [briefing.keep_up, defence.defend, defence.shelter, defence.Artillery(), steward]


def _watch(pilot: Pilot, subgoal: Subgoal) -> Done:
    """A test of whether the event has come about since now."""
    world, fired = pilot.world, pilot.fired.get(subgoal.subject)

    def done() -> bool:
        if subgoal.trigger is None:
            return False
        copies = subgoal.copies(world)
        return (
            pilot.fired.get(subgoal.subject) != fired
            or not copies
            or any(each.marks >> subgoal.position & 1 or world.holds_now(each, subgoal.event) for each in copies)
        )

    return done
