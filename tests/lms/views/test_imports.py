import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from core.models import Job, Upload
from lms import uploads
from lms.models import LearningObject, Person
from recommender.api import plan_for
from tests import factories


@pytest.fixture
def browser(hr, as_user):
    return as_user(hr)


def upload(browser, kind, content, **fields):
    file = SimpleUploadedFile("mine.csv", content)
    return browser.post("/imports/", {"kind": kind, "file": file, **fields}, follow=True)


def address(preview):
    return preview.redirect_chain[-1][0]


@pytest.fixture
def apply(browser, run_jobs):
    def click(preview, **data):
        with run_jobs():
            job_page = browser.post(f"{address(preview)}apply/", data).url
        return browser.get(job_page, follow=True)

    return click


def test_the_sample_files_give_a_first_plan(browser, apply):
    for kind in ("catalog", "profiles", "people", "levels"):
        preview = upload(browser, kind, (settings.ASSET_ROOT / f"static/lms/samples/{kind}.csv").read_bytes())
        assert "The import is done" in apply(preview).text
    assert plan_for(Person.objects.get(ident="S2")).path.minutes == 360 + 300 + 180


def test_a_bad_row_is_named_and_stops_the_import_unless_skipped(browser, apply):
    preview = upload(browser, "catalog", b"title,minutes,competences\nGood,60,B.1:1\n<b>Bad</b>,60,B.2:1\n")
    assert "<td>3</td><td>competences</td>" in preview.text
    assert "&lt;b&gt;Bad" in preview.text
    assert "Nothing was imported" in apply(preview).text
    assert not LearningObject.objects.exists()
    apply(preview, skip_rejected="1")
    assert LearningObject.objects.get().title == "Good"
    assert bytes(Upload.objects.get().content) == b""


def test_a_second_click_keeps_the_first_result(browser, apply):
    preview = upload(browser, "people", b"id,name\n1,Ann\n")
    apply(preview)
    assert apply(preview).context["report"]["counts"]["created"] == 1


def test_corrections_are_remembered_for_the_same_layout(browser, apply):
    preview = upload(browser, "people", "Kód;Kdo\n1;Jiří Šťastný\n".encode("cp1250"))
    assert preview.context["report"]["refusal"]
    browser.post(address(preview), {"encoding": "cp1250"})
    browser.post(address(preview), {"encoding": "cp1250", "column_id": "Kód", "column_name": "Kdo"})
    apply(preview)
    apply(upload(browser, "people", "Kód;Kdo\n1;Jiří Šťastný\n2;Ann\n".encode("cp1250")))
    assert dict(Person.objects.filter(ident__in="12").values_list("ident", "name")) == {
        "1": "Jiří Šťastný",
        "2": "Ann",
    }


def test_trying_a_wrong_encoding_keeps_the_mapping(browser):
    preview = upload(browser, "people", "Kod;Kdo\n1;René Müller\n".encode("cp1252"))
    columns = {"column_id": "Kod", "column_name": "Kdo"}
    browser.post(address(preview), columns)
    refused = browser.post(address(preview), columns | {"encoding": "utf-8"})
    assert "The file is not in this encoding" in refused.text and "codec" not in refused.text
    browser.post(address(preview), columns | {"encoding": "cp1251"})
    back = browser.post(address(preview), columns | {"encoding": "cp1252"}, follow=True)
    assert back.context["report"]["mapping"] == {"id": "Kod", "name": "Kdo"}


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02\xff" * 50, b"PK\x03\x04 not a workbook"])
def test_an_unusable_file_gets_a_message(browser, content):
    page = upload(browser, "catalog", content)
    assert page.status_code == 200
    assert "errorlist" in page.text or page.context["report"]["refusal"]


def test_a_large_file_is_checked_by_a_job(browser, run_jobs, monkeypatch):
    monkeypatch.setattr(uploads, "CHECK_AT_ONCE_BYTES", 5)
    with run_jobs():
        waiting = upload(browser, "people", b"id,name\n1,Ann\n")
    assert address(waiting) == Job.objects.get().get_absolute_url()
    assert browser.get(address(waiting), follow=True).context["report"]["counts"]["created"] == 1


def test_a_large_file_is_checked_again_with_the_changed_options(browser, run_jobs, monkeypatch):
    preview = address(upload(browser, "catalog", b"title,minutes\nSQL,30\n", provider="Old"))
    monkeypatch.setattr(uploads, "CHECK_AT_ONCE_BYTES", 5)
    with run_jobs():
        browser.post(preview, {"provider": "New", "column_title": "title", "column_minutes": "minutes"})
    assert Job.objects.get().state == Job.State.DONE
    assert Upload.objects.get().options["provider"] == "New"


def test_another_hr_manager_cannot_read_the_upload(browser, as_user):
    preview = upload(browser, "people", b"id,name\n1,Ann\n")
    assert as_user(factories.person(is_hr=True)).get(address(preview)).status_code == 404


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_imports_unchanged(browser, extension):
    factories.learning_object(title="=1+1", teaches=["B.1:1", "Java"])
    preview = upload(browser, "catalog", browser.get(f"/exports/catalog.{extension}").content)
    assert preview.context["report"]["counts"] == {"created": 0, "updated": 0, "unchanged": 1, "rejected": 0}


def test_a_preview_names_columns_as_the_pages_do_with_the_main_ones_first(browser):
    people = upload(browser, "people", b"role,profile,email,name\nhr,,ann@example.com,Ann\n")
    assert "<th>Name</th><th>Email</th><th>Target role</th><th>Rights</th>" in people.text
    report = upload(browser, "catalog", b"tags,length,title\nGo,2h,Basics\n").context["report"]
    assert report["sample_header"] == ["title", "duration", "tags"]
    assert report["sample"] == [["Basics", "2h", "Go"]]
