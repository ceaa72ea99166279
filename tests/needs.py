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


def servers():
    """The URLs of a PostgreSQL and a Redis server on which tests may make what they like."""
    return (
        need(os.environ.get("TEST_DATABASE_URL"), "a PostgreSQL server in TEST_DATABASE_URL"),
        need(os.environ.get("TEST_REDIS_URL"), "a Redis server in TEST_REDIS_URL"),
    )


def under_test(variable):
    """TEST_DATABASE_URL or TEST_REDIS_URL, except in the round that tests the embedded ones."""
    return "" if os.environ.get("TEST_ROUND") == "embedded" else os.environ.get(variable, "")


def shared(name):
    path = SHARED_DATA / name
    need(path.exists(), f"../shared/data/{name}")
    return path
