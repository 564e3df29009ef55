"""The order of due work in this process: work that a person waits for goes first, and owners take turns.

Background work stands aside while urgent work runs, rests between jobs so that pages and moves get the
interpreter, and leaves one of the pool's workers free.
"""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings

LONGEST_WAIT = 1.0
"""Seconds for which a background job stands aside, so that it still goes on when the site is never quiet."""
OWNERS_REMEMBERED = 1000

_quiet = threading.Condition()
_urgent_jobs = 0
_background = ContextVar("background", default=False)


class Turns:
    """Chooses whose job is next: the owner who was served longest ago."""

    def __init__(self) -> None:
        self._served: dict[str, None] = {}
        self._lock = threading.Lock()

    def next_of(self, owners: Sequence[str]) -> str:
        """Return the owner who was served longest ago. Among owners not served lately, the first wins."""
        with self._lock:
            rank = {owner: number for number, owner in enumerate(self._served)}
            chosen = min(owners, key=lambda owner: rank.get(owner, -1))
            earlier = [owner for owner in self._served if owner != chosen]
            self._served = dict.fromkeys([*earlier[-OWNERS_REMEMBERED:], chosen])
        return chosen


@contextmanager
def urgently() -> Iterator[None]:
    """Keep background jobs from starting during work that a person is waiting for."""
    global _urgent_jobs
    with _quiet:
        _urgent_jobs += 1
    try:
        yield
    finally:
        with _quiet:
            _urgent_jobs -= 1
            _quiet.notify_all()


@contextmanager
def in_background() -> Iterator[None]:
    """Wait until no urgent work is running, and then do a background job."""
    with _quiet:
        _quiet.wait_for(lambda: not _urgent_jobs, LONGEST_WAIT)
    token = _background.set(True)
    try:
        yield
    finally:
        _background.reset(token)


def is_background() -> bool:
    return _background.get()


def with_rest(run: Callable[[], int]) -> int:
    """Call `run`, sleep in proportion to its CPU time if it did any jobs, and return how many it did."""
    began = time.thread_time()
    jobs = run()
    if jobs:
        time.sleep(settings.BACKGROUND_REST * (time.thread_time() - began))
    return jobs
