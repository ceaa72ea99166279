from functools import cache

from django.urls import reverse

_PLACEHOLDER = "9876543210"


def path_to(url_name: str, pk: int) -> str:
    """As `reverse`, which is slow enough to show in a table with a link or two on every row."""
    return _pattern(url_name).replace(_PLACEHOLDER, f"{pk:d}")


@cache
def _pattern(url_name: str) -> str:
    return reverse(url_name, args=[_PLACEHOLDER])
