"""What the houses have at one moment of a run."""

from dataclasses import dataclass
from typing import Any

from openrts.analysis.playing import start_game
from openrts.formats.play import Play
from openrts.formats.playfile import blamed_on
from openrts.scenario import Scenario
from openrts.sim.play import naming


@dataclass(frozen=True, slots=True)
class Inventory:
    frame: int  # the next to run
    outcome: str
    houses: dict[str, dict[str, Any]]  # the facts of each house, with those of its objects under "objects"
    unfired: str | None  # the trigger that the run was to stop at, if it never fired

    def as_dict(self) -> dict[str, Any]:
        houses = [{"name": name, **facts} for name, facts in self.houses.items()]
        return {"frame": self.frame, "outcome": self.outcome, "houses": houses}


def take_inventory(scenario: Scenario, play: Play, *, house: str | None = None, after: str | None = None) -> Inventory:
    """Run the play to its end, or until the trigger `after` has fired. Raises InputError for an unknown name."""
    game = start_game(scenario, play)
    with blamed_on(scenario.path, None):
        trigger = None if after is None else naming.trigger_named(game.scenario, after).id
        if house is not None:
            game.house(house)
    fired: set[str] = set()
    game.subscribe(lambda record: fired.add(record["trigger"]), "fired")
    while trigger not in fired and game.frame < play.frames and game.outcome == "running":
        game.step(1 if trigger else play.frames)

    names = [house] if house else dict.fromkeys(each["owner"] for each in game.objects())
    houses = {name: game.house(name) | {"objects": game.objects(house=name)} for name in names}
    return Inventory(game.frame, game.outcome, houses, None if trigger in fired else after)
