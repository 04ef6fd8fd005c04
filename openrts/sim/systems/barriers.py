"""Laser fences and the firestorm wall, which bar the way while live and kill whoever is in them as they rise."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Cell, Locomotor
from openrts.sim.kernels.field import FLIES, LEPTONS
from openrts.sim.state.catalogue import ON_TRACKS
from openrts.sim.state.system import System
from openrts.sim.systems import damage, lifecycle, missions
from openrts.triggers.host import NEVER

if TYPE_CHECKING:
    from openrts.sim.state.actor import Actor, Spot
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_REVIEW_INTERVAL = 60


class Barriers(System):
    """Each mapping is by house. The inner ones are replaced and never changed, so snapshots can share them."""

    CONTAINERS = ("firestorm_ends", "posts", "fence")

    def __init__(self, world: World) -> None:
        houses = world.houses.values()
        self.firestorm_ends = dict.fromkeys(houses, NEVER)  # a human's runs down
        # This says whether each post was running at the last review.
        self.posts: dict[House, dict[Actor, bool]] = {house: {} for house in houses}
        # For each cell between two posts, this has the slot of one of them if the run is live.
        self.fence: dict[House, dict[int, int]] = {house: {} for house in houses}
        self.patrolling = False

    def start(self, world: World) -> None:
        for house in world.houses.values():
            review(world, house)

    def on_appear(self, world: World, actor: Actor) -> None:
        if actor.stats.is_building and not world.loading and actor.stats.flag("LaserFencePost"):
            review(world, actor.house)

    def on_power_change(self, world: World, building: Actor, was_low: bool) -> None:
        if building.house.low_power != was_low or building.stats.flag("LaserFencePost"):
            review(world, building.house)


def review(world: World, house: House) -> None:
    """Bring a house's barriers into line with its buildings and its power."""
    barriers = world.system(Barriers)
    if house.firestorm and (world.frame >= barriers.firestorm_ends[house] or _has_lost_its_generator(world, house)):
        set_firestorm(world, house, on=False)
    posts = {post: post.is_running(world.frame) for post in house.owned_with("LaserFencePost")}
    if posts != barriers.posts[house]:
        barriers.posts[house] = posts
        _lay_fence(world, house)
    _keep_watch(world)


def _keep_watch(world: World) -> None:
    """A pulse, or the end of a charge, raises no hook. So a house that has a barrier is reviewed now and then."""
    barriers = world.system(Barriers)
    if not barriers.patrolling and (
        houses := [each for each, posts in barriers.posts.items() if posts or each.firestorm]
    ):
        barriers.patrolling = True
        world.later(_REVIEW_INTERVAL, _review_all, *houses)


def _review_all(world: World, *houses: House) -> None:
    for house in houses:
        review(world, house)
    world.system(Barriers).patrolling = False
    _keep_watch(world)


def set_firestorm(world: World, house: House, *, on: bool, frames: int = NEVER) -> None:
    house.firestorm, world.system(Barriers).firestorm_ends[house] = on, world.frame + frames
    world.firestorms = sum(each.bit for each in world.houses.values() if each.firestorm)
    sections = house.owned_with("FirestormWall")
    for section in sections:
        world.ground.set_building([section.node], section.slot if on else 0, solid=on)
    _kill_in(world, {section.node for section in sections if on})
    _keep_watch(world)
    for actor in world.actors.values():
        if actor.stats.gait == FLIES:
            missions.listen(world, actor)


def _raised_section_at(world: World, cell: Cell) -> Actor | None:
    section = world.building_at(cell)
    return section if section and section.house.firestorm and section.stats.flag("FirestormWall") else None


def fly_into(world: World, flyer: Actor) -> None:
    """A raised firestorm wall brings down what flies over it. The flag that exempts a type doesn't save a jumpjet."""
    is_exempt = flyer.stats.flag("IgnoresFirestorm") and flyer.stats.type.locomotor is not Locomotor.JUMPJET
    if _raised_section_at(world, flyer.cell) and not is_exempt:
        damage.destroy(world, flyer)


def swallows_shot(world: World, firer: Actor, target: Spot) -> bool:
    """Say whether another house's raised firestorm wall stands in the line of a shot."""
    if not world.firestorms & ~firer.house.bit:
        return False
    across, down = target.x - firer.x, target.y - firer.y
    steps = max(abs(across), abs(down)) * 2 // LEPTONS
    line = (
        ((firer.x + across * at // steps) // LEPTONS, (firer.y + down * at // steps) // LEPTONS)
        for at in range(1, steps)
    )
    sections = filter(None, (_raised_section_at(world, cell) for cell in line))
    return any(each.house is not firer.house and each is not target for each in sections)


def _has_lost_its_generator(world: World, house: House) -> bool:
    kind = world.catalogue.general.get_str("GDIFirestormGenerator")
    generators = (each for each in house.buildings() if each.stats.id == kind)
    had_one = any(stats.id == kind for stats in house.building_types)
    return had_one and (house.low_power or not any(each.switched_on for each in generators))


def _lay_fence(world: World, house: House) -> None:
    """A live run counts as part of the post at its north or west end, so that is what a route finds in its way."""
    barriers, ground = world.system(Barriers), world.ground
    before, posts = barriers.fence[house], barriers.posts[house]
    ground.set_building([cell for cell, slot in before.items() if ground.field.building[cell] == slot], 0, solid=False)
    fence: dict[int, int] = {}
    for post, running in posts.items():
        for stride in (1, ground.side):
            cells, partner = _run_from(world, post, stride)
            live = running and partner is not None and posts[partner]
            fence |= dict.fromkeys(cells, post.slot * live)
    barriers.fence[house] = fence
    live_cells = {cell: slot for cell, slot in fence.items() if slot}
    for cell, slot in live_cells.items():
        ground.set_building([cell], slot, solid=True)
    for segment in house.owned_with("LaserFence"):  # those that the map places go with their posts
        if segment.node in before and segment.node not in fence:
            lifecycle.remove(world, segment)
    _kill_in(world, {cell for cell in live_cells if not before.get(cell)})


def _run_from(world: World, post: Actor, stride: int) -> tuple[range, Actor | None]:
    """Return the cells up to the next post, if one is within reach over open ground, and that post."""
    ground = world.ground
    reach = max(post.stats.guard_range // LEPTONS, 1)
    for cell in range(post.node + stride, min(post.node + (reach + 1) * stride, ground.cells), stride):
        building = world.building_at(ground.cell(cell))
        if building in world.system(Barriers).posts[post.house]:
            return range(post.node + stride, cell, stride), building
        if building or not ground.can_enter(ON_TRACKS, cell):
            break
    return range(0), None


def _kill_in(world: World, cells: set[int]) -> None:
    if cells and not world.loading:
        for actor in [actor for actor in world.actors.values() if actor.bulk and actor.held in cells]:
            damage.destroy(world, actor)
