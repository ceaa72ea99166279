import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from core.errors import NotAllowed, Refused
from core.models import AuditEntry
from lms.completions import waiting
from lms.models import Alias, Company, LevelRecord, Progress, Provider, ReportedCompletion
from tests import factories
from tests.lms.imports.files import counts, load, rejections

pytestmark = pytest.mark.django_db

HEADER = "email,course id,completion date\n"


@pytest.fixture(autouse=True)
def java():
    url = "https://learn.example.com/java"
    return factories.learning_object("java", title="Java basics", url=url, teaches=["B.1:1"], provider="Acme")


@pytest.fixture(autouse=True)
def ada():
    factories.person("Bo Ek", email="bo@example.com", ident="8")
    return factories.person("Ada Lind", email="ada@example.com", ident="7")


def completed():
    return sorted(Progress.objects.values_list("person__name", "learning_object__ident", "date"))


@pytest.mark.parametrize(
    "content",
    [
        "User Email,Course ID,Course Title,% Marked Complete,Date Enrolled,Date Completed\n"
        "ada@example.com,java,Java,100,2024-01-01,2024-03-31\nbo@example.com,java,Java,1,2024-01-01,\n",
        "Name,Email,Content Name,Content Provider,Percent Completed,Completed (PST/PDT)\n"
        "Ada,ADA@example.com,Java basics,Acme,100%,3/31/24 9:15 AM\n"
        "Bo,bo@example.com,Java basics,Acme,40%,\n",
        "First name;Surname;Course;Completion status;Time completed\n"
        "Ada;Lind;Java basics;Complete;31 March 2024\nBo;Ek;Java basics;Not yet started;-\n",
        "Employee ID,Course URL,Status,Completed\n7,http://learn.example.com/java/,Passed,31.03.2024\n"
        "8,http://learn.example.com/java/,Failed,31.03.2024\n",
        "Username,Course code,Completed,Date\n7,java,Yes,2024-03-31\n8,java,,2024-03-31\n",
        "person,object,progress,date\n7,java,1,2024-03-31\n8,java,0.99,2024-03-31\n",
        "User ID,Email,Course ID,Completed\n8,ada@example.com,java,2024-03-31\n"
        "7,bo@example.com,java,Not completed\n",
    ],
)
def test_activity_reports_as_systems_write_them(content):
    assert counts(load("completions", content, dry_run=True)) == (1, 0, 1) and not completed()
    assert counts(load("completions", content)) == (1, 0, 1)
    assert counts(load("completions", content)) == (0, 0, 2)
    assert completed() == [("Ada Lind", "java", dt.date(2024, 3, 31))]
    assert LevelRecord.objects.count() == 1


def test_a_list_of_enrolments_is_not_taken_for_completions():
    with pytest.raises(Refused, match="no column for completion_date or status or percent"):
        load("completions", "email,course id,date enrolled\nada@example.com,java,2024-01-01\n")


def test_bad_rows_are_named():
    content = (
        "email,course id,status,date\nada@example.com,java,sort of,\n,java,passed,\n"
        "ada@example.com,,passed,\nada@example.com,java,passed,2999-01-01\nada@example.com,java,passed,01/02/2024\n"
    )
    assert list(rejections("completions", content)) == [
        (2, "status"), (3, "email"), (4, "course id"), (5, "date"), (6, "date")
    ]  # fmt: skip


def test_the_latest_of_several_rows_dates_the_completion():
    load("completions", HEADER + "ada@example.com,java,2022-01-01\nada@example.com,java,2024-01-01\n")
    assert LevelRecord.objects.get().date == dt.date(2024, 1, 1)


def test_nothing_ambiguous_is_guessed(java):
    factories.person("Ada Lind")
    factories.learning_object("java", provider="Other")
    factories.learning_object("101", title="Forklifts")
    header = "name,course id,course,status\n"
    plan = load("completions", header + "Ada Lind,,Java basics,done\nBo Ek,java,,done\nBo Ek,101,Law,done\n")
    assert not completed() and waiting.waiting().count() == 3 and "3 completions" in plan.warnings[0]
    load("completions", header + "Bo Ek,java,,done\n", provider="acme")
    assert Progress.objects.get().learning_object == java


def test_a_providers_link_pattern_counts():
    factories.learning_object("a b", provider="Patterned")
    Provider.objects.filter(name="Patterned").update(url_pattern="https://p.example/c/{id}")
    load("completions", "email,url,status\nada@example.com,https://p.example/c/a%20b,done\n")
    assert completed()[0][1] == "a b"


def test_imports_of_people_and_catalogue_settle_what_waits(run_jobs, monkeypatch):
    monkeypatch.setattr(waiting, "AT_ONCE", 2)
    load("completions", HEADER + "".join(f"new{n}@example.com,go,2024-01-01\n" for n in range(5)))
    load("people", "email,name\n" + "".join(f"new{n}@example.com,New {n}\n" for n in range(5)))
    assert not completed()
    with run_jobs():
        load("catalog", "id,title,minutes,competences\ngo,Go,60,B.1:1\n")
    assert len(completed()) == 5 and not waiting.waiting().exists()


def test_hr_matches_once_and_it_is_remembered(as_user, hr, ada, java):
    factories.learning_object("go")
    load("completions", HEADER + "a@home.example,j-old,2024-01-01\nbo@example.com,j-old,2024-01-01\n")
    client, report = as_user(hr), ReportedCompletion.objects.get(person=None)
    assert "a@home.example" in client.get(reverse("completions")).text
    page = reverse("match_completion", args=[report.pk])
    assert "Choose a match" in client.post(page).text
    assert "Recorded 2" in client.post(page, {"person": ada.pk, "learning_object": java.pk}, follow=True).text
    load("completions", HEADER + "a@home.example,go,2024-01-01\n")
    assert len(completed()) == 3
    assert "a@home.example" in client.get(reverse("completion_aliases")).text
    client.post(reverse("forget_completion_alias", args=[Alias.objects.get(person=ada).pk]))
    load("completions", HEADER + "a@home.example,go,2024-02-02\n")
    assert waiting.waiting().count() == 1


def test_a_match_is_refused_when_it_cannot_be_right(hr, ada, employee, java):
    load("completions", HEADER + "who@example.com,what,2024-01-01\n", provider="Acme")
    report = ReportedCompletion.objects.get()
    with pytest.raises(NotAllowed):
        waiting.match(report, person=employee, by=employee)
    with pytest.raises(Refused, match="objects of Acme"):
        waiting.match(report, learning_object=factories.learning_object(), by=hr)
    waiting.match(report, person=ada, by=hr)
    with pytest.raises(Refused, match="Ada Lind meanwhile"):
        waiting.match(report, person=employee, learning_object=java, by=hr)


def test_dismissing(as_user, hr):
    content = HEADER + "ada@example.com,quiz,2024-01-01\nada@example.com,other,2024-01-01\n"
    load("completions", content)
    client, quiz = as_user(hr), ReportedCompletion.objects.get(ident="quiz")
    client.post(reverse("dismiss_completion", args=[quiz.pk]), {"always": "activity"})
    newest = client.get(reverse("completions")).context["newest"]
    load("completions", HEADER + "bo@example.com,quiz,2024-01-01\nbo@example.com,unseen,2024-01-01\n")
    client.post(reverse("dismiss_completions"), {"newest": newest})
    load("completions", content)
    assert waiting.waiting().get().ident == "unseen"
    assert client.get(reverse("completions"), {"state": "dismissed"}).context["table"].paginator.count == 3


def test_a_longer_file_takes_no_more_queries(ada):
    people = [factories.person(email=f"p{n}@example.com") for n in range(12)]
    queries = []
    for some in ([ada], people[:2], people[2:]):
        with CaptureQueriesContext(connection) as captured:
            load("completions", HEADER + "".join(f"{each.email},java,2024-03-31\n" for each in some))
        queries.append(len(captured))
    assert queries[1] == queries[2]
    assert Progress.objects.count() == LevelRecord.objects.count() == 13
    assert (
        AuditEntry.objects.filter(verb="completed", label="Java basics").exclude(subject=None).count() == 13
    )


def test_each_completion_of_a_file_builds_on_the_one_before():
    Company.objects.filter(pk=Company.current().pk).update(auto_confirm_up_to=2)
    factories.learning_object("more", teaches=["B.1:2"])
    rows = (
        "ada@example.com,java,2024-01-31",
        "ada@example.com,more,2024-03-31",
        "bo@example.com,java,2024-01-31",
    )
    load("completions", HEADER + "\n".join(rows))
    confirmed = LevelRecord.objects.filter(source="confirmed").values_list("person__name", "level")
    assert sorted(confirmed) == [("Ada Lind", 2), ("Bo Ek", 1)]
