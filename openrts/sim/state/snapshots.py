"""A game is saved, put back, and sent to another process.

Within its own game a snapshot is a shallow copy of each part. To travel it is pickled without all that two games of
one scenario and settings have in common from the start: the first parts, their wiring, and the definitions. Those are
written as addresses, which the receiving game looks up among its own.
"""

from __future__ import annotations

import hashlib
import io
import pickle
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from openrts.sim.state.actor import Spot
from openrts.sim.state.catalogue import Stats
from openrts.sim.state.ground import Ground
from openrts.sim.state.world import World
from openrts.triggers.stateful import Stateful


class Saved(NamedTuple):
    parts: list[tuple[Stateful, dict[str, Any]]]
    arrays: list[np.ndarray]


class Snapshotter:
    """A snapshotter saves and restores one world, and some parts outside it. Make it before the first frame."""

    def __init__(self, world: World, others: Sequence[Stateful], settings: object) -> None:
        self._world = world
        self._others = others
        self._settings = settings
        self._first = self.save().parts
        for part in {type(part): part for part, _ in self._first}.values():
            part.check_containers()

    def save(self) -> Saved:
        parts = [(part, part.save()) for part in (*self._world.parts(), *self._others)]
        return Saved(parts, [each.copy() for each in self._world.ground.arrays()])

    def load(self, saved: Saved) -> None:
        self._world.ground.put_back(saved.arrays)
        for part, attributes in saved.parts:
            part.load(attributes)

    @cached_property
    def identity(self) -> str:
        """Two games can exchange snapshots if this hash of their map, rules and settings is the same."""
        scenario = self._world.scenario
        files = (*scenario.rules.ini.files, *scenario.rules.art.files, *scenario.data.ai.ini.files)
        hasher = hashlib.blake2b(repr((self._settings, scenario.engine.name, len(self._common))).encode())
        for file in files:
            hasher.update(file.text.encode(errors="replace"))
        return hasher.hexdigest()

    def pack(self, saved: Saved) -> bytes:
        file = io.BytesIO()
        graphs = self._world.ground.graphs_in_use()
        _Packer(file, self._addresses, self._world.ground, saved).dump((saved, graphs))
        return file.getvalue()

    def unpack(self, packed: bytes) -> Saved:
        (parts, arrays), graphs = _Unpacker(io.BytesIO(packed), self._common, self._world).load()
        for number in graphs:  # the kernels read the graphs of bodies that are already on their way
            self._world.ground.graph(number)
        return Saved(parts, arrays)

    @cached_property
    def _common(self) -> list[object]:
        return list(self._common_objects())

    @cached_property
    def _addresses(self) -> dict[int, int]:
        return {id(each): address for address, each in enumerate(self._common)}

    def _common_objects(self) -> Iterator[object]:
        for part, attributes in self._first:
            yield part
            for name, value in attributes.items():
                if name not in part.CONTAINERS and not (value is None or isinstance(value, int | str)):
                    yield value
        scenario = self._world.scenario
        yield from scenario.all_ai_triggers
        for team in scenario.all_teams:
            yield from filter(None, (team, scenario.script(team.script), scenario.task_force(team.task_force)))
        yield from scenario.scripts.values()


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, addresses: dict[int, int], ground: Ground, saved: Saved) -> None:
        super().__init__(file)
        self._addresses = addresses
        self._ground = ground
        self._saved_parts = {id(part) for part, _ in saved.parts}

    def persistent_id(self, value: object) -> object:
        return (value.id, value.kind) if isinstance(value, Stats) else self._addresses.get(id(value))

    def reducer_override(self, value: object) -> Any:
        """A part that was made during the run travels empty, as restoring the snapshot fills it."""
        if not isinstance(value, Stateful):
            return NotImplemented
        state = None if id(value) in self._saved_parts else vars(value)
        if isinstance(value, Spot):
            return _empty_body, (type(value), self._ground, value.slot), state, None, None, Stateful.load
        return _empty_part, (type(value),), state


def _empty_part(kind: type[Stateful]) -> Stateful:
    return kind.__new__(kind)


def _empty_body(kind: type[Spot], ground: Ground, slot: int) -> Spot:
    return kind.__new__(kind, ground.field.bodies, slot)


class _Unpacker(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, common: list[object], world: World) -> None:
        super().__init__(file)
        self._common = common
        self._catalogue = world.catalogue

    def persistent_load(self, address: Any) -> object:
        return self._common[address] if isinstance(address, int) else self._catalogue.stats(*address)
