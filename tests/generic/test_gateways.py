import pytest

from openrts.generic import (
    Box,
    Circle,
    CollisionEntered,
    CollisionExited,
    Gateway,
    Rigidbody,
    Transported,
    Vector2,
    World,
    find_route,
    view,
)
from tests.generic.helpers import ball, heard, near, wall


def link(world, rotation=0, back=False, height=8, **options):
    """A gateway at (100, 0) that leads to the origin of the cave."""
    world.add_area("cave")
    if back:
        way_back = Gateway("main", Box(0.1, height), translation=(100, 0), rotation=-rotation)
        world.spawn("exit", way_back, area="cave", rotation=rotation)
    gateway = Gateway("cave", Box(0.1, height), translation=(-100, 0), rotation=rotation, **options)
    return world.spawn("mouth", gateway, position=(100, 0))[Gateway]


def test_a_body_that_hits_a_gateway_is_translated_and_rotated_into_the_destination(weightless):
    gateway, events = link(weightless, 90), heard(weightless, Transported)
    body = ball(weightless, (98, 1), velocity=(3, 0))
    weightless.step(60)
    assert (gateway.destination_id, body.entity.area.id, len(events)) == ("cave", "cave", 1)
    assert (*body.position, *body.velocity, body.angle) == near(-1, 1, 0, 3, 90)
    assert weightless.physics.overlap_circle((0, 0), 500) == []
    assert weightless.area("cave").physics.overlap_circle((0, 0), 2) == [body.entity]


def test_a_fast_body_is_transported_and_one_that_misses_or_teleports_is_not(weightless):
    link(weightless)
    fast, wide = ball(weightless, (90, 0), velocity=(2000, 0)), ball(weightless, (90, 6), velocity=(2000, 0))
    jumper = ball(weightless, (90, -2))
    jumper.entity.teleport((110, -2))
    weightless.step()
    assert [body.entity.area.id for body in (fast, wide, jumper)] == ["cave", "main", "main"]


@pytest.mark.parametrize("steps", [33, 120])
def test_a_pair_of_gateways_sends_a_body_back_only_when_it_turns_round(weightless, steps):
    link(weightless, 90, back=True)
    body, events = ball(weightless, (98, 0), velocity=(3, 0)), heard(weightless, Transported)
    weightless.step(steps)
    assert len(events) == 1
    body.velocity = -body.velocity
    weightless.step(steps)
    assert (len(events), body.entity.area.id, tuple(body.position)) == (2, "main", near(98, 0))


def test_jointed_bodies_go_through_together(weightless):
    link(weightless, 90, back=True)
    front, rear = ball(weightless, (98, 0), velocity=(3, 0)), ball(weightless, (95, 0), velocity=(3, 0))
    joint, events = weightless.physics.connect_weld(front, rear, (97, 0)), heard(weightless, Transported)
    weightless.step(180)
    assert (joint.is_valid(), len(events), *front.position, *rear.position) == near(True, 2, 0, 7, 0, 4)


def test_a_view_adds_the_distances_on_both_sides(world):
    gateway = link(world, 90)
    viewer, bat = world.spawn("viewer", position=(97, 4)), world.spawn("bat", position=(0, 7), area="cave")
    assert [(each.entity.key, each.distance) for each in view(viewer, 12)] == [("mouth", 5), ("bat", 12)]
    assert bat not in [each.entity for each in view(viewer, 11.9)]
    gateway.can_see_through = False
    assert [each.entity.key for each in view(viewer, 99)] == ["mouth"]


def test_the_areas_are_merged_under_one_offset_and_may_overlap(world):
    gateway = link(world, 90, back=True)
    viewer, rock = world.spawn("viewer", position=(99, 0)), world.spawn("rock", position=(95, 0))
    bat = world.spawn("bat", position=(0, -5), area="cave")
    seen = {each.entity: each for each in view(viewer, 1000)}
    assert (*gateway.destination_offset.position, gateway.destination_offset.rotation) == near(100, 0, -90)
    assert tuple(seen[bat].position) == near(*seen[rock].position)
    assert (seen[bat].rotation, seen[bat].through, len(seen)) == (-90, (gateway,), 4)


@pytest.mark.parametrize("back", [False, True])
@pytest.mark.parametrize("rotation", [0, 70])
@pytest.mark.parametrize("cave_steps_first", [False, True])
def test_a_collision_through_a_gateway_agrees_with_the_same_collision_in_one_area(rotation, back, cave_steps_first):
    def collide(world, place, area):
        striker = ball(world, (97, 0), 1, velocity=(4, 0), bounciness=0.8, mass=2)
        target = ball(world, place, 0.6, area=area, mass=30)
        events = heard(world, CollisionEntered)
        world.step(60)
        return striker, target, events

    plain, joined = World(gravity=(0, 0)), World(gravity=(0, 0))
    if not cave_steps_first:
        joined.physics.get_gravity()
    gateway = link(joined, rotation, back)
    # The target reaches out through the mouth, so the two meet before the striker touches the gateway.
    expected, expected_target, expected_events = collide(plain, (100.3, 0.3), "main")
    if back:
        joined.find("exit").position = gateway.to_destination((99.5, 0))
        joined.find("exit")[Gateway].translation = Vector2(99.5, 0) - gateway.to_destination((99.5, 0))
    striker, target, events = collide(joined, gateway.to_destination((100.3, 0.3)), "cave")
    assert (striker.entity.area.id, len(events)) == ("main", 2)
    assert (*striker.velocity, *striker.position) == near(*expected.velocity, *expected.position, within=0.01)
    assert striker.angular_velocity == pytest.approx(expected.angular_velocity, rel=0.01)
    assert tuple(target.velocity) == near(*expected_target.velocity.rotated(rotation))
    own, plain_own = events[0].collision, expected_events[0].collision
    assert (*own.point, *own.normal) == near(*plain_own.point, *plain_own.normal)


def test_without_can_collide_through_nothing_beyond_is_felt(weightless):
    gateway = link(weightless, can_collide_through=False)
    wall(weightless, (0, 0), 3, 3, area="cave")
    body = ball(weightless, (97, 0), velocity=(2, 0))
    weightless.step(60)
    assert (gateway.near_bodies, tuple(body.position)) == ([], near(99, 0))


def test_a_body_rolls_level_across_the_seam_between_two_floors(world):
    link(world, back=True)
    wall(world, (95, 1), 10, 1, friction=0)
    wall(world, (5, 1), 10, 1, area="cave", friction=0)
    body, exits = ball(world, (97, 0), velocity=(3, 0)), heard(world, CollisionExited)
    assert max(abs(world.step() or body.position.y) for _ in range(120)) < 0.01
    assert (body.entity.area.id, len(exits), body.position.x) == ("cave", 2, pytest.approx(3, abs=0.05))


def test_the_near_space_tracks_bodies_and_calls_their_two_hooks(weightless):
    calls = []

    class Listener(Rigidbody):
        def enter_secondary_space(self, gateway):
            calls.append(("enter", gateway))

        def iterate_other_area(self, gateway):
            calls.append(("iterate", gateway))

    gateway = link(weightless, near=Box(6, 12))
    body = weightless.spawn("near", Listener(Circle(0.5)), position=(97, 0))[Rigidbody]
    ball(weightless, (96, 3))
    weightless.step(2)
    assert (gateway.near_bodies, calls) == ([body], [("enter", gateway), ("iterate", gateway), ("iterate", gateway)])
    assert weightless.area("cave").physics.overlap_circle((0, 0), 50) == []
    body.position = (90, 0)
    weightless.step()
    assert (gateway.near_bodies, len(calls)) == ([], 3)


def test_a_route_leads_through_a_gateway_and_a_body_can_follow_it(world):
    link(world, 90, back=True, height=2)
    wall(world, (0, 3), 4, 1, area="cave")
    walker = ball(world, (95, 4), 0.2, kind="kinematic")
    route = find_route(walker.entity, "cave", (0, 6), 0.5, 0.3)
    assert [route[0].area.id, route[-1].area.id, route[-1].point] == ["main", "cave", Vector2(0, 6)]
    for area, point in route:
        if area is walker.entity.area:
            area.physics.move_character(walker, point - walker.position)
            world.step()
    assert (walker.entity.area.id, tuple(walker.position)) == ("cave", near(0, 6))
    world.add_area("island")
    assert find_route(walker.entity, "island", (0, 0), 0.5) is None


def test_a_gateway_needs_an_area_to_lead_to(world):
    with pytest.raises(ValueError, match="there is no area 'void'"):
        world.spawn("mouth", Gateway("void", Circle(1)))
