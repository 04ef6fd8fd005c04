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
from openrts.triggers.variables import variables_of

if TYPE_CHECKING:
    from openrts.triggers.logic import Logic

Test = Callable[["Logic", LiveTrigger, Call, Offer], bool]

_NEAR = 5 * LEPTONS
_OWN_HOUSE = -2

# By the kind of the parameter that picks one.
_COMPARISONS: dict[str, tuple[Callable[[int, int], object], ...]] = {
    "comparison": (
        *(operator.gt, operator.lt, operator.eq, operator.ne, operator.ge, operator.le),
        *(operator.and_, operator.or_, operator.xor),
    ),
    "relation": (operator.gt, operator.lt, operator.eq, operator.ge, operator.le, operator.and_),
}


def is_satisfied(logic: Logic, trigger: LiveTrigger, call: Call, offer: Offer) -> bool:
    spec = call.spec
    if spec.needs_own_offer and offer.event != spec.slug:
        return False
    test = TESTS.get(spec.family)
    return test is None or test(logic, trigger, call, offer)


def _mover_counts(logic: Logic, trigger: LiveTrigger, call: Call, offer: Offer) -> bool:
    counts = _mover_is_of_house(logic, trigger, call, offer)
    if counts and offer.object and logic.quirks.entrant_house:
        trigger.entrant = offer.object.house.name
    return counts


def _mover_is_of_house(logic: Logic, trigger: LiveTrigger, call: Call, offer: Offer) -> bool:
    if call.number("house") == ANY_HOUSE:
        return True
    house = logic.host.house(call.house)
    if house is None and logic.quirks.absent_house_crashes:
        reason = f"event {call.spec.number} ({call.spec.name}) names house {call.number('house')}, which is not in play"
        raise GameCrashError(reason, trigger.plan.id)
    return offer.object is not None and offer.object.house is house


def _mover_is_of_type(logic: Logic, trigger: LiveTrigger, call: Call, offer: Offer) -> bool:
    number, mover = call.number("house"), offer.object
    house = logic.host.house(trigger.plan.owner if number == _OWN_HOUSE else call.house)
    if mover is None or (number != ANY_HOUSE and mover.house is not house):
        return False
    if call.spec.takes("type"):
        return mover.type_id == call.type_id()
    return mover.type_id in logic.scenario.rules.nth_list("AITargetTypes", call.number("list"))


def _is_disguised_as_house(logic: Logic, _: LiveTrigger, call: Call, offer: Offer) -> bool:
    house = logic.host.house(call.house)
    return house is not None and offer.object is not None and offer.object.disguise_house is house


def _is_disguised_as_type(_logic: Logic, _trigger: LiveTrigger, call: Call, offer: Offer) -> bool:
    return offer.object is not None and offer.object.disguise_type == (call.type_id() or "")


def _attacker_is_of_house(logic: Logic, _: LiveTrigger, call: Call, offer: Offer) -> bool:
    return offer.attacker is not None and offer.attacker.house is logic.host.house(call.house)


def _is_near_waypoint(logic: Logic, _trigger: LiveTrigger, call: Call, offer: Offer) -> bool:
    cell = offer.object.cell if offer.object else offer.cell
    if cell is None or call.cell is None:
        return False
    (x, y), (waypoint_x, waypoint_y) = cell, call.cell
    near = _NEAR
    if logic.quirks.reads_event_settings:
        near = logic.scenario.rules.section("General").get_int("ComesNearWaypointDistance", _NEAR)
    return math.isqrt(((x - waypoint_x) ** 2 + (y - waypoint_y) ** 2) * LEPTONS**2) <= near


def _is_the_superweapon(_logic: Logic, _trigger: LiveTrigger, call: Call, offer: Offer) -> bool:
    return offer.type == call.type_id("superweapon")


def _named_house(holds: Callable[[HostHouse, Call], bool]) -> Test:
    """The game skips the test, and so passes it, for a house that is not in play."""

    def test(logic: Logic, _trigger: LiveTrigger, call: Call, _offer: Offer) -> bool:
        house = logic.host.house(call.house)
        if house is None:
            starts = logic.scenario.profile.starts
            return logic.quirks.empty_start_satisfies_events or not starts.name_at(call.number("house"))
        return holds(house, call)

    return test


def _own_house(holds: Callable[[HostHouse, Call], bool]) -> Test:
    """This tests the trigger's house, or the one that the event names. It fails for a house that is not in play."""

    def test(logic: Logic, trigger: LiveTrigger, call: Call, _offer: Offer) -> bool:
        house = logic.host.house(call.house if call.spec.takes("house") else trigger.plan.owner)
        return house is not None and holds(house, call)

    return test


def _has_none_left(house: HostHouse, call: Call) -> bool:
    return not house.has_any(call.spec)


def _built_it_last(house: HostHouse, call: Call) -> bool:
    return any(house.last_built.get(kind, "") == call.type_id() for kind in call.spec.counts)


def _owns(house: HostHouse, call: Call) -> bool:
    return house.stock.get(call.type_id() or "", 0) > 0


def _count(house: HostHouse, call: Call) -> int:
    return house.count_of(call.type_id() or "", call.spec.among)


def _in_the_game(holds: Callable[[int, int], bool]) -> Test:
    """This compares how many of a type all houses have with the event's count. An unknown type satisfies nothing."""

    def test(logic: Logic, _trigger: LiveTrigger, call: Call, _offer: Offer) -> bool:
        if (type_id := call.type_id()) is None:
            return False
        among = call.spec.among
        return holds(
            sum([house.count_of(type_id, among) for house in logic.host.houses.values()]), call.number("count")
        )

    return test


def _countdown_is_over(logic: Logic, trigger: LiveTrigger, _call: Call, _offer: Offer) -> bool:
    return logic.has_reached(trigger.deadline)


def _variable_is(expected: bool) -> Test:
    return lambda logic, _trigger, call, _offer: bool(logic.variables.value_of(call["variable"])) is expected


def _comparison_holds(logic: Logic, _trigger: LiveTrigger, call: Call, _offer: Offer) -> bool:
    comparisons, number = _COMPARISONS[call["comparison"].parameter.kind], call.number("comparison")
    if logic.quirks.only_declared_variables and not all(each in logic.variables for each in variables_of(call)):
        return False
    left, right = map(logic.variables.value_of, (call["left"], call["right"]))
    return 0 <= number < len(comparisons) and bool(comparisons[number](left, right))


# None stands for an event with nothing to test: the offer that names it is enough.
TESTS: dict[str, Test | None] = {
    "no_event": lambda *_: False,
    **dict.fromkeys(("any_event", "spied_upon", "thieved_by", "civilians_evacuated")),
    **dict.fromkeys(("discovered_by_player", "selected", "bridge_destroyed", "paralyzed", "limpet_attached")),
    **dict.fromkeys(("attacked", "destroyed", "destroyed_by_house", "destroyed_not_infiltrating")),
    **dict.fromkeys(("first_damaged", "half_health", "quarter_health")),
    **dict.fromkeys(("first_damaged_in_combat", "half_health_in_combat", "quarter_health_in_combat")),
    **dict.fromkeys(("enemy_in_spotlight", "enemy_in_spotlight_repeating", "picks_up_crate", "any_crate_picked_up")),
    **dict.fromkeys(("entered_by", "zone_entry", "crosses_row", "crosses_column"), _mover_counts),
    **dict.fromkeys(
        ("struck", "revived", "driver_killed", "vehicle_taken", "abducted", "abducts", "reverse_engineers")
    ),
    "type_enters": _mover_is_of_type,
    "spy_enters_as_house": _is_disguised_as_house,
    "spy_enters_as_infantry": _is_disguised_as_type,
    "superweapon_fired": _is_the_superweapon,
    "superweapon_near_waypoint": lambda *offered: _is_the_superweapon(*offered) and _is_near_waypoint(*offered),
    "reverse_engineers_type": lambda _logic, _trigger, call, offer: (
        offer.attacker is not None and offer.attacker.type_id == call.type_id()
    ),
    "type_reverse_engineered": _own_house(lambda house, call: call.type_id() in house.reverse_engineered),
    "attacked_by": _attacker_is_of_house,
    "near_waypoint": _is_near_waypoint,
    "team_leaves_map": lambda _logic, _trigger, call, offer: call.team is not None and call.team.id == offer.team,
    "house_discovered": _named_house(lambda house, _: house.discovered),
    "low_power": _named_house(lambda house, _: house.low_power),
    "full_power": _named_house(lambda house, _: not house.low_power),
    "keep_alives_destroyed": _own_house(_has_none_left),
    **dict.fromkeys(("all_units_destroyed", "all_buildings_destroyed", "all_destroyed"), _named_house(_has_none_left)),
    "credits_at_least": _own_house(lambda house, call: house.credits >= call.number("credits")),
    "credits_at_most": _own_house(lambda house, call: house.credits <= call.number("credits")),
    "buildings_lost": _own_house(lambda house, call: house.buildings_lost >= call.number("count")),
    "units_lost": _own_house(lambda house, call: house.units_lost >= call.number("count")),
    "no_factories": _own_house(lambda house, _: not (house.factories and house.tally[Kind.STRUCTURE])),
    "building_exists": _own_house(_owns),
    "building_absent": _own_house(lambda house, call: not _owns(house, call)),
    "owns_type": _own_house(lambda house, call: _count(house, call) >= call.number("count")),
    "lacks_type": _own_house(lambda house, call: _count(house, call) <= call.number("count")),
    "type_exists": _in_the_game(operator.ge),
    "type_gone": _in_the_game(operator.le),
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
