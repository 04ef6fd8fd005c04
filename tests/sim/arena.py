"""A small flat map with the manual's invented rules, and what must always be true of a game."""

from collections import Counter
from pathlib import Path

import numpy as np

from openrts import Game, load_scenario
from openrts.sim.play.game import world_of
from tests.builders import write_map
from tests.checks.maps import laid_over

MAPS = Path(__file__).resolve().parents[2] / "maps"
RULES = [MAPS / "manual" / "rules.ini"]

ARMS = """
[CART]
Primary=POP
[POP]
Damage=50
ROF=20
Range=4
Warhead=THUMP
"""


def unit(x, y, house="GDI", kind="CART", tag="None", mission="Guard"):
    return f"{house},{kind},256,{x},{y},64,{mission},{tag},0,-1,0,-1,1,1"


def soldier(x, y, house="GDI", kind="HIKER", tag="None"):
    return f"{house},{kind},256,{x},{y},2,Guard,64,{tag},0,-1,0,1,1"


def hut(x, y, house="GDI", kind="HUT", tag="None"):
    return f"{house},{kind},256,{x},{y},0,{tag},0,0,1,0,0,None,None,None,0,0"


def rows(section, values):
    return f"[{section}]\n" + "".join(f"{key}={value}\n" for key, value in enumerate(values))


def trigger(name, events, actions="0", persistence=0, link="<none>"):
    """Lines for `logic`."""
    return {
        "Triggers": f"{name}=GDI,{link},{name},0,1,1,1,0",
        "Events": f"{name}={events}",
        "Actions": f"{name}={actions}",
        "Tags": f"{name}-tag={persistence},{name},{name}",
    }


def logic(*triggers):
    return "".join(f"[{name}]\n" + "".join(f"{each[name]}\n" for each in triggers) for name in triggers[0])


def start(folder, text="", engine=None, **options):
    """A game on a 50 by 44 map, whose middle is 47,47, and the list that its trace goes to."""
    game = Game(load_scenario(write_map(folder, text, size=(50, 44)), rules=RULES, engine=engine), **options)
    trace = []
    game.subscribe(trace.append)
    return game, trace


def red_alert(folder, text):
    """Load the flat map of the Red Alert cases, with some more sections, for the last of that game's engines."""
    cases, path = MAPS / "manual" / "ra", folder / "arena.map"
    path.write_text(laid_over((cases / "base.ini").read_text(), text))
    return load_scenario(path, rules=[cases / "rules.ini", cases / "yr-rules.ini"], engine="phobos")


def of_kind(trace, kind):
    return [record for record in trace if record.kind == kind]


def cells(game, **selector):
    return [tuple(each["cell"]) for each in game.objects(**selector)]


def assert_consistent(game):
    """The kernels' indexes and the houses' books agree with the objects."""
    world = world_of(game)
    for part in world.parts():
        part.check_containers()
    field = world.ground.field
    crowd = np.zeros_like(field.crowd)
    for actor in world.actors.values():
        for node in filter(None, (actor.held, actor.leaving)):
            crowd[node] += actor.bulk
        assert actor.team is None or actor in actor.team.members
    assert np.array_equal(crowd, field.crowd)
    filed = world.near(0, 0, 1 << 20)
    assert filed == [actor for actor in world.actors.values() if actor.on_map]
    for house in world.houses.values():
        counted = [each for each in house.actors.values() if not each.uncounted]
        assert +Counter(house.tally) == Counter(each.stats.counts_as for each in counted)
        assert house.power_output - house.power_drain == sum(each.power for each in house.actors.values())
