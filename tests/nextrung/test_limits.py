"""Each limit refuses in a real process whose memory is capped, by command and over HTTP."""

import http.client
import os
import re
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
import requests

from core.errors import Refused
from core.tables import limits
from tests.nextrung.oversized import FILES, MB

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

ROOT = Path(__file__).resolve().parents[2]
MEMORY = 768 * MB
RATE = 20
CSRF = "c" * 32
REFUSALS = [
    ("catalog", "large.csv", "limit of 200 MB"),
    ("catalog", "rows.csv", "limit of 1,000,000 rows"),
    ("catalog", "quoted-rows.csv", "limit of 1,000,000 rows"),
    ("catalog", "columns.csv", "limit of 1,000 columns"),
    ("catalog", "line.csv", "limit of 10,000,000 characters"),
    ("catalog", "unpacked.xlsx", "limit of 200 MB"),
    ("catalog", "understated.xlsx", "does not unpack to what it states"),
    ("catalog", "far-cell.xlsx", "limit of 30,000,000 cells"),
    ("framework", "deep.json", "limit of 50 levels"),
    ("framework", "values.json", "limit of 5,000,000 values"),
    ("tree", "unpacked.docx", "limit of 40 MB"),
    ("tree", "understated.docx", "does not unpack to what it states"),
    ("tree", "paragraphs.docx", "limit of 1,000,000 XML tags"),
    ("tree", "statements.txt", "limit of 5,000 statements"),
    ("tree", "lines.csv", "limit of 1,000,000 lines"),
]
ACCOUNTS = """
from django.test import Client
from core.access import SYSTEM
from lms.models import Person
from nextrung.api import tokens
people = [Person.objects.create_superuser(f"{name}@example.com", name=name) for name in ("one", "two")]
client = Client()
client.force_login(people[0])
print(client.session.session_key, *(tokens.issue(person, by=SYSTEM) for person in people))
"""


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


class Site:
    """`nextrung serve` and commands on one data folder."""

    def __init__(self, folder):
        own = ("NEXTRUNG_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
        env = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        env |= {"NEXTRUNG_DATA_DIR": str(folder / "data"), "NEXTRUNG_API_RATE": str(RATE)}
        env |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        self.folder, self.options = folder, {"env": env, "cwd": ROOT, "text": True, "preexec_fn": cap_memory}
        session, self.token, self.other_token = self.run("shell", "-v0", "-c", ACCOUNTS).stdout.split()
        self.browser = requests.Session()
        self.browser.trust_env = False
        self.browser.cookies.update({"nextrung": session, "csrftoken": CSRF})
        self.browser.headers["X-CSRFToken"] = CSRF
        command = [sys.executable, "-m", "nextrung", "serve", "--port", "0"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, **self.options)
        self.url = re.search(r"http://127\.0\.0\.1:\d+", self.server.stdout.readline())[0]

    def run(self, *arguments):
        command = [sys.executable, "-m", "nextrung", *arguments]
        return subprocess.run(command, capture_output=True, timeout=300, **self.options)

    def file(self, name):
        if not (path := self.folder / name).exists():
            path.write_bytes(FILES[name]())
        return path

    def api(self, method, path, token=None, **more):
        headers = {"Authorization": f"Bearer {token or self.token}", **more.pop("headers", {})}
        return self.browser.request(method, f"{self.url}/api/v1/{path}", headers=headers, **more)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("limits"))
    yield site
    site.browser.close()
    site.server.terminate()
    site.server.communicate()
    shutil.rmtree(site.folder)


def test_the_cap_is_enforced(site):
    assert "MemoryError" in site.run("shell", "-c", f"bytearray({MEMORY})").stderr


@pytest.mark.parametrize(("kind", "name", "message"), REFUSALS)
def test_a_command_refuses(site, kind, name, message):
    result = site.run(*(["tree"] if kind == "tree" else ["import", kind]), site.file(name))
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert message in result.stderr


@pytest.mark.parametrize(("kind", "name", "message"), REFUSALS)
def test_a_page_refuses(site, kind, name, message):
    path, form = ("/trees/new/", {"method": "best"}) if kind == "tree" else ("/imports/", {"kind": kind})
    with site.file(name).open("rb") as file:
        page = site.browser.post(site.url + path, form, files={"file": file})
    for _ in range(600):  # a worker checks the larger files
        if "/jobs/" not in page.url or "Something went wrong" in page.text:
            break
        time.sleep(0.2)
        page = site.browser.get(page.url)
    assert page.status_code == 200
    assert message in page.text


def test_the_server_refuses_a_huge_upload_before_it_is_sent(site):
    connection = http.client.HTTPConnection(site.url.removeprefix("http://"), timeout=60)
    connection.request("POST", "/imports/", headers={"Content-Length": str(5000 * MB)})
    assert connection.getresponse().status == 413
    connection.close()


@pytest.mark.parametrize("path", ["/imports/", "/api/v1/imports/"])
def test_so_does_the_application_behind_a_server_without_a_limit(client, path):
    answer = client.post(path, CONTENT_LENGTH=str(5000 * MB))
    assert answer.status_code == 413
    assert "limit of 200 MB" in answer.text


@pytest.mark.parametrize(
    ("opening", "times", "status", "message"),
    [
        ('{"a":', 33, 400, "32 levels"),
        ("[", 900_000, 400, "32 levels"),
        ("[", MB, 413, "2 MB"),
        ("[", 20 * MB, 413, "2.5 MB"),
    ],
)
def test_the_api_refuses_deep_or_large_json(site, opening, times, status, message):
    body = opening * times + "1" + ("]" if opening == "[" else "}") * times
    answer = site.api("POST", "people/", data=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == status
    assert message in answer.json()["error"]["message"]


def test_the_api_limits_each_persons_rate(site):
    # The count starts again each minute, which may fall among these.
    answers = [site.api("GET", "", site.other_token) for _ in range(2 * RATE + 1)]
    assert {answer.status_code for answer in answers[:RATE]} == {200}
    refused = [answer for answer in answers if answer.status_code == 429]
    assert 1 <= int(refused[0].headers["Retry-After"]) <= 60
    assert site.api("GET", "").status_code == 200


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_line_breaks_inside_a_cell_are_not_rows(monkeypatch, encoding):
    monkeypatch.setattr(limits, "MAX_ROWS", 100)
    row = '1,"two\r\n""lines"""\r\n'
    limits.check_unread((row * 100).encode(encoding))
    with pytest.raises(Refused, match="100 rows"):
        limits.check_unread((row * 200).encode(encoding))
