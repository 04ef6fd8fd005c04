"""Python calls the kernels by these names, which skip numba's look at the types of the arguments."""

from openrts.generic.jit import direct
from openrts.sim.kernels import blasts, patches, routes, sectors, sight, targets, turns, walking

advance = direct(turns.advance)
begin_step = direct(walking.begin_step)
detour = direct(routes.detour)
find_victims = direct(blasts.find_victims)
gather = direct(sectors.gather)
lift_shroud = direct(sight.lift_shroud)
nearest_foe = direct(targets.nearest_foe)
nearest_open = direct(walking.nearest_open)
nearest_walker = direct(sectors.nearest_walker)
plan_route = direct(routes.plan_route)
refile = direct(sectors.refile)
richest_patch = direct(patches.richest_patch)
