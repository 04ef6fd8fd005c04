import math

import numpy as np
import pytest

from openrts.generic import Circle, DestroyedError, Rigidbody, World
from tests.generic.helpers import ball, near, wall

KINDS = {
    "distance": ((0, 0), (2, 0)),
    "revolute": ((0, 0),),
    "weld": ((2, 0),),
    "prismatic": ((2, 0), (1, 0)),
    "wheel": ((2, 0), (1, 0)),
    "motor": (),
}


def joined(world, kind, **options):
    base, body = wall(world, (0, 0)), ball(world, (2, 0), **options)
    return getattr(world.physics, f"connect_{kind}")(base, body, *KINDS[kind]), body


def period(world, read, steps):
    values = np.array([world.step() or read() for _ in range(steps)])
    at = np.flatnonzero((values[:-1] < 0) & (values[1:] >= 0))
    return np.diff(at + values[at] / (values[at] - values[at + 1])).mean() * world.dt


@pytest.mark.parametrize("kind", KINDS)
def test_a_joint_knows_its_kind_and_is_invalid_after_destroy(weightless, kind):
    joint, body = joined(weightless, kind, velocity=(1, 1))
    assert (joint.get_kind(), joint.is_valid()) == (kind, True)
    joint.destroy()
    joint.destroy()
    weightless.step(60)
    assert not joint.is_valid()
    assert tuple(body.position) == near(3, 1)
    with pytest.raises(DestroyedError):
        joint.set_motor(True, 1, 1)


@pytest.mark.parametrize("side", [0, 1])
def test_a_joint_is_invalid_once_either_body_is_destroyed(world, side):
    joint, _ = joined(world, "weld")
    world.entities[side].destroy()
    world.step()
    assert not joint.is_valid()


def test_a_joint_needs_two_different_started_bodies(world):
    body, gone = ball(world, (0, 0)), ball(world, (3, 0))
    gone.destroy()
    with pytest.raises(ValueError, match="two different"):
        world.physics.connect_motor(body, body)
    with pytest.raises(ValueError, match="has not started"):
        world.physics.connect_motor(body, Rigidbody(Circle(1)))
    with pytest.raises(ValueError, match="not in this world"):
        world.physics.connect_motor(body, ball(World(), (0, 0)))
    with pytest.raises(DestroyedError):
        world.physics.connect_motor(body, gone)


@pytest.mark.parametrize("kind", ["distance", "revolute"])
def test_a_pendulum_swings_with_its_period(world, kind):
    base, place = wall(world, (0, 0)), (2 * math.sin(0.1), 2 * math.cos(0.1))
    bob = ball(world, place, 0.05)
    getattr(world.physics, f"connect_{kind}")(base, bob, *[(0, 0), place][: len(KINDS[kind])])
    assert period(world, lambda: bob.position.x, 600) == pytest.approx(math.tau * math.sqrt(2 / 9.8), rel=0.02)


@pytest.mark.parametrize("hertz", [2, 20])
@pytest.mark.parametrize("kind", ["distance", "weld", "prismatic", "revolute", "wheel"])
def test_a_spring_swings_at_its_frequency(weightless, kind, hertz):
    joint, body = joined(weightless, kind, mass=3, velocity=(0, 0.2) if kind == "revolute" else (0.2, 0))
    joint.set_spring(True, hertz, 0)
    read = (lambda: body.angle) if kind == "revolute" else (lambda: body.position.x - 2)
    assert 1 / period(weightless, read, 150) == pytest.approx(hertz, rel=0.02)


def test_a_damping_ratio_of_one_returns_without_swinging(weightless):
    joint, body = joined(weightless, "prismatic", velocity=(1, 0))
    joint.set_spring(True, 1, 1)
    travel = [weightless.step() or body.position.x - 2 for _ in range(120)]
    assert max(travel) == pytest.approx(1 / (math.tau * math.e), rel=0.05)
    assert min(travel) > -1e-4


def test_a_weld_is_rigid_until_it_has_a_spring(world):
    joint, body = joined(world, "weld")
    world.step(30)
    assert (*body.position, body.angle) == near(2, 0, 0)
    joint.set_spring(True, 1, 1)
    world.step(180)
    assert body.position.y == pytest.approx(9.8 / math.tau**2, rel=0.02)


@pytest.mark.parametrize(("kind", "turns"), [("prismatic", False), ("wheel", True)])
def test_a_slider_keeps_to_its_axis_and_only_a_wheel_spins(world, kind, turns):
    joint, body = joined(world, kind, velocity=(1, 0))
    joint.set_spring(False)
    body.angular_velocity = 90
    world.step(60)
    assert (*body.position, body.angle) == near(3, 0, 90 * turns, within=0.01)


@pytest.mark.parametrize("kind", ["revolute", "wheel"])
def test_a_turning_motor_runs_in_degrees_a_second(weightless, kind):
    joint, body = joined(weightless, kind)
    joint.set_motor(True, 45, 1000)
    weightless.step(60)
    assert body.angle == pytest.approx(45, rel=0.02)


@pytest.mark.parametrize("speed", [0.5, -0.5])
@pytest.mark.parametrize("kind", ["distance", "prismatic"])
def test_a_sliding_motor_runs_in_metres_a_second_within_its_force(weightless, kind, speed):
    joint, body = joined(weightless, kind)
    joint.set_motor(True, speed, 1)
    weightless.step(15)
    assert body.velocity.x == pytest.approx(speed / 2, rel=0.02)
    weightless.step(45)
    assert body.velocity.x == pytest.approx(speed, rel=0.02)


def test_a_motor_joint_drives_to_its_offset_using_only_max_force(world):
    joint, body = joined(world, "motor")
    joint.set_motor(True, 999, 100)
    body.position, body.angle = (3, 1), 30
    world.step(180)
    assert (*body.position, body.angle) == near(2, 0, 0, within=0.01)
    joint.set_motor(True, 999, 4.9)
    world.step(60)
    assert body.velocity.y == pytest.approx(4.9, rel=0.02)


def test_revolute_limits_are_in_degrees(world):
    joint, body = joined(world, "revolute")
    joint.set_limits(True, -10, 30)
    world.step(120)
    assert body.angle == pytest.approx(30, abs=0.2)
    joint.set_limits(False)
    world.step(20)
    assert body.angle > 35


@pytest.mark.parametrize(("kind", "limits"), [("distance", (1.5, 3)), ("prismatic", (-0.5, 1)), ("wheel", (-0.5, 1))])
def test_length_and_travel_limits_are_in_metres(world, kind, limits):
    joint, body = joined(world, kind)
    joint.set_spring(False)
    joint.set_limits(True, *limits)
    for pull, stop in ((9, 3), (-9, 1.5)):
        world.gravity = (pull, 0)
        world.step(90)
        assert body.position.x == pytest.approx(stop, abs=0.01)


def test_what_a_joint_lacks_is_refused(world):
    with pytest.raises(ValueError, match="a weld joint has no motor"):
        joined(world, "weld")[0].set_motor(True, 1, 1)
    with pytest.raises(ValueError, match="a motor joint has no spring"):
        joined(world, "motor")[0].set_spring(True, 1, 1)
    with pytest.raises(ValueError, match="must not be greater"):
        joined(world, "wheel")[0].set_limits(True, 1, 0)
