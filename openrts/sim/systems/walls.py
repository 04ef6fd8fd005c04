"""A wall has no strength to lose. Each hit that lands takes it down a stage, and the last stage takes it away."""

from openrts.sim.state.system import System
from openrts.sim.state.world import World

_UNKNOWN_WALL = 150, 2  # the strength and the stages of one that the rules don't describe


class Walls(System):
    CONTAINERS = ("stages",)

    def __init__(self, world: World) -> None:
        self.stages: dict[int, int] = {}  # by node, the hits that have landed

    def batter(self, world: World, node: int, points: int) -> bool:
        """Hit a wall, and say whether that is the end of it. A hit below its strength lands only by chance."""
        rules, overlay, ground = world.scenario.rules, world.scenario.grid.overlay, world.ground
        kind = rules.section(rules.registry("OverlayTypes").at(int(overlay.flat[node])) or "")
        art = rules.art.section(kind.get_str("Image", kind.name))
        strength, last = (kind.get_int("Strength", 1), art.get_int("DamageLevels", 1)) if kind else _UNKNOWN_WALL
        if points < strength and world.dice.below(strength + 1) >= points:
            return False
        stage = self.stages[node] = self.stages.get(node, 0) + 1
        beside = (node + step for step in (-1, 1, -ground.side, ground.side))
        is_joined = any(ground.has_wall(each) and overlay.flat[each] == overlay.flat[node] for each in beside)
        return stage >= last - (not is_joined)
