"""Finding the ways in which a mission breaks, by playing it and making things go wrong."""

from openrts.playtesting.coverage import Coverage
from openrts.playtesting.running import PlayedFinding, PlaytestReport, playtest, playtest_paths

__all__ = ["Coverage", "PlayedFinding", "PlaytestReport", "playtest", "playtest_paths"]
