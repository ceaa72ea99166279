"""Things outside the checkout that some tests need."""

import os
from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def need(found, what):
    """Skip without it on a developer's machine; in CI its absence is a failure."""
    if found:
        return found
    if os.environ.get("CI") == "true":
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}")


def shared(name):
    path = SHARED_DATA / name
    need(path.exists(), f"../shared/data/{name}")
    return path
