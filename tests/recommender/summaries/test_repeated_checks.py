"""Outside a transaction, the search for stale summaries is skipped until anything is written."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from lms import ecf
from lms.models import Person
from recommender.summaries import api, staleness
from tests import factories


def raise_levels():
    with connection.cursor() as cursor:
        cursor.execute("UPDATE lms_levelrecord SET level = level + 1")


def raise_levels_elsewhere():
    with ThreadPoolExecutor(1) as thread:
        thread.submit(raise_levels).result()
        thread.submit(lambda: connection.close()).result()


@pytest.mark.django_db(transaction=True)
def test_any_write_by_any_connection_is_noticed(django_assert_num_queries):
    ecf.install()
    person, everyone = factories.person(profile=factories.profile(asks=["B.1:3"])), Person.objects.all()
    factories.holds(person, "B.1:1")
    assert staleness.stale_keys(everyone.exclude(pk=person.pk)) == staleness.stale_keys(everyone.none()) == []
    assert staleness.stale_keys(everyone) == [person.pk]
    for write in (raise_levels, raise_levels_elsewhere):
        api.refresh(everyone)
        assert staleness.stale_keys(everyone) == []
        # On PostgreSQL a write to any database of the server counts, and tests may share one.
        if connection.vendor == "sqlite":
            with django_assert_num_queries(1):
                assert staleness.stale_keys(everyone) == []
        write()
        assert staleness.stale_keys(everyone) == [person.pk]
