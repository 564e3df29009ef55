"""The cache for anything kept in a process's memory whose size depends on what users send.

`functools` counts entries, so it suits only values of a small, fixed greatest size.
"""

from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

V = TypeVar("V")

BYTES_AN_ENTRY = 400
"""What the cache spends on its own bookkeeping, with a small key."""


class ByteCache(Generic[V]):
    """Keeps the most recently used values that fit in a number of megabytes. Threads can share it."""

    def __init__(self, megabytes: int) -> None:
        self._entries: LRUCache[Hashable, tuple[V, int]] = LRUCache(megabytes * 10**6, lambda entry: entry[1])
        self._lock = Lock()

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            try:
                return self._entries[key][0]
            except KeyError:
                return None

    def put(self, key: Hashable, value: V, size: int) -> None:
        """Keep a value of `size` bytes, unless it would take over a quarter of the cache from the others."""
        size += BYTES_AN_ENTRY
        with self._lock:
            if size <= self._entries.maxsize / 4:
                self._entries[key] = value, size
