"""A person who has left traces wherever one can."""

import io
import zipfile

from allauth.account.models import EmailAddress
from django.contrib.admin.models import CHANGE, LogEntry
from django.utils import timezone
from openpyxl import Workbook

from classes.models import Class, HelpRequest
from competency_tree.models import Draft
from core import audit, editing, notices
from core.access import SYSTEM
from core.models import Job, Upload
from lms.actions.levels import confirm_levels
from lms.models import Framework, ImportPreset, Person
from tests import factories

NAME, ADDRESS = "Zoë Quillfeather", "zq7@example.com"
# In any case, each of these gives her away.
TRACES = ("quillfeather", "vandersloot", "zq7@", "zv9@")


def workbook(*cells):
    book, file = Workbook(), io.BytesIO()
    book.active.append(cells)
    book.save(file)
    assert zipfile.is_zipfile(file)
    return file.getvalue()


def make_leaver():
    boss, today = factories.person("Bea Boss", is_hr=True), timezone.localdate()
    leaver = editing.update(
        Person(), boss, ident="z", name="Zoë Vandersloot", email="zv9@example.com", manager=boss
    )
    editing.update(leaver, boss, name=NAME, email=ADDRESS)
    report = factories.person("Rex Report", manager=leaver)
    testing = factories.competence("B.3")
    confirm_levels(leaver, {testing: 3}, by=boss)
    confirm_levels(report, {testing: 2}, by=leaver, evidence=f"Seen by\n{NAME.upper()}, ask zv9@example.com.")
    klass = Class.objects.create(
        title=f"Java with {NAME}",
        tag=factories.tag("Java"),
        manager=leaver,
        starts=today,
        ends=today,
        seats=3,
    )
    HelpRequest.objects.create(klass=klass, asker=report, text="As Vandersloot, Zoe said")
    HelpRequest.objects.create(klass=klass, asker=leaver, text="Quillfeather here")
    Framework.objects.create(slug="zoe-quillfeather", name="Hers", owner=leaver)
    Draft.objects.create(owner=leaver, name="Quillfeather's draft")
    factories.learning_object(description=f"Taught by {NAME}. " * 500)
    notices.send([notices.Message(boss.pk, "a", "Quillfeather asks", "/", leaver.pk)])
    notices.send([notices.Message(boss.pk, "b", f"{NAME} invited you", "/")])
    audit.record(SYSTEM, "imported levels", "zoe_quillfeather_2026.xlsx", note={NAME: [ADDRESS]})
    LogEntry.objects.log_actions(boss.pk, [leaver], CHANGE)
    LogEntry.objects.log_actions(boss.pk, [klass], CHANGE)
    EmailAddress.objects.create(user=leaver, email=ADDRESS)
    ImportPreset.objects.create(layout="x", options={"mapping": {"level": NAME}})
    Job.objects.create(
        title=f"Plan of {NAME}",
        params={"who": ADDRESS},
        result={"rows": [[NAME]]},
        error=NAME,
        state="done",
        lease_until=timezone.now(),
    )
    row = "first,last\nZoë,Quillfeather\n"
    files = [row.encode(code) for code in ("utf-8", "utf-16", "utf-16-le", "cp1252")]
    for content in [*files, workbook("Zoë", "Quillfeather"), workbook(ADDRESS)]:
        Upload.objects.create(owner=boss, name="staff", content=content)
    Upload.objects.create(
        owner=boss, name="applied", content=b"", report={"sample": [["Zoë", "Quillfeather"]]}
    )
    Upload.objects.create(owner=boss, name="unrelated", content=workbook("Rex Report"))
    Upload.objects.create(owner=boss, name="gone before", content=NAME.encode() * 5000).delete()
    return leaver, boss, report
