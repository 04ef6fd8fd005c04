"""The trials that are still to be made, most promising first, and the time that is left for them."""

from __future__ import annotations

import heapq
import logging
import math
from collections import Counter
from collections.abc import Callable, Hashable
from itertools import count
from time import monotonic
from typing import NamedTuple

from openrts.playtesting.coverage import Attempt

_log = logging.getLogger(__name__)

# Each kind's rank, and how often one subject is tried at different stages. A lower rank goes first.
_PRIORITIES: dict[Attempt, tuple[int, float]] = {
    Attempt.START: (0, 1),
    Attempt.WAY: (0, 1),
    Attempt.ORDER: (1, 4),
    Attempt.HINDRANCE: (1, 3),
    Attempt.IDLING: (2, 1),
    Attempt.HOLDING_OUT: (2, 4),
    Attempt.REPEAT: (2, 1),
    Attempt.RECOVERY: (3, 3),
    Attempt.AT_ONCE: (3, 1),
    Attempt.CAPTURE: (3, 2),
    Attempt.BRIDGE: (3, 2),
    Attempt.LATER_LOSS: (4, math.inf),
    Attempt.OTHER_TRIGGER: (5, 1),
}
_PER_TRY = 3  # Each try of a subject puts its next so far down the list.
_FAILED_TRY = 1 / 3  # A try that couldn't be made at one stage counts as this much of one.


class OutOfTimeError(Exception):
    pass


class _Entry(NamedTuple):
    rank: float
    serial: int
    tries: float  # The rank allows for so many.
    kind: Attempt
    subject: Hashable
    trial: Callable[[], object]


class Agenda:
    def __init__(self, seconds: float, progress: Callable[[float], object] | None = None) -> None:
        self.started = monotonic()
        self._seconds = seconds
        self._progress = progress
        self._queue: list[_Entry] = []
        self._serials = count()
        self._tries: dict[tuple[Attempt, Hashable], float] = {}
        self._offers: Counter[tuple[Attempt, Hashable]] = Counter()
        self.tried: Counter[Attempt] = Counter()
        self.ran_out = False

    @property
    def spent(self) -> float:
        return monotonic() - self.started

    def tick(self) -> None:
        spent = self.spent
        if self._progress:
            self._progress(spent)
        if spent > self._seconds:
            raise OutOfTimeError

    def add(self, kind: Attempt, subject: Hashable, trial: Callable[[], object], *, later: float = 0) -> None:
        """A trial returns False if it could not be made from where it was to start."""
        rank, most = _PRIORITIES[kind]
        self._offers[kind, subject] += 1
        is_spare = kind is Attempt.RECOVERY and self._offers[kind, subject] > most  # each would hold a snapshot
        if (tries := self._tries.get((kind, subject), 0)) < most and not is_spare:
            entry = _Entry(rank + later + _PER_TRY * tries, next(self._serials), tries, kind, subject, trial)
            heapq.heappush(self._queue, entry)

    def work(self) -> None:
        """Make trials until there are none left, or no time."""
        while self._queue:
            entry = heapq.heappop(self._queue)
            tries = self._tries.get(key := (entry.kind, entry.subject), 0)
            if tries >= _PRIORITIES[entry.kind][1]:
                continue
            if tries > entry.tries:
                rank = entry.rank + _PER_TRY * (tries - entry.tries)
                heapq.heappush(self._queue, entry._replace(rank=rank, tries=tries))
                continue
            try:
                self.tick()
                _log.debug("%.1f s: %s, %.70s", self.spent, entry.kind, entry.subject)
                was_made = entry.trial() is not False
            except OutOfTimeError:
                self._queue.append(entry)
                self.ran_out = True
                return
            self._tries[key] = tries + (1 if was_made else _FAILED_TRY)
            self.tried[entry.kind] += was_made

    @property
    def untried(self) -> Counter[Attempt]:
        """Count the subjects whose turn never came."""
        return Counter(kind for kind, _ in {(each.kind, each.subject) for each in self._queue} - self._tries.keys())
