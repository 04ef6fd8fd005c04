"""Two areas joined by a gateway. A ball sees a pin in the other one, rolls through and strikes it."""

from openrts.generic import Box, Circle, Gateway, Rigidbody, Transported, World, view

world = World(gravity=(0, 0))
world.add_area("cave")
world.spawn("Mouth", Gateway("cave", Box(0.1, 4), translation=(-1000, 0), rotation=90), position=(1000, 0))
ball = world.spawn("Ball", Rigidbody(Circle(0.5), velocity=(4, 0), bounciness=1), position=(995, 0))
pin = world.spawn("Pin", Rigidbody(Circle(0.5)), position=(0, 3), area="cave")

for sighting in view(ball, 10):
    print(f"{sighting.entity.key} is {sighting.distance:.0f} m away")

world.bus.subscribe(Transported, ball, lambda event: print(f"{event.entity.key} is in the {event.entity.area.id}"))
world.step(180)
print(f"The pin flies off at {pin[Rigidbody].velocity.y:.1f} m/s")
