import re

from django.contrib import admin
from django.urls import reverse

from classes.actions.help import rate_help, switch_peer_ratings
from classes.models import Attitude, Offer, Rating, Reputation, Trust
from core.models import AuditEntry
from lms.exports import EXPORTS
from tests import factories
from tests.classes.records import a_class, enter, help_given


def test_no_page_or_export_changes_with_what_was_rated(
    administrator, teacher, employee, colleague, as_user, run_jobs
):
    """Below three raters there is not even a rough fit, so the marks must leave no trace at all."""
    switch_peer_ratings(True, by=administrator)
    klass = a_class(teacher, starts=-1, members=[employee, colleague])
    applicant = enter(klass, factories.person(), "requested").person
    offers = [help_given(klass, employee, helper) for helper in (colleague, applicant)]
    urls = [
        reverse(name, args=[klass.pk]) for name in ("class", "class_help", "class_roster", "class_attendance")
    ]
    urls += [reverse("classes"), reverse("peer_ratings"), colleague.get_absolute_url()]
    urls += [reverse("export", args=[kind, "csv"]) for kind in EXPORTS]
    urls += [
        reverse("admin:lms_person_change", args=[colleague.pk]),
    ]
    for record in (klass, offers[0].request, klass.memberships.first()):
        name = f"admin:classes_{record._meta.model_name}"
        urls += [reverse(f"{name}_changelist"), reverse(f"{name}_change", args=[record.pk])]
    client = as_user(administrator)

    def pages_after(feedback):
        Rating.objects.all().delete()
        AuditEntry.objects.all().delete()
        with run_jobs():
            for offer in offers:
                rate_help(offer, feedback=feedback, relevance=1, by=employee)
        assert not AuditEntry.objects.exists()
        responses = {url: client.get(url) for url in urls}
        assert {response.status_code for response in responses.values()} == {200}
        # Without the tokens that differ on every page.
        return {url: re.sub(r"[\w+/=-]{22,}", "", response.text) for url, response in responses.items()}

    assert pages_after(0) == pages_after(1)
    assert Trust.objects.count() == 2


def test_the_admin_neither_lists_nor_filters_by_ratings(administrator, as_user):
    url = reverse("admin:classes_helprequest_changelist")
    assert as_user(administrator).get(url, {"offers__rating__feedback__gte": 1}).status_code == 400
    assert not any(admin.site.is_registered(model) for model in (Rating, Trust, Reputation, Attitude, Offer))
