import math

import numpy as np
import pytest

from openrts.generic import (
    Behaviour,
    Block,
    CharacterJumped,
    CharacterSqueezed,
    Controller,
    HeightField,
    Ramp,
    Rigidbody,
    Vector3,
    World,
)
from tests.generic.helpers import heard, near

FORWARD, RIGHT = (0, 0, -1), (1, 0, 0)


class Drift(Behaviour):
    def update(self, ctx, dt):
        ctx.entity.position += Vector3(*ctx.props.velocity) * dt


def block(world, position, size, velocity=(0, 0, 0), **options):
    return world.spawn("block", Block(*size), Drift(velocity=velocity), position=position, **options)


def floor(world, velocity=(0, 0, 0)):
    return block(world, (0, -0.5, 0), (100, 1, 100), velocity)


def character(world, position=(0, 0, 0), **options):
    controller = world.spawn("hero", Controller(**options), position=position)[Controller]
    world.step()
    return controller


@pytest.fixture
def hero(world):
    floor(world)
    return character(world)


def place(controller):
    return tuple(controller.entity.position)


def walk(controller, direction, steps, speed=3):
    for _ in range(steps):
        controller.move(direction, speed)
        controller.entity.world.step()


def heights(controller, steps):
    return [controller.entity.world.step() or controller.entity.position.y for _ in range(steps)]


def test_what_a_behaviour_writes_takes_effect_at_the_top_of_the_next_tick(world, hero):
    seen = []

    class Pusher(Behaviour):
        def update(self, ctx, dt):
            seen.append(ctx.controller.velocity.x)
            ctx.controller.move(RIGHT, 9)

    hero.entity.add(Pusher())
    world.step(3)
    assert tuple(seen) == near(0, 50 / 60, 100 / 60)


def test_the_controller_steps_after_physics(world):
    deck = world.spawn("deck", Block(9, 1, 9), Rigidbody(kind="kinematic", velocity=(2, 0)), position=(0, -0.5, 0))
    hero = character(world)
    offset = deck.position.x
    world.step(30)
    assert place(hero)[0] == pytest.approx(deck.position.x - offset)


def test_move_accelerates_at_12_in_the_air_and_lasts_one_tick(world):
    flyer = character(world, gravity_scale=0)
    walk(flyer, RIGHT, 10, speed=9)
    assert tuple(flyer.velocity) == near(2, 0, 0)
    world.step(5)
    assert tuple(flyer.velocity) == near(1, 0, 0)


def test_a_shove_on_the_ground_is_braked_within_a_few_ticks(world, hero):
    hero.add_velocity((2, 0, 0))
    hero.add_velocity((3, 0, 0))
    assert hero.velocity == Vector3(5, 0, 0)
    world.step(6)
    assert (*hero.velocity, hero.grounded) == near(0, 0, 0, True)


def test_an_upward_write_lifts_off_without_a_jump_event_and_move_keeps_its_speed(world, hero):
    jumps = heard(world, CharacterJumped)
    hero.set_velocity((8, 5, 0))
    hero.jump()
    walk(hero, RIGHT, 30, speed=8)
    assert (*hero.velocity, hero.grounded, len(jumps)) == near(8, 0.1, 0, False, 0)


def test_a_jump_sets_the_vertical_speed_before_gravity_and_the_sweep(world, hero):
    hero.jump(2)
    world.step()
    assert hero.velocity.y == pytest.approx(math.sqrt(2 * 9.8 * 2) - 9.8 / 60)
    assert place(hero)[1] > 0
    assert len(world.read_events(CharacterJumped)) == 1


@pytest.mark.parametrize("scale", [0.5, 1, 4])
@pytest.mark.parametrize(("asked", "reached"), [(None, 1), (2.5, 2.5)])
def test_a_jump_reaches_its_height_under_any_gravity_scale(hero, scale, asked, reached):
    hero.gravity_scale = scale
    hero.jump(asked)
    path = heights(hero, 130)
    assert max(path) == pytest.approx(reached, rel=0.02)
    assert np.argmax(path) + 1 == pytest.approx(60 * math.sqrt(2 * reached / 9.8 / scale), abs=1)
    assert hero.grounded


def test_a_press_in_the_air_is_not_saved_and_holding_jumps_once(world, hero):
    jumps = heard(world, CharacterJumped)
    for _ in range(130):
        hero.jump()
        world.step()
    assert len(jumps) == 1
    hero.set_velocity((0, 1, 0))
    world.step(10)
    hero.jump()
    world.step(30)
    assert (len(jumps), hero.grounded) == (1, True)


def test_gravity_is_the_components_or_else_the_length_of_the_worlds():
    world = World(gravity=(3, 4))
    assert character(world).velocity.y == pytest.approx(-5 / 60)
    assert character(world, gravity=30, gravity_scale=2).velocity.y == pytest.approx(-1)
    assert place(character(world, gravity_scale=0)) == (0, 0, 0)


def test_a_crouching_character_fits_under_a_beam_cannot_jump_and_stands_when_there_is_room(world, hero):
    block(world, (2, 1.8, 0), (2, 1, 9))
    walk(hero, RIGHT, 40)
    assert place(hero) == near(0.7, 0, 0)
    hero.crouch(True)
    walk(hero, RIGHT, 25)
    hero.crouch(False)
    hero.jump()
    world.step()
    assert (hero.crouching, hero.grounded) == (True, True)
    walk(hero, RIGHT, 40)
    assert not hero.crouching


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf])
def test_bad_numbers_are_refused(hero, bad):
    with pytest.raises(ValueError, match="height"):
        hero.jump(bad)
    with pytest.raises(ValueError, match="gravity_scale"):
        hero.gravity_scale = bad
    for write in (hero.set_velocity, hero.add_velocity):
        with pytest.raises(ValueError, match="velocity"):
            write((0, bad * math.inf, 0))


def test_ground_fields_describe_the_floor_and_are_empty_in_the_air(world, hero):
    assert (hero.grounded, hero.ground_entity.key, hero.ground_velocity) == (True, "block", Vector3())
    assert tuple(hero.ground_normal) == near(0, 1, 0)
    assert (hero.wall_normal, hero.blocked, hero.squeezed_by) == (None, False, None)
    hero.jump()
    world.step()
    assert (hero.grounded, hero.ground_entity, hero.ground_normal) == (False, None, None)
    with pytest.raises(AttributeError):
        hero.grounded = True


def test_a_gentle_slope_is_climbed_stood_on_and_walked_down_without_leaving_it(world, hero):
    world.spawn("ramp", Ramp(4, 6, 8), position=(0, 0, -1))
    walk(hero, FORWARD, 100)
    world.step(10)
    resting = place(hero)
    world.step(30)
    assert place(hero) == near(*resting, within=1e-5)
    assert resting == near(0, 4 * 0.75 + 0.3 * 0.25, -5, within=0.01)
    assert tuple(hero.ground_normal) == near(0, 0.8, 0.6)
    for _ in range(50):
        walk(hero, (0, 0, 1), 1, speed=9)
        assert hero.grounded


def test_a_steep_slope_is_a_wall_and_reports_its_normal_while_the_character_slides_off(world, hero):
    world.spawn("ramp", Ramp(4, 8, 6), position=(0, 0, -1))
    walk(hero, FORWARD, 60)
    assert (place(hero)[1], hero.blocked, hero.grounded, *hero.wall_normal) == near(0, True, True, 0, 0.6, 0.8)
    hero.entity.teleport((0, 4.3, -4))
    walk(hero, FORWARD, 20)
    assert (hero.grounded, hero.ground_entity) == (False, None)
    assert tuple(hero.ground_normal) == near(0, 0.6, 0.8)
    walk(hero, FORWARD, 60)
    assert (place(hero)[1], hero.grounded) == near(0, True)


@pytest.mark.parametrize("speed", [0.5, 3, 12])
@pytest.mark.parametrize(("rise", "climbed"), [(0.1, True), (0.3, True), (0.35, False), (0.55, False)])
def test_a_step_is_climbed_up_to_the_step_height(world, hero, rise, climbed, speed):
    block(world, (10.5, rise / 2, 0), (20, rise, 9))
    walk(hero, RIGHT, int(60 / speed) + 10, speed)
    assert (place(hero)[1], hero.blocked, hero.grounded) == near(rise * climbed, not climbed, True)


def test_a_wall_is_slid_along_and_blocks_only_head_on_or_in_a_corner(world, hero):
    block(world, (1.5, 1, 0), (1, 4, 40))
    block(world, (0, 1, -4), (9, 4, 1))
    walk(hero, (1, 0, -1), 50)
    assert (*hero.wall_normal, hero.blocked) == near(-1, 0, 0, False)
    walk(hero, (1, 0, -1), 90)
    assert (*place(hero), hero.blocked) == near(0.7, 0, -3.2, True)
    world.step()
    assert (hero.wall_normal, hero.blocked) == (None, False)


def test_a_ceiling_ends_a_jump_and_no_speed_passes_a_floor(world, hero):
    block(world, (0, 2.5, 0), (9, 0.4, 9))
    hero.jump(3)
    assert max(heights(hero, 40)) == pytest.approx(0.5, abs=1e-3)
    hero.entity.teleport((20, 50, 0))
    hero.set_velocity((0, -9000, 0))
    world.step()
    assert (*place(hero), hero.grounded) == near(20, 0, 0, True)


def test_a_height_field_is_followed_and_a_buried_character_comes_up(world):
    x = np.arange(40) * 0.5
    world.spawn("hills", HeightField(np.tile(1 + 0.5 * np.sin(x), (9, 1)), 0.5))
    hero = character(world, (1, 0, 2))
    for _ in range(250):
        walk(hero, RIGHT, 1)
        x, y, _ = place(hero)
        assert (y, hero.grounded) == near(1 + 0.5 * math.sin(x), True, within=0.06)
    assert place(hero)[::2] == near(13.4, 2, within=0.2)


@pytest.mark.parametrize("velocity", [(2, 0, 1), (0, 1.5, 0), (0, -30, 0)])
def test_moving_ground_carries_the_character_by_exactly_its_own_move(world, velocity):
    hero = world.spawn("hero", Controller())[Controller]
    floor(world, velocity)
    world.step(61)
    assert (*place(hero), *hero.ground_velocity, *hero.velocity) == near(*velocity, *velocity, 0, 0, 0)
    assert hero.squeezed_by is None


def test_a_turntable_swings_and_turns_its_rider_and_a_seesaw_tips_it(world):
    table = floor(world)
    hero = character(world, (2, 0, 0))
    for angle in range(1, 91):
        table.rotation = (0, angle, 0)
        world.step()
    assert (*place(hero), hero.heading) == near(0, 0, -2, 90)
    for angle in range(1, 11):
        table.rotation = (0, 90, angle)
        world.step()
    assert (place(hero)[1], hero.grounded, hero.squeezed_by is None) == near(0.34, True, True, within=0.02)


def test_teleported_ground_and_move_with_ground_off_carry_nobody(world):
    deck = floor(world)
    rider, slider = character(world), character(world, move_with_ground=False)
    deck.teleport((3, -0.5, 0))
    world.step()
    deck.position = (4, -0.5, 0)
    world.step()
    assert (*place(rider), *place(slider), *slider.ground_velocity) == near(1, 0, 0, 0, 0, 0, 0, 0, 0)


def test_a_jump_is_relative_to_the_platform(world):
    deck = floor(world, (4, 0, 0))
    hero = character(world)
    world.step()
    offset = deck.position.x - place(hero)[0]
    hero.jump()
    world.step(30)
    assert (hero.velocity.x, *hero.ground_velocity) == near(4, 0, 0, 0)
    world.step(40)
    assert (deck.position.x - place(hero)[0], hero.grounded) == near(offset, True)


def test_walking_off_moving_ground_keeps_its_speed(world):
    block(world, (0, -0.5, 0), (9, 1, 1), (4, 0, 0))
    hero = character(world)
    walk(hero, FORWARD, 50)
    assert (hero.grounded, hero.velocity.x) == near(False, 4)


def test_a_door_coming_down_squeezes_once_and_the_character_can_walk_out(world, hero):
    door, events = block(world, (0, 4, 0), (1, 4, 1), (0, -1, 0)), heard(world, CharacterSqueezed)
    world.step(50)
    assert (hero.squeezed_by, [event.by for event in events]) == (door, [door])
    assert place(hero) == near(0, 0, 0)
    walk(hero, RIGHT, 30)
    assert (hero.squeezed_by, len(events)) == (None, 1)
    assert place(hero) == near(1.43, 0, 0, within=0.05)


def test_a_lift_never_pushes_its_rider_through_a_ceiling(world):
    hero, events = world.spawn("hero", Controller())[Controller], heard(world, CharacterSqueezed)
    lift = floor(world, (0, 1, 0))
    block(world, (0, 2.5, 0), (1, 0.4, 1))
    world.step(50)
    assert (hero.squeezed_by, hero.ground_entity, len(events)) == (lift, lift, 1)
    assert place(hero) == near(0, 0.5, 0)
    walk(hero, RIGHT, 40)
    assert (hero.squeezed_by, len(events)) == (None, 1)
    assert place(hero)[1] == pytest.approx(lift.position.y + 0.5, abs=0.02)


def test_a_sliding_wall_pushes_while_there_is_room_and_never_through_another(world, hero):
    pusher, events = block(world, (-1, 1, 0), (1, 4, 9), (1, 0, 0)), heard(world, CharacterSqueezed)
    block(world, (1.5, 1, 0), (1, 4, 9))
    world.step(31)
    assert (hero.squeezed_by, place(hero)) == (pusher, near(0.3, 0, 0))
    world.step(50)
    assert (hero.squeezed_by, place(hero), len(events)) == (pusher, near(0.7, 0, 0), 1)


@pytest.mark.parametrize(
    ("basis", "yaw", "velocity"),
    [("camera", 0, (3, 0, -4)), ("camera", 90, (-4, 0, -3)), ("world", 90, (3, 0, -4)), ("controller", 90, (-3, 0, 4))],
)
def test_the_stick_moves_the_character_in_its_input_basis(world, hero, basis, yaw, velocity):
    hero.input_basis, hero.entity.rotation = basis, (0, 180, 0)
    world.camera.view_yaw, world.input.move = yaw, (0.6, 0.8)
    world.step(10)
    assert tuple(hero.velocity) == near(*velocity)


def test_a_pushed_stick_wins_over_move(world, hero):
    walk(hero, RIGHT, 10)
    assert tuple(hero.velocity) == near(3, 0, 0)
    world.input.move = (0, 1)
    walk(hero, RIGHT, 20)
    assert tuple(hero.velocity) == near(0, 0, -5)


def test_automatic_input_jumps_crouches_and_turns_whatever_the_script_does(world, hero):
    hero.jump(0)
    world.input.jump, world.input.look = True, 45
    assert max(heights(hero, 120)) == pytest.approx(1, rel=0.02)
    world.input.crouch = True
    world.step()
    assert (hero.grounded, hero.crouching, hero.heading) == near(True, True, -90.75)


def test_scripted_input_leaves_the_device_to_the_behaviour(world, hero):
    seen = []

    class Reader(Behaviour):
        def update(self, ctx, dt):
            seen.append((ctx.input.move, ctx.camera.view_yaw))

    hero.input = "script"
    hero.entity.add(Reader())
    world.input.move, world.input.jump, world.input.look, world.camera.view_yaw = (0, 1), True, 9, 30
    world.step()
    assert (seen, place(hero), hero.heading) == ([((0, 1), 30)], near(0, 0, 0), 0)


def test_a_random_walk_never_ends_inside_a_solid(world, hero):
    random = np.random.default_rng(5)
    boxes = [
        (random.uniform((-4, 0, -4), (4, 1, 4)), random.uniform(0.3, 2, 3), random.uniform(0, 90)) for _ in range(25)
    ]
    for centre, size, roll in boxes:
        world.spawn("crate", Block(*size), position=centre, rotation=roll)
    hero.entity.teleport((0, 4, 0))
    travelled = 0
    for _ in range(40):
        hero.jump(random.choice([0, 1.5]))
        way = random.normal(size=3) - np.array(place(hero)) / 4
        for _ in range(25):
            before = np.array(place(hero))
            walk(hero, way, 1, speed=6)
            travelled += np.linalg.norm(place(hero) - before)
            axis = np.array(place(hero)) + np.linspace((0, 0.3, 0), (0, 1.5, 0), 13)
            for centre, size, roll in boxes:
                x, y, z = (axis - centre).T
                flat = (x + 1j * y) * np.exp(-1j * math.radians(roll))
                outside = np.maximum(abs(np.stack([flat.real, flat.imag, z], 1)) - size / 2, 0)
                assert np.linalg.norm(outside, axis=1).min() > 0.298
    assert travelled > 20


@pytest.mark.parametrize("run", [0, 3, -6])
@pytest.mark.parametrize(("kept", "drift"), [(1, 4), (0, 0)])
def test_a_double_jump_keeps_the_speed_of_the_platform_and_a_stop_does_not(world, run, kept, drift):
    floor(world, (4, 0, 0))
    hero = character(world)
    walk(hero, (run, 0, 0), 20, speed=abs(run))
    hero.jump()
    walk(hero, (run, 0, 0), 10, speed=abs(run))
    x, _, z = hero.velocity
    hero.set_velocity((x * kept, 9, z * kept))
    world.step(60)
    assert (hero.velocity.x, hero.grounded) == near(drift, False)
