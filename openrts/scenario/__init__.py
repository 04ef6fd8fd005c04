"""This package holds a map and its rules as frozen, typed values that know their source line."""

from openrts.scenario.bridges import Bridge
from openrts.scenario.grid import Grid
from openrts.scenario.ground import Land, Locomotor, MovementZone, SpeedType
from openrts.scenario.loading import load_scenario
from openrts.scenario.objecttypes import ObjectType
from openrts.scenario.records import (
    BaseNode,
    Basic,
    Cell,
    House,
    Kind,
    PlacedObject,
    Rect,
    TerrainObject,
    Tunnel,
    Variable,
    Waypoint,
    cell_words,
)
from openrts.scenario.rules import Registry, Rules
from openrts.scenario.scenario import Scenario
from openrts.scenario.scripting import Action, CellTag, Event, Tag, Trigger
from openrts.scenario.teams import AITrigger, Member, Script, Step, TaskForce, Team

__all__ = [
    "AITrigger",
    "Action",
    "BaseNode",
    "Basic",
    "Bridge",
    "Cell",
    "CellTag",
    "Event",
    "Grid",
    "House",
    "Kind",
    "Land",
    "Locomotor",
    "Member",
    "MovementZone",
    "ObjectType",
    "PlacedObject",
    "Rect",
    "Registry",
    "Rules",
    "Scenario",
    "Script",
    "SpeedType",
    "Step",
    "Tag",
    "TaskForce",
    "Team",
    "TerrainObject",
    "Trigger",
    "Tunnel",
    "Variable",
    "Waypoint",
    "cell_words",
    "load_scenario",
]
