"""A process that does slow jobs one at a time. Cancelling a job ends the process, since nothing else stops a kernel."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

from openrts.batch import start_worker
from openrts.formats.errors import InputError
from openrts.terminal import inert

_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Job(Generic[_Result]):
    """`work` and its result must pickle. The other two are called in the process that added the job."""

    topic: Hashable  # jobs are cancelled by their topic
    work: Callable[[], _Result]
    on_result: Callable[[_Result], object]
    on_failure: Callable[[str], object]
    gives_way: bool = False  # it is long, so it waits for all others, and is begun again if one comes while it runs


class Worker:
    """It has no thread of its own: jobs start and results arrive only in `advance`."""

    def __init__(self) -> None:
        self._waiting: deque[Job[Any]] = deque()
        self._running: Job[Any] | None = None
        self._process: BaseProcess | None = None

    def add(self, job: Job[Any], *, urgent: bool = False) -> None:
        if self._running and self._running.gives_way and not job.gives_way:
            self._waiting.appendleft(self._running)
            self.close()
        self._waiting.insert(0 if urgent else len(self._waiting), job)
        self._waiting = deque(sorted(self._waiting, key=lambda each: each.gives_way))

    def cancel(self, topic: Hashable) -> None:
        self._waiting = deque(job for job in self._waiting if job.topic != topic)
        if self._running and self._running.topic == topic:
            self.close()

    def advance(self) -> None:
        """Hand over the result of a job that has ended, and start the next. It waits for neither."""
        if (job := self._running) and self._pipe.poll():
            self._running = None
            try:
                failure, result = self._pipe.recv()
            except (EOFError, OSError):
                failure, result = "the process that worked on it died", None
                self.close()
            if failure:
                job.on_failure(inert(failure))
            else:
                job.on_result(result)
        if self._waiting and not self._running:
            if not (self._process and self._process.is_alive()):
                self._start()
            self._running = self._waiting.popleft()
            with suppress(OSError):  # If the process has just died, the next call finds that out.
                self._pipe.send(self._running.work)

    def close(self) -> None:
        """End the process with the job that it is on. Another is started if there is more to do."""
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process = self._running = None

    def _start(self) -> None:
        self.close()
        context = multiprocessing.get_context("spawn")  # A fork could inherit a lock that the server's thread holds.
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()


def _serve(pipe: Connection) -> None:
    start_worker()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(work: Callable[[], object]) -> tuple[str | None, object]:
    try:
        return None, work()
    except InputError as error:
        return str(error), None
    except Exception as error:
        return f"a bug in openrts stopped it ({type(error).__name__}: {error})", None
