import json

from tests.mission import openrts
from tests.sim.arena import MAPS

EXAMPLE = MAPS / "river-watch.map"


def test_it_lists_one_house_as_the_map_places_it():
    lines = openrts("objects", EXAMPLE, "GDI").stdout.splitlines()
    assert lines[0] == "At 0:00 (frame 0) the game is running."
    assert lines[3].split()[:4] == ["Name", "Type", "Description", "Cell"]
    assert any(line.split()[:3] == ["Units:0", "MMCH", "Titan"] for line in lines[4:])
    assert not any("Nod" in line for line in lines)


def test_it_stops_just_after_a_trigger_has_fired():
    play = ("--play", MAPS / "river-watch-win.play.toml")
    trace = map(json.loads, openrts("run", EXAMPLE, *play, "--format", "jsonl").stdout.splitlines())
    firing = next(each for each in trace if each["kind"] == "fired" and each["name"] == "Scouts head north")
    listed = json.loads(openrts("objects", EXAMPLE, *play, "--after", "Scouts head north", "--format", "json").stdout)
    cells = {each["name"]: each["cell"] for house in listed["houses"] for each in house["objects"]}
    assert (listed["frame"], cells[firing["object"]]) == (firing["frame"] + 1, firing["cell"])


def test_a_trigger_that_never_fires_and_a_misspelt_house():
    unfired = openrts("objects", EXAMPLE, "--after", "Victory", "--frames", "30")
    assert (unfired.exit_code, "Victory has not fired" in unfired.stdout) == (1, True)
    misspelt = openrts("objects", EXAMPLE, "Nodd")
    assert (misspelt.exit_code, "did you mean Nod" in misspelt.stderr) == (2, True)
