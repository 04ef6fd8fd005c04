"""The actions that work on the world, keyed by the tables' `family`. The rest are in `openrts.triggers.actions`."""

from openrts.sim.systems.actions import attached, houses, terrain

HANDLERS = attached.HANDLERS | houses.HANDLERS | terrain.HANDLERS
