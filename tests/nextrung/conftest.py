import pytest

from tests.nextrung.api.client import client_for


@pytest.fixture
def api(db):
    """`api(hr).post("/api/v1/people/", {…})`"""
    return client_for
