"""Rustici's own client against a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import tincan

from tests.browser.site import site_under_test

VERBS = "http://adlnet.gov/expapi/verbs/"
COURSE = "https://academy.example/testing"
FILES = {
    "catalog": f"id,title,url,minutes,competences\nt2,Testing,{COURSE},30,B.3:1\n",
    "profiles": "profile,competence,level\nTester,B.3,1\n",
    "people": "id,name,email,role,profile\nlms,Learning System,lms@example.com,hr,\n"
    "S3,Sample Newcomer,newcomer@example.com,,Tester\n",
}


def statement(verb, target, **more):
    actor = tincan.Agent(name="Sample Newcomer", mbox="mailto:newcomer@example.com")
    return tincan.Statement(actor=actor, verb=tincan.Verb(id=VERBS + verb), object=target, **more)


def test_tincan_sends_a_completion_that_changes_a_plan(tmp_path):
    with site_under_test(tmp_path / "data") as site:
        for kind, content in FILES.items():
            (tmp_path / "table.csv").write_text(content)
            site.command("import", kind, tmp_path / "table.csv")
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
