"""Real threads, each with a connection of its own."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from classes.actions import seats
from classes.models import Membership
from core.errors import Refused
from tests import factories
from tests.classes.records import a_class, enter


@pytest.fixture
def race(transactional_db, tmp_path):
    """Runs the calls at once, and returns the class and person of each seat taken."""

    def connected(call):
        if connection.vendor == "sqlite":
            connection.settings_dict = connection.settings_dict | {"NAME": str(tmp_path / "race.sqlite3")}
        try:
            return call()
        finally:
            connection.close()

    def run(calls):
        if connection.vendor == "sqlite":
            # The tests' database is in memory, where SQLite locks differently.
            with closing(sqlite3.connect(tmp_path / "race.sqlite3")) as copy:
                connection.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=WAL")
        together = Barrier(len(calls))

        def click(call):
            together.wait(60)
            with suppress(Refused):
                call()

        with ThreadPoolExecutor(len(calls)) as pool:
            list(pool.map(connected, [partial(click, call) for call in calls]))
            seated = Membership.objects.members().values_list("klass", "person")
            return pool.submit(connected, lambda: list(seated)).result()

    return run


@pytest.mark.parametrize("starts", [7, -1])
def test_many_at_once_take_only_the_seats_there_are(starts, race):
    klass = a_class(factories.person(is_teacher=True), seats=2, starts=starts)
    people = [enter(klass, factories.person(), "invited").person for _ in range(8)]
    assert len(race([partial(seats.ask_to_join, klass, person, by=person) for person in people])) == 2


def test_managers_accepting_one_person_at_once_give_one_seat(race):
    teacher, person = factories.person(is_teacher=True), factories.person()
    classes = [enter(a_class(teacher), person, "requested").klass for _ in range(6)]
    assert len(race([partial(seats.accept, klass, person, by=teacher) for klass in classes])) == 1
