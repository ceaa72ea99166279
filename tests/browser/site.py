"""A real `nextrung serve` on a scratch folder, for whole journeys."""

import os
import re
import subprocess
import sys

from axe_playwright_python.sync_playwright import Axe

PASSWORD = "a long test password"


class Site:
    def __init__(self, data_dir, **environment):
        self.environment = {
            **os.environ,
            "NEXTRUNG_DATA_DIR": str(data_dir),
            "DATABASE_URL": "",
            **environment,
        }
        self.process = None
        self.port = 0

    def command(self, *arguments):
        done = subprocess.run(
            [sys.executable, "-m", "nextrung", *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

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
