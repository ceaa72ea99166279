import shutil
import sqlite3
from contextlib import closing
from urllib.request import urlopen

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import serializers
from django.core.management import CommandError, call_command
from django.urls import reverse

from classes.models import Class
from core import editing
from core.access import SYSTEM
from core.errors import Refused
from core.models import AuditEntry, Job, Upload
from lms.actions.levels import confirm_levels
from lms.models import Framework, Person, Tag
from lms.privacy.erasure import erase
from lms.privacy.mentions import Mentions
from tests import factories
from tests.browser.site import Site
from tests.lms.privacy.leaver import ADDRESS, NAME, TRACES, make_leaver


def traces_in(folder):
    return sorted(
        (file.name, trace)
        for file in folder.rglob("*")
        if file.is_file()
        for content in [file.read_bytes().lower()]
        for trace in TRACES
        if trace.encode() in content or trace.encode("utf-16-le") in content
    )


def test_no_byte_of_a_running_installation_names_them(tmp_path):
    site = Site(tmp_path)
    site.start()
    try:
        urlopen(f"{site.url}/healthz").close()
        site.command("shell", "-c", "from tests.lms.privacy.leaver import make_leaver; make_leaver()")
        (tmp_path / "backups").mkdir()
        shutil.copy(tmp_path / "nextrung.sqlite3-wal", tmp_path / "backups" / "monday.sqlite3")
        assert {trace for _file, trace in traces_in(tmp_path)} == set(TRACES)
        assert "Erased" in site.command("erase", ADDRESS, "--yes")
        assert traces_in(tmp_path) == []
        assert urlopen(f"{site.url}/healthz").status == 200
    finally:
        site.stop()
    with closing(sqlite3.connect(tmp_path / "nextrung.sqlite3")) as database:
        assert database.execute("SELECT name FROM core_upload").fetchall() == [("unrelated",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []


def test_the_page_erases_and_colleagues_records_stay_whole(db, as_user, run_jobs):
    leaver, boss, report = make_leaver()
    as_user(leaver)
    client, url = as_user(boss), reverse("person_privacy", args=[leaver.pk])
    assert "nothing was erased" in client.post(url, {"name": "Zoë"}).text
    with run_jobs():
        job_page = client.post(url, {"name": "zoe quillfeather"}).url
    assert "The person is erased" in client.get(job_page, follow=True).text

    stored = [model for model in apps.get_models() if model._meta.managed]
    everything = serializers.serialize("json", [row for model in stored for row in model._base_manager.all()])
    assert [trace for trace in TRACES if trace in everything.lower()] == []
    assert Session.objects.count() == 1
    assert [upload.name for upload in Upload.objects.all()] == ["unrelated"]
    report.refresh_from_db()
    [level] = report.level_records.all()
    assert (report.manager, level.level, level.evidence) == (boss, 2, "Seen by\n[erased], ask [erased].")
    assert Class.objects.get().title == "Java with [erased]"
    assert Framework.objects.filter(name="Hers", slug="erased").exists()
    assert "Someone since erased" in client.get(reverse("audit_log")).text
    assert Job.objects.get(title="Erasing a person").result["uploads"] == 7


def test_a_colleague_of_the_same_or_a_longer_name_keeps_theirs(hr):
    leaver = factories.person("Ann Lee", email="ann.lee@example.com")
    twin = editing.update(factories.person("Ann Lee", email="ann.lee@example.org"), hr, department="Ops")
    longer = factories.person("Ann Lee-Smith", email="jo.ann.lee@example.com")
    testing = {factories.competence("B.3"): 2}
    [own] = confirm_levels(twin, testing, by=hr, evidence="Ann Lee did well, says ann.lee@example.com")
    [other] = confirm_levels(
        longer, testing, by=hr, evidence="Ann Lee-Smith (jo.ann.lee@example.com), Ann Leeds, Ann Lee"
    )
    erase(leaver, by=hr)
    for record in (twin, longer, own, other):
        record.refresh_from_db()
    assert (twin.name, twin.email, longer.name) == ("Ann Lee", "ann.lee@example.org", "Ann Lee-Smith")
    assert own.evidence == "Ann Lee did well, says [erased]"
    assert other.evidence == "Ann Lee-Smith (jo.ann.lee@example.com), Ann Leeds, [erased]"
    assert set(AuditEntry.objects.filter(subject=twin).values_list("label", flat=True)) == {"Ann Lee"}


def test_a_name_of_one_word_spares_the_catalogue(db):
    factories.tag("Ruby")
    erase(factories.person("Ruby"), by=SYSTEM)
    assert Tag.objects.filter(name="Ruby").exists()


def test_names_that_must_differ_still_do(db):
    factories.profile("Deputy of Ann Lee")
    factories.profile("Deputy of Lee, Ann")
    assert erase(factories.person("Ann Lee"), by=SYSTEM).texts == 2


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Иван Петров", "ПЕТРОВ Иван сказал", "[erased] сказал"),
        ("Seán O'Neil (IT)", "by Sean O’Neil (IT).", "by [erased]."),
        ("Ana María Ruiz", "Ana Ruiz, or Ruiz, Ana María", "[erased], or [erased]"),
        ("王小明", "请问王小明老师", "请问[erased]老师"),
        ("Will", "Will will", "[erased] will"),
    ],
)
def test_names_are_found_as_people_write_them(name, text, left):
    mentions = Mentions([name], [])
    assert (mentions.may_be_in(text), mentions.redact(text)) == (True, left)


def test_refusals_change_nothing(administrator, hr, employee):
    with pytest.raises(CommandError, match="last administrator"):
        call_command("erase", administrator.ident, "--yes")
    with pytest.raises(CommandError, match="add --yes"):
        call_command("erase", employee.email)
    with pytest.raises(CommandError, match="Nobody has"):
        call_command("erase", NAME, "--yes")
    for person, by in [(administrator, hr), (hr, hr), (hr, employee)]:
        with pytest.raises(Refused):
            erase(person, by=by)
    assert Person.objects.active().count() == 4


def test_a_providers_account_can_be_erased(provider):
    call_command("erase", provider.email, "--yes")
    assert not Person.objects.exists()
