import datetime as dt

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classes.models import Class, HelpRequest
from core.access import SYSTEM
from core.models import AuditEntry, Notice
from lms import imports
from lms.actions.invitations import invite
from lms.actions.people import set_active
from lms.models import Person
from tests import factories


def load(text, by=SYSTEM):
    options = imports.Options(skip_rejected=True)
    return imports.apply_import("people", imports.parse("people", text.encode(), options), options, by=by)


def by_page(client, person):
    client.post(reverse("retire_person", args=[person.pk]), {"retired": "yes"})


def by_admin(client, person):
    fields = {"name": person.name, "email": person.email, "ident": person.ident, "manager": person.manager_id}
    client.post(reverse("admin:lms_person_change", args=[person.pk]), fields)


def by_import(client, person):
    load(f"id,active\n{person.ident},no\n")


@pytest.mark.parametrize("way", [by_page, by_admin, by_import])
def test_leaving_is_the_same_whichever_way(
    way, administrator, manager, employee, colleague, teacher, as_user
):
    report = factories.person(manager=employee)
    soon = timezone.localdate() + dt.timedelta(days=7)
    fields = {"tag": factories.tag("Java"), "starts": soon, "ends": soon, "seats": 1, "minimum_grade": 0}
    klass = Class.objects.create(title="Java", manager=teacher, **fields)
    Class.objects.create(title="Their own", manager=employee, **fields)
    klass.memberships.create(person=employee, state="member")
    klass.memberships.create(person=colleague, state="waiting")
    HelpRequest.objects.create(klass=klass, asker=employee, text="How?")
    session, link = as_user(employee), invite(employee, by=SYSTEM)

    way(as_user(administrator), employee)

    assert not Person.objects.get(pk=employee.pk).is_active
    assert Person.objects.get(pk=report.pk).manager == manager
    assert AuditEntry.objects.get(subject=report).changes == {
        "fields": {"manager": [employee.pk, manager.pk]}
    }
    assert [seat.person for seat in klass.memberships.members()] == [colleague]
    assert HelpRequest.objects.get().done
    assert Notice.objects.filter(recipient=manager, text__contains="now reports to you").exists()
    assert Notice.objects.filter(recipient=administrator, text__contains="Their own").exists()
    # Not even a return brings the old ways in back.
    set_active(Person.objects.get(pk=employee.pk), True, by=SYSTEM)
    assert "login" in session.get(reverse("notices")).url
    assert "new_password1" not in Client().get(link, follow=True).text


def test_reports_pass_over_several_leavers_and_the_same_file_again_changes_nothing(db):
    staff = "id,name,manager,active\na,A,,yes\nb,B,a,{0}\nc,C,b,{0}\nd,D,c,yes\n"
    load(staff.format("yes"))
    load(staff.format("no") + "e,E,c,yes\n")
    assert {person.manager.ident for person in Person.objects.filter(ident__in="de")} == {"a"}
    assert not load(staff.format("no") + "e,E,c,yes\n").changes_anything


def test_an_import_keeps_the_last_administrator(administrator):
    second = factories.person(is_superuser=True)
    plan = load(f"id,active\n{administrator.ident},no\n{second.ident},no\n")
    assert ["last administrator" in row.reason for row in plan.rejected] == [True]
    assert Person.objects.active().filter(is_superuser=True).count() == 1


@pytest.mark.parametrize(("column", "cell"), [("active", "no"), ("role", "employee")])
def test_nobody_imports_their_own_access_away(hr, column, cell):
    plan = load(f"id,{column}\n{hr.ident},{cell}\n", by=hr)
    assert [(row.column, "your own access" in row.reason) for row in plan.rejected] == [(column, True)]
