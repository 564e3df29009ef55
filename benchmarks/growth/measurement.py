"""Measuring one case in a process of its own, under caps on memory and processor time."""

import gc
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

MOST_RATIO = 25
"""How many times as long the larger input may take. Linear work gives about 10, and quadratic about 100."""
NEGLIGIBLE_SECONDS = 0.002
"""If the large input takes less than this, the ratio is noise."""
SECONDS_TIMED = 0.1
MOST_MEGABYTES = 400
MOST_SECONDS = 60


@dataclass(frozen=True)
class Case:
    name: str
    make: Callable[[int], Any]
    """The function that builds an input of about the given size. Building is not timed."""
    read: Callable[[Any], object]
    size: int
    """The larger of the two sizes, in any unit. Keep it just inside the reader's limit."""
    refusals: tuple[type[Exception], ...] = ()
    """The errors by which the reader refuses an input. Any other error fails the case."""


@dataclass(frozen=True)
class Growth:
    small: float = 0
    large: float = 0
    megabytes: float = 0
    failure: str = ""

    @property
    def is_met(self) -> bool:
        in_proportion = self.large < max(NEGLIGIBLE_SECONDS, MOST_RATIO * self.small)
        return in_proportion and self.megabytes <= MOST_MEGABYTES and not self.failure

    def __str__(self) -> str:
        if self.failure:
            return self.failure
        times = f"{1000 * self.small:.2f} ms, then {1000 * self.large:.2f} ms"
        return f"{times} ({self.large / max(self.small, 1e-9):.1f} times), {self.megabytes:.0f} MB"


def measure(case: Case) -> Growth:
    context = multiprocessing.get_context("fork")
    results, sender = context.Pipe(duplex=False)
    child = context.Process(target=_measure_here, args=(case, sender))
    child.start()
    sender.close()
    try:
        return results.recv()
    except EOFError:
        return Growth(failure=f"it crashed, or passed the cap on memory or the cap of {MOST_SECONDS} s")
    finally:
        child.join()


def _measure_here(case: Case, sender: Connection) -> None:
    # Freezing keeps the garbage collector from walking every object that the benchmark has imported.
    gc.freeze()
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    # This looser cap only protects the machine. `MOST_MEGABYTES` itself is checked on resident memory.
    resource.setrlimit(resource.RLIMIT_DATA, (5 * MOST_MEGABYTES * 2**20,) * 2)
    inputs = case.make(case.size // 10), case.make(case.size)
    before = _peak_megabytes()
    small, large = (_seconds(case, each) for each in inputs)
    sender.send(Growth(small, large, _peak_megabytes() - before))


def _seconds(case: Case, given: object) -> float:
    """Return the processor time of one reading. Quick ones are repeated, since the clock can be coarse."""
    readings, began = 0, _processor_time()
    while (spent := _processor_time() - began) < SECONDS_TIMED:
        with suppress(*case.refusals):
            case.read(given)
        readings += 1
    return spent / readings


def _processor_time() -> float:
    """Return the seconds used by this process and its children, since a child reads each workbook."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
