from openrts.sim.play.game import view_of
from tests.scenario.test_grid import CLEAR, DECK, WATER
from tests.sim.arena import start
from tools.pack_terrain import playfield, terrain_sections


def test_a_hut_serves_the_spans_beyond_a_pier(tmp_path):
    """Two spans cross a gorge with a pier at x = 47, and the far one is down."""
    gorge = {(x, y): (WATER, 0, 0) if 39 < x < 55 and x != 47 else (CLEAR, 0, 4) for x, y in playfield(50, 44)}
    deck = {(x, 47): (DECK, 0) for x in range(40, 55) if x not in (47, 51)}
    game, _ = start(tmp_path, terrain_sections(50, 44, gorge, deck))
    assert view_of(game).fallen_bridges_near((38, 46)) == [1]
    assert view_of(game).fallen_bridges_near((30, 46)) == []
