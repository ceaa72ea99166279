import json
import random
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from csv import writer

import requests

from benchmarks.plan_command import company_tables
from core.jobs import RUN_JOB
from recommender.summaries.job import CHUNK, HELP_TASK
from tests.browser.site import PASSWORD, Site
from tests.needs import need
from tests.nextrung.operations.conftest import free_port, wait_for

WORKER = ("celery", "--app", "nextrung", "--quiet", "worker", "--concurrency", "1")
BEAT = ("celery", "--app", "nextrung", "--quiet", "beat")
PEOPLE = 4 * CHUNK
ADMINISTRATOR = f"""
ada = Person(ident="ada", name="Ada", email="ada@example.com", is_superuser=True)
ada.set_password({PASSWORD!r})
ada.save()
"""


def health(url):
    with suppress(requests.ConnectionError):
        return requests.get(f"{url}/healthz", timeout=60).json()["status"]


def gunicorn(launch, environment):
    address = f"127.0.0.1:{free_port()}"
    log = launch("web", environment, "gunicorn", "-c", "python:nextrung.gunicorn", "--bind", address)
    return f"http://{address}", log


def post(browser, url, **fields):
    form = browser.get(url)
    return browser.post(form.url, {"csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields})


def lines(log):
    return [json.loads(line) for line in log.read_text().splitlines()]


def import_company(site, folder):
    tables = company_tables(100, 5, random.Random(1))
    tables["people"][1:] = [(f"p{n}", f"Person {n}", f"Profile {n % 5}") for n in range(PEOPLE)]
    for kind in ("catalog", "profiles", "people"):
        with (folder / f"{kind}.csv").open("w", newline="") as stream:
            writer(stream).writerows(tables[kind])
        site.command("import", kind, folder / f"{kind}.csv")


def test_gunicorn_and_two_workers_start_together_and_share_a_replanning(storage, launch, tmp_path):
    url, web = gunicorn(launch, storage)
    chatty = storage | {"NEXTRUNG_LOG_LEVEL": "info"}
    workers = [launch(name, chatty, *WORKER, "--hostname", name) for name in ("one", "two")]
    assert wait_for(lambda: health(url), web) == "ok"
    assert "--accent" in requests.get(f"{url}/static/core/tokens.css").text
    assert "admin_link" in web.read_text()

    # Made on another machine, whose data folder has another key.
    site = Site(tmp_path / "console", **storage, NEXTRUNG_URL=url)
    link, browser = site.command("admin_link").strip(), requests.Session()
    post(browser, link, name="Ada Quillfeather", email="quillfeather@example.com", password=PASSWORD)
    assert browser.get(f"{url}/people/?q=Quillfeather", allow_redirects=False).status_code == 200

    wait_for(lambda: all("ready" in log.read_text() for log in workers), *workers)
    # The last import sets off the replanning.
    import_company(site, tmp_path)
    wait_for(lambda: site.query("SELECT 1 FROM core_job WHERE finished_at IS NOT NULL"), *workers)
    assert site.query("SELECT state FROM core_job") == [("done",)]
    assert site.query("SELECT COUNT(*) FROM recommender_plansummary") == [(PEOPLE,)]

    # A helper invites another only after finishing a chunk, so more calls than invitations prove work.
    def calls(task):
        return [sum(line.get("task") == task for line in lines(log)) for log in workers]

    wait_for(lambda: sum(calls(HELP_TASK)) > PEOPLE // CHUNK - 1 and sum(calls(RUN_JOB)), *workers)
    assert calls(HELP_TASK)[calls(RUN_JOB).index(0)] > 0

    everything = "".join(log.read_text() for log in (web, *workers))
    assert everything.count("Preparing the database") == 1
    assert not re.search("quillfeather|" + re.escape(link.split("/")[-2]), everything, re.IGNORECASE)
    assert {"route": "/people/", "status": 200}.items() <= lines(web)[-1].items()


def test_first_starts_at_the_same_moment_migrate_once(tmp_path):
    site = Site(tmp_path)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: site.run("export", "profiles"), range(3)))
    assert [run.returncode for run in runs] == [0, 0, 0], [run.stderr for run in runs]
    assert sum("Preparing" in run.stderr for run in runs) == 1


def test_pages_outlast_redis_and_the_work_is_done_when_it_returns(storage, launch, tmp_path):
    port = free_port()
    program = need(shutil.which("redis-server"), "redis-server on PATH")
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", tmp_path]
    environment = storage | {"REDIS_URL": f"redis://127.0.0.1:{port}/0", "NEXTRUNG_JOB_LEASE_SECONDS": "3"}
    site = Site(tmp_path / "console", **environment)
    site.command("shell", "-c", ADMINISTRATOR)
    worker, beat = launch("worker", environment, *WORKER), launch("beat", environment, *BEAT)
    url, web = gunicorn(launch, environment)
    assert wait_for(lambda: health(url), web) == "redis unreachable"

    browser = requests.Session()
    post(browser, f"{url}/accounts/login/", login="ada@example.com", password=PASSWORD)
    assert browser.get(f"{url}/people/", allow_redirects=False).status_code == 200
    site.command("shell", "-c", "from recommender.summaries import job; job.start()")
    assert site.query("SELECT state FROM core_job") == [("queued",)]

    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as redis:
        try:
            wait_for(lambda: site.query("SELECT 1 FROM core_job WHERE state = 'done'"), worker, beat)
            wait_for(lambda: health(url) == "ok", web)
        finally:
            redis.terminate()
