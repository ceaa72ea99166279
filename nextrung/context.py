from typing import Any

from django.conf import settings
from django.http import HttpRequest


def installation(request: HttpRequest) -> dict[str, Any]:
    # A template calls the function where it names it, so other pages pay nothing.
    return {"demo": settings.DEMO, "demo_parts": _demo_parts}


def _demo_parts() -> list[Any]:
    from nextrung.demo.cast import parts

    return parts()
