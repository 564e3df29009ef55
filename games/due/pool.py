"""A few low-priority processes for long calculations, so that they hold up neither sockets nor pages."""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import nullcontext
from multiprocessing import get_context, parent_process
from typing import TypeVar, TypeVarTuple

from django.conf import settings

from games.due.precedence import is_background

WORKERS = min(4, os.cpu_count() or 1)
"""The most workers that one server process has. They start when they are first needed."""
NICENESS = 15
ATTEMPTS = 2

Arguments = TypeVarTuple("Arguments")
Answer = TypeVar("Answer")

_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None
_background_share = threading.Semaphore(max(1, WORKERS - 1))
"""Keeps background work from taking every worker, so that one is free for a person who is waiting."""


def run(function: Callable[[*Arguments], Answer], *args: *Arguments) -> Answer:
    """Call the function in a worker process, and return its result or raise its exception.

    This blocks, so never call it on the event loop. The function's module must import without Django, and its
    arguments and result must pickle. Calls are served in order, so keep each to a second or two. If the
    worker is killed, the call is tried once more in a new one, and a second death raises `BrokenProcessPool`.
    """
    with _background_share if is_background() else nullcontext():
        for _ in range(ATTEMPTS - 1):
            try:
                return _submit(function, *args).result()
            except BrokenProcessPool:
                continue
        return _submit(function, *args).result()


def _submit(function: Callable[[*Arguments], Answer], *args: *Arguments) -> Future[Answer]:
    global _pool
    with _lock:
        if _pool:
            try:
                return _pool.submit(function, *args)
            except BrokenProcessPool:
                _pool.shutdown(wait=False)
        _pool = new_pool(NICENESS)
        return _pool.submit(function, *args)


def new_pool(niceness: int, prepare: Callable[[], object] | None = None) -> ProcessPoolExecutor:
    niceness = niceness if settings.LOW_PRIORITY_POOLS else 0
    # Spawned, because a fork would copy the server's sockets and its threads' locks.
    return ProcessPoolExecutor(WORKERS, get_context("spawn"), _begin_work, (niceness, prepare))


def _begin_work(niceness: int, prepare: Callable[[], object] | None) -> None:
    # Ctrl-C reaches the whole process group, and only the server should heed it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _die_with_parent() -> None:
    """Exit when the server does, since a server that is killed cannot stop its workers."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
