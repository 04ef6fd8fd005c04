"""The test that each event applies, beyond needing an offer that names it. Keyed by the tables' `family`."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING

from openrts.scenario.parameters import ANY_HOUSE, Call
from openrts.scenario.records import Kind
from openrts.triggers.host import HostHouse, Offer
from openrts.triggers.tags import LiveTrigger
from openrts.triggers.trace import FRAMES_PER_SECOND, GameCrashError
from openrts.triggers.units import LEPTONS

if TYPE_CHECKING:
    from openrts.triggers.logic import Logic

Test = Callable[["Logic", LiveTrigger, Call, Offer], bool]

_NEAR = 5 * LEPTONS

_COMPARISONS: tuple[Callable[[int, int], object], ...] = (
    *(operator.gt, operator.lt, operator.eq, operator.ne, operator.ge, operator.le),
    *(operator.and_, operator.or_, operator.xor),
)


def is_satisfied(logic: Logic, trigger: LiveTrigger, call: Call, offer: Offer) -> bool:
    spec = call.spec
    if spec.needs_own_offer and offer.event != spec.slug:
        return False
    test = TESTS.get(spec.family)
    return test is None or test(logic, trigger, call, offer)


def _mover_is_of_house(logic: Logic, trigger: LiveTrigger, call: Call, offer: Offer) -> bool:
    if call.number("house") == ANY_HOUSE:
        return True
    house = logic.host.house(call.house)
    if house is None and logic.quirks.absent_house_crashes:
        reason = f"event {call.spec.number} ({call.spec.name}) names house {call.number('house')}, which is not in play"
        raise GameCrashError(reason, trigger.plan.id)
    return offer.object is not None and offer.object.house is house


def _attacker_is_of_house(logic: Logic, _: LiveTrigger, call: Call, offer: Offer) -> bool:
    return offer.attacker is not None and offer.attacker.house is logic.host.house(call.house)


def _is_near_waypoint(logic: Logic, _trigger: LiveTrigger, call: Call, offer: Offer) -> bool:
    if offer.object is None or call.cell is None:
        return False
    (x, y), (waypoint_x, waypoint_y) = offer.object.cell, call.cell
    near = _NEAR
    if logic.quirks.reads_event_settings:
        near = logic.scenario.rules.section("General").get_int("ComesNearWaypointDistance", _NEAR)
    return math.isqrt(((x - waypoint_x) ** 2 + (y - waypoint_y) ** 2) * LEPTONS**2) <= near


def _named_house(holds: Callable[[HostHouse, Call], bool]) -> Test:
    """The game skips the test, and so passes it, for a house that is not in play."""

    def test(logic: Logic, _trigger: LiveTrigger, call: Call, _offer: Offer) -> bool:
        house = logic.host.house(call.house)
        return house is None or holds(house, call)

    return test


def _own_house(holds: Callable[[HostHouse, Call], bool]) -> Test:
    def test(logic: Logic, trigger: LiveTrigger, call: Call, _offer: Offer) -> bool:
        house = logic.host.house(trigger.plan.owner)
        return house is not None and holds(house, call)

    return test


def _has_none_left(house: HostHouse, call: Call) -> bool:
    return not any(house.tally[kind] for kind in call.spec.counts)


def _built_it_last(house: HostHouse, call: Call) -> bool:
    return any(house.last_built.get(kind, "") == call.type_id() for kind in call.spec.counts)


def _owns(house: HostHouse, call: Call) -> bool:
    return house.stock.get(call.type_id() or "", 0) > 0


def _countdown_is_over(logic: Logic, trigger: LiveTrigger, _call: Call, _offer: Offer) -> bool:
    return logic.has_reached(trigger.deadline)


def _variable_is(expected: bool) -> Test:
    return lambda logic, _trigger, call, _offer: bool(logic.variables.value_of(call["variable"])) is expected


def _comparison_holds(logic: Logic, _trigger: LiveTrigger, call: Call, _offer: Offer) -> bool:
    number, value_of = call.number("comparison"), logic.variables.value_of
    return 0 <= number < len(_COMPARISONS) and bool(
        _COMPARISONS[number](value_of(call["left"]), value_of(call["right"]))
    )


# None stands for an event with nothing to test: the offer that names it is enough.
TESTS: dict[str, Test | None] = {
    "no_event": lambda *_: False,
    **dict.fromkeys(("any_event", "spied_upon", "thieved_by", "civilians_evacuated")),
    **dict.fromkeys(("discovered_by_player", "selected", "bridge_destroyed", "paralyzed", "limpet_attached")),
    **dict.fromkeys(("attacked", "destroyed", "destroyed_by_house", "destroyed_not_infiltrating")),
    **dict.fromkeys(("first_damaged", "half_health", "quarter_health")),
    **dict.fromkeys(("first_damaged_in_combat", "half_health_in_combat", "quarter_health_in_combat")),
    **dict.fromkeys(("enemy_in_spotlight", "enemy_in_spotlight_repeating", "picks_up_crate", "any_crate_picked_up")),
    **dict.fromkeys(("entered_by", "zone_entry", "crosses_row", "crosses_column"), _mover_is_of_house),
    "attacked_by": _attacker_is_of_house,
    "near_waypoint": _is_near_waypoint,
    "team_leaves_map": lambda _logic, _trigger, call, offer: call.team is not None and call.team.id == offer.team,
    "house_discovered": _named_house(lambda house, _: house.discovered),
    "low_power": _named_house(lambda house, _: house.low_power),
    **dict.fromkeys(("all_units_destroyed", "all_buildings_destroyed", "all_destroyed"), _named_house(_has_none_left)),
    "credits_at_least": _own_house(lambda house, call: house.credits >= call.number("credits")),
    "credits_at_most": _own_house(lambda house, call: house.credits <= call.number("credits")),
    "buildings_lost": _own_house(lambda house, call: house.buildings_lost >= call.number("count")),
    "units_lost": _own_house(lambda house, call: house.units_lost >= call.number("count")),
    "no_factories": _own_house(lambda house, _: not (house.factories and house.tally[Kind.STRUCTURE])),
    "building_exists": _own_house(_owns),
    "building_absent": _own_house(lambda house, call: not _owns(house, call)),
    **dict.fromkeys(("building_built", "unit_built", "infantry_built", "aircraft_built"), _own_house(_built_it_last)),
    **dict.fromkeys(("elapsed_time", "random_delay"), _countdown_is_over),
    "scenario_time": lambda logic, _trigger, call, _: logic.has_reached(call.number("seconds") * FRAMES_PER_SECOND),
    "timer_expired": lambda logic, *_: logic.timer.expired(logic.trace.frame),
    **dict.fromkeys(("local_set", "global_set"), _variable_is(True)),
    **dict.fromkeys(("local_clear", "global_clear"), _variable_is(False)),
    "compare_variable": _comparison_holds,
    "ambient_at_most": lambda logic, _trigger, call, _: logic.host.ambient <= call.number("level"),
    "ambient_at_least": lambda logic, _trigger, call, _: logic.host.ambient >= call.number("level"),
}
