"""A warehouse robot crosses a light beam and a wet floor on its way to the dock."""

from openrts.generic import CellGrid, CellMover, CellTrigger, TriggerEntered, World

world = World()
floor = CellGrid(["....#....", ".##.#.##.", "....3...."])  # The wet cell takes three times as long.
world.spawn("Beam", CellTrigger(floor, column=4))
world.spawn("Dock", CellTrigger(floor, cells=[(8, 0), (8, 1)]))
robot = world.spawn("Robot", CellMover(floor, (0, 0), speed=2))


def announce(event):
    print(f"{event.other_key} reaches the {event.entity.key} at {event.other[CellMover].cell} on step {world.tick}")


world.bus.subscribe(TriggerEntered, robot, announce)
robot[CellMover].go_to((8, 1))
while robot[CellMover].moving:
    world.step()
