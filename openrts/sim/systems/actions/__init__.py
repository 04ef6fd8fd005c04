"""The actions that work on the world, keyed by the tables' `family`. The rest are in `openrts.triggers.actions`."""

from openrts.sim.systems.actions import attached, houses, later_games, terrain

HANDLERS = attached.HANDLERS | houses.HANDLERS | later_games.HANDLERS | terrain.HANDLERS
