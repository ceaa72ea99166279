from django.core.files.uploadedfile import SimpleUploadedFile

from lms import uploads
from lms.models import ECF, Framework, LearningObject, Person, Provider
from tests import factories
from tests.nextrung.api.test_records import V1, ok, wrong_fields

OFFER = {"title": "Contract tests", "minutes": 150, "price": "20", "rungs": [{"code": "B.3", "level": 2}]}


def waiting(client):
    return [row["id"] for row in ok(client.get(f"{V1}submissions/?waiting=true"))["results"]]


def test_an_offer_is_submitted_approved_changed_rejected_and_withdrawn(api, provider, hr):
    theirs, ours, address = api(provider), api(hr), f"{V1}offers/a%2Fb%20c/"
    made = ok(theirs.put(address, OFFER), 201)
    assert (made["ident"], made["state"], made["review"]) == ("a/b c", "unpublished", "waiting")
    first = waiting(ours)
    assert ok(theirs.put(address, made)) == made and waiting(ours) == first
    assert not LearningObject.objects.exists()
    assert ok(ours.post(f"{V1}submissions/approve/", {"submissions": first})) == {"count": 1}
    assert ok(theirs.get(f"{V1}offers/"))["results"] == [made | {"state": "published", "review": "none"}]
    ok(theirs.patch(address, {"minutes": 5}))
    ok(ours.post(f"{V1}submissions/reject/", {"submissions": waiting(ours), "reason": "Too short"}))
    assert ok(theirs.get(address))["rejection"] == "Too short"
    assert LearningObject.objects.get().minutes == 150
    assert theirs.delete(address).status_code == 204
    assert ok(theirs.get(address))["state"] == "withdrawn"


def test_approval_covers_only_what_hr_read(api, provider, hr):
    ok(api(provider).post(f"{V1}offers/", OFFER | {"ident": "a"}), 201)
    read = waiting(api(hr))
    ok(api(provider).patch(f"{V1}offers/a/", {"minutes": 1}))
    assert ok(api(hr).post(f"{V1}submissions/approve/", {"submissions": read})) == {"count": 0}


def test_a_trusted_provider_publishes_at_once_and_only_its_own(api, provider):
    Provider.objects.update(trusted=True)
    client, other = api(provider), factories.learning_object("a", provider="Rival")
    ok(client.get(f"{V1}offers/a/"), 404)
    made = client.put(f"{V1}offers/a/", OFFER)
    assert ok(made, 201)["state"] == "published"
    assert LearningObject.objects.get(pk=other.pk).title == other.title
    replaced = ok(client.put(f"{V1}offers/a/", {"title": "Bare"}, headers={"If-Match": made["ETag"]}))
    assert (replaced["minutes"], replaced["rungs"]) == (None, [])
    ok(client.patch(f"{V1}offers/a/", {"title": "Late"}, headers={"If-Match": made["ETag"]}), 412)


def test_bad_offers_are_refused(api, provider):
    client = api(provider)
    ok(client.post(f"{V1}offers/", OFFER | {"ident": "a"}), 201)
    assert wrong_fields(client.post(f"{V1}offers/", OFFER | {"ident": "a"})) == {"ident"}
    for bad in (
        {"rungs": [{"code": "Z.9", "level": 1}]},
        {"rungs": [{"code": "B.3", "level": 9}]},
        {"rungs": [{"code": "B.3"}]},
        {"rating": "NaN"},
        {"url": "javascript:alert(1)"},
        {"ident": "b"},
        {"retired": True},
    ):
        ok(client.patch(f"{V1}offers/a/", bad), 400)
    ok(client.get(f"{V1}offers/a%00/"), 404)


def send(client, kind, content, **options):
    file = SimpleUploadedFile("file.csv", content)
    return client.post(f"{V1}imports/", {"kind": kind, "file": file, **options}, format="multipart")


def applied(client, upload, run_jobs, **options):
    with run_jobs():
        job = ok(client.post(f"{V1}imports/{upload['id']}/apply/", options), 202)
    return ok(client.get(f"{V1}jobs/{job['id']}/"))


def test_an_upload_is_a_dry_run_and_applying_is_all_or_nothing(api, hr, run_jobs):
    client = api(hr)
    upload = ok(send(client, "people", b"id,name,email\n1,Ann,ann@example.com\n2,Bob,nonsense\n"), 201)
    assert upload["state"] == "checked" and (upload["counts"]["created"], upload["counts"]["rejected"]) == (
        1,
        1,
    )
    assert upload["report"]["rejected"][0]["row"] == 3
    assert applied(client, upload, run_jobs)["state"] == "failed" and Person.objects.count() == 1
    assert applied(client, upload, run_jobs, skip_rejected=True)["state"] == "done"
    assert (
        ok(client.get(f"{V1}imports/{upload['id']}/"))["state"] == "applied" and Person.objects.count() == 2
    )
    ok(client.patch(f"{V1}imports/{upload['id']}/", {"sheet": "x"}), 400)


def test_a_large_file_is_checked_by_a_job_with_the_options_given(api, hr, run_jobs, monkeypatch):
    monkeypatch.setattr(uploads, "CHECK_AT_ONCE_BYTES", 0)
    client = api(hr)
    with run_jobs():
        upload = ok(send(client, "catalog", b"id,Zzz,duration\n1,Java,2\n", duration_unit="hours"), 201)
    address = f"{V1}imports/{upload['id']}/"
    assert upload["state"] == "checking" and upload["job"]
    with run_jobs():
        ok(client.patch(address, {"mapping": {"title": "Zzz"}, "provider": "Acme"}))
    assert ok(client.get(address))["counts"]["created"] == 1
    applied(client, upload, run_jobs)
    assert list(LearningObject.objects.values_list("title", "minutes", "provider__name")) == [
        ("Java", 120, "Acme")
    ]


def test_each_role_imports_only_its_kinds(api, provider, teacher):
    content = b"id,title\n1,Java\n"
    ok(send(api(provider), "catalog", content), 403)
    ok(send(api(teacher), "people", content), 403)
    assert ok(send(api(provider), "offers", content), 201)["counts"]["created"] == 1
    assert ok(send(api(teacher), "framework", b"\x00\x01"), 201)["state"] == "refused"


def test_an_export_reads_back_unchanged(api, hr):
    factories.learning_object(teaches=["B.1:2"])
    client = api(hr)
    for chosen in ("csv", "xlsx"):
        file = client.get(f"{V1}exports/catalog/?format={chosen}", headers={"Accept": "text/csv"})
        assert ok(send(client, "catalog", file.content), 201)["counts"]["unchanged"] == 1
    assert ok(client.get(f"{V1}frameworks/{Framework.objects.get(slug=ECF).pk}/export/"))["CFItems"]
