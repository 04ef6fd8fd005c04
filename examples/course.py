"""A course with a rock and a finish line. One rider jumps the rock, and the other hits it."""

from openrts.generic import Track, TrackMover, TrackTrigger, TriggerEntered, World

world = World()
run = Track([(0, 0, 0, 6), (0, -10, -80, 6)])  # x, y, z and width
rock = world.spawn("Rock", TrackTrigger(run, start=39.5, end=40.5, left=-1, right=1, top=0.4))
finish = world.spawn("Finish", TrackTrigger(run, start=70))
jumper = world.spawn("Jumper", TrackMover(run, speed=20))
world.spawn("Stumbler", TrackMover(run, speed=18))

for _ in range(400):
    if 35 < jumper[TrackMover].distance < 36:
        jumper[TrackMover].jump(1.0)
    world.step()
    for event in world.read_events(TriggerEntered, rock):  # the first one in
        print(f"{event.other_key} hits the rock on step {world.tick}")
        event.other[TrackMover].speed = 10
    for rider in finish[TrackTrigger].movers.entered:  # each one in
        print(f"{rider.key} finishes on step {world.tick}")
