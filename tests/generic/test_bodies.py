import math

import pytest

from openrts.generic import (
    Behaviour,
    Box,
    Capsule,
    Circle,
    CollisionEntered,
    CollisionExited,
    DestroyedError,
    Rigidbody,
    SimulationError,
    Tilemap,
    TriggerEntered,
    TriggerExited,
    Vector2,
    World,
)
from tests.generic.helpers import ball, heard, near, wall


class Recorder(Behaviour):
    def __init__(self):
        self.log = []

    def on_collision_enter(self, ctx, collision):
        self.log.append(("touch", collision))

    def on_collision_exit(self, ctx, collision):
        self.log.append(("part", collision))

    def on_trigger_enter(self, ctx, collision):
        self.log.append(("enter", collision))

    def on_trigger_exit(self, ctx, collision):
        self.log.append(("exit", collision))


def test_gravity_defaults_to_9_8_along_y_and_can_be_changed(world):
    body, light = ball(world, (0, 0)), ball(world, (5, 0), gravity_scale=0.5)
    assert world.physics.get_gravity() == Vector2(0, 9.8)
    world.step(60)
    world.physics.set_gravity((2, 0))
    world.step(60)
    assert tuple(body.velocity) == near(2, 9.8)
    assert tuple(light.velocity) == near(1, 4.9)


def test_static_and_kinematic_bodies_ignore_gravity_and_blows(world):
    fixed, driven = wall(world, (0, 0)), ball(world, (5, 0), kind="kinematic", velocity=(1, 0))
    ball(world, (7, 0), velocity=(-5, 0))
    world.step(60)
    assert tuple(fixed.position) == (0, 0, 0)
    assert tuple(driven.position) == near(6, 0)


def test_forces_last_one_step_and_impulses_act_at_once(weightless):
    body = ball(weightless, (0, 0), mass=2)
    body.add_force((120, 0))
    body.add_torque(15)
    body.add_impulse((0, 4))
    weightless.step(2)
    assert tuple(body.velocity) == near(1, 2)
    assert body.angular_velocity == pytest.approx(math.degrees(1))


@pytest.mark.parametrize("shape", [Circle(0.5), Box(1, 1), Capsule(0.25, 1)])
def test_every_shape_comes_to_rest_on_a_tile_map(world, shape):
    world.spawn("tiles", Rigidbody(Tilemap(["....", "####"]), "static"))
    body = world.spawn("thing", Rigidbody(shape, fixed_rotation=True), position=(2, -1))
    world.step(90)
    assert tuple(body.position) == near(2, 0.5, 0, within=0.01)


def test_collision_callbacks_give_other_point_relative_velocity_and_normal(weightless):
    obstacle, body = wall(weightless, (2, 0)), ball(weightless, (0, 0), velocity=(3, 0), bounciness=1)
    own, theirs = body.entity.add(Recorder()), obstacle.add(Recorder())
    weightless.step(60)
    (first, touch), (second, part) = own.log
    assert (first, second, touch.other, part.other) == ("touch", "part", obstacle, obstacle)
    assert (*touch.point, *touch.relative_velocity, *touch.normal) == near(1.5, 0, 3, 0, 1, 0, within=0.01)
    assert tuple(theirs.log[0][1].normal) == near(-1, 0)
    assert tuple(body.velocity) == near(-3, 0)


@pytest.mark.parametrize("kind", ["dynamic", "kinematic"])
def test_a_trigger_volume_reports_and_stops_nothing(weightless, kind):
    zone = weightless.spawn("zone", Rigidbody(kind="static", trigger=Box(1, 1)), Recorder(), position=(2, 0))
    body = ball(weightless, (0, 0), kind=kind, velocity=(5, 0))
    weightless.step(60)
    assert [(name, each.other) for name, each in zone[Recorder].log] == [("enter", body.entity), ("exit", body.entity)]
    assert tuple(body.position) == near(5, 0)


@pytest.mark.parametrize(("layer", "mask", "stopped"), [(1, 2, True), (1, 1, False), (4, 2, False)])
def test_bodies_meet_only_if_each_mask_accepts_the_other(weightless, layer, mask, stopped):
    wall(weightless, (2, 0), layer=2, mask=1)
    body = ball(weightless, (0, 0), velocity=(5, 0), layer=layer, mask=mask)
    weightless.step(60)
    assert (body.position.x < 2) == stopped


@pytest.mark.parametrize("speed", [170, 5000])
def test_a_fast_body_does_not_pass_a_thin_wall(weightless, speed):
    wall(weightless, (10, 0), 0.05, 10)
    body = ball(weightless, (0, 0), 0.1, velocity=(speed, 0))
    weightless.step(20)
    assert 9.8 < body.position.x < 10


@pytest.mark.parametrize("apart", [10, 10.3, 10.7, 11.1])
def test_two_fast_bodies_meet_head_on(weightless, apart):
    left, right = (
        ball(weightless, (side * apart, 0), 0.1, velocity=(-300 * side, 0), bounciness=1) for side in (-1, 1)
    )
    weightless.step(6)
    assert (left.velocity.x, right.velocity.x) == near(-300, 300)


def test_a_blow_up_does_not_spoil_the_static_body_that_it_touched(weightless):
    base, body = wall(weightless, (0, 0)), ball(weightless, (2, 0))
    weightless.physics.connect_weld(base, body, (1, 0))
    body._native.velocity = (math.inf, 0)
    with pytest.raises(SimulationError):
        weightless.step()
    weightless.step()
    assert (*base[Rigidbody].velocity, *body.position) == near(0, 0, 2, 0)


def test_destroying_a_body_in_a_callback_is_safe_and_the_other_side_hears_the_exit(weightless):
    obstacle, body = wall(weightless, (1, 0)), ball(weightless, (0, 0), velocity=(3, 0))
    weightless.bus.subscribe(CollisionEntered, body, lambda _: body.entity.destroy())
    exits = heard(weightless, CollisionExited)
    weightless.step(5)
    assert [(event.entity, event.other.alive) for event in exits] == [(obstacle, False)]
    with pytest.raises(DestroyedError):
        body.velocity = (1, 0)


def test_an_exception_in_a_callback_reaches_the_caller_and_loses_no_other_event(weightless):
    zone = weightless.spawn("zone", Rigidbody(kind="static", trigger=Box(1, 1)))
    ball(weightless, (0, 0))
    events = heard(weightless, TriggerEntered, TriggerExited)
    weightless.bus.subscribe(TriggerEntered, zone, lambda event: event.entity is zone and 1 / 0)
    with pytest.raises(ZeroDivisionError):
        weightless.step()
    weightless.step()
    assert [event.entity.key for event in events] == ["zone", "ball"]


@pytest.mark.parametrize("bad", [math.nan, math.inf, -1, 0])
def test_a_bad_size_or_mass_is_refused(bad):
    for make in (
        Circle,
        lambda x: Box(1, x),
        lambda x: Capsule(1, x),
        lambda x: Rigidbody(mass=x),
        lambda x: World(dt=x),
    ):
        with pytest.raises(ValueError, match="must be a finite number"):
            make(bad)


def test_a_nan_is_refused_and_leaves_the_world_usable(world):
    body = ball(world, (0, 0))
    for name in ("position", "velocity"):
        with pytest.raises(ValueError, match=name):
            setattr(body, name, (math.nan, 0))
    world.step(60)
    assert tuple(body.velocity) == near(0, 9.8)


def test_a_runaway_body_is_reported_and_put_back(weightless):
    runaway, bystander = ball(weightless, (3, 0), mass=1e-6), ball(weightless, (9, 0), velocity=(0, 60))
    runaway.add_impulse((1e9, 0))
    with pytest.raises(SimulationError, match="ball left the range"):
        weightless.step()
    weightless.step()
    assert (*runaway.position, *bystander.position) == near(3, 0, 9, 2)
