import math

import pytest

from openrts.generic import Round, SweptRegion, Track, TrackMover, TrackTrigger, TriggerEntered, TriggerExited, World
from tests.generic.helpers import heard, near

RUN = Track([(0, 0, 0, 6), (0, 0, -100, 2)])
LOOP = Track([(0, 0, 0, 4), (25, 0, 0, 4), (25, 0, 25, 4), (0, 0, 25, 4)], closed=True)


@pytest.fixture
def world():
    return World(dt=1)


def rider(world, name="rider", track=RUN, **options):
    return world.spawn(name, TrackMover(track, **options))


def region(world, track=RUN, **bounds):
    return world.spawn("region", TrackTrigger(track, **bounds))[TrackTrigger]


def step(world):
    world.step()
    return tuple([event.other_key for event in world.read_events(kind)] for kind in (TriggerEntered, TriggerExited))


def test_track_coordinates_run_along_to_the_right_and_up(world):
    assert (RUN.length, RUN.width_at(50), LOOP.length) == (100, 4, 100)
    assert tuple(rider(world, distance=10, lateral=2, height=1).position) == near(2, 1, -10)


@pytest.mark.parametrize(
    ("place", "inside"),
    [({}, True), ({"distance": 9.9}, False), ({"distance": 20}, True), ({"lateral": -1.01}, False),
     ({"lateral": 2}, True), ({"lateral": 2.01}, False), ({"height": 0.5}, False), ({"height": -0.1}, False)],
)  # fmt: skip
def test_the_region_is_a_box_that_tests_the_movers_point(world, place, inside):
    trigger = region(world, start=10, end=20, left=-1, right=2, bottom=0, top=0.4)
    rider(world, **{"distance": 15, **place})
    world.step()
    assert trigger.inside == inside


def test_a_bound_left_out_is_open_and_only_the_triggers_own_track_counts(world):
    region(world, start=70)
    rider(world, "stranger", LOOP, distance=80)
    rider(world, distance=100, lateral=500, height=500)
    assert step(world) == (["rider"], [])


def test_a_jump_higher_than_top_clears_the_region():
    world = World()
    region(world, start=4, end=5, top=0.4)
    mover, events = rider(world, speed=10)[TrackMover], heard(world, TriggerEntered)
    mover.jump(1)
    heights = [world.step() or mover.height for _ in range(70)]
    assert (events, max(heights), heights[-1]) == ([], pytest.approx(1, rel=0.02), 0)


def test_events_come_once_for_the_first_in_and_the_last_out_and_last_one_step(world):
    region(world, start=10, end=35)
    rider(world, "lead", distance=5, speed=10)
    rider(world, "tail", distance=0, speed=8)
    events = heard(world, TriggerEntered, TriggerExited)
    quiet = ([], [])
    assert [step(world) for _ in range(6)] == [(["lead"], []), quiet, quiet, quiet, ([], ["tail"]), quiet]
    assert [type(event) for event in events] == [TriggerEntered, TriggerExited]


@pytest.mark.parametrize(("distance", "speed"), [(0, 50), (60, -50)])
def test_a_fast_mover_enters_and_exits_in_one_step(world, distance, speed):
    trigger, mover = region(world, start=20, end=20.1), rider(world, distance=distance, speed=speed)
    assert step(world) == (["rider"], ["rider"])
    assert (trigger.inside, trigger.movers) == (False, ([], [mover]))


def test_within_a_step_first_and_last_go_by_the_time_of_crossing(world):
    region(world, start=20, end=21)
    for name, distance in (("middle", 10), ("late", 0), ("early", 19)):
        rider(world, name, distance=distance, speed=30)
    assert step(world) == (["early"], ["late"])


def test_setting_a_distance_passes_nothing(world):
    region(world, start=20, end=30)
    mover = rider(world, distance=50, speed=1)[TrackMover]
    world.step()
    mover.distance = 0
    assert step(world) == ([], [])


def test_across_and_up_are_read_where_the_step_ended():
    world = World(dt=1, gravity=(0, 20))
    region(world, start=1, end=2, right=1, top=0.1)
    mover = rider(world, speed=50, lateral=5)[TrackMover]
    mover.lateral = 0
    mover.jump(1)
    assert step(world) == (["rider"], ["rider"])


def test_a_lap_trigger_counts_a_lap_of_the_mounted_round_on_each_entry(world):
    region(world, LOOP, start=99, end=1, lap=True)
    region(world, LOOP, start=50, end=51)
    mover = rider(world, track=LOOP, distance=5, speed=30)
    world.step(4)
    world.round = Round()
    world.step(10)
    assert (world.round.laps, world.round.laps_of(mover), mover[TrackMover].distance) == (3, 3, 25)


def test_a_second_rider_is_in_entered_though_no_event_is_raised(world):
    trigger = region(world, start=10, end=20)
    first, second = rider(world, distance=15), rider(world, distance=0, speed=8)
    world.step()
    assert step(world) == ([], [])
    assert (trigger.movers.inside, trigger.movers.entered) == ([first, second], [second])
    world.step()
    assert trigger.movers == ([first], [])


def test_a_destroyed_mover_is_out_of_each_list_at_once(world):
    trigger = region(world, start=10, end=20)
    riders = [rider(world, distance=15 if index in (0, 19) else 0) for index in range(20)]
    world.step()
    riders[0].destroy()
    assert trigger.movers == ([riders[19]], [riders[19]])
    riders[19].destroy()
    assert step(world) == ([], [riders[19].key])


def test_the_dump_names_movers_by_key_from_the_triggers_first_step(world):
    region(world, start=10, end=20)
    rider(world, distance=0)
    rider(world, distance=15)
    assert "track_trigger_movers" not in world.dump_state()["region"]
    world.step()
    dump = world.dump_state()
    assert dump["region"]["track_trigger_movers"] == {"inside": ["rider#3"], "entered": ["rider#3"]}
    assert dump["rider#3"]["track_mover"]["distance"] == 15


def test_a_system_reads_the_report_straight_after_the_move(world):
    toll, coins = region(world, start=10, end=20), []
    rider(world, speed=6)
    world.add_system(lambda world: coins.extend((world.tick, each.key) for each in toll.movers.entered))
    world.step(5)
    assert coins == [(2, "rider")]


def test_bad_tracks_and_bounds_are_refused():
    with pytest.raises(ValueError, match="must differ"):
        Track([(0, 0, 0, 1), (0, 0, 0, 1)])
    with pytest.raises(ValueError, match="must not be greater"):
        TrackTrigger(RUN, left=1, right=0)
    with pytest.raises(ValueError, match="speed"):
        TrackMover(RUN, speed=math.nan)


def test_a_swept_box_is_entered_left_and_passed_but_not_by_a_step_round_its_corner():
    box = SweptRegion.box(5, 5, 3, 3)
    assert box.passage((2, 4), (3, 4)) == (True, False, True)
    assert box.passage((5, 4), (6, 4)) == (False, True, False)
    assert box.passage((4, 0), (4, 9)) == box.passage((9, 4), (0, 4)) == (True, True, False)
    assert box.passage((2, 3), (3, 2)) == box.passage((3, 2), (2, 3)) == (False, False, False)


def test_a_swept_route_follows_its_bends_between_its_bounds():
    route = SweptRegion.route([(0, 0), (10, 0), (10, 10)], 3, start=4, end=15)
    assert all(map(route.contains, [(4, 1), (11, -1), (9, 5)]))
    assert not any(map(route.contains, [(3, 0), (6, 2), (10, 6)]))
    assert SweptRegion.route([(0, 0), (9, 9)], 1, 2, 2.1).passage((1, 1), (2, 2)) == (True, True, False)
    with pytest.raises(ValueError, match="no part of it"):
        SweptRegion.route([(0, 0), (1, 0)], 1, start=5)


@pytest.mark.parametrize("change", [{"distance": 0}, {"distance": 50}, {"lateral": 9}, {"height": 9}, None])
def test_the_next_rider_is_heard_when_a_callback_has_taken_the_last_one_out(change):
    world = World()
    region(world, start=10, end=20, right=1, top=1, lap=True)
    world.round = Round()
    rider(world, "first", distance=9.5, speed=60)
    rider(world, "second", distance=8.5, speed=60)

    def take_out(event):
        for name, value in (change or {}).items():
            setattr(event.other[TrackMover], name, value)
        if change is None:
            event.other.destroy()

    events = heard(world, TriggerEntered, TriggerExited)
    world.bus.subscribe(TriggerEntered, world, take_out)
    world.step(4)
    expected = [(kind, key) for key in ("first", "second") for kind in (TriggerEntered, TriggerExited)]
    assert ([(type(event), event.other_key) for event in events], world.round.laps) == (expected, 2)


@pytest.mark.parametrize("track", [RUN, LOOP])
def test_a_rider_that_is_set_back_enters_again_and_one_moved_within_the_region_does_not(world, track):
    trigger, mover = region(world, track, start=10, end=20), rider(world, track=track, distance=9.95, speed=0.1)
    world.step()
    mover[TrackMover].distance = 9.95
    assert (step(world), trigger.movers.entered) == ((["rider"], ["rider"]), [mover])
    mover[TrackMover].distance = 10
    assert step(world) == ([], [])


@pytest.mark.parametrize(("behind", "events"), [(2, (["tail"], ["lead"])), (8.5, ([], []))])
def test_a_region_that_empties_within_a_step_is_left_and_entered(world, behind, events):
    region(world, start=10, end=20)
    rider(world, "lead", distance=8, speed=10)
    world.step()
    rider(world, "tail", distance=behind, speed=10)
    assert step(world) == events
