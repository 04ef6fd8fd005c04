"""Each module here recognises one kind of fault in a testbed's game, and tells its story."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

from openrts.checks.findings import Problem
from openrts.formats.play import Mark


@dataclass(frozen=True, slots=True)
class Fault:
    """The game that shows it is the testbed's, as that stands. Faults of one rule with one `cause` are one finding."""

    rule: str
    cause: Hashable
    problem: Problem
    moment: Mark
    proved: bool
