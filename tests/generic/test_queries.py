import math

import numpy as np
import pytest

from openrts.generic import Box, Capsule, Circle, Rigidbody, Tilemap, Vector2, World
from tests.generic.helpers import ball, near, wall


def distances(entity, shape, points):
    """Signed distances from a shape, by textbook formulas that share nothing with the product's."""
    turn = np.exp(-1j * math.radians(entity.rotation.z))
    local = (points - complex(entity.position.x, entity.position.y)) * turn
    x, y = abs(local.real), abs(local.imag)
    if isinstance(shape, Box):
        x, y = x - shape.width / 2, y - shape.height / 2
        return np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0)
    half = shape.height / 2 - shape.radius if isinstance(shape, Capsule) else 0
    return np.hypot(x, np.maximum(y - half, 0)) - shape.radius


@pytest.fixture(scope="module")
def clutter():
    world, random, shapes = World(), np.random.default_rng(1), {}
    for index in range(30):
        a, b = random.uniform(0.2, 1, 2)
        shape = [Circle(a), Box(2 * a, 2 * b), Capsule(a / 2, a + 2 * b)][index % 3]
        body = Rigidbody(shape, ["static", "dynamic"][index % 2])
        shapes[world.spawn("thing", body, position=random.uniform(-9, 9, 2), rotation=random.uniform(0, 360))] = shape
    return world.physics, shapes


@pytest.mark.parametrize("radius", [0, 0.6])
def test_casts_agree_with_brute_force(clutter, radius):
    physics, shapes = clutter
    random, steps, compared = np.random.default_rng(2), np.linspace(0, 12, 6001), 0
    for _ in range(100):
        origin, way = complex(*random.uniform(-9, 9, 2)), np.exp(1j * random.uniform(0, math.tau))
        touching = {each: distances(each, shape, origin + way * steps) <= radius for each, shape in shapes.items()}
        if any(each[0] for each in touching.values()):
            continue
        expected = sorted((steps[each.argmax()], entity.uid) for entity, each in touching.items() if each.any())
        start, direction = (origin.real, origin.imag), (3 * way.real, 3 * way.imag)
        hits = physics.raycast_all(start, direction, 12)
        if radius:
            hits, expected = list(filter(None, [physics.circle_cast(start, radius, direction, 12)])), expected[:1]
        assert [hit.actor.uid for hit in hits] == [uid for _, uid in expected]
        for hit, (distance, _) in zip(hits, expected, strict=True):
            compared += 1
            point, normal = complex(*hit.point), complex(*hit.normal)
            assert hit.distance == pytest.approx(distance, abs=0.0021)
            assert tuple(distances(hit.actor, shapes[hit.actor], np.array([point, point + normal]))) == near(0, 1)
    assert compared > 25


def test_overlaps_agree_with_brute_force_in_uid_order(clutter):
    physics, shapes = clutter
    random, line = np.random.default_rng(3), np.linspace(-0.5, 0.5, 80)
    for _ in range(40):
        (x, y), (width, height) = random.uniform(-9, 9, 2), random.uniform(0.5, 4, 2)
        in_circle = [each for each, shape in shapes.items() if distances(each, shape, complex(x, y)) <= width]
        assert physics.overlap_circle((x, y), width) == in_circle
        samples = (x + width * line)[:, None] + 1j * (y + height * line)
        gaps = {each: distances(each, shape, samples).min() for each, shape in shapes.items()}
        found = [each for each in physics.overlap_box((x, y), width, height) if not 0 < gaps[each] < 0.03]
        assert found == [each for each, gap in gaps.items() if gap <= 0]


def test_raycast_gives_the_first_hit_or_none_and_flags_triggers(world):
    far = wall(world, (6, 0), mask=0)
    zone = world.spawn("zone", Rigidbody(kind="static", trigger=Circle(1)), position=(3, 0))
    hit = world.physics.raycast((0, 0), (1, 0), 10)
    assert (hit.actor, hit.point, hit.normal, hit.is_trigger) == (zone, Vector2(2, 0), Vector2(-1, 0), True)
    assert [hit.is_trigger for hit in world.physics.raycast_all((0, 0), (1, 0), 10)] == [True, False]
    assert world.physics.raycast((0, 0), (1, 0), 1.9) is None
    assert world.physics.raycast((3.5, 0), (-1, 0), 9) is None
    assert world.physics.circle_cast((0, 0), 0.5, (1, 0), 10).actor is far
    assert world.physics.circle_cast((0, 2), 0.5, (1, 0), 10) is None


def test_a_ray_does_not_hit_the_faces_between_tiles(world):
    world.spawn("tiles", Rigidbody(Tilemap(["#.", "##", "..", "#."]), "static"))
    assert tuple(world.physics.raycast((0.5, 0.5), (0, 1), 9).point) == near(0.5, 3)


def test_overlaps_name_each_actor_once_and_triggers_only_when_asked(world):
    both = world.spawn("both", Rigidbody(Tilemap(["#.#"]), "static", trigger=Circle(1)))
    zone = world.spawn("zone", Rigidbody(kind="static", trigger=Circle(1)))
    assert world.physics.overlap_circle((0, 0), 5) == world.physics.overlap_box((0, 0), 9, 9) == [both]
    assert (
        world.physics.overlap_circle((0, 0), 5, True) == world.physics.overlap_box((0, 0), 9, 9, True) == [both, zone]
    )


def test_queries_see_a_body_that_was_moved_since_the_step(world):
    body = ball(world, (0, 0))
    body.position = (50, 0)
    assert world.physics.overlap_circle((50, 0), 0) == [body.entity]


def test_bad_queries_are_refused(world):
    with pytest.raises(ValueError, match="zero vector"):
        world.physics.raycast((0, 0), (0, 0), 1)
    with pytest.raises(ValueError, match="radius"):
        world.physics.overlap_circle((0, 0), -1)
    with pytest.raises(ValueError, match="distance"):
        world.physics.raycast((0, 0), (1, 0), math.inf)
