"""A house in a running game, and the tallies that events read."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from openrts.scenario import records
from openrts.scenario.meanings import Among
from openrts.scenario.records import Cell, Kind
from openrts.sim.state.census import is_counted
from openrts.triggers.stateful import Stateful

if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Sequence

    from openrts.formats.play import Order
    from openrts.scenario.specs import Spec
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.catalogue import Stats

WHOLE = 1000  # a handicap is kept in thousandths
_LEAST_HANDICAP = WHOLE // 100
_ANGER_DECAY = 100  # the frames in which a house forgets one point


class Side(Protocol):
    """A house is known to its allies by its bit."""

    @property
    def bit(self) -> int: ...


class Job(NamedTuple):
    """A house is building this, or waiting to."""

    stats: Stats
    at: Cell | None = None
    order: Order | None = None
    started: bool = False
    steps: int = 0  # how many of its steps have been paid for
    paid: int = 0


class House(Stateful):
    UNHASHED = frozenset({"definition"})
    CONTAINERS = (
        "handicaps",
        "anger",
        "actors",
        "structures",
        "stock",
        "owned",
        "tally",
        "last_built",
        "jobs",
        "superweapons",
        "_picks",
        "_by_type",
    )

    # Only a spy or a force shield changes these.
    dark_until = 0  # before this frame its buildings make no power
    stolen_tech: frozenset[str] = frozenset()  # the keys of the rules that ask for what it has stolen

    def __init__(self, definition: records.House, index: int, *, human: bool, passive: bool) -> None:
        self.slot = 1  # its difficulty, from 0 for the strongest, by which it reads the rules' lists of three
        self.handicaps: dict[str, int] = {}
        self.definition = definition
        self.name = definition.name
        self.bit = 1 << index
        self.human = human
        self.passive = passive
        self.acts_like = definition.acts_like
        self.iq = definition.iq
        self.allies = self.bit
        self.anger: dict[House, int] = {}
        self.angered_at = 0  # the frame up to which its anger has faded
        self.enemy: House | None = None
        self.attacked_at = 0  # the frame on which one of its buildings was last hit
        self.scouted = self.bit
        self.discovered = False
        self.has_played = False  # a house that starts with nothing is not beaten for that
        self.lent: Actor | None = None  # a base unit that only the lobby may give, so its loss decides nothing
        self.defeated = False

        self.credits = definition.credits
        self.power_output = 0
        self.power_drain = 0
        self.auxiliary_power = 0  # what actions have added to the one or, if it is negative, to the other
        self.actors: dict[int, Actor] = {}  # by slot, in the order acquired
        self.structures: dict[int, Actor] = {}  # the buildings among them
        self.base_changes = 0  # how often it has gained or lost a building, so that a look at its base can be kept
        self._picks: dict[Hashable, list[Actor]] = {}  # its buildings of a sort, once those are asked for
        self._by_type: dict[Stats, tuple[Actor, ...]] = {}  # likewise, its objects of a type
        self.stock: dict[str, int] = {}  # by type, with upgrades and what is being built
        self.owned: dict[str, int] = {}  # by type, with the insignificant
        self.tally = dict.fromkeys(Kind, 0)  # without the insignificant
        self.building_types: frozenset[Stats] = frozenset()  # all that it has ever owned
        self.unscored: frozenset[str] = frozenset()  # those of the types that it has owned which say DontScore
        self.reverse_engineered: frozenset[str] = frozenset()
        self.factories = 0
        self.buildings_lost = 0
        self.units_lost = 0
        self.last_built: dict[Kind, str] = {}

        self.producing = False
        self.base_building = False
        self.uses_ai_triggers = False
        self.ai_trigger_ratio = definition.section.get_int("RatioAITriggerTeam", 100)
        self.selling_up = False
        self.fixed_center: Cell | None = None  # of its base, where an action has set one
        self.jobs: list[Job] = []
        self.superweapons: dict[str, tuple[int, bool]] = {}  # when it is ready, or NEVER, and whether it recharges
        self.reviewed = 0, 0, False  # how its base and its power stood when those were last reviewed
        self.firestorm = False
        self.curtain_ready_at = 0

    @property
    def key(self) -> str:
        return self.name

    @property
    def low_power(self) -> bool:
        return self.power_output < self.power_drain

    def save(self) -> dict[str, Any]:
        return super().save() | {"_picks": {}}  # Its keys may be lambdas, which can't be pickled.

    def add(self, actor: Actor) -> None:
        self.actors[actor.slot] = actor
        if actor.stats in self._by_type:
            self._by_type[actor.stats] += (actor,)
        if actor.stats.is_building:
            self.structures[actor.slot] = actor
            self._note_base_change()

    def remove(self, actor: Actor) -> None:
        del self.actors[actor.slot]
        if alike := self._by_type.get(actor.stats):
            position = alike.index(actor)
            self._by_type[actor.stats] = alike[:position] + alike[position + 1 :]
        if self.structures.pop(actor.slot, None):
            self._note_base_change()

    def _note_base_change(self) -> None:
        self.base_changes += 1
        self._picks.clear()

    def of_type(self, stats: Stats) -> Sequence[Actor]:
        if stats not in self._by_type:
            self._by_type[stats] = tuple(each for each in self.actors.values() if each.stats is stats)
        return self._by_type[stats]

    def structures_that(self, test: Callable[[Stats], object]) -> Sequence[Actor]:
        """List its buildings whose type passes a test. The answer is kept, so the test must be no passing lambda."""
        if test not in self._picks:
            self._picks[test] = [each for each in self.structures.values() if test(each.stats)]
        return self._picks[test]

    def factories_of(self, kind: Kind) -> Sequence[Actor]:
        key = "Factory", kind
        if key not in self._picks:
            self._picks[key] = [each for each in self.structures.values() if each.stats.type.factory is kind]
        return self._picks[key]

    def counted(self, spec: Spec) -> list[Actor]:
        """List its objects that keep an event such as "Destroyed, All" from holding."""
        return [actor for actor in self.actors.values() if is_counted(actor, spec)]

    def has_any(self, spec: Spec) -> bool:
        if spec.among is Among.SIGNIFICANT:
            return any(map(self.tally.__getitem__, spec.counts))
        return any(is_counted(actor, spec) for actor in self.actors.values())

    def count_of(self, type_id: str, among: Among) -> int:
        """Count its objects of a type: all of them, with what is being built, or else the buildings that score."""
        owned = self.owned.get(type_id, 0)
        if self.jobs and among is Among.ALL:
            return owned + sum(job.started and job.stats.id == type_id for job in self.jobs)
        return 0 if type_id in self.unscored and among is not Among.ALL else owned

    def is_ally(self, other: Side) -> bool:
        return bool(self.allies & other.bit)

    def buildings(self) -> list[Actor]:
        return [actor for actor in self.structures.values() if actor.on_map]

    def center(self) -> Cell | None:
        """Return the center of its base, if it has one."""
        cells = [each.cell for each in self.buildings() if not each.uncounted]
        if self.fixed_center or not cells:
            return self.fixed_center
        return sum(x for x, _ in cells) // len(cells), sum(y for _, y in cells) // len(cells)

    def owned_with(self, flag: str) -> list[Actor]:
        """List its standing buildings whose type sets a flag."""
        if flag not in self._picks:
            self._picks[flag] = [each for each in self.structures.values() if each.stats.flag(flag)]
        return [each for each in self._picks[flag] if each.on_map]

    def handicap(self, key: str) -> float:
        """Return a factor from the rules' section for its difficulty."""
        figure = self.handicaps[key]
        return (figure if figure > _LEAST_HANDICAP else _LEAST_HANDICAP) / WHOLE

    def price(self, stats: Stats) -> int:
        return stats.type.cost * max(self.handicaps["Cost"], 0) // WHOLE

    def troops(self) -> list[Actor]:
        return [actor for actor in self.actors.values() if not actor.stats.is_building and actor.on_map]

    def resent(self, other: House, amount: int, frame: int) -> None:
        """A house's enemy is the one that it is angriest with. Anger fades, but its last point stays."""
        if faded := frame // _ANGER_DECAY - self.angered_at // _ANGER_DECAY:
            self.anger = {house: min(anger, max(anger - faded, 1)) for house, anger in self.anger.items()}
        self.angered_at = frame
        self.anger[other] = self.anger.get(other, 0) + amount
        if faded or other is not self.enemy:
            foes = [house for house, anger in self.anger.items() if anger > 0 and not house.defeated]
            self.enemy = max(
                (each for each in foes if not self.is_ally(each)), key=self.anger.__getitem__, default=None
            )
