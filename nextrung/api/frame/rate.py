"""The limit on a person's requests a minute, over all their tokens."""

import logging
import math
from time import time

from django.conf import settings
from django.core.cache import BaseCache, cache
from django.core.cache.backends.locmem import LocMemCache

from core.access import Actor

WINDOW = 60
# After Redis has failed, requests do not wait for it again for this many seconds.
RETRY_AFTER = 10

logger = logging.getLogger(__name__)
_in_this_process = LocMemCache("api-rate", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
_retry_at = 0.0


def seconds_to_wait(person: Actor) -> int:
    """Counts one request. 0 means that it may go ahead."""
    if not settings.API_RATE:
        return 0
    window, gone = divmod(time(), WINDOW)
    count = _count(f"api-rate:{person.pk}:{window:.0f}")
    return math.ceil(WINDOW - gone) if count > settings.API_RATE else 0


def _count(key: str) -> int:
    global _retry_at
    if time() >= _retry_at:
        try:
            return _add_one(cache, key)
        except Exception as problem:  # whichever the cache's client raises
            _retry_at = time() + RETRY_AFTER
            logger.warning(
                "The cache failed (%s): each process counts requests alone", type(problem).__name__
            )
    return _add_one(_in_this_process, key)


def _add_one(counts: BaseCache, key: str) -> int:
    # Both steps are atomic. Django REST framework's own throttles lose count under parallel requests.
    return 1 if counts.add(key, 1, 2 * WINDOW) else counts.incr(key)
