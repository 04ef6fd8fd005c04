import json

import pytest

from openrts.generic import (
    Behaviour,
    CellGrid,
    CellMover,
    CellTrigger,
    DestroyedError,
    TriggerEntered,
    TriggerExited,
    World,
)


def open_grid(width=10, height=5):
    return CellGrid(["." * width] * height)


def walker(world, grid, start, goal=None, speed=1, name="Walker"):
    mover = world.spawn(name, CellMover(grid, start, speed=speed))[CellMover]
    if goal:
        mover.go_to(goal)
    return mover


def listen(world):
    heard = []
    for kind, sign in ((TriggerEntered, "+"), (TriggerExited, "-")):
        world.bus.subscribe(
            kind, world, lambda event, sign=sign: heard.append(f"{event.other_key}{sign}{event.entity.key}")
        )
    return heard


def cells_walked(world, mover):
    cells = [mover.cell]
    while mover.moving:
        world.step()
        cells += [mover.cell] * (mover.cell != cells[-1])
    return cells


@pytest.mark.parametrize("dt", [1, 1 / 7, 1 / 60, 1e-4])
@pytest.mark.parametrize(("row", "goal", "seconds"), [("....", (3, 0), 1), (".3..", (3, 0), 5 / 3)])
def test_a_walk_takes_its_length_times_its_cost_at_any_step_length(dt, row, goal, seconds):
    world = World(dt=dt)
    mover = walker(world, CellGrid([row]), (0, 0), goal, speed=3)
    cells_walked(world, mover)
    assert seconds - 1e-9 <= world.tick * dt < seconds + dt - 1e-9
    assert tuple(mover.entity.position) == (3.5, 0.5, 0)


def test_the_position_glides_and_the_cell_changes_halfway(world):
    mover = walker(world, open_grid(), (1, 0), (0, 0))
    world.step(15)
    assert (mover.entity.position.x, mover.cell) == (1.25, (1, 0))
    world.step(15)
    assert (mover.entity.position.x, mover.cell) == (1, (0, 0))
    mover.speed = 0
    world.step(60)
    assert (mover.entity.position.x, mover.moving) == (1, True)


def test_an_arrival_reaches_the_cell_then_the_row_the_column_and_the_zone(world):
    grid = CellGrid(["..#", "..#", "###"])
    mover = walker(world, grid, (2, 2))
    for name, scope in {"zone": (0, 0), "column": 1, "row": 1, "cells": [(1, 1), (1, 1)]}.items():
        world.spawn(name, CellTrigger(grid, **{name: scope}))
    heard = listen(world)
    world.step()
    mover.cell = (1, 1)
    world.step()
    assert heard == ["Walker+cells", "Walker+row", "Walker+column", "Walker+zone"]


@pytest.mark.parametrize("speed", [1, 45, 1e9])
def test_each_mover_enters_and_exits_once_however_fast_it_goes(world, speed):
    grid = open_grid()
    world.spawn("Line", CellTrigger(grid, column=4))
    world.spawn("Lane", CellTrigger(grid, cells=[(5, 0), (6, 0), (7, 0)]))
    heard = listen(world)
    for name in "AB":
        walker(world, grid, (0, 0), (9, 0), speed, name)
    world.step(600)
    for name in "AB":
        assert [each[1:] for each in heard if each[0] == name] == ["+Line", "-Line", "+Lane", "-Lane"]


def test_a_trigger_lists_its_movers_and_forgets_a_destroyed_one_at_once(world):
    grid = open_grid()
    trigger = world.spawn("Row", CellTrigger(grid, row=0))[CellTrigger]
    movers = [walker(world, grid, (x, 0), name=str(x)) for x in range(10)]
    world.step()
    assert trigger.movers.inside == trigger.movers.entered == [each.entity for each in movers]
    heard = listen(world)
    for mover in movers[:9]:
        mover.entity.destroy()
    assert json.loads(json.dumps(world.dump_state()))["Row"]["cell_trigger_movers"] == {
        "inside": ["9"],
        "entered": ["9"],
    }
    world.step()
    assert heard == [f"{x}-Row" for x in range(9)]
    assert (movers[9].cell, trigger.inside, trigger.movers.entered) == ((9, 0), True, [])


def test_a_behaviour_may_destroy_the_mover_and_its_own_trigger(world):
    class Mine(Behaviour):
        def on_trigger_enter(self, ctx, collision):
            collision.other.destroy()
            ctx.entity.destroy()

    grid = open_grid()
    world.spawn("Mine", CellTrigger(grid, cells=[(3, 0)]), Mine())
    first, second = (walker(world, grid, (x, 0), (9, 0), speed=5) for x in (1, 0))
    world.step(200)
    assert (first.alive, second.cell) == (False, (9, 0))
    with pytest.raises(DestroyedError):
        first.go_to((0, 0))


def test_opening_a_door_joins_two_zones(world):
    grid = CellGrid([".#."])
    world.spawn("Vault", CellTrigger(grid, zone=(2, 0)))
    mover, heard = walker(world, grid, (0, 0)), listen(world)
    assert not mover.go_to((2, 0))
    for cost, events in ((0, []), (1, ["Walker+Vault"]), (0, ["Walker+Vault", "Walker-Vault"])):
        grid[1, 0] = cost
        world.step()
        assert heard == events


def test_a_mover_goes_round_a_wall_that_is_built_on_its_way(world):
    grid = open_grid(5, 2)
    mover = walker(world, grid, (0, 0), (4, 0))
    world.step()
    grid[2, 0] = 0
    assert cells_walked(world, mover)[:5] == [(0, 0), (1, 0), (1, 1), (2, 1), (3, 1)]
    assert mover.cell == (4, 0)


def test_a_mover_finishes_its_step_before_it_turns_or_stops(world):
    mover = walker(world, open_grid(), (3, 0), (9, 0))
    world.step()
    assert mover.go_to((2, 0))
    assert cells_walked(world, mover) == [(3, 0), (4, 0), (3, 0), (2, 0)]
    mover.go_to((9, 0))
    mover.stop()
    assert cells_walked(world, mover) == [(2, 0), (3, 0)]


def test_a_walled_off_goal_gives_way_to_the_nearest_cell(world):
    mover = walker(world, CellGrid([[1, 1, 1, 0, 1]]), (0, 0))
    assert not mover.go_to((4, 0))
    assert cells_walked(world, mover)[-1] == (2, 0)


def test_movers_of_another_area_or_grid_are_not_heard(world):
    grid = open_grid()
    world.add_area("cellar")
    trigger = world.spawn("Row", CellTrigger(grid, row=0))[CellTrigger]
    world.spawn("Below", CellMover(grid, (0, 0)), area="cellar")
    walker(world, open_grid(), (0, 0))
    world.step()
    assert not trigger.inside


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda grid: CellGrid("..."), TypeError, "list of rows"),
        (lambda grid: CellGrid([]), ValueError, "at least one cell"),
        (lambda grid: CellGrid(["..", "."]), ValueError, "equally long"),
        (lambda grid: CellGrid([[256]]), ValueError, "from 0 to 255"),
        (lambda grid: CellMover(grid, (-1, 0)), ValueError, "outside the grid"),
        (lambda grid: CellMover(grid, (0.5, 0)), TypeError, "two whole numbers"),
        (lambda grid: CellMover(grid, (0, 0), speed=float("nan")), ValueError, "speed"),
        (lambda grid: CellMover(None, (0, 0)), TypeError, "CellGrid"),
        (lambda grid: CellTrigger(grid), TypeError, "exactly one"),
        (lambda grid: CellTrigger(grid, row=0, column=0), TypeError, "exactly one"),
        (lambda grid: CellTrigger(grid, row=5), ValueError, "from 0 to 4"),
        (lambda grid: CellTrigger(grid, cells=(1, 2)), TypeError, "two whole numbers"),
        (lambda grid: walker(World(), grid, (0, 0)).entity.teleport((3, 3)), ValueError, "set its mover's cell"),
    ],
)
def test_bad_input_is_refused_with_its_cause(make, error, words):
    with pytest.raises(error, match=words):
        make(open_grid())
