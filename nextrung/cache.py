"""A cache that outlasts Redis. It holds the counters of rate limits, and nothing that must not be lost."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

RETRY_SECONDS = 10

logger = logging.getLogger(__name__)
# By server. Not on the cache, of which each thread has its own.
_resting_until: dict[str, float] = {}


def _or_locally(operation: str) -> Callable[..., Any]:
    def attempt(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if not self.is_resting():
            try:
                return getattr(RedisCache, operation)(self, *args, **kwargs)
            except RedisError as error:
                self.rest(error)
        return getattr(self.local, operation)(*args, **kwargs)

    return attempt


class SharedCache(RedisCache):
    """While Redis is away, each process counts by itself: limits still hold, if more loosely."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.server = server
        self.local = LocMemCache(server, {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    add = _or_locally("add")
    get = _or_locally("get")
    set = _or_locally("set")
    touch = _or_locally("touch")
    delete = _or_locally("delete")
    has_key = _or_locally("has_key")
    incr = _or_locally("incr")
    get_many = _or_locally("get_many")
    set_many = _or_locally("set_many")
    delete_many = _or_locally("delete_many")

    def clear(self) -> None:
        """Only our own keys: the job queue is in the same database."""
        self.local.clear()
        client = self._cache.get_client(write=True)
        for key in client.scan_iter(f"{self.key_prefix}:*", count=1000):
            client.delete(key)

    def is_reachable(self) -> bool:
        self.has_key("health")
        return not self.is_resting()

    def is_resting(self) -> bool:
        return time.monotonic() < _resting_until.get(self.server, 0)

    def rest(self, error: RedisError) -> None:
        _resting_until[self.server] = time.monotonic() + RETRY_SECONDS
        logger.warning("Redis is unreachable (%s). Rate limits are counted by each process.", error)
