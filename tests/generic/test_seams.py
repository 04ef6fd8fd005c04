"""A gateway's seam is no obstacle, and what lies just beyond it is."""

import itertools

import pytest

from openrts.generic import Box, Capsule, Circle, Rigidbody, Tilemap, Vector2, World
from tests.generic.helpers import ball, near, wall
from tests.generic.test_gateways import link


def slide_over_seam(start, speed, area, step=0.0):
    world = World()
    if area == "cave":
        link(world, back=True)
    wall(world, (90, 1), 20, 1, friction=0)
    wall(world, (10 if area == "cave" else 110, 1 - step), 20, 1, area=area, friction=0)
    box = world.spawn("box", Rigidbody(Box(1, 1), velocity=(speed, 0), friction=0), position=(start, 0))[Rigidbody]
    world.step(round(60 * (101.5 - start) / speed))
    return box


@pytest.mark.parametrize("area", ["cave", "main"])
def test_a_box_slides_over_the_seam_between_flush_floors(area):
    snagged = []
    for start, speed in itertools.product((97, 98, 98.5, 98.37), (1, 2, 3, 6, 10)):
        box = slide_over_seam(start, speed, area)
        if (box.entity.area.id, (box.velocity.x, box.position.y)) != (area, near(speed, 0, within=0.02)):
            snagged.append((start, speed, box.velocity.x, box.position.y))
    assert snagged == []


@pytest.mark.parametrize("area", ["cave", "main"])
def test_a_real_step_still_stops_a_sliding_box(area):
    assert slide_over_seam(98, 1, area, step=0.05).velocity.x < 0.1


@pytest.mark.parametrize("collides", [True, False])
@pytest.mark.parametrize(("rotation", "cave_steps_first"), [(0, False), (70, True)])
@pytest.mark.parametrize("speed", [30, 100, 2000])
def test_a_fast_body_is_stopped_by_a_thin_wall_just_beyond_a_gateway(speed, rotation, cave_steps_first, collides):
    passed = []
    for start, beyond in itertools.product((95, 95.3, 95.7, 96.1), (0.3, 0.6, 1.5)):
        world = World(gravity=(0, 0))
        if not cave_steps_first:
            world.physics.get_gravity()
        gateway = link(world, rotation, can_collide_through=collides)
        place = gateway.to_destination((100 + beyond, 0))
        world.spawn("wall", Rigidbody(Box(0.02, 8), "static"), position=place, rotation=rotation, area="cave")
        body = ball(world, (start, 0), 0.1, velocity=(speed, 0))
        world.step(20)
        if tuple(gateway.from_destination(body.position)) != near(100 + beyond - 0.11, 0, within=0.03):
            passed.append((start, beyond, gateway.from_destination(body.position).x))
    assert passed == []


def character(world, shape, position):
    return world.spawn("hero", Rigidbody(shape, "kinematic"), position=position)[Rigidbody]


@pytest.mark.parametrize("shape", [Circle(0.5), Capsule(0.5, 2), Box(1, 1)])
@pytest.mark.parametrize("collides", [True, False])
@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize(("stride", "moves_a_step"), [(0.1, 1), (12, 1), (3, 4)])
def test_a_character_is_stopped_by_a_wall_beyond_a_gateway(world, shape, collides, rotation, stride, moves_a_step):
    gateway = link(world, rotation, can_collide_through=collides)
    place = gateway.to_destination((105.5, 0))
    world.spawn("wall", Rigidbody(Box(1, 8), "static"), position=place, rotation=rotation, area="cave")
    hero = character(world, shape, (98, 0))
    for _ in range(round(12 / stride / moves_a_step)):
        for _ in range(moves_a_step):
            world.physics.move_character(hero, Vector2(stride, 0).rotated(hero.angle))
        world.step()
    assert (hero.entity.area.id, tuple(gateway.from_destination(hero.position))) == ("cave", near(104.5, 0))


@pytest.mark.parametrize(("collides", "moved"), [(True, 1), (False, 2)])
def test_a_wall_that_reaches_out_of_a_gateway_stops_a_character_only_if_it_collides_through(world, collides, moved):
    link(world, can_collide_through=collides)
    wall(world, (0, 0), 3, 3, area="cave")
    assert tuple(world.physics.move_character(character(world, Circle(0.5), (97, 0)), (2, 0))) == near(moved, 0)


@pytest.mark.parametrize("shape", [Circle(0.5), Box(1, 1)])
def test_a_character_walks_level_from_a_floor_onto_tiles_beyond_a_gateway(world, shape):
    link(world, back=True)
    wall(world, (95, 1), 10, 1)
    world.spawn("tiles", Rigidbody(Tilemap(["#" * 9]), "static"), position=(0, 0.5), area="cave")
    hero = character(world, shape, (97, 0))
    for _ in range(60):
        world.physics.move_character(hero, (0.1, 0.05))
        world.step()
    assert (hero.entity.area.id, tuple(hero.position)) == ("cave", near(3, 0))


def test_bodies_that_have_crossed_can_be_joined_but_not_to_one_left_behind(weightless):
    link(weightless)
    first, second = (ball(weightless, (99, y), velocity=(3, 0)) for y in (-1, 1))
    weightless.step(30)
    assert weightless.physics.connect_weld(first, second, first.position).is_valid()
    with pytest.raises(ValueError, match="different areas"):
        weightless.physics.connect_weld(first, ball(weightless, (0, 0)), (0, 0))
    with pytest.raises(ValueError, match="not in this world"):
        World().physics.connect_weld(first, second, (0, 0))
