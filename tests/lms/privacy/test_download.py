from django.urls import reverse

from classes.models import HelpRequest, Offer, Rating, Reputation, Trust
from core import editing, notices
from core.models import Upload
from lms.actions.levels import confirm_levels
from lms.models import Person
from recommender.models import Tutorship
from tests import factories


def download(client, person):
    return client.post(reverse("download_person", args=[person.pk]))


def test_a_person_gets_their_records_in_words_and_hr_gets_no_private_ones(employee, manager, hr, as_user):
    Person.objects.filter(pk=employee.pk).update(activist=73.25)
    Tutorship.objects.create(person=employee, tutor=hr)
    confirm_levels(employee, {factories.competence("B.3"): 2}, by=manager, evidence="Led the test day")
    editing.update(employee, hr, department="Ops")

    own = download(as_user(employee), employee).json()
    assert (own["person"]["line manager"], own["person"]["activist"]) == ("Mara Manager", 73.25)
    [level] = own["records"]["Level records"]
    assert ("Testing" in level["competence"], level["evidence"]) == (True, "Led the test day")
    assert own["changes about them"][0]["Department"] == {"from": "none", "to": "Ops"}
    assert "password" not in own["person"]
    assert "Tutor" in own["records"]

    theirs = download(as_user(hr), employee)
    assert "73.25" not in theirs.text
    assert "Tutor" not in theirs.json()["records"]
    assert "Level records" in theirs.json()["records"]


def test_no_download_shows_ratings_of_colleagues_or_trust(employee, manager, hr, as_user):
    question = HelpRequest.objects.create(asker=employee, text="How do I mock?")
    Rating.objects.create(
        offer=Offer.objects.create(request=question, helper=manager), feedback=0.1357, relevance=0.1357
    )
    Trust.objects.create(rater=employee, rated=manager, reliability=0.1357, ratings=1, value=0.1357)
    Reputation.objects.create(person=manager, value=0.1357, raters=1)
    for person in (employee, manager):
        for reader in (person, hr):
            text = download(as_user(reader), person).text
            assert "How do I mock?" in text
            assert "0.1357" not in text


def test_a_download_has_nothing_that_belongs_to_colleagues(employee, manager, as_user):
    confirm_levels(employee, {factories.competence("B.3"): 2}, by=manager, evidence="Secret")
    notices.send([notices.Message(employee.pk, "k", "Secret about Mara", "/", manager.pk)])
    Upload.objects.create(owner=manager, name="staff.csv", content=b"Secret", report={"sample": ["Secret"]})
    text = download(as_user(manager), manager).text
    assert "staff.csv" in text
    assert [word for word in ("Secret", "Testing", "Emil") if word in text] == []
