"""A headless trigger and physics layer for any game; see docs/generic.md.

Each name is imported on first use, so that numba and pymunk are loaded only by the parts that need them.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openrts.generic.behaviour import Behaviour, Context
    from openrts.generic.bus import EventBus
    from openrts.generic.cells.grid import CellGrid
    from openrts.generic.cells.mover import CellMover
    from openrts.generic.cells.trigger import CellTrigger
    from openrts.generic.character.controller import Controller
    from openrts.generic.character.solids import Block, HeightField, Ramp
    from openrts.generic.entity import Component, Entity
    from openrts.generic.errors import DestroyedError, SimulationError
    from openrts.generic.events import (
        CharacterJumped,
        CharacterSqueezed,
        Collision,
        CollisionEntered,
        CollisionExited,
        Transported,
        TriggerEntered,
        TriggerExited,
    )
    from openrts.generic.gateways.gateway import Gateway
    from openrts.generic.gateways.routes import Waypoint, find_route
    from openrts.generic.gateways.view import Sighting, view
    from openrts.generic.input import Camera, InputSource
    from openrts.generic.physics.body import Rigidbody
    from openrts.generic.physics.joints import Joint
    from openrts.generic.physics.physics import Physics
    from openrts.generic.physics.queries import HitResult
    from openrts.generic.physics.shapes import Box, Capsule, Circle, Tilemap
    from openrts.generic.sweep import SweptRegion
    from openrts.generic.tracks.mover import TrackMover
    from openrts.generic.tracks.track import Track
    from openrts.generic.tracks.trigger import Round, TrackTrigger
    from openrts.generic.vectors import Vector2, Vector3
    from openrts.generic.world import Area, World

__all__ = [
    "Area",
    "Behaviour",
    "Block",
    "Box",
    "Camera",
    "Capsule",
    "CellGrid",
    "CellMover",
    "CellTrigger",
    "CharacterJumped",
    "CharacterSqueezed",
    "Circle",
    "Collision",
    "CollisionEntered",
    "CollisionExited",
    "Component",
    "Context",
    "Controller",
    "DestroyedError",
    "Entity",
    "EventBus",
    "Gateway",
    "HeightField",
    "HitResult",
    "InputSource",
    "Joint",
    "Physics",
    "Ramp",
    "Rigidbody",
    "Round",
    "Sighting",
    "SimulationError",
    "SweptRegion",
    "Tilemap",
    "Track",
    "TrackMover",
    "TrackTrigger",
    "Transported",
    "TriggerEntered",
    "TriggerExited",
    "Vector2",
    "Vector3",
    "Waypoint",
    "World",
    "find_route",
    "view",
]

_NAMES_BY_MODULE = {
    "behaviour": "Behaviour Context",
    "bus": "EventBus",
    "cells.grid": "CellGrid",
    "cells.mover": "CellMover",
    "cells.trigger": "CellTrigger",
    "character.controller": "Controller",
    "character.solids": "Block HeightField Ramp",
    "entity": "Component Entity",
    "errors": "DestroyedError SimulationError",
    "gateways.gateway": "Gateway",
    "gateways.routes": "Waypoint find_route",
    "gateways.view": "Sighting view",
    "input": "Camera InputSource",
    "physics.body": "Rigidbody",
    "physics.joints": "Joint",
    "physics.physics": "Physics",
    "physics.queries": "HitResult",
    "physics.shapes": "Box Capsule Circle Tilemap",
    "sweep": "SweptRegion",
    "tracks.mover": "TrackMover",
    "tracks.track": "Track",
    "tracks.trigger": "Round TrackTrigger",
    "vectors": "Vector2 Vector3",
    "world": "Area World",
    "events": "CharacterJumped CharacterSqueezed Collision CollisionEntered CollisionExited Transported "
    "TriggerEntered TriggerExited",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # a type checker that saw this would accept any name at all

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names.split():
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
