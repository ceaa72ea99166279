"""Rustici's own client against a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import uuid4

import tincan

from tests.browser.site import site_under_test

SAMPLES = Path(__file__).parents[3] / "static/lms/samples"
VERBS = "http://adlnet.gov/expapi/verbs/"
COURSE = "https://academy.example/testing"


def statement(verb, target, **more):
    actor = tincan.Agent(name="Sample Newcomer", mbox="mailto:newcomer@example.com")
    return tincan.Statement(actor=actor, verb=tincan.Verb(id=VERBS + verb), object=target, **more)


def test_tincan_sends_a_completion_that_changes_a_plan(tmp_path):
    (tmp_path / "catalog.csv").write_text(
        f"id,title,url,minutes,competences\nt2,Testing,{COURSE},30,B.3:1;B.3:2\n"
    )
    (tmp_path / "people.csv").write_text("id,name,email,role\nlms,Learning System,lms@example.com,hr\n")
    with site_under_test(tmp_path / "data") as site:
        for file in (*(SAMPLES / f"{kind}.csv" for kind in ("profiles", "people")), *tmp_path.glob("*.csv")):
            site.command("import", file.stem, file)
        token = site.command("token", "lms").strip()
        site.start()
        lrs = tincan.RemoteLRS(endpoint=f"{site.url}/xapi/", version="1.0.3", username="lms", password=token)

        def steps():
            return json.loads(site.command("plan", "S3", "--json"))["steps"]

        assert lrs.about().content.version == ["1.0.3"]
        assert steps() == ["t2"]

        course = tincan.Activity(id=f"{COURSE}/")
        sent = [statement(verb, course, id=uuid4()) for verb in ("completed", "passed") * 3]
        with ThreadPoolExecutor(12) as senders:
            replies = list(senders.map(lrs.save_statement, sent * 2))
        assert [reply.response.status for reply in replies] == [204] * 12
        assert steps() == []
        assert site.query("SELECT count(*) FROM lms_levelrecord") == [(1,)]

        voids = [statement("voided", tincan.StatementRef(id=each.id)) for each in sent]
        assert all(each.id for each in lrs.save_statements(voids).content)
        assert steps() == ["t2"]
