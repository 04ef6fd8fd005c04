import heapq
import itertools
import math

import numpy as np
import pytest

from openrts.generic import Box, Rigidbody, Tilemap, Vector2, World, find_route
from tests.generic.helpers import ball, wall


def tiles(world, *rows):
    world.spawn("tiles", Rigidbody(Tilemap(rows), "static"))
    return world.physics


def test_waypoints_leave_out_the_start_and_end_exactly_at_the_goal(world):
    assert world.physics.find_path((0.2, 0.2), (2.9, 2.1), 1) == [Vector2(1.5, 1.5), Vector2(2.9, 2.1)]
    assert world.physics.find_path((0.2, 0.2), (0.3, 0.3), 1) == [Vector2(0.3, 0.3)]


def test_only_static_colliders_block(world):
    ball(world, (1.5, 0.5))
    ball(world, (2.5, 0.5), kind="kinematic")
    world.spawn("zone", Rigidbody(kind="static", trigger=Box(1, 1)), position=(3.5, 0.5))
    assert {point.y for point in world.physics.find_path((0.5, 0.5), (5.5, 0.5), 1)} == {0.5}
    wall(world, (3.5, 0.5))
    assert Vector2(3.5, 0.5) not in world.physics.find_path((0.5, 0.5), (5.5, 0.5), 1)


def test_a_path_cuts_no_corners(world):
    assert tiles(world, ".#").find_path((0.5, 0.5), (1.5, 1.5), 1) == [Vector2(0.5, 1.5), Vector2(1.5, 1.5)]


def test_a_path_goes_round_a_wall_however_long(world):
    wall(world, (3, 0), 2, 300)
    path = world.physics.find_path((0, 0), (6, 0), 1)
    assert path[-1] == Vector2(6, 0)
    assert max(abs(point.y) for point in path) == 150.5


def test_a_walker_beside_a_wall_leaves_the_margin_at_once_and_reaches_a_goal_beside_it(world):
    wall(world, (0, -0.5), 20, 1)
    path = world.physics.find_path((0.125, 0.125), (1.125, 0.125), 0.25, 0.3)
    assert [point.y for point in path[:-1]] == [0.375] * (len(path) - 1)
    assert path[-1] == Vector2(1.125, 0.125)


def test_an_unreachable_goal_gives_the_path_to_the_nearest_cell(world):
    physics = tiles(world, "#######", "#...#.#", "#######")
    assert physics.find_path((1.5, 1.5), (5.5, 1.5), 1) == [Vector2(2.5, 1.5), Vector2(3.5, 1.5)]
    assert physics.find_path((1.5, 1.5), (4.5, 1.5), 1, 0.4)[-1] == Vector2(3.5, 1.5)


def test_the_node_limit_ends_the_search_however_far_the_goal(world):
    assert world.physics.find_path((0.5, 0.5), (1e8, 0.5), 1, max_nodes=2) == [Vector2(1.5, 0.5), Vector2(2.5, 0.5)]


def test_path_costs_agree_with_dijkstra_under_the_margin_rules():
    cell, radius, random, reached = 0.25, 0.3, np.random.default_rng(4), 0
    for _ in range(12):
        solid = np.pad(random.random((6, 6)) < 0.2, 1, constant_values=True)
        world = World()
        world.spawn("tiles", Rigidbody(Tilemap(solid), "static"))
        start, goal = map(tuple, random.integers(4, 28, (2, 2)).tolist())
        cost, (rows, columns) = {}, np.nonzero(solid)
        for at in itertools.product(range(32), repeat=2):
            x, y = ((each + 0.5) * cell for each in at)
            gap = np.hypot(np.maximum(abs(x - columns - 0.5) - 0.5, 0), np.maximum(abs(y - rows - 0.5) - 0.5, 0)).min()
            in_margin = any(max(abs(at[0] - end[0]), abs(at[1] - end[1])) <= 3 for end in (start, goal))
            if gap > radius or (gap > 0 and in_margin):
                cost[at] = 1 if gap > radius else 4

        def price(a, b, cost=cost):
            if a[0] == b[0] or a[1] == b[1]:
                return 10 * cost.get(b, math.inf)
            return 14 * cost.get(b, math.inf) if (a[0], b[1]) in cost and (b[0], a[1]) in cost else math.inf

        best, heap = {}, [(0, start)]
        while heap:
            spent, at = heapq.heappop(heap)
            if at not in best and spent < math.inf:
                best[at] = spent
                for to in itertools.product(range(at[0] - 1, at[0] + 2), range(at[1] - 1, at[1] + 2)):
                    heapq.heappush(heap, (spent + price(at, to), to))
        ends = [[(each + 0.5) * cell for each in end] for end in (start, goal)]
        path = [start, *((int(x / cell), int(y / cell)) for x, y in world.physics.find_path(*ends, cell, radius))]
        assert (path[-1] == goal) == (goal in best)
        assert sum(price(a, b) for a, b in itertools.pairwise(path)) == best[path[-1]]
        reached += goal in best
    assert reached > 4


def test_regions_are_numbered_from_one_in_order_of_first_appearance(world):
    physics = tiles(world, "#######", "#..#..#", "#######")
    assert physics.path_regions([(4.5, 1.5), (1.5, 1.5), (5.5, 1.5), (-3, 0), (9, 9)], 1) == [1, 2, 1, 3, 3]
    assert physics.path_regions([(3.5, 1.5), (2.5, 1.5), (4.5, 1.5)], 1) == [1, 2, 3]
    assert physics.path_regions([], 1) == []


def test_clearance_cells_pass_within_the_margin_of_any_point(world):
    physics = tiles(world, "#########", "#...#...#", "#.......#", "#...#...#", "#########")
    rooms = [(2.5, 2.5), (6.5, 2.5)]
    assert physics.path_regions(rooms, 0.25, 0.45) == [1, 2]
    assert physics.path_regions([*rooms, (4.4, 2.5)], 0.25, 0.45) == [1, 1, 1]


def test_a_flood_stopped_by_the_limit_splits_a_region(world):
    points = [(0, 0), (1, 0), (30, 0)]
    assert world.physics.path_regions(points, 1, max_nodes=20) == [1, 1, 2]
    assert world.physics.path_regions(points, 1) == [1, 1, 1]


def test_a_grid_too_fine_for_memory_is_refused(world):
    with pytest.raises(ValueError, match="use a larger cell"):
        world.physics.find_path((0, 0), (100, 100), 0.001)


@pytest.mark.parametrize("far", [[(1500, 1500)], [(1e6, 0), (0, -1e6)], [(-1e8, -1e8), (1e8, 1e8)]])
def test_a_far_body_changes_nothing_about_a_walled_in_goal(world, far):
    physics, outside, inside = tiles(world, "###", "#.#", "###"), (-3.25, 1.25), (1.25, 1.25)
    for place in far:
        wall(world, place)
    assert physics.find_path(outside, inside, 0.5)[-1] == Vector2(-0.25, 1.25)
    assert physics.path_regions([outside, inside], 0.5) == [1, 2]
    assert find_route(world.spawn("walker", position=outside), "main", inside, 0.5) is None


def test_a_search_that_outgrows_the_largest_window_ends_at_the_nearest_cell(world, monkeypatch):
    monkeypatch.setattr("openrts.generic.physics.paths._MOST_CELLS", 20_000)
    physics = tiles(world, "###", "#.#", "###")
    wall(world, (1500, 1500))
    assert physics.find_path((-3.25, 1.25), (1.25, 1.25), 0.5, max_nodes=10**9)[-1] == Vector2(-0.25, 1.25)
    assert find_route(world.spawn("walker", position=(-3, 1)), "main", (1.25, 1.25), 0.5, max_nodes=10**9) is None
