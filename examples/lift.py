"""A jump pad throws a character onto a lift, which carries it up."""

from openrts.generic import Behaviour, Block, Controller, World


class JumpPad(Behaviour):
    def update(self, ctx, dt):
        controller = ctx.props.target[Controller]
        if controller.ground_entity is ctx.entity:
            controller.add_velocity((0, ctx.props.speed, 0))


class Lift(Behaviour):
    def init(self, ctx):
        ctx.state.wait = ctx.props.pause

    def update(self, ctx, dt):
        ctx.state.wait -= dt
        if ctx.state.wait <= 0:
            x, y, z = ctx.entity.position
            ctx.entity.position = (x, min(y + 1.5 * dt, ctx.props.top), z)


world = World()
hero = world.spawn("Hero", Controller(speed=3))
world.spawn("Floor", Block(40, 1, 40), position=(0, -0.5, 0))
world.spawn("Pad", Block(1, 0.2, 1), JumpPad(target=hero, speed=8), position=(0, 0, -2))
lift = world.spawn("Lift", Block(3, 0.5, 3), Lift(pause=3, top=6), position=(0, 1.75, -5.5))

world.input.move = (0, 1)  # push the stick forward
while hero[Controller].ground_entity is not lift and world.tick < 300:
    world.step()
world.input.release()
print(f"On the lift at {hero.position.y:.2f} m")
world.step(300)
print(f"Carried to {hero.position.y:.2f} m")
