"""Rewriting a recorded play so that it outlives an edit of the map.

A search gives orders at bare frames, to objects such as `Infantry:3` and `MMCH#55`. One more object on the map changes
all of those. Here each name becomes a selector, and each frame a delay from a trigger or from the order before.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from openrts.formats.play import Order, Play, Selector, Who, is_object_name
from openrts.scenario import Scenario
from openrts.sim.play import naming, standing
from openrts.sim.play.game import Game, world_of
from openrts.sim.state.actor import Actor
from openrts.sim.state.catalogue import KIND_NAMES
from openrts.sim.state.world import World
from openrts.triggers.trace import Record

_FRAMES_PER_TICK = 900


def durable(
    scenario: Scenario, play: Play, landmarks: Collection[str] | None = None, tick: Callable[[], object] | None = None
) -> Play:
    """Return a play that gives the same game as this one, whose orders have bare frames and are sorted by them.

    It has the same orders in the same sequence. They are timed from the first firings of the `landmarks`, which are
    IDs of triggers, or of any trigger. `tick` is called now and then during the one replay that this takes.
    """
    frames = [order.frame + order.delay for order in play.orders if order.frame is not None]
    if len(frames) < len(play.orders) or frames != sorted(frames):
        raise ValueError("the orders must have frames, and be sorted by them")
    game = Game.from_play(scenario, play)
    given: list[Order] = []
    firings: dict[str, int] = {}

    def on_order(record: Record) -> None:
        order = with_selectors(game, play.orders[len(given)])
        given.append(replace(order, frame=record.frame, delay=0))

    game.subscribe(lambda record: firings.setdefault(record["trigger"], record.frame), "fired")
    game.subscribe(on_order, "order")
    while len(given) < len(frames) and game.outcome == "running":
        game.step(min(_FRAMES_PER_TICK, frames[-1] + 1 - game.frame))
        if tick:
            tick()
    wanted = game.scenario.triggers if landmarks is None else landmarks
    cues = {key: frame for key, frame in firings.items() if key in wanted}
    return replace(play, orders=(*with_cues(game.scenario, given, cues), *play.orders[len(given) :]))


def with_selectors(game: Game, order: Order) -> Order:
    """Return an order that is about to take effect, with selectors in place of the names of its objects."""
    world = world_of(game)
    return replace(
        order,
        who=_described(world, order.who),
        by=_described(world, order.by),
        target=_described(world, order.target, for_good=standing.is_standing(order)),
    )


def with_cues(scenario: Scenario, orders: Iterable[Order], firings: Mapping[str, int]) -> Iterator[Order]:
    """Time each order from the latest trigger to fire since the order before it, or else from that order.

    The orders have bare frames, and are sorted by them. `firings` gives the frame on which each trigger first fired.
    """
    cues, last_frame = deque(sorted(firings, key=firings.__getitem__)), None
    for order in orders:
        frame, cue = order.frame or 0, None
        while cues and firings[cues[0]] < frame:  # What an order sets off can't cue another in that same frame.
            cue = cues.popleft()
        if cue:
            yield replace(order, frame=None, after=_name_of(scenario, cue), delay=frame - firings[cue] - 1)
        else:
            yield order if last_frame is None else replace(order, frame=None, meanwhile=True, delay=frame - last_frame)
        last_frame = frame


def _name_of(scenario: Scenario, key: str) -> str:
    """Editors renumber IDs and keep names, so the name is better if no other trigger has it."""
    name = scenario.triggers[key].name
    namesakes = [each for each in scenario.triggers.values() if each.name.lower() == name.lower()]
    return name if name and namesakes == [scenario.trigger(name)] else key


def _described(world: World, who: Who | None, *, for_good: bool = False) -> Who | None:
    names = who if isinstance(who, tuple) else (who,)
    if who is None or not all(isinstance(name, str) and is_object_name(name) for name in names):
        return who
    actors = [each for each in world.actors.values() if each.name in names]
    return describe(world, actors, for_good=for_good) or who


def describe(world: World, actors: list[Actor], *, for_good: bool = False) -> Who:
    """Return selectors that pick just these objects now, or, with `for_good`, from now on."""
    if len(actors) > 1 and not for_good and (whole := _exact(world, actors, _wide_selectors(actors[0]))):
        return whole
    parts = []
    for _, alike in groupby(sorted(actors, key=_sort_of), _sort_of):
        parts.append(_describe_alike(world, list(alike), for_good))
    return parts[0] if len(parts) == 1 else tuple(parts)


def _sort_of(actor: Actor) -> tuple[str, str]:
    return actor.house.name, actor.stats.id


def _describe_alike(world: World, actors: list[Actor], for_good: bool) -> Selector:
    """The objects are all of one house and type."""
    sort = Selector(*_sort_of(actors[0]))
    if not for_good and (found := _exact(world, actors, _narrow_selectors(world, sort, actors[0]))):
        return found
    wanted = set(actors)
    numbers = tuple(number for number, each in enumerate(naming.ever_made(world, sort), 1) if each in wanted)
    return replace(sort, nth=numbers if len(numbers) > 1 else numbers[0])


def _exact(world: World, actors: list[Actor], candidates: Iterator[Selector]) -> Selector | None:
    return next((each for each in candidates if naming.select(world, each) == actors), None)


def _wide_selectors(actor: Actor) -> Iterator[Selector]:
    yield Selector(*_sort_of(actor))
    yield Selector(house=actor.house.name, kind=KIND_NAMES[actor.stats.kind])
    yield Selector(house=actor.house.name)


def _narrow_selectors(world: World, sort: Selector, actor: Actor) -> Iterator[Selector]:
    """A building, or another house's object, is easier to recognise by its place than by counting."""
    yield sort
    has_a_place = actor.on_map and world.scenario.on_playfield(actor.cell)
    if has_a_place and (actor.stats.is_building or actor.house is not world.player):
        yield replace(sort, near=actor.cell)
