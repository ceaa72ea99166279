import pytest

from lms.models import Progress
from tests import factories
from tests.nextrung.api.calling import call, rows
from tests.recommender.proposals.making import marks_of, proposal

WEIGHTS = {"style": 0, "quality": 0, "time": 1, "price": 0}
STYLES = {"activist": 90, "reflector": 10, "theorist": 0, "pragmatist": 0}


@pytest.fixture
def courses(employee):
    employee.profile = factories.profile(asks=["B.1:1"], threshold=100)
    employee.save()
    return [factories.learning_object(minutes=minutes, teaches=["B.1:1"]).pk for minutes in (60, 90)]


def steps(plan):
    return [step["learning_object"]["id"] for step in plan["steps"]]


def test_a_plan_follows_swaps_and_progress(employee, manager, courses):
    short, long = courses
    plan = call(employee, "get", "my/plan/")
    assert (steps(plan), plan["minutes"], plan["proven"], plan["match_after"]) == ([short], 60, True, 1)
    assert [each["extra_minutes"] for each in rows(employee, f"my/plan/steps/{short}/alternatives/")] == [30]

    assert steps(call(employee, "post", f"my/plan/steps/{short}/swap/", {"chosen": long})) == [long]
    assert steps(call(manager, "get", f"plans/{employee.pk}/")) == [long]
    call(employee, "delete", f"my/plan/steps/{long}/swap/", status=204)

    done = call(employee, "post", "progress/", {"learning_object": short, "state": "completed"})
    assert steps(call(employee, "get", "my/plan/")) == []
    call(employee, "delete", f"progress/{done['id']}/", status=204)
    assert steps(call(employee, "get", "my/plan/")) == [short]


def test_a_role_is_tried_and_chosen_unless_hr_set_one(employee, colleague, courses):
    role = employee.profile_id
    assert "no target role" in call(colleague, "get", "my/plan/", status=400)["error"]["message"]
    assert call(colleague, "get", f"plans/{colleague.pk}/", {"profile": role})["minutes"] == 60
    assert rows(colleague, f"plans/{colleague.pk}/closest-roles/")[0]["profile"]["id"] == role
    assert call(colleague, "patch", "my/plan/", {"profile": role, "objective": "fit"})["objective"] == "fit"
    call(employee, "patch", "my/plan/", {"profile": factories.profile().pk}, status=400)


def test_a_colleagues_progress_is_out_of_reach(employee, colleague, manager, courses):
    given = {"person": employee.pk, "learning_object": courses[0], "state": "started"}
    assert "person" in call(colleague, "post", "progress/", given, status=400)["error"]["fields"]
    call(manager, "post", "progress/", given)
    assert rows(colleague, "progress/", person=employee.pk) == []
    assert Progress.objects.get().person == employee


def test_preferences_order_the_ranking_and_reach_only_the_tutor(employee, colleague, hr, courses):
    given = {"styles": STYLES, "weights": WEIGHTS, "tutor": colleague.email}
    assert call(employee, "patch", "my/preferences/", given) == given | {"unread_languages": []}
    ranked = rows(employee, "rankings/", rung=f"{factories.competence('B.1').pk}:1")
    assert [each["learning_object"]["id"] for each in ranked] == courses
    assert [part["name"] for part in ranked[0]["parts"] if part["weight"]] == ["time"]
    assert [each["styles"] for each in rows(colleague, "my/tutees/")] == [STYLES]
    assert rows(hr, "my/tutees/") == []
    call(hr, "get", f"plans/{employee.pk}/", {"objective": "fit"}, status=403)


def test_a_refused_part_leaves_all_preferences_as_they_were(employee):
    call(employee, "patch", "my/preferences/", {"styles": STYLES, "tutor": "no@example.com"}, status=400)
    assert call(employee, "get", "my/preferences/")["styles"] is None


def test_only_what_was_completed_is_rated_and_only_the_rater_reads_it(employee, hr, courses):
    rating = {"learning_object": courses[0], "stars": 4}
    call(employee, "post", "my/ratings/", rating, status=400)
    call(employee, "post", "progress/", {"learning_object": courses[0], "state": "completed"})
    call(employee, "post", "my/ratings/", rating)
    assert (rows(employee, "my/ratings/"), rows(hr, "my/ratings/")) == ([rating], [])


def test_a_proposal_is_accepted_undone_and_corrected(hr):
    made = proposal(("B.1", 0.9, (1,)))
    [shown] = rows(hr, "marking/proposals/", state="waiting")
    call(hr, "post", f"marking/proposals/{made.pk}/accept/", {"seen": "older"}, status=400)
    decision = call(hr, "post", f"marking/proposals/{made.pk}/accept/", {"seen": shown["version"]})
    assert len(marks_of(made)) == 1
    call(hr, "delete", f"marking/decisions/{decision['id']}/", status=204)
    assert marks_of(made) == []
    call(hr, "post", f"marking/proposals/{made.pk}/correct/", {"teaches": ["Rust"], "for_every_role": True})
    assert [mark.tag.name for mark in made.learning_object.tag_marks.all()] == ["Rust"]


def test_curation_changes_the_plans_to_a_role(employee, manager, courses):
    role = f"curation/profiles/{employee.profile_id}"
    approval = {"learning_object": courses[1], "competence": factories.competence("B.1").pk, "level": 1}
    call(manager, "post", f"{role}/approve/", approval, status=204)
    assert steps(call(employee, "get", "my/plan/")) == [courses[1]]
    call(manager, "post", f"{role}/ban/", {"learning_object": courses[1]}, status=204)
    [shortlist] = rows(manager, f"{role}/shortlists/")
    assert [each["banned"] for each in shortlist["candidates"]] == [False, True]
