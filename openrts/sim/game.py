"""The game has moved to `openrts.sim.play.game`."""

from openrts.sim.play.game import Game, world_of

__all__ = ["Game", "world_of"]
