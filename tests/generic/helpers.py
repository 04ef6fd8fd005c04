import pytest

from openrts.generic import Box, Circle, Rigidbody


def near(*coordinates, within=1e-3):
    return pytest.approx(coordinates, abs=within)


def wall(world, position, width=1, height=1, area="main", **options):
    return world.spawn("wall", Rigidbody(Box(width, height), "static", **options), position=position, area=area)


def ball(world, position, radius=0.5, area="main", **options):
    return world.spawn("ball", Rigidbody(Circle(radius), **options), position=position, area=area)[Rigidbody]


def heard(world, *kinds):
    events = []
    for kind in kinds:
        world.bus.subscribe(kind, world, events.append)
    return events
