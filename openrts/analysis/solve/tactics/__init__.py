"""How the player brings about each condition of the tables, and does each chore."""

from __future__ import annotations

from collections.abc import Callable

from openrts.analysis.solve import access, economy, fighting
from openrts.analysis.solve.pilot import Care, Pilot, StuckError
from openrts.analysis.solve.subgoals import BEGIN, HOUSE_LOSSES, WOUNDS, Chore, Subgoal
from openrts.analysis.solve.tactics import battles, chores, journeys, works
from openrts.analysis.solve.tactics.common import Done
from openrts.scenario.meanings import ENTRIES, Condition

TACTICS: dict[Condition | Chore, Callable[[Pilot, Subgoal, Done], None]] = {
    **dict.fromkeys((Condition.HOLDER_DESTROYED, *HOUSE_LOSSES), battles.kill),
    **dict.fromkeys(WOUNDS, battles.wound),
    **dict.fromkeys(ENTRIES, journeys.arrive),
    **dict.fromkeys((Condition.TYPE_BUILT, Condition.TYPE_OWNED), works.build),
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
    Condition.CREDITS_ABOVE: works.earn,
    Condition.CREDITS_BELOW: works.spend,
    Chore.WAIT: chores.wait,
    Chore.ESCORT: chores.escort,
    Chore.MEND: chores.mend,
    Chore.ARM: lambda pilot, *_: access.find_wall_breaker(pilot),
    Chore.SWEEP: chores.sweep,
    Chore.SEIZE: chores.seize,
    Chore.UNLOAD: chores.unload,
}


def pursue(pilot: Pilot, subgoal: Subgoal) -> None:
    """Raises StuckError if it comes to nothing."""
    pilot.charges = []
    pilot.take_stock()
    pilot.guard = fighting.guard if pilot.care > Care.NONE and pilot.may_stand_in else None
    done = _watch(pilot, subgoal)
    pilot.reinforce = economy.raise_army if pilot.care > Care.NONE else None
    if subgoal == BEGIN:
        return
    if pilot.care is Care.SWEEP and pilot.may_stand_in:
        pilot.charges += pilot.forces()
        fighting.sweep(pilot)
    elif pilot.care is Care.SWEEP:
        economy.raise_army(pilot)
    tactic = TACTICS.get(subgoal.kind)
    if tactic is None:
        raise StuckError("there is nothing that the player can do about it")
    tactic(pilot, subgoal, done)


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
