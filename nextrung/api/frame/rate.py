"""The limit on requests a minute: a person's over all their tokens, or a stranger's by network address."""

import math
from time import time

from django.conf import settings
from django.core.cache import cache

WINDOW = 60


def seconds_to_wait(sender: object) -> int:
    """Counts one request. 0 means that it may go ahead."""
    if not settings.API_RATE:
        return 0
    window, gone = divmod(time(), WINDOW)
    count = _count(f"api-rate:{sender}:{window:.0f}")
    return math.ceil(WINDOW - gone) if count > settings.API_RATE else 0


def _count(key: str) -> int:
    # Both steps are atomic. Django REST framework's own throttles lose count under parallel requests.
    try:
        return 1 if cache.add(key, 1, 2 * WINDOW) else cache.incr(key)
    except ValueError:  # the count was lost between the two, as when Redis stops
        return 1
