import heapq

import numpy as np
import pytest

from openrts.generic.grid import DX, DY, no_links, open_exits
from openrts.generic.regions import join_regions, label_regions
from openrts.generic.search import new_workspace, search

WIDTH, HEIGHT = 13, 9
NODES = 2 * WIDTH * HEIGHT
WORK = new_workspace(NODES)


def random_grid(seed, most_links=6):
    random = np.random.default_rng(seed)
    cost = random.choice(np.array([0, 1, 1, 1, 3, 255], np.uint8), NODES)
    exits = random.integers(0, 256, NODES, np.uint8)
    if seed % 3 == 0:
        exits &= random.integers(0, 256, NODES, np.uint8) & random.integers(0, 256, NODES, np.uint8)
    links = random.integers(0, NODES, (random.integers(most_links), 3), np.int32)
    links[:, 2] = random.choice([0, 5, 40, 9000], len(links))
    return exits, cost, links


def moves(exits, cost, links, node):
    x, y = node % WIDTH, node // WIDTH % HEIGHT
    for d in range(8):
        if exits[node] >> d & 1 and 0 <= x + DX[d] < WIDTH and 0 <= y + DY[d] < HEIGHT:
            target = node + DX[d] + DY[d] * WIDTH
            if cost[target]:
                yield target, int(cost[target]) * (14 if d % 2 else 10)
    yield from ((to, price) for source, to, price in links.tolist() if source == node and cost[to])


def dijkstra(grid, start):
    best, heap = {}, [(0, start)]
    while heap:
        spent, node = heapq.heappop(heap)
        if node not in best:
            best[node] = spent
            for target, price in moves(*grid, node):
                heapq.heappush(heap, (spent + price, target))
    return best


def run(grid, start, goal, radius=0, limit=10**6, room=NODES):
    path = np.zeros(room, np.int32)
    length, reached, price = search(*grid, WIDTH, HEIGHT, start, goal, radius, limit, WORK, path)
    return path[:length].tolist(), reached, price


def apart(a, b):
    return (a % WIDTH - b % WIDTH) ** 2 + (a // WIDTH % HEIGHT - b // WIDTH % HEIGHT) ** 2


def open_ground():
    return np.full(NODES, 255, np.uint8), np.ones(NODES, np.uint8), no_links()


@pytest.mark.parametrize("radius", [0, 3])
def test_prices_agree_with_dijkstra_and_a_miss_ends_nearest_the_goal(radius):
    for seed in range(150):
        grid = random_grid(seed, 300 if seed % 25 == 0 else 6)
        start, goal = seed * 7 % NODES, seed * 31 % NODES
        best = dijkstra(grid, start)
        path, reached, price = run(grid, start, goal, radius)
        ends = [best[node] for node in best if node == goal or (radius and apart(node, goal) <= radius**2)]
        assert reached == bool(ends)
        if reached:
            assert price == min(ends)
        else:
            assert apart([start, *path][-1], goal) == min(apart(node, goal) for node in best)
        steps = zip([start, *path], path, strict=False)
        assert price == sum(min(p for to, p in moves(*grid, a) if to == b) for a, b in steps)


def test_a_goal_in_the_same_row_or_column_is_reached_in_a_straight_line():
    assert run(open_ground(), 14, 20)[0] == list(range(15, 21))
    assert run(open_ground(), 1, 1 + 4 * WIDTH)[0] == [1 + y * WIDTH for y in range(1, 5)]


def test_the_node_limit_counts_expansions():
    assert run(open_ground(), 0, 12, limit=3) == ([1, 2, 3], False, 30)


def test_a_short_buffer_gets_the_beginning_of_the_path():
    assert run(open_ground(), 0, 12, room=2) == ([1, 2], True, 120)


def test_the_workspace_outlives_its_counter():
    WORK[0] = 2**31 - 2
    assert [run(open_ground(), 0, 2)[0] for _ in range(3)] == [[1, 2]] * 3


def test_nodes_outside_the_grid_are_refused():
    exits, cost, _ = open_ground()
    with pytest.raises(ValueError, match="nodes of the grid"):
        run(open_ground(), -1, 3)
    with pytest.raises(ValueError, match="a link must"):
        run((exits, cost, np.array([[0, NODES, 1]], np.int32)), 0, 3)
    with pytest.raises(ValueError, match="whole layers"):
        run((exits[:5], cost, no_links()), 0, 3)


def test_open_exits_cut_corners_only_when_asked():
    cost = np.array([1, 0, 1, 1], np.uint8)
    assert open_exits(cost, 2, 2)[0] == 0b10000
    assert open_exits(cost, 2, 2, cut_corners=True)[0] == 0b11000


def test_regions_agree_with_a_flood():
    for seed in range(30):
        grid = random_grid(seed)
        free = np.flatnonzero(grid[1]).tolist()
        neighbours = {node: set() for node in free}
        for node in free:
            for target, _ in moves(*grid, node):
                neighbours[node].add(target)
                neighbours[target].add(node)
        expected = [0] * NODES
        for node in free:
            label, pending = max(expected) + 1, [node]
            while pending:
                if not expected[current := pending.pop()]:
                    expected[current] = label
                    pending += neighbours[current]
        assert label_regions(*grid, WIDTH, HEIGHT).tolist() == expected


def test_joining_regions_agrees_with_labelling_afresh():
    for seed in range(30):
        exits, cost, links = random_grid(seed)
        opened = np.flatnonzero(cost)[seed % 4 :: 2 + seed % 5]
        shut = cost.copy()
        shut[opened] = 0
        joined = join_regions(label_regions(exits, shut, links, WIDTH, HEIGHT), opened, exits, links, WIDTH, HEIGHT)
        fresh = label_regions(exits, cost, links, WIDTH, HEIGHT)
        assert np.array_equal(joined[:, None] == joined, fresh[:, None] == fresh)
        assert np.array_equal(joined == 0, fresh == 0)
