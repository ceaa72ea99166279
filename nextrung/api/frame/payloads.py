"""JSON from outside, bounded, and holding only what both databases can store."""

import json
import math
import re
from typing import Any, Protocol

from django.utils.translation import gettext as _

from core.errors import Refused

MAX_BYTES = 2 * 1024 * 1024
MAX_DEPTH = 32
MAX_INTEGER = 2**63 - 1

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class TooLarge(Refused):
    """Answered with 413."""


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def read_json(stream: Readable) -> Any:
    """The body of a request. Raises Refused, or TooLarge."""
    body = stream.read(MAX_BYTES + 1)
    if len(body) > MAX_BYTES:
        raise TooLarge(_("The request is larger than the limit of %(mb)s MB.") % {"mb": MAX_BYTES >> 20})
    return parse_json(body)


def parse_json(text: bytes | str) -> Any:
    try:
        value = json.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as problem:
        raise Refused(_("This is not valid JSON: %(why)s") % {"why": problem}) from None
    _check(value, 0)
    return value


def check_text(text: str) -> None:
    if _UNSTORABLE.search(text):
        raise Refused(_("Text cannot hold a NUL character or half of a surrogate pair."))


def _check(value: Any, depth: int) -> None:
    if isinstance(value, str):
        check_text(value)
    elif isinstance(value, dict | list):
        if depth >= MAX_DEPTH:
            raise _too_deep()
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth + 1)
    elif (isinstance(value, int) and abs(value) > MAX_INTEGER) or (
        isinstance(value, float) and not math.isfinite(value)
    ):
        raise Refused(_("A number is too large, or is not a number."))


def _too_deep() -> Refused:
    return Refused(_("The JSON is nested deeper than the limit of %(most)s levels.") % {"most": MAX_DEPTH})
