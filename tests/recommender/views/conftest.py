import pytest


@pytest.fixture
def lena(worked_example, as_user):
    """The person of the worked example, signed in."""
    return as_user(worked_example)
