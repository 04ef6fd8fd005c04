"""Measure how often guessed terrain is wrong about whether one waypoint can be reached from another.

    python tools/terrain_accuracy.py MAPS_FOLDER REFERENCE_FOLDER

The yardstick is OpenRA's temperate.yaml and snow.yaml, which give the land type and ramp of every stock sub-tile.
Each pair of a map's waypoints is put to a tracked vehicle, with the same overlays, bridges and tunnels both times.
"""

import re
import sys
from functools import cache
from pathlib import Path

import numpy as np

from openrts.formats.mapfile import find_maps
from openrts.scenario import Grid, Land, MovementZone, Scenario, load_scenario
from openrts.scenario.passability import regions
from openrts.scenario.profile import TheaterFiles
from openrts.scenario.theater import TILE_NUMBERS, TileTerrain

TARGET = 0.01
LANDS = {
    "Clear": Land.CLEAR,
    "Road": Land.ROAD,
    "DirtRoad": Land.ROAD,
    "Rail": Land.RAILROAD,
    "Rough": Land.ROUGH,
    "Water": Land.WATER,
    "Cliff": Land.ROCK,
    "Impassable": Land.ROCK,
}


class ReferenceTheater:
    def __init__(self, file: Path, files: TheaterFiles) -> None:
        self.files = files
        self.table = np.zeros((2, TILE_NUMBERS, 256), np.uint8)
        tile = sub_tile = 0
        for line in file.read_text(encoding="utf-8").splitlines():
            if match := re.fullmatch(r"\tTemplate@(\d+):", line):
                tile = int(match[1])
            elif match := re.fullmatch(r"\t\t\t(\d+): (\w+)", line):
                sub_tile = int(match[1])
                self.table[0, tile, sub_tile] = LANDS[match[2]]
            elif match := re.fullmatch(r"\t+RampType: (\d+)", line):
                self.table[1, tile, sub_tile] = int(match[1])

    def ground(self, tile, sub_tile, height) -> TileTerrain:
        return TileTerrain(*self.table[:, tile, sub_tile], guessed=False)


def connected(scenario: Scenario) -> np.ndarray:
    """For each pair of waypoints, whether there is a way between them."""
    labels = regions(scenario, MovementZone.NORMAL)[0]
    cells = [waypoint.cell for waypoint in scenario.waypoints.values() if scenario.on_playfield(waypoint.cell)]
    found = np.array([labels[y, x] for x, y in cells])
    first, second = np.triu_indices(len(found), 1)
    return (found[first] == found[second]) & (found[first] > 0)


def measure(maps: Path, reference: Path) -> dict[str, tuple[int, int]]:
    """The wrong pairs and all the pairs of each map."""
    theater = cache(lambda name, files: ReferenceTheater(reference / f"{name.lower()}.yaml", files))
    results = {}
    for path in find_maps(maps):
        scenario = load_scenario(path)
        guessed = connected(scenario)
        scenario.grid = Grid(
            scenario, theater(scenario.basic.theater, scenario.profile.theater(scenario.basic.theater))
        )
        results[path.name] = int((guessed != connected(scenario)).sum()), len(guessed)
    return results


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    results = measure(Path(sys.argv[1]), Path(sys.argv[2]))
    for name, (wrong, pairs) in results.items():
        if wrong:
            print(f"{name:<32} {wrong:>6} of {pairs:>6}")
    wrong, pairs = np.sum(list(results.values()), axis=0)
    print(f"{len(results)} maps: {wrong:,} of {pairs:,} waypoint pairs wrong, {wrong / pairs:.2%}")
    return int(wrong / pairs > TARGET)


if __name__ == "__main__":
    sys.exit(main())
