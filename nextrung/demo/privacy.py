"""A leaver, whom a visitor can erase, and a notice that shows the way to them."""

from random import Random

from django.urls import reverse

from core import editing, notices
from lms.actions.people import set_active
from lms.models import Person
from nextrung.demo import cast
from recommender.agenda.models import StudyWeek


def seed(random: Random) -> None:
    people = Person.objects.in_bulk([cast.EMPLOYEE, cast.MANAGER, cast.HR_MANAGER], field_name="ident")
    showcase, manager, hr = people[cast.EMPLOYEE], people[cast.MANAGER], people[cast.HR_MANAGER]
    StudyWeek.objects.create(person=showcase, hours=4.5, days=[0, 2, 4])

    leaver = editing.update(
        Person(), hr, ident="lowell", name="Lowell Farewell", email="lowell@example.com", manager=manager
    )
    editing.update(leaver, hr, department=manager.department, profile=showcase.profile)
    set_active(leaver, False, by=hr)
    text = f"{leaver} has left the company. You can download or erase their data."
    notices.send(
        [notices.Message(hr.pk, "demo-leaver", text, reverse("person_privacy", args=[leaver.pk]), leaver.pk)]
    )
