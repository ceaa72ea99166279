"""A real `nextrung serve` on a scratch folder, for whole journeys."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

from axe_playwright_python.sync_playwright import Axe

from tests.needs import under_test

PASSWORD = "a long test password"


@contextmanager
def own_storage(database_url, redis_url):
    """The environment for a new database and for keys of its own, on whichever servers are given."""
    name = f"nextrung_{uuid4().hex}"
    environment = {"DATABASE_URL": "", "REDIS_URL": redis_url, "NEXTRUNG_REDIS_PREFIX": name}
    if not database_url:
        yield environment
        return
    import psycopg

    server = urlsplit(database_url)
    with psycopg.connect(server._replace(path="/postgres").geturl(), autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        try:
            yield environment | {"DATABASE_URL": server._replace(path=f"/{name}").geturl()}
        finally:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def site_under_test(data_dir, **environment):
    """On PostgreSQL and Redis when the tests run on them."""
    with own_storage(under_test("TEST_DATABASE_URL"), under_test("TEST_REDIS_URL")) as storage:
        site = Site(data_dir, **storage | environment)
        try:
            yield site
        finally:
            site.stop()


class Site:
    def __init__(self, data_dir, **environment):
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "nextrung.settings",
            "NEXTRUNG_DATA_DIR": str(data_dir),
            "DATABASE_URL": "",
            **environment,
        }
        self.process = None
        self.port = 0

    def run(self, *arguments):
        return subprocess.run(
            [sys.executable, "-m", "nextrung", *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
        )

    def command(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def query(self, sql):
        if url := self.environment["DATABASE_URL"]:
            import psycopg

            database = psycopg.connect(url, autocommit=True)
        else:
            file = Path(self.environment["NEXTRUNG_DATA_DIR"], "nextrung.sqlite3")
            database = sqlite3.connect(file, isolation_level=None, timeout=20)
        with closing(database):
            cursor = database.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def start(self, *options):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "nextrung", "serve", "--port", str(self.port), *options],
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url, self.port = re.search(r"(http://\S+:(\d+))/", self.process.stdout.readline()).groups()

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.communicate(timeout=30)
            self.process = None

    def create_administrator(self, page):
        """Follow the link that a first start prints."""
        self.process.stdout.readline()
        page.goto(self.process.stdout.readline().strip())
        page.get_by_label("Your name").fill("Ada Admin")
        page.get_by_label("Email address").fill("ada@example.com")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Create the administrator").click()

    def sign_in(self, page, email):
        """As any stored person, who is given a password first."""
        script = f"p = Person.objects.get(email={email!r}); p.set_password({PASSWORD!r}); p.save()"
        self.command("shell", "-c", script)
        page.context.clear_cookies()
        page.goto(f"{self.url}/accounts/login/")
        page.get_by_label("Email").fill(email)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in", exact=True).click()


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
