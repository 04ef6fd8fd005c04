import numpy as np
import pytest

from openrts.scenario import Land, MovementZone, Rect, SpeedType, load_scenario
from openrts.scenario.passability import DIRECTIONS, passability, regions
from tests.builders import load_text, write
from tools.pack_archive import mix_archive, tile_file
from tools.pack_terrain import playfield, terrain_sections
from tools.terrain_accuracy import TARGET, measure

FIELD = playfield(20, 20)
WEST, EAST = (15, 20), (26, 20)
CLEAR, CLIFF, WATER = 0, 60, 333
SANDBAGS, WALL, DECK, LOW_BRIDGE, FALLEN_LOW_BRIDGE = 0, 2, 24, 74, 100


def build(folder, cells=None, overlay=None, text=""):
    return load_text(folder, terrain_sections(20, 20, cells, overlay) + text)


def strip(value, columns=(20,)):
    """Whole columns, which part the west from the east."""
    return {(x, y): value for x, y in FIELD if x in columns}


def joined(scenario, zone=MovementZone.NORMAL, **options):
    labels = regions(scenario, zone, **options)[0]
    return labels[WEST[::-1]] == labels[EAST[::-1]] != 0


def gorge():
    return dict.fromkeys(FIELD, (CLEAR, 0, 4)) | strip((WATER, 0, 0), range(19, 23))


def test_a_map_with_no_pack_is_flat_and_clear(tmp_path):
    scenario = load_text(tmp_path)
    grid = scenario.grid
    assert sorted(zip(*np.nonzero(grid.playfield.T), strict=True)) == sorted(FIELD)
    assert len(FIELD) == (2 * 20 - 1) * 20
    assert (grid.height.max(), grid.land.max(), grid.terrain_guessed) == (0, Land.CLEAR, False)
    assert joined(scenario)


def test_high_ground_is_drawn_further_up_the_visible_area(tmp_path):
    area = Rect(2, 4, 16, 12)
    assert build(tmp_path).grid.visible_within(area)[15, 15]
    assert not build(tmp_path, {(15, 15): (CLEAR, 0, 4)}).grid.visible_within(area)[15, 15]


def test_land_is_guessed_from_the_tile_and_overlays_lie_on_it(tmp_path):
    cells = {(20, 20): (WATER, 0, 0), (21, 20): (CLIFF, 1, 0), (22, 20): (0xFFFF, 0, 0), (23, 20): (WATER, 0, 0)}
    scenario = build(tmp_path, cells, {(23, 20): (LOW_BRIDGE, 0), (24, 20): (102, 7)})
    assert scenario.grid.land[20, 20:25].tolist() == [Land.WATER, Land.ROCK, Land.CLEAR, Land.ROAD, Land.TIBERIUM]
    assert scenario.grid.overlay_data[20, 24] == 7
    assert "guessed from tile sets" in scenario.notices[-1]


def test_the_tiles_of_an_unknown_theater_are_not_taken_for_stock_ones(tmp_path):
    scenario = build(tmp_path, {(20, 20): (WATER, 0, 0), (21, 20): (5000, 0, 0)})
    assert scenario.grid.land[20, 20] == Land.CLEAR
    assert "heights alone" in scenario.notices[-1]


@pytest.mark.parametrize(("last_tile", "land", "guessed"), [(0, Land.CLEAR, False), (2, Land.WATER, True)])
def test_tile_files_are_used_where_they_exist(tmp_path, last_tile, land, guessed):
    theater = "[TileSet0000]\nTilesInSet=1\nFileName=flat\n[TileSet0001]\nSetName=Water\nTilesInSet=2\nFileName=wet\n"
    tiles = {"flat01.tem": tile_file([(0, 0, 0)]), "wet01.tem": tile_file([(0, 9, 0), (0, 11, 3)])}
    members = {"rules.ini": b"[Clear]\nFoot=1", "temperat.ini": theater.encode(), "isotemp.mix": mix_archive(tiles)}
    write(tmp_path / "TIBSUN.MIX", mix_archive(members, encrypted=True))
    scenario = build(tmp_path, {(20, 20): (1, 0, 0), (21, 20): (1, 1, 0), (22, 20): (last_tile, 0, 0)})
    assert scenario.grid.land[20, 20:23].tolist() == [Land.WATER, Land.ROAD, land]
    assert scenario.grid.ramp[20, 20:22].tolist() == [0, 3]
    assert scenario.grid.terrain_guessed == bool(scenario.notices) == guessed


def test_a_single_loose_tile_file_counts(tmp_path):
    write(tmp_path / "rules.ini", "[Clear]\nFoot=1")
    write(tmp_path / "Temperat.ini", "[TileSet0000]\nTilesInSet=3\nFileName=Flat")
    write(tmp_path / "FLAT03.TEM", tile_file([(0, 15, 0)]))
    assert build(tmp_path, {(20, 20): (2, 0, 0)}).grid.land[20, 19:21].tolist() == [Land.CLEAR, Land.ROCK]


@pytest.mark.parametrize(("rise", "passable"), [(1, True), (2, False), (4, False)])
def test_only_a_single_level_can_be_climbed(tmp_path, rise, passable):
    assert joined(build(tmp_path, strip((CLEAR, 0, rise), range(20, 40)))) == passable


def test_every_step_stays_on_the_playfield_and_can_be_taken_back(tmp_path):
    heights = np.random.default_rng(0).integers(0, 4, len(FIELD))
    scenario = build(tmp_path, {cell: (CLEAR, 0, height) for cell, height in zip(FIELD, heights, strict=True)})
    graph, level = passability(scenario, SpeedType.TRACK, MovementZone.NORMAL), dict(zip(FIELD, heights, strict=True))
    for x, y in FIELD:
        for direction, (dx, dy) in enumerate(DIRECTIONS):
            expected = abs(level.get((x + dx, y + dy), 99) - level[x, y]) <= 1
            assert graph.exits[graph.node((x, y))] >> direction & 1 == expected


def test_water_stops_all_but_swimmers_and_fliers(tmp_path):
    scenario = build(tmp_path, strip((WATER, 0, 0)))
    crossing = [zone.name for zone in MovementZone if joined(scenario, zone)]
    assert crossing == ["AMPHIBIOUS_DESTROYER", "AMPHIBIOUS_CRUSHER", "AMPHIBIOUS", "SUBTERANNEAN", "FLY"]


@pytest.mark.parametrize(("wall", "crushed"), [(SANDBAGS, True), (WALL, False)])
def test_walls(tmp_path, wall, crushed):
    scenario = build(tmp_path, overlay=strip((wall, 0)))
    assert not joined(scenario)
    assert joined(scenario, MovementZone.CRUSHER) == crushed
    assert joined(scenario, open_walls=True)


@pytest.mark.parametrize(("bits", "walked"), [(4, True), (7, False)])
def test_infantry_slip_between_trees(tmp_path, bits, walked):
    trees = "".join(f"{x + 1000 * y}=OAK\n" for x, y in strip(None))
    scenario = build(tmp_path, text=f"[Terrain]\n{trees}-5=OAK\n999999=OAK\n[OAK]\nTemperateOccupationBits={bits}")
    assert not joined(scenario)
    assert joined(scenario, MovementZone.INFANTRY) == walked


def test_a_high_bridge_is_a_second_layer(tmp_path):
    scenario = build(tmp_path, gorge(), {(x, 20): (DECK, 0) for x in range(19, 23)})
    (bridge,) = scenario.grid.bridges
    assert (len(bridge.cells), bridge.height, bridge.fallen) == (12, 4, ())
    assert {x for x, _ in bridge.heads} == {18, 23}
    assert joined(scenario)
    assert regions(scenario, MovementZone.NORMAL)[:, 20, 20].astype(bool).tolist() == [False, True]
    assert not joined(scenario, fallen=[0])


def test_a_broken_high_bridge_is_one_span_that_can_be_mended(tmp_path):
    scenario = build(tmp_path, gorge(), {(19, 20): (DECK, 0), (22, 20): (DECK, 0)})
    (bridge,) = scenario.grid.bridges
    assert {x for x, _ in bridge.fallen} == {20, 21}
    assert not joined(scenario)
    assert joined(scenario, mended=[0])
    assert joined(scenario, mend_bridges=True)


@pytest.mark.parametrize("middle", [LOW_BRIDGE, FALLEN_LOW_BRIDGE])
def test_a_low_bridge(tmp_path, middle):
    overlay = {(19, 20): (LOW_BRIDGE, 0), (20, 20): (middle, 0), (21, 20): (LOW_BRIDGE, 0)}
    scenario = build(tmp_path, strip((WATER, 0, 0), range(19, 22)), overlay)
    assert joined(scenario) == (middle == LOW_BRIDGE)
    assert joined(scenario, mend_bridges=True)
    assert not joined(scenario, fallen=[0])


def test_a_tunnel_links_its_mouths_unless_one_is_off_the_map(tmp_path):
    scenario = build(tmp_path, strip((CLIFF, 0, 4)), text="[Tubes]\n0=19,20,2,21,20,2,2,-1\n1=19,21,2,900,21,2,-1")
    graph = passability(scenario, SpeedType.TRACK, MovementZone.NORMAL)
    assert graph.links.tolist() == [[graph.node((19, 20)), graph.node((21, 20)), 20]]
    assert joined(scenario)


def test_a_real_missions_bridges(corpus):
    grid = load_scenario(corpus / "ts/Maps/Missions/gdi2a.map").grid
    assert [(bridge.high, bool(bridge.fallen)) for bridge in grid.bridges] == [(True, True), (False, True)]


def test_the_guess_is_close_to_the_reference(corpus):
    wrong, pairs = np.sum(list(measure(corpus / "ts/Maps/Missions", corpus / "terrain-reference").values()), axis=0)
    assert pairs > 40_000
    assert wrong / pairs < TARGET
