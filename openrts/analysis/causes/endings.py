"""This module says how an action or a script step may end the game for the player."""

from openrts.analysis.causes.edges import Outcome, Relation
from openrts.scenario import Scenario
from openrts.scenario.meanings import Effect
from openrts.scenario.parameters import Call

_OUTCOMES = {Effect.WINS: Outcome.WIN, Effect.LOSES: Outcome.LOSE}


def endings_of(scenario: Scenario, call: Call) -> dict[Outcome, Relation]:
    """Return each outcome that the call decides, or may bring if that depends on how the game stands."""
    endings: dict[Outcome, Relation] = {}
    for effect in call.spec.effects:
        if effect is Effect.DEFEATS_HOUSE:
            endings |= _of_defeat(scenario, call)
        elif effect in _OUTCOMES:
            endings |= _of_verdict(scenario, call, _OUTCOMES[effect])
    return endings


def _of_verdict(scenario: Scenario, call: Call, outcome: Outcome) -> dict[Outcome, Relation]:
    """Another country's win is the player's loss, and its loss the player's win."""
    if not call.spec.takes("house"):
        return {outcome: Relation.DECIDES}
    number, possible = call.number("house"), scenario.possible_player_countries
    if number == scenario.player_country:
        usual, is_open = outcome, len(possible) > 1
    else:  # by the real rules, a number that the stand-ins lack or misplace may be the player's
        is_unknown = (call.house is None and scenario.rules.stand_in) or not scenario.rules.knows_countries
        usual, is_open = outcome.opposite, number in possible or is_unknown
    return {usual: Relation.DECIDES} | ({usual.opposite: Relation.MAY_BRING} if is_open else {})


def _of_defeat(scenario: Scenario, call: Call) -> dict[Outcome, Relation]:
    """The game is lost when all the player's houses are out, and won when no enemy has anything left."""
    house = call.house
    if house and scenario.is_mission and not scenario.rules.stand_in:
        played = [each for each in scenario.houses.values() if each is scenario.player or each.player_control]
        if house not in played:
            return {Outcome.WIN: Relation.MAY_BRING}
        if len(played) == 1:
            return {Outcome.LOSE: Relation.DECIDES}
    return dict.fromkeys(Outcome, Relation.MAY_BRING)
