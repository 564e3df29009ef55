"""Handing the requests that open tables repeat to other processes when the server is busy.

A decision's previews cost more than its move, and threads would draw them under Python's interpreter lock,
which moves need too. The processes have a lower priority, so on a full machine it is the previews that wait.
A quiet site never starts them.
"""

import asyncio
import logging
import re
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from io import BytesIO
from typing import IO, Any

import django

from games.due.pool import WORKERS, new_pool
from games.hosting.overrides.handler import Answer, ThreadedHandler
from games.hosting.starting_up import warm_up

SHARED = re.compile(r"/games/\w+/panel|/mine/turns")
"""The routes that other processes may answer. They need nothing but the database, and push nothing."""
BUSY = 12
"""The server counts as busy at this many requests to those routes in a second."""
NICENESS = 10

logger = logging.getLogger(__name__)


class OverflowingHandler(ThreadedHandler):
    def __init__(self) -> None:
        super().__init__()
        self._arrivals: deque[float] = deque(maxlen=BUSY)
        self._starting: asyncio.Task[None] | None = None
        self._pool: ProcessPoolExecutor | None = None

    async def wait_for_answer(self, scope: Any, body: IO[bytes]) -> Answer:
        if scope["method"] == "GET" and SHARED.fullmatch(scope["path"]):
            if pool := self._pool:
                try:
                    return await asyncio.wrap_future(pool.submit(_answer, scope))
                except BrokenProcessPool:
                    self._give_up(pool)
            elif self._is_busy() and not self._starting:
                self._starting = asyncio.create_task(self._start())
        return await super().wait_for_answer(scope, body)

    def _is_busy(self) -> bool:
        self._arrivals.append(now := time.monotonic())
        return len(self._arrivals) == BUSY and now - self._arrivals[0] < 1

    async def _start(self) -> None:
        """Start the extra processes. Threads answer until they are ready, or for good if they fail."""
        try:
            pool = new_pool(NICENESS, _prepare)
            await asyncio.gather(*(asyncio.wrap_future(pool.submit(time.time)) for _ in range(WORKERS)))
        except (BrokenProcessPool, OSError) as error:
            logger.warning("Could not start processes for previews: %r", error)
        else:
            logger.info("The site is busy, so %d more processes now draw previews", WORKERS)
            self._pool = pool

    def _give_up(self, pool: ProcessPoolExecutor) -> None:
        if pool is self._pool:
            logger.warning("A process that drew previews has died")
            pool.shutdown(wait=False)
            self._pool = self._starting = None


def _prepare() -> None:
    django.setup(set_prefix=False)
    _handler()
    warm_up()


_handler = cache(ThreadedHandler)


def _answer(scope: Any) -> Answer:
    return _handler().answer(scope, BytesIO())
