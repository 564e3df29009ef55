"""The pool, with real processes. Its workers can import only installed code, so they are given built-ins."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

from games.due import pool


def test_a_call_is_answered_by_another_process_of_lower_priority():
    assert pool.run(pow, 2, 10) == 1024
    assert pool.run(os.getpid) != os.getpid()
    assert pool.run(os.nice, 0) == min(19, os.nice(0) + pool.NICENESS)


def test_what_the_function_raises_reaches_the_caller():
    with pytest.raises(ValueError, match="Mach 2"):
        pool.run(int, "Mach 2")


def test_many_callers_share_a_bounded_number_of_workers():
    with ThreadPoolExecutor(12) as callers:
        workers = set(callers.map(pool.run, [os.getpid] * 48))
    assert 1 <= len(workers) <= pool.WORKERS


def test_a_killed_worker_is_replaced():
    killed = pool.run(os.getpid)
    os.kill(killed, signal.SIGKILL)
    assert pool.run(os.getpid) != killed


def test_a_call_that_kills_every_worker_fails_and_leaves_the_pool_usable():
    with pytest.raises(BrokenProcessPool):
        pool.run(os._exit, 1)
    assert pool.run(abs, -3) == 3


def test_workers_die_with_a_parent_that_is_killed():
    script = "import os; from games.due import pool; print(pool.run(os.getpid), flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script],
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "jetduel_site.settings"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.kill()
        # The worker inherited this pipe, so it reaches its end only when the worker has gone too.
        assert parent.communicate(timeout=30)[0] == b""
