"""The cache that holds rate limits when there is a Redis."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

REST_SECONDS = 2

logger = logging.getLogger(__name__)

_own = LocMemCache("without Redis", {"OPTIONS": {"MAX_ENTRIES": 20_000}})
_shared: dict[str, RedisCache] = {}
_failed_at = -float("inf")


def _either(method: str) -> Callable[..., Any]:
    def call(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        global _failed_at
        if time.monotonic() > _failed_at + REST_SECONDS:
            try:
                return getattr(self.redis, method)(*args, **kwargs)
            except RedisError as error:
                _failed_at = time.monotonic()
                logger.warning("Counting rates in this process alone, since Redis failed: %s", error)
        return getattr(_own, method)(*args, **kwargs)

    return call


class SharedCache(LocMemCache):
    """A cache in Redis. While Redis is down it uses this process's memory, so that moves go on."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(url, params)
        # Django makes a cache for each request's thread, and each would open a connection of its own.
        self.redis = _shared.setdefault(url, RedisCache(url, params))

    add, get, set, touch, incr, delete, has_key, clear = map(
        _either, ("add", "get", "set", "touch", "incr", "delete", "has_key", "clear")
    )
