"""The benchmark reaches into openrts, so a change there must not break it unseen."""

from tools.bench import scaling, searching
from tools.bench.maps import crowd_map, plotted_map


def test_playtests_analysis_is_timed_on_a_map_that_gives_it_something_to_try(tmp_path):
    assert searching.time_analysis(plotted_map(tmp_path / "plot.map", 1), tries=1) > 0


def test_the_mover_is_timed(tmp_path):
    assert scaling.time_mover(crowd_map(tmp_path / "crowd.map", 10), tries=1) > 0
