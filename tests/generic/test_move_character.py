import pytest

from openrts.generic import Box, Capsule, Circle, Rigidbody, Tilemap
from tests.generic.helpers import ball, near, wall


def move(world, shape, start, delta, rotation=0, **options):
    mover = world.spawn("mover", Rigidbody(shape, "kinematic", **options), position=start, rotation=rotation)
    moved = world.physics.move_character(mover, delta)
    assert tuple(mover[Rigidbody].position) == near(*(moved + start))
    mover.destroy()
    return tuple(moved)


def tiles(world, *rows):
    world.spawn("tiles", Rigidbody(Tilemap(rows), "static"))


@pytest.mark.parametrize("shape", [Circle(0.5), Capsule(0.5, 2), Box(1, 1)])
def test_a_mover_goes_up_to_a_collider_that_its_mask_accepts_and_slides_along_it(world, shape):
    wall(world, (3, 0), 1, 20, layer=2)
    world.spawn("zone", Rigidbody(kind="static", trigger=Box(1, 9)), position=(1.5, 0))
    assert move(world, shape, (0, 0), (1, 1)) == (1, 1)
    assert move(world, shape, (0, 0), (5, 3)) == near(2, 3)
    assert move(world, shape, (0, 0), (5, 3), mask=1) == (5, 3)


def test_a_circle_slides_up_a_slope_and_stops_in_a_corner(world):
    world.spawn("slope", Rigidbody(Box(20, 0.01), "static"), position=(0, 0), rotation=45)
    moved = move(world, Circle(0.5), (-0.505 * 2**0.5, 0), (2, 0))
    assert moved == near(1, 1)
    wall(world, (0, 2.5), 20, 1)
    assert move(world, Circle(0.5), (-2, 0), (9, 1)) == near(3.5 - 0.505 * 2**0.5, 1.5)


def test_a_circle_glides_over_the_seam_between_two_colliders(world):
    wall(world, (0, 1), 2, 1)
    wall(world, (2, 1), 2, 1)
    assert move(world, Circle(0.5), (0, 0), (2, 1)) == near(2, 0, within=1e-5)


def test_a_box_moves_x_then_y_with_square_corners_ignoring_its_rotation(world):
    wall(world, (2, 0))
    assert move(world, Box(1, 1), (0, 0.9), (4, 3), rotation=45) == near(1, 3)
    assert move(world, Box(1, 1), (0, -3), (2, 9)) == near(2, 2)


def test_a_box_whose_centre_is_in_a_solid_tile_walks_out(world):
    tiles(world, "###", "###", "###")
    assert move(world, Box(0.8, 0.8), (1.5, 1.5), (4, 0)) == (4, 0)
    assert move(world, Box(0.8, 0.8), (1.5, 1.5), (0, -4)) == (0, -4)


@pytest.mark.parametrize("sunk", [0, 0.004])
def test_a_box_touching_a_tile_face_is_stopped_by_it_but_slides_along_it(world, sunk):
    tiles(world, "....", "####")
    assert move(world, Box(1, 1), (0.5, 0.5 + sunk), (2, 1)) == (2, 0)
    assert move(world, Box(1, 1), (0.5, 2.5 - sunk), (2, -1)) == (2, 0)
    assert move(world, Box(1, 1), (4.5 - sunk, 1.5), (-1, -3)) == (0, -3)


def test_a_box_slides_past_a_tile_corner_beside_it(world):
    tiles(world, "....", "..#.")
    assert move(world, Box(1, 1), (0.5, 0.504), (3, 0)) == (3, 0)
    assert move(world, Box(1, 1), (0.5, 0.6), (3, 0)) == near(1, 0)


def test_only_a_kinematic_body_is_a_character(world):
    with pytest.raises(ValueError, match="kinematic"):
        world.physics.move_character(ball(world, (0, 0)), (1, 0))
