import io
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from openrts.batch import Failure, run_batch


def square(number):
    if number == -1:
        raise ValueError("no square for this one")
    if number == -2:
        os._exit(1)
    time.sleep(0.05 if number == 0 else 0)
    return number * number


def process_id(_):
    return os.getpid()


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_results_keep_the_order_of_the_items(jobs):
    assert run_batch(square, range(12), jobs=jobs) == [number * number for number in range(12)]


def test_an_empty_batch():
    assert run_batch(square, []) == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_exception_costs_only_its_item(jobs):
    first, failure, last = run_batch(square, [2, -1, 3], jobs=jobs)
    assert (first, last) == (4, 9)
    assert (failure.item, failure.reason) == (-1, "ValueError: no square for this one")


def test_a_worker_that_dies_costs_only_its_item():
    results = run_batch(square, [0, -2, 2, 3, -2, 4, 5], jobs=2)
    assert [None if isinstance(result, Failure) else result for result in results] == [0, None, 4, 9, None, 16, 25]
    assert results[1].reason == "the process that worked on it died"


def test_one_item_needs_no_pool():
    assert run_batch(process_id, [0], jobs=4) == [os.getpid()]
    assert os.getpid() not in run_batch(process_id, [0, 1], jobs=2)


def test_a_callers_executor_is_used_and_left_running():
    with ThreadPoolExecutor(2) as threads:
        assert run_batch(process_id, [0, 1], executor=threads) == [os.getpid()] * 2
        assert threads.submit(square, 3).result() == 9


def test_spawned_workers():
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert run_batch(abs, [-1, -2, 3], executor=pool) == [1, 2, 3]


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setenv("TERM", "xterm")
    run_batch(square, [1, 2], jobs=1, progress="Squaring")
    assert ("Squaring" in stream.getvalue()) == terminal


SLEEPERS = """
import time
from openrts.batch import run_batch

def nap(seconds):
    print("asleep", flush=True)
    time.sleep(seconds)

if __name__ == "__main__":
    try:
        run_batch(nap, [600] * 8, jobs=2)
    except KeyboardInterrupt:
        raise SystemExit(130)
"""


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_an_interrupt_stops_busy_workers_without_a_traceback(tmp_path):
    (tmp_path / "sleepers.py").write_text(SLEEPERS)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, tmp_path / "sleepers.py"], text=True, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, "")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(tmp_path, ending):
    (tmp_path / "sleepers.py").write_text(SLEEPERS)
    with subprocess.Popen([sys.executable, tmp_path / "sleepers.py"], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.Signals[ending])
        process.communicate(timeout=60)  # the pipe closes only once every worker has gone
    assert process.returncode == -signal.Signals[ending]
