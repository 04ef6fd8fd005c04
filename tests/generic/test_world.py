import json
import math
import subprocess
import sys

import pytest

import openrts.generic
from openrts.generic import Behaviour, Circle, Controller, DestroyedError, EventBus, Rigidbody, Tilemap, Vector2, World


def test_publish_reaches_the_subscribers_of_its_type_in_order():
    bus, log = EventBus(), []
    bus.subscribe("hit", "a", lambda event: log.append(("a", event)))
    bus.subscribe("hit", "b", lambda event: log.append(("b", event)))
    bus.subscribe("miss", "a", log.append)
    bus.publish("hit", 7)
    assert log == [("a", 7), ("b", 7)]


def test_unsubscribe_removes_only_that_components_callback():
    bus, log = EventBus(), []
    for component in ("a", "a", "b"):
        bus.subscribe("hit", component, log.append)
    bus.unsubscribe("hit", "a", log.append)
    bus.publish("hit", 1)
    assert log == [1]
    bus.unsubscribe("hit", "b", log.append)
    assert not bus.has_subscribers("hit")


def test_a_subscription_dies_with_its_component(world):
    entity, log, own_bus = world.spawn("thing", Behaviour()), [], EventBus()
    component = entity[Behaviour]
    for bus in (world.bus, own_bus):
        bus.subscribe("hit", component, log.append)
    entity.destroy()
    assert not world.bus.has_subscribers("hit")
    own_bus.publish("hit", 1)
    assert log == []
    with pytest.raises(ValueError, match="destroyed"):
        world.bus.subscribe("hit", component, log.append)


def test_changing_subscriptions_during_a_publish_is_safe():
    bus, log = EventBus(), []

    def meddle(_):
        bus.unsubscribe("hit", "removed", log.append)
        bus.subscribe("hit", "added", log.append)

    bus.subscribe("hit", "first", meddle)
    bus.subscribe("hit", "removed", log.append)
    bus.publish("hit", 1)
    bus.publish("hit", 2)
    assert log == [2]


def test_the_bus_the_world_and_the_regions_load_neither_numba_nor_pymunk():
    code = (
        "import sys, openrts.generic.regions; from openrts.generic import EventBus, SweptRegion, World;"
        "World().step(); print({'numba', 'pymunk'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_public_name_resolves():
    assert [getattr(openrts.generic, name).__name__ for name in openrts.generic.__all__] == openrts.generic.__all__
    assert not hasattr(openrts.generic, "Nothing")


def test_vector2_has_length_distance_dot_and_operators():
    a, b = Vector2(3, 4), Vector2(1, 2)
    assert (a.x, a.y, a.length()) == (3, 4, 5)
    assert (Vector2.distance(a, b), Vector2.dot(a, b)) == (math.sqrt(8), 11)
    assert (a + b, a - b, a * 2, 2 * a) == (Vector2(4, 6), Vector2(2, 2), Vector2(6, 8), Vector2(6, 8))


def test_vector2_normalizes_in_place_and_zero_stays_zero():
    vector, zero = Vector2(3, 4), Vector2()
    assert (vector.normalize(), zero.normalize()) == (5, 0)
    assert (vector, zero) == (Vector2(0.6, 0.8), Vector2())


def test_a_behaviour_gets_init_once_then_update_with_its_props_and_state(world):
    log = []

    class Counter(Behaviour):
        def init(self, ctx):
            ctx.state.count = ctx.props.first

        def update(self, ctx, dt):
            ctx.state.count += 1
            log.append((ctx.entity.key, ctx.state.count, dt))

    world.spawn("counter", Counter(first=10))
    world.step(2)
    assert log == [("counter", 11, 1 / 60), ("counter", 12, 1 / 60)]


def test_keys_are_unique_and_the_dump_is_json(world):
    first, second = world.spawn("crate", Rigidbody(Circle(1))), world.spawn("crate", Controller())
    assert (world.find("crate"), world.find("crate#2")) == (first, second)
    assert json.loads(json.dumps(world.dump_state()))["crate"]["rigidbody"]["kind"] == "dynamic"


def test_a_destroyed_entity_raises_and_a_failed_spawn_leaves_nothing(world):
    entity = world.spawn("thing")
    entity.destroy()
    with pytest.raises(DestroyedError, match="thing has been destroyed"):
        entity.position = (1, 1)
    with pytest.raises(ValueError, match="only one"):
        world.spawn("both", Rigidbody(), Controller())
    with pytest.raises(ValueError, match="cannot be turned"):
        world.spawn("tiles", Rigidbody(Tilemap(["#"]), "static"), rotation=5)
    assert world.entities == []


def test_stepping_within_a_step_is_refused_and_the_world_goes_on():
    world = World()
    world.add_system(lambda world: world.tick == 1 and world.step())
    with pytest.raises(RuntimeError, match="during its own step"):
        world.step()
    world.step()
    assert world.tick == 2
