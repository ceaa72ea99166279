import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core import notices
from core.models import AuditEntry
from lms.models import Course, LearningObject, Person, Profile
from lms.offers.actions import save_offer
from tests import factories

V1 = "/api/v1/"


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json()


def wrong_fields(response):
    return set(ok(response, 400)["error"]["fields"])


def rung(code, level):
    return {"competence": factories.competence(code).pk, "level": level}


def test_hr_adds_a_person_and_an_edit_keeps_what_it_does_not_name(api, hr, manager):
    given = {"name": "Ann", "email": "ANN@example.com", "manager": manager.pk, "is_teacher": True}
    made = ok(api(hr).post(f"{V1}people/", given), 201)
    assert made["email"] == "ann@example.com" and made["is_active"] and made["ident"]
    assert ok(api(hr).patch(f"{V1}people/{made['id']}/", {"department": "IT"})) == made | {"department": "IT"}
    entry = AuditEntry.objects.filter(verb="changed").get()
    assert (entry.actor, entry.changes) == (hr, {"fields": {"department": ["", "IT"]}})
    assert ok(api(hr).get(f"{V1}people/?email=Ann@example.com&below={manager.pk}"))["count"] == 1


def test_people_are_refused_what_the_page_refuses(api, hr, manager, employee, administrator, provider):
    client = api(hr)
    assert wrong_fields(client.patch(f"{V1}people/{manager.pk}/", {"manager": employee.pk})) == {"manager"}
    assert wrong_fields(client.post(f"{V1}people/", {"name": "A", "manager": provider.pk})) == {"manager"}
    assert wrong_fields(client.post(f"{V1}people/", {"name": "A", "email": hr.email.upper()})) == {"email"}
    ok(client.patch(f"{V1}people/{hr.pk}/", {"is_superuser": True}), 403)
    ok(client.patch(f"{V1}people/{administrator.pk}/", {"email": "mine@example.com"}), 403)
    ok(client.patch(f"{V1}people/{hr.pk}/", {"name": "Gone", "is_active": False}), 400)
    assert Person.objects.get(pk=hr.pk).name == hr.name


def test_an_edit_of_an_old_version_is_412_and_saves_nothing(api, hr, employee):
    client, address = api(hr), f"{V1}people/{employee.pk}/"
    seen = {"If-Match": client.get(address)["ETag"]}
    first = client.patch(address, {"name": "First"}, headers=seen)
    assert (
        ok(client.patch(address, {"name": "Second"}, headers=seen), 412)["error"]["code"]
        == "changed_meanwhile"
    )
    assert ok(client.get(address))["name"] == "First"
    ok(client.patch(address, {"name": "Third"}, headers={"If-Match": f"W/{first['ETag']}"}))


def test_leaving_ends_access_and_moves_reports_up(api, hr, manager, employee):
    theirs = api(manager)
    assert [row["id"] for row in ok(theirs.get(f"{V1}people/"))["results"]] == [employee.pk, manager.pk]
    ok(api(hr).patch(f"{V1}people/{manager.pk}/", {"is_active": False}))
    ok(theirs.get(f"{V1}me/"), 401)
    assert ok(api(employee).get(f"{V1}me/"))["manager"] is None


def test_invitation_download_and_erasure(api, hr, employee, client, run_jobs, monkeypatch):
    monkeypatch.setattr("lms.privacy.erasure.clear_remains", lambda: None)
    address = f"{V1}people/{employee.pk}/"
    assert client.get(ok(api(hr).post(f"{address}invite/"))["link"]).status_code == 200
    assert ok(api(employee).get(f"{V1}me/personal-data/"))["person"]["name"] == employee.name
    assert wrong_fields(api(hr).post(f"{address}erase/", {"name": "Someone Else"})) == {"name"}
    with run_jobs():
        job = ok(api(hr).post(f"{address}erase/", {"name": "emil employee"}), 202)
    assert ok(api(hr).get(f"{V1}jobs/{job['id']}/"))["state"] == "done"
    ok(api(hr).get(address), 404)


def test_a_rating_and_its_confirmation_add_up(api, employee, manager):
    address, java = f"{V1}levels/{employee.pk}/", factories.tag("Java")
    before = ok(api(manager).get(address))["last_record"]
    rated = ok(
        api(employee).post(f"{address}rate/", {"levels": [rung("B.1", 3), {"tag": java.pk, "level": 1}]})
    )
    assert [(row["level"], row["confirmed"]) for row in rated["standings"]] == [(3, None), (1, None)]
    given = {"levels": [rung("B.1", 2)], "evidence": "Review", "expires": "2999-01-01"}
    ok(api(manager).post(f"{address}confirm/", given | {"seen": before}), 412)
    now = ok(api(manager).post(f"{address}confirm/", given | {"seen": rated["last_record"]}))["standings"][0]
    assert (now["level"], now["confirmed"], now["self_rated"], now["expires"]) == (2, 2, 3, "2999-01-01")
    (record,) = ok(api(employee).get(f"{V1}level-records/?source=confirmed"))["results"]
    assert (record["evidence"], record["recorded_by"]) == ("Review", manager.pk)
    for levels in ([{"level": 1}], [{"tag": 10**6, "level": 1}], [rung("B.1", 9)], [rung("B.1", 1)] * 2):
        ok(api(employee).post(f"{address}rate/", {"levels": levels}), 400)


def test_a_role_is_made_with_its_requirements(api, hr):
    asked = [rung("B.3", 2) | {"stack": ["Java"], "mandatory": True}, rung("B.1", 3)]
    made = ok(api(hr).post(f"{V1}profiles/", {"name": "QA", "tags": ["SQL"], "requirements": asked}), 201)
    rows = [(row["reference"], row["rank"], row["mandatory"], row["stack"]) for row in made["requirements"]]
    assert rows == [("B.3", 1, True, ["Java"]), ("B.1", 2, False, [])] and made["tags"] == ["SQL"]
    address = f"{V1}profiles/{made['id']}/"
    assert ok(api(hr).patch(address, {"threshold": 70})) == made | {"threshold": "70.00"}
    assert wrong_fields(api(hr).patch(address, {"requirements": [rung("B.1", 9)]})) == {
        "requirements.0.level"
    }
    assert wrong_fields(api(hr).patch(address, {"requirements": [rung("B.1", 1)] * 2})) == {"requirements"}
    ok(api(hr).patch(address, {"requirements": [{}]}), 400)
    assert ok(api(hr).patch(address, {"requirements": []}))["requirements"] == []


def test_a_learning_object_is_made_marked_found_and_retired(api, hr):
    client, objects = api(hr), f"{V1}learning-objects/"
    given = {"title": "JUnit", "minutes": 90, "price": "9.5", "rungs": [rung("B.3", 2)], "used": ["Java"]}
    made = ok(client.post(objects, given), 201)
    assert (made["provider_name"], made["price"], made["rungs"][0]["reference"]) == (
        "In-house",
        "9.50",
        "B.3",
    )
    address = f"{objects}{made['id']}/"
    assert ok(client.patch(address, {"minutes": 60})) == made | {"minutes": 60}
    assert wrong_fields(client.patch(address, {"rungs": [rung("B.3", 9)]})) == {"rungs"}
    assert wrong_fields(client.post(objects, {"title": "Twin", "ident": made["ident"]})) == {"ident"}
    assert ok(client.post(f"{objects}mark/", {"objects": [made["id"]], "taught": ["JUnit"]})) == {"count": 1}
    ok(client.post(f"{objects}unmark/", {"objects": [made["id"]], "used": ["Java"]}))
    (found,) = ok(client.get(objects, rung("B.3", 2) | {"marked": True}))["results"]
    assert (found["taught"], found["used"]) == (["JUnit"], [])
    assert ok(client.get(objects, rung("B.3", 1)))["count"] == 0
    assert ok(client.patch(address, {"retired": True}))["retired"]


def test_a_course_is_arranged_retired_and_dissolved(api, hr):
    client, parts = api(hr), [factories.learning_object().pk for _ in range(2)]
    made = client.post(f"{V1}courses/", {"title": "Basics", "parts": parts})
    address, seen = f"{V1}courses/{ok(made, 201)['id']}/", {"If-Match": made["ETag"]}
    assert ok(client.patch(address, {"parts": parts[::-1]}, headers=seen))["parts"] == parts[::-1]
    ok(client.delete(address, headers=seen), 412)
    foreign = factories.learning_object(provider="Other").pk
    assert wrong_fields(client.patch(address, {"parts": [foreign]})) == {"parts"}
    assert ok(client.patch(address, {"retired": True}))["retired"]
    assert client.delete(address).status_code == 204
    assert LearningObject.objects.filter(course=None, retired=True).count() == 2


def test_a_renamed_tag_is_found_by_its_new_name(api, hr):
    tag = factories.tag("Jav")
    ok(api(hr).patch(f"{V1}tags/{tag.pk}/", {"name": "Java"}))
    assert factories.tag("JAVA") == tag
    assert wrong_fields(api(hr).post(f"{V1}tags/", {"name": "java"})) == {"name"}


def test_hr_lets_a_provider_in_and_out(api, hr):
    client = api(hr)
    provider = ok(client.post(f"{V1}providers/", {"name": "Acme", "trusted": True}), 201)
    given = {"provider": provider["id"], "name": "Pat", "email": "pat@example.com"}
    account = ok(client.post(f"{V1}provider-accounts/", given), 201)
    assert ok(api(Person.objects.get(pk=account["id"])).get(f"{V1}me/"))["roles"] == ["provider"]
    assert ok(client.patch(f"{V1}providers/{provider['id']}/", {"retired": True}))["trusted"]
    ok(client.patch(f"{V1}provider-accounts/{account['id']}/", {"is_active": True}), 400)


def test_settings_and_exchange_rates(api, hr):
    client, address = api(hr), f"{V1}settings/"
    seen = {"If-Match": client.get(address)["ETag"]}
    assert ok(client.patch(address, {"hours_per_week": 6}, headers=seen))["hours_per_week"] == 6
    ok(client.patch(address, {"name": "Late"}, headers=seen), 412)
    rate = {"currency": "USD", "rate": "0.9", "into": "EUR"}
    assert ok(client.post(f"{V1}exchange-rates/", rate), 201)["rate"] == "0.900000"
    ok(client.post(f"{V1}exchange-rates/", rate), 400)


def test_notices_are_read_up_to_the_one_shown(api, employee):
    notices.send(notices.Message(employee.pk, key, key, "/") for key in "abc")
    client = api(employee)
    newest, middle, _oldest = ok(client.get(f"{V1}notices/"))["results"]
    client.post(f"{V1}notices/read-all/", {"up_to": middle["id"]})
    assert ok(client.get(f"{V1}notices/?unread=true"))["results"] == [newest]
    assert ok(client.post(f"{V1}notices/{newest['id']}/read/"))["read_at"]
    assert ok(client.patch(f"{V1}me/", {"daily_email": False}))["daily_email"] is False


@pytest.mark.parametrize("name", ["people", "profiles", "learning-objects", "courses", "providers"])
def test_a_record_sent_back_as_it_was_read_changes_nothing(api, hr, provider, name):
    add_rows(provider, 0)
    client = api(hr)
    rows = ok(client.get(f"{V1}{name}/?ordering=-id&page_size=3"))["results"]
    logged = AuditEntry.objects.count()
    assert [ok(client.patch(f"{V1}{name}/{row['id']}/", row)) for row in rows] == rows
    assert AuditEntry.objects.count() == logged


def add_rows(provider, number):
    role = factories.profile(asks=[f"B.{number + 1}:3", "Java"])
    factories.holds(factories.person(manager=factories.person(), profile=role), "B.1:1", "Java")
    part = factories.learning_object(teaches=["B.1:1", "Java"], uses=["SQL"], provider=f"P{number}")
    Course.objects.create(title="Course", provider=part.provider).parts.add(part)
    factories.person(provider=part.provider)
    factories.learning_object(teaches=["B.1:1"], provider=provider.provider.name)
    save_offer(f"new{number}", {"title": "New", "rungs": [(factories.competence("B.1").pk, 1)]}, by=provider)


def test_no_list_has_a_query_a_row(api, hr, provider):
    Profile.objects.all().delete()
    names = "people levels level-records profiles learning-objects courses providers provider-accounts"
    lists = [(api(hr), name) for name in [*names.split(), "submissions", "audit-log"]]
    lists.append((api(provider), "offers"))

    def queries():
        counts = {}
        for client, name in lists:
            with CaptureQueriesContext(connection) as made:
                assert ok(client.get(f"{V1}{name}/"))["count"]
            counts[name] = sum(query["sql"].startswith("SELECT") for query in made)
        return counts

    add_rows(provider, 0)
    few = queries()
    for number in range(1, 4):
        add_rows(provider, number)
    assert queries() == few
