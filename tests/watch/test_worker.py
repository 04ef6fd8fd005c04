import os
import time
from contextlib import closing
from functools import partial

from openrts.watch.worker import Job, Worker


def test_a_cancelled_job_is_stopped_and_a_failed_one_does_not_stop_the_rest():
    heard = []

    def job(topic, work):
        return Job(topic, work, heard.append, heard.append)

    with closing(Worker()) as worker:
        worker.add(job("stale", partial(time.sleep, 3600)))
        worker.add(job("stale", os.getpid))
        worker.advance()
        worker.cancel("stale")
        for work in (partial(os._exit, 1), partial(int, "x")):
            worker.add(job("later", work))
        worker.add(job("first", partial(abs, -7)), urgent=True)
        while len(heard) < 3:
            worker.advance()
            time.sleep(0.02)
    assert heard[:2] == [7, "the process that worked on it died"]
    assert "ValueError" in heard[2]


def test_a_long_job_gives_way_to_one_that_comes_later():
    heard = []
    with closing(Worker()) as worker:
        worker.add(Job("long", partial(abs, -1), heard.append, heard.append, gives_way=True))
        worker.advance()
        worker.add(Job("short", partial(abs, -2), heard.append, heard.append))
        while len(heard) < 2:
            worker.advance()
            time.sleep(0.02)
    assert heard == [2, 1]
