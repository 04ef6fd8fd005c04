"""This package follows a mod's campaigns: which mission leads to which, and the globals that go with the player."""

from openrts.analysis.campaign.missions import Mission, read_mission
from openrts.analysis.campaign.routes import Routes, Stop
from openrts.analysis.campaign.starts import Start, read_routes, starts_in, starts_of, starts_of_all, worth_trying

__all__ = [
    "Mission",
    "Routes",
    "Start",
    "Stop",
    "read_mission",
    "read_routes",
    "starts_in",
    "starts_of",
    "starts_of_all",
    "worth_trying",
]
