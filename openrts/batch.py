"""The one way in which a batch of maps, play files or seeds uses all cores."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from openrts.formats.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor
    from pathlib import Path

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MOST_WORKERS = 61  # Windows can wait on no more


@dataclass(frozen=True, slots=True)
class Failure(Generic[_Item]):
    """Stands in for the result of an item whose work raised `error`, or whose worker died."""

    item: _Item
    error: Exception

    @property
    def reason(self) -> str:
        if isinstance(self.error, BrokenExecutor):
            return "the process that worked on it died"
        return f"{type(self.error).__name__}: {self.error}"

    def message(self, path: Path) -> str:
        """One line that names the file at fault, which is `path` unless the error knows better."""
        return str(self.error) if isinstance(self.error, InputError) else f"{path}: {self.reason}"


def run_batch(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: str | None = None,
    until: Callable[[_Result | Failure[_Item]], object] | None = None,
) -> list[_Result | Failure[_Item]]:
    """Give `work(item)` for each item, in their order.

    `work`, the items and the results must pickle. `jobs` is the number of processes, by default one a core; one job or
    one item is worked on in this process. An `executor` takes their place, and is left running. `progress` labels a bar
    that is shown if stderr is a terminal. `until` hears each result in turn, and the rest are dropped once it says yes.
    """
    items = list(items)
    workers = min(jobs or cores(), len(items), _MOST_WORKERS)
    if executor is not None:
        outcomes = _on_executor(executor, work, items)
    elif workers > 1:
        outcomes = _on_own_pools(workers, work, items)
    else:
        outcomes = _in_this_process(work, items)
    results = []
    with closing(outcomes), _bar(progress, len(items)) as advance:
        for outcome in outcomes:
            results.append(outcome)
            advance()
            if until and until(outcome):
                break
    return results


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _in_this_process(
    work: Callable[[_Item], _Result], items: Sequence[_Item]
) -> Generator[_Result | Failure[_Item], None, None]:
    for item in items:
        try:
            yield work(item)
        except Exception as error:
            yield Failure(item, error)


def _on_executor(
    executor: Executor, work: Callable[[_Item], _Result], items: Sequence[_Item]
) -> Generator[_Result | Failure[_Item], None, None]:
    futures: list[Future[_Result]] = []
    try:
        futures.extend(_submit(executor, work, item) for item in items)
        yield from map(_outcome, items, futures)
    finally:
        for future in futures:
            future.cancel()


def _on_own_pools(
    workers: int, work: Callable[[_Item], _Result], items: Sequence[_Item]
) -> Generator[_Result | Failure[_Item], None, None]:
    """A worker's death breaks its whole pool. The first item lost is then tried alone, and the rest in a new pool."""
    known: dict[int, _Result | Failure[_Item]] = {}
    position = 0
    while position < len(items):
        with _pool(workers) as pool:
            futures = {at: _submit(pool, work, items[at]) for at in range(position, len(items)) if at not in known}
            while position < len(items) and (position in known or not _is_lost(futures[position])):
                yield known.pop(position) if position in known else _outcome(items[position], futures[position])
                position += 1
        if position < len(items):
            later = (at for at in futures if at > position and not _is_lost(futures[at]))
            known |= {at: _outcome(items[at], futures[at]) for at in later}
            with _pool(1) as pool:
                yield _outcome(items[position], _submit(pool, work, items[position]))
            position += 1


def _submit(executor: Executor, work: Callable[[_Item], _Result], item: _Item) -> Future[_Result]:
    try:
        return executor.submit(work, item)
    except BrokenExecutor as error:
        refused: Future[_Result] = Future()
        refused.set_exception(error)
        return refused


def _is_lost(future: Future[_Result]) -> bool:
    return future.cancelled() or isinstance(future.exception(), BrokenExecutor)


def _outcome(item: _Item, future: Future[_Result]) -> _Result | Failure[_Item]:
    try:
        return future.result()
    except Exception as error:
        return Failure(item, error)


def start_worker() -> None:
    """Leave Ctrl-C to the parent, and end when the parent does, however it was killed."""
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_the_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_the_parent, daemon=True).start()


@contextmanager
def _pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=start_worker)
    try:
        yield pool
    except BaseException:
        # Python has a public way to stop busy workers only from 3.14.
        for process in list((pool._processes or {}).values()):
            process.terminate()
        raise
    finally:
        pool.shutdown()


@contextmanager
def _bar(label: str | None, total: int) -> Iterator[Callable[[], None]]:
    if label is None or total < 2 or not (sys.stderr and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    # No thread of its own redraws it: a worker that is forked while that thread holds a lock would hang.
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.update(task, advance=1, refresh=True)
