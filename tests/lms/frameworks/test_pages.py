from django.core.files.uploadedfile import SimpleUploadedFile

from lms.frameworks import Node, Outline, store
from lms.models import Framework
from lms.views import frameworks
from tests.lms.frameworks.test_files import moodle_file


def upload(browser, kind, content):
    file = SimpleUploadedFile("mine.csv", content.encode())
    return browser.post("/imports/", {"kind": kind, "file": file}, follow=True)


def test_a_teacher_imports_a_framework_and_nothing_else(teacher, as_user, run_jobs):
    browser = as_user(teacher)
    assert "Select a valid choice" in upload(browser, "people", "id,name\n1,Eve").text
    preview = upload(browser, "framework", moodle_file(("", "a", "Use SQL"), ("a", "b", "Join tables")))
    assert "Join tables" in preview.text and Framework.objects.count() == 1
    with run_jobs():
        job_page = browser.post(f"{preview.redirect_chain[-1][0]}apply/").url
    framework = Framework.objects.get(owner=teacher)
    assert f'href="{framework.get_absolute_url()}">See the result' in browser.get(job_page, follow=True).text
    assert "importing retires it: b" in upload(browser, "framework", moodle_file(("", "a", "Use SQL"))).text


def test_the_tree_is_nested_and_names_stay_text(teacher, employee, as_user):
    nodes = (Node("<i>", "Use <b>SQL</b>"), Node("2", "Join tables", parent="<i>", levels=(1, 2)))
    framework, browser = store(Outline("Data", nodes=nodes), by=teacher), as_user(employee)
    assert framework.get_absolute_url() in browser.get("/frameworks/?q=data").text
    page = browser.get(framework.get_absolute_url()).text
    assert "<b>" not in page and "<i>" not in page
    assert page.index("Use &lt;b&gt;SQL") < page.index("1 below it") < page.index("2 · levels 1, 2")
    export = browser.get(f"{framework.get_absolute_url()}export/outline/")
    assert export.content == b"Use <b>SQL</b>\n  Join tables\n"
    assert browser.get(f"{framework.get_absolute_url()}export/pdf/").status_code == 404


def test_a_large_tree_shows_its_top(teacher, as_user, monkeypatch):
    monkeypatch.setattr(frameworks, "MAX_DRAWN", 3)
    nodes = (Node("top", "Use SQL"), *(Node(str(n), "Join tables", parent="top") for n in range(3)))
    page = as_user(teacher).get(store(Outline("Data", nodes=nodes), by=teacher).get_absolute_url()).text
    assert "3 below it" in page and "top of a large framework" in page and "Join tables" not in page
