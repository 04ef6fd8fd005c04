import contextlib
import json
import math

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, invariant, rule

from openrts.generic import (
    Block,
    Box,
    Capsule,
    Circle,
    Controller,
    DestroyedError,
    Gateway,
    Rigidbody,
    SimulationError,
    Track,
    TrackMover,
    TrackTrigger,
    World,
)

# An exception in one of pymunk's callbacks would otherwise only be printed.
pytestmark = pytest.mark.filterwarnings("error")

numbers = st.sampled_from([0, 0.5, 1, -1, 2, -2, 0.1, 3, 1, 40, 1e-6, 1e9, -1e9, math.nan, math.inf])
sizes = st.sampled_from([1, 0.5, 2, 1, 1e-6, 1e9, -1])
points = st.tuples(numbers, numbers) | st.tuples(st.integers(-2, 2), st.integers(-2, 2))
areas = st.sampled_from(["main", "main", "cave"])
LOOP = Track([(0, 0, 0, 1), (1, 0, 0, 1), (0, 1, 0, 1)], closed=True)


def refusals():
    return contextlib.suppress(ValueError, DestroyedError, SimulationError)


class Sandbox(RuleBasedStateMachine):
    bodies, joints = Bundle("bodies"), Bundle("joints")

    def __init__(self):
        super().__init__()
        self.world = World()
        self.world.add_area("cave")

    @rule(
        target=bodies,
        shape=st.integers(0, 2),
        kind=st.sampled_from(["dynamic", "dynamic", "static", "kinematic"]),
        size=sizes,
        mass=sizes,
        at=points,
        area=areas,
        fixed=st.booleans(),
    )
    def create(self, shape, kind, size, mass, at, area, fixed):
        with refusals():
            collider = [Circle(size), Box(size, 1), Capsule(size / 2, size + 1)][shape]
            body = Rigidbody(collider, kind, mass=mass, fixed_rotation=fixed)
            self.world.spawn("body", body, position=at, area=area)
            return body
        return self.world.spawn("plain", Rigidbody(Circle(0.5)))[Rigidbody]

    @rule(target=joints, a=bodies, b=bodies, kind=st.integers(0, 5), first=points, second=points)
    def join(self, a, b, kind, first, second):
        name = ["motor", "revolute", "weld", "distance", "prismatic", "wheel"][kind]
        with refusals():
            connect = getattr(a.entity.area.physics, f"connect_{name}")
            return connect(a, b, *(first, second)[: (0, 1, 1, 2, 2, 2)[kind]])
        return None

    @rule(joint=joints, setting=st.sampled_from(["motor", "limits", "spring"]), first=numbers, second=numbers)
    def tune(self, joint, setting, first, second):
        with refusals():
            joint and getattr(joint, f"set_{setting}")(True, first, second)

    @rule(body=bodies, vector=points, how=st.sampled_from(["add_impulse", "add_force", "position", "velocity"]))
    def disturb(self, body, vector, how):
        with refusals():
            getattr(body, how)(vector) if how.startswith("add") else setattr(body, how, vector)

    @rule(body=bodies, vector=points, size=sizes)
    def query(self, body, vector, size):
        with refusals():
            physics = body.entity.area.physics
            hit = physics.circle_cast(body.position, size, vector, 5)
            assert hit is None or math.isfinite(hit.point.length() + hit.normal.length())
            physics.overlap_box(vector, size, 0)
            physics.move_character(body, vector)

    @rule(kind=st.integers(0, 4), at=points, other=points, size=sizes, area=areas, destination=areas)
    def furnish(self, kind, at, other, size, area, destination):
        makers = [
            lambda: Gateway(destination, Box(size, 1), translation=other, rotation=at[0]),
            lambda: Block(size, 1, 1),
            lambda: Controller(gravity_scale=size),
            lambda: TrackMover(LOOP, distance=other[0], speed=other[1]),
            lambda: TrackTrigger(LOOP, start=other[0], end=other[1]),
        ]
        with refusals():
            self.world.spawn("thing", makers[kind](), position=at, area=area)

    @rule(index=st.integers(0, 20))
    def destroy_entity(self, index):
        for entity in self.world.entities[index : index + 1]:
            entity.destroy()

    @rule(joint=joints)
    def destroy_joint(self, joint):
        joint and joint.destroy()

    @rule(count=st.integers(1, 4))
    def step(self, count):
        with contextlib.suppress(SimulationError):
            self.world.step(count)

    def teardown(self):
        self.step(3)
        self.holds_no_nan()

    @invariant()
    def holds_no_nan(self):
        assert json.dumps(self.world.dump_state(), allow_nan=False)


TestSandbox = Sandbox.TestCase
TestSandbox.settings = settings(stateful_step_count=40)
