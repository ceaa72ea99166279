import pytest
from django.urls import reverse

from core.models import AuditEntry
from lms.models import Approval, Ban, LearningObject, Mark, Progress
from recommender.api import plan_for
from tests import factories
from tests.recommender.views.reading import text


@pytest.fixture
def role(employee):
    for number in range(7):
        factories.learning_object(f"j{number}", 100 + number, ["B.1:1"], uses=["Java"], rating=1 + number / 2)
    employee.profile = factories.profile("Java developer", ["B.1:2", "Java"])
    employee.save()
    return employee.profile


@pytest.fixture
def judge(role, manager, as_user):
    def post(verdict, ident, skill=None):
        address = reverse("judge_candidate", args=[role.pk, LearningObject.objects.get(ident=ident).pk])
        data = {"verdict": verdict, "skill": skill or f"{factories.competence('B.1').pk}-1"}
        return as_user(manager).post(address, data, headers={"HX-Request": "true"})

    return post


def listed(response):
    return [each.learning_object.ident for each in response.context["shortlists"][0].candidates]


def planned(person):
    return [step.learning_object.ident for step in plan_for(person).steps]


def test_the_pick_comes_first_and_holes_stand_out(role, manager, as_user):
    client, address = as_user(manager), reverse("curate_role", args=[role.pk])
    response = client.get(address)
    assert listed(response) == ["j0", "j6", "j5", "j4", "j3"]
    assert "No plan can deliver these: Application Development, level 2; Java" in text(response)
    assert address in client.get(role.get_absolute_url()).text


def test_a_manager_curates_only_roles_in_their_line(role, manager, as_user):
    other = factories.profile(asks=["B.1:1"])
    assert as_user(manager).get(reverse("curate_role", args=[other.pk])).status_code == 404
    assert "Curate" not in text(as_user(manager).get(other.get_absolute_url()))


def test_verdicts_change_plans_and_can_be_undone(judge, employee):
    judge("approve", "j5")
    assert listed(judge("approve", "j5"))[0] == "j5"
    assert planned(employee) == ["j5"] and Approval.objects.count() == 1
    assert "Undo ban" in text(judge("ban", "j5"))
    assert planned(employee) == ["j0"]
    judge("unban", "j5")
    assert planned(employee) == ["j5"]
    judge("unapprove", "j5")
    assert planned(employee) == ["j0"]
    assert AuditEntry.objects.filter(label="Object j5").count() == 4


def test_foreign_objects_only_fill_up_the_list(judge, employee):
    factories.learning_object("ruby", 20, ["B.1:1"], uses=["Ruby"], rating=5)
    Mark.objects.update(proposed=True)
    assert "ruby" not in listed(judge("ban", "j0"))
    LearningObject.objects.filter(ident__in=["j4", "j5", "j6"]).update(retired=True)
    response = judge("ban", "j1")
    assert listed(response) == ["j2", "j3", "ruby", "j1", "j0"]
    assert "Other technology" in text(response)
    judge("approve", "ruby")
    assert planned(employee) == ["ruby"]


@pytest.mark.parametrize("skill", ["x", "1-", "9" * 30, "999999", "999999-1"])
def test_only_what_an_object_teaches_can_be_approved(judge, skill):
    assert judge("approve", "j0", skill).status_code == 400
    assert not Approval.objects.exists()


@pytest.mark.parametrize("action", ["ban_declined", "retire_declined"])
def test_what_several_decline_is_brought_to_hr(role, hr, as_user, action):
    disliked, other = LearningObject.objects.filter(ident__in=["j0", "j1"]).order_by("ident")
    for declined, note in [
        (disliked, "<b>Dated</b>"),
        (disliked, ""),
        (disliked, ""),
        (other, "Dull"),
        (other, ""),
    ]:
        person = factories.person(profile=role)
        Progress.objects.create(person=person, learning_object=declined, state="declined", note=note)
    client = as_user(hr)
    assert "1 learning object has been declined" in text(client.get(reverse("declined_notice")))
    page = text(client.get(reverse("declined_objects")))
    assert "Object j0 “<b>Dated</b>”" in page and "Ban for Java developer" in page and "Dull" not in page
    arguments = [disliked.pk, role.pk] if action == "ban_declined" else [disliked.pk]
    assert "Nothing to look into" in text(client.post(reverse(action, args=arguments), follow=True))
    assert Ban.objects.exists() != LearningObject.objects.filter(retired=True).exists()
    assert not text(client.get(reverse("declined_notice")))


def test_a_kept_object_comes_back_only_when_several_more_decline_it(role, hr, employee, as_user):
    disliked, client = LearningObject.objects.get(ident="j0"), as_user(hr)

    def listed_after_declines_by(*people):
        for person in people:
            Progress.objects.create(person=person, learning_object=disliked, state="declined")
        return "Object j0" in text(client.get(reverse("declined_objects")))

    assert listed_after_declines_by(employee, factories.person(), factories.person())
    for _ in range(2):
        page = client.post(reverse("dismiss_declined", args=[disliked.pk]), follow=True)
    assert "Nothing to look into" in text(page)
    assert AuditEntry.objects.filter(label="Object j0").count() == 1
    assert (planned(employee), planned(factories.person(profile=role))) == (["j1"], ["j0"])
    assert not listed_after_declines_by(factories.person(), factories.person())
    assert listed_after_declines_by(factories.person())
