"""Importing the modules of targets registers them."""

from tools.fuzz import commands, readers
from tools.fuzz.harness import TARGETS, faults

__all__ = ["TARGETS", "commands", "faults", "readers"]
