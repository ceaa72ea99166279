import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import settings as hypothesis_settings

from lms.models import Provider
from tests import factories

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def administrator(db):
    return factories.person("Ada Admin", is_superuser=True)


@pytest.fixture
def hr(db):
    return factories.person("Hanna Resources", is_hr=True)


@pytest.fixture
def teacher(db):
    return factories.person("Theo Teacher", is_teacher=True)


@pytest.fixture
def manager(db):
    return factories.person("Mara Manager")


@pytest.fixture
def employee(manager):
    return factories.person("Emil Employee", manager=manager)


@pytest.fixture
def colleague(db):
    """An employee outside the manager's line."""
    return factories.person("Cora Colleague")


@pytest.fixture
def provider(db):
    """An outsider's account, which publishes for `provider.provider`."""
    return factories.person("Paula Publisher", provider=Provider.named("Outside Courses"))


@pytest.fixture
def as_user(db):
    def signed_in(person):
        client = Client()
        client.force_login(person)
        return client

    return signed_in


@pytest.fixture
def run_jobs(django_capture_on_commit_callbacks):
    """`with run_jobs():` runs the jobs that the block starts, when it ends."""
    return lambda: django_capture_on_commit_callbacks(execute=True)
