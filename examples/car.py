"""A car on wheel joints drives through a finish gate. In the plane, +y is down."""

from openrts.generic import Box, Circle, Rigidbody, TriggerEntered, World

world = World()
world.spawn("Road", Rigidbody(Box(200, 1), "static", friction=1), position=(0, 0.5))
gate = world.spawn("Gate", Rigidbody(kind="static", trigger=Box(0.2, 4)), position=(20, -2))
car = world.spawn("Car", Rigidbody(Box(3, 0.5), mass=100), position=(0, -1))
for x in (-1, 1):
    wheel = world.spawn("Wheel", Rigidbody(Circle(0.4), mass=15, friction=1), position=(x, -0.4))
    axle = world.physics.connect_wheel(car, wheel, wheel.position, axis=(0, 1))
    axle.set_spring(True, hertz=4, damping_ratio=0.7)
    axle.set_motor(True, speed=720, max_force=100)  # two turns a second


def announce(event):
    if event.entity is gate and event.other is car:
        print(f"Through the gate after {world.tick * world.dt:.1f} s at {car[Rigidbody].velocity.x:.1f} m/s")


world.bus.subscribe(TriggerEntered, gate, announce)
world.step(360)
