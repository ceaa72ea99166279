import re

import pytest
from django.test import Client
from django.urls import reverse

from core import stamps
from core.errors import NotAllowed, Refused
from core.models import Notice, Upload
from lms import imports
from lms.actions.retiring import set_retired
from lms.exports import export_table
from lms.models import (
    Competence,
    Framework,
    LearningObject,
    Mark,
    Person,
    Progress,
    Provider,
    Submission,
    Tag,
)
from lms.offers.actions import add_account, approve, reject, save_offer, withdraw_offer
from tests import factories


@pytest.fixture
def offer(provider):
    return factories.learning_object("j1", 600, ["B.1:2", "Java"], provider="Outside Courses", title="Java")


@pytest.fixture
def trusted(provider):
    Provider.objects.filter(pk=provider.provider_id).update(trusted=True)
    return provider


def rung(code, level):
    return factories.competence(code).pk, level


def marks(learning_object):
    return sorted(map(str, [*learning_object.marks.all(), *learning_object.tag_marks.all()]))


def load(kind, text, by):
    options = imports.Options(skip_rejected=True, provider="Rival")
    return imports.apply_import(kind, imports.parse(kind, text.encode(), options), options, by=by)


def test_a_new_offer_reaches_the_catalogue_only_once_approved(provider, hr, as_user):
    before = stamps.read()
    form = {"title": "<b>Go</b>", "ident": "a/b", "minutes": 90, "price": "9.50", "released": "2026-01-02"}
    form |= {"rungs": ["{}:{}".format(*rung("B.1", 2))], "taught": ["Go"], "used": ["go", "Git"]}
    page = as_user(provider).post(reverse("new_offer"), form, follow=True)
    assert "Waiting for HR" in page.text
    assert (LearningObject.objects.count(), Tag.objects.count(), stamps.read()) == (0, 0, before)
    assert as_user(provider).post(reverse("edit_offer") + "?id=a/b", form).url == reverse("offers")

    review = as_user(hr).get(reverse("review_offers")).text
    assert "&lt;b&gt;Go" in review
    assert "Application Development, level 2" in review
    decision = {"decision": "approve", "submission": Submission.objects.get().pk}
    assert "Approved 1 offer." in as_user(hr).post(reverse("decide_offers"), decision, follow=True).text
    made = LearningObject.objects.get()
    assert (made.provider, made.ident, str(made.price)) == (provider.provider, "a/b", "9.50")
    assert marks(made) == ["B.1:2", "teaches Go", "uses Git"]
    assert "Nothing was decided" in as_user(hr).post(reverse("decide_offers"), decision, follow=True).text


def test_a_change_waits_and_a_rejection_says_why(offer, provider, hr, as_user):
    save_offer("j1", {"minutes": 10, "rungs": [rung("B.1", 3)]}, by=provider)
    with pytest.raises(Refused, match="why"):
        reject(Submission.objects.all(), " ", by=hr)
    reject(Submission.objects.all(), "Too short for level 3", by=hr)
    assert approve(Submission.objects.all(), by=hr) == 0
    assert "Too short for level 3" in as_user(provider).get(reverse("edit_offer"), {"id": "j1"}).text

    save_offer("j1", {"title": "Java 21"}, by=provider)
    approve(Submission.objects.all(), by=hr)
    offer.refresh_from_db()
    assert (offer.title, offer.minutes, marks(offer)) == ("Java 21", 600, ["B.1:2", "teaches Java"])


def test_only_a_providers_own_accounts_hear_of_each_decision(provider, hr):
    add_account(Provider.named("Rival"), "Rita", "rita@example.com", by=hr)
    for ident in "abc":
        save_offer(ident, {"title": ident}, by=provider)
    reject(Submission.objects.filter(ident="a"), "Too short", by=hr)
    approve(Submission.objects.all(), by=hr)
    assert list(Notice.objects.order_by("pk").values_list("recipient", "text", "url")) == [
        (provider.pk, "HR rejected 1 offer. See why.", reverse("offers_submitted")),
        (provider.pk, "HR approved 2 offers.", reverse("offers")),
    ]


def test_a_files_result_is_where_its_offers_are(provider):
    assert load("offers", "id,title\na,Go", provider).result_url == reverse("offers_submitted")
    Provider.objects.filter(pk=provider.provider_id).update(trusted=True)
    trusted = Person.objects.get(pk=provider.pk)
    assert load("offers", "id,title\nb,Rust", trusted).result_url == reverse("offers")


@pytest.mark.parametrize("named_by", ["submission", "all"])
def test_hr_approves_only_what_they_saw(named_by, offer, provider, hr, as_user):
    save_offer("j1", {"minutes": 500}, by=provider)
    seen = Submission.objects.get().pk
    save_offer("j1", {"minutes": 10}, by=provider)
    as_user(hr).post(reverse("decide_offers"), {"decision": "approve", named_by: seen})
    assert LearningObject.objects.get().minutes == 600
    with pytest.raises(NotAllowed):
        approve(Submission.objects.all(), by=provider)


def test_the_companys_own_frameworks_stay_hidden_and_marked(offer, trusted, as_user):
    framework = Framework.objects.create(slug="own", name="Own")
    secret = Competence.objects.create(framework=framework, code="S1", name="Secret sauce", levels=[1])
    Mark.objects.create(learning_object=offer, competence=secret, level=1)
    client = as_user(trusted)
    assert client.get(reverse("lookup_rungs"), {"q": "Secret"}).json() == {"options": []}
    assert "Secret sauce" not in client.post(reverse("new_offer"), {"rungs": [f"{secret.pk}:1"]}).text
    assert load("offers", "id,competences\nj1,own/S1:1", trusted).counts["rejected"] == 1

    save_offer("j1", {"rungs": [rung("B.3", 1)], "taught": [], "used": ["Java"]}, by=trusted)
    assert marks(offer) == ["B.3:1", "own/S1:1", "uses Java"]


def test_withdrawing_is_immediate_and_keeps_history(offer, provider, employee, hr, as_user):
    Progress.objects.create(person=employee, learning_object=offer, state=Progress.State.COMPLETED)
    as_user(provider).post(reverse("withdraw_offer") + "?id=j1")
    assert employee.progress.get().learning_object.retired
    save_offer("j1", {"retired": False}, by=provider)
    assert LearningObject.objects.get().retired
    approve(Submission.objects.all(), by=hr)
    assert not LearningObject.objects.get().retired


def test_what_hr_retired_stays_retired(offer, trusted, hr):
    set_retired(offer, True, by=hr)
    withdraw_offer("j1", by=trusted)
    with pytest.raises(Refused, match="HR has retired"):
        save_offer("j1", {"retired": False}, by=trusted)
    assert load("offers", "id,retired\nj1,no", trusted).counts["rejected"] == 1
    assert save_offer("j2", {"title": "JAVA"}, by=trusted).needs_review
    assert not LearningObject.objects.filter(retired=False).exists()


def test_a_file_is_confined_to_its_provider(offer, provider, hr):
    factories.learning_object("r1", provider="Rival", title="Theirs", url="https://example.com/r")
    factories.learning_object("h1", title="Ours", url="https://example.com/h")
    text = (
        "id,title,provider,url,duration,price,tags\nr1,Mine,Rival,,2h,5 EUR,Go\n"
        ",Linked,Rival,https://example.com/r,1h,,\n,Home,,https://example.com/h,1h,,\nj1,Java,,,5h,,Java\n"
    )
    assert load("offers", text, provider).counts == {
        "created": 3,
        "updated": 1,
        "unchanged": 0,
        "rejected": 0,
    }
    assert load("offers", text, provider).unchanged == 4
    assert approve(Submission.objects.all(), by=hr) == 4
    assert load("offers", text, provider).unchanged == 4
    assert set(LearningObject.objects.values_list("title", "provider__name", "minutes")) == {
        ("Theirs", "Rival", 60),
        ("Ours", "In-house", 60),
        ("Mine", "Outside Courses", 120),
        ("Linked", "Outside Courses", 60),
        ("Home", "Outside Courses", 60),
        ("Java", "Outside Courses", 300),
    }


def test_a_provider_uploads_with_a_preview(provider, hr, as_user, run_jobs, tmp_path):
    (file := tmp_path / "offers.csv").write_text("title;minutes\nGo;90\n")
    client = as_user(provider)
    with file.open("rb") as content:
        preview = client.post(reverse("imports"), {"kind": "offers", "file": content}, follow=True)
    assert "once HR has approved" in preview.text
    assert not Submission.objects.exists()
    with run_jobs():
        client.post(reverse("import_apply", args=[Upload.objects.get().pk]))
    assert Submission.objects.get().changes == {"title": "Go", "minutes": 90}
    row = as_user(hr).get(reverse("providers")).context["table"].data.data.get()
    assert (row.size, row.waiting, row.publishers, bool(row.last_update)) == (0, 1, 1, True)


def test_other_providers_offers_are_not_found(provider, as_user):
    factories.learning_object("r1", provider="Rival", title="Theirs")
    client = as_user(provider)
    assert client.get(reverse("edit_offer"), {"id": "r1"}).status_code == 404
    assert "Theirs" not in client.post(reverse("withdraw_offer") + "?id=r1", follow=True).text
    assert not LearningObject.objects.get().retired


def test_an_account_is_no_employee(provider, hr):
    assert list(Person.objects.visible_to(hr)) == list(Person.objects.active()) == [hr]
    assert provider.email.encode() not in export_table("people", by=hr)
    text = f"id,name,email,manager\n{provider.ident},A,,\n,B,{provider.email},\nx,C,,{provider.email}\n"
    assert load("people", text, hr).counts == {"created": 0, "updated": 0, "unchanged": 0, "rejected": 3}


def test_hr_invites_an_account_which_ends_with_its_provider(hr, as_user):
    acme = Provider.named("Acme")
    url = reverse("new_provider_account", args=[acme.pk])
    assert "already exists" in as_user(hr).post(url, {"name": "A", "email": hr.email.upper()}).text
    page = as_user(hr).post(url, {"name": "Ann", "email": "ann@example.com"}).text
    link = re.search(r'id="invitation" value="([^"]+)"', page)[1]
    client, password = Client(), "a long test password"
    home = client.post(link, {"new_password1": password, "new_password2": password}, follow=True)
    assert "No offers in the catalogue yet" in home.text
    as_user(hr).post(reverse("retire_provider", args=[acme.pk]))
    assert client.get(reverse("offers")).url.startswith(reverse("account_login"))


def test_a_file_withdraws_offers_and_adds_no_retired_ones(offer, provider):
    plan = load("offers", "id,title,retired\nj1,Java,yes\nold,Old,yes", provider)
    assert [flag.value for flag in plan.flags] == ["old"]
    assert list(LearningObject.objects.values_list("ident", "retired", "withdrawn")) == [("j1", True, True)]
    assert not Submission.objects.exists()
