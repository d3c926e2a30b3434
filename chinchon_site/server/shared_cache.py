"""The cache in Redis. While Redis is down each process uses its own memory, so logins go on."""

import time
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

SECONDS_AVOIDED = 5

_in_memory = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 10_000}})


def _or_in_memory(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.avoided_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError:
                self.avoid_redis()
        return getattr(_in_memory, name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    avoided_until = 0.0
    _clients: ClassVar[dict[str, RedisCacheClient]] = {}
    _servers: list[str]
    _options: dict[str, Any]

    add, get, set = map(_or_in_memory, ("add", "get", "set"))
    delete, get_many = map(_or_in_memory, ("delete", "get_many"))

    @cached_property
    def _cache(self) -> RedisCacheClient:
        # Django makes a cache object for each request, and each would open its own connection.
        own = RedisCacheClient(self._servers, **self._options)
        return self._clients.setdefault(self._servers[0], own)

    def redis_works(self) -> bool:
        try:
            # A full or read-only Redis still answers a read.
            RedisCache.set(self, "health", True)
        except RedisError:
            self.avoid_redis()
            return False
        SharedCache.avoided_until = 0
        return True

    def avoid_redis(self) -> None:
        """For a while, or every use of the cache would wait for its time-out."""
        SharedCache.avoided_until = time.monotonic() + SECONDS_AVOIDED
        self._cache.get_client().connection_pool.disconnect(inuse_connections=False)
