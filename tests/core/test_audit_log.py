from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from core import audit, editing
from core.access import SYSTEM
from core.models import AuditEntry
from lms.actions.levels import confirm_levels
from tests import factories


def test_old_and_new_values_are_in_words(hr, employee, colleague, as_user):
    editing.update(employee, hr, manager=colleague, is_teacher=True, department="<Ops>")
    client = as_user(hr)
    page = client.get(reverse("audit_log")).text
    assert "Line manager: Mara Manager → Cora Colleague" in page
    assert "Teacher: no → yes" in page
    assert "Department: none → &lt;Ops&gt;" in page
    entry = client.get(reverse("audit_entry", args=[AuditEntry.objects.get().pk])).text
    assert "<td>Mara Manager</td><td>Cora Colleague</td>" in entry


def test_search_and_filters(hr, employee, colleague, as_user):
    editing.update(employee, hr, department="Shipping")
    editing.update(colleague, SYSTEM, department="Büro")
    audit.record(hr, "exported", "people")
    client = as_user(hr)

    def found(**filters):
        return client.get(reverse("audit_log"), filters).context["table"].paginator.count

    assert [found(), found(q="shipping"), found(q="hanna"), found(q="cora changed")] == [3, 1, 2, 1]
    assert found(q="Büro") == 1
    assert [found(who=hr.pk), found(about=colleague.pk), found(kind="lms.person")] == [2, 1, 2]
    assert [found(since="2000-01-01"), found(until="2000-01-01"), found(since="soon")] == [3, 0, 0]
    assert [found(until="9999-12-31"), found(who="9" * 30), found(q="a\0"), found(sort="actor")] == [
        3,
        0,
        0,
        3,
    ]


def test_queries_do_not_grow_with_the_rows(hr, manager, as_user):
    client, counts = as_user(hr), []
    for more in (1, 15):
        for _ in range(more):
            editing.update(factories.person(manager=manager), hr, manager=factories.person())
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("audit_log"))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_levels_are_named_before_their_codes(hr, employee, as_user):
    levels = {factories.competence("B.3"): 3, factories.competence("B.1"): 0}
    confirm_levels(employee, levels, by=hr)

    page = as_user(hr).get("/audit/").text
    assert "Testing (B.3), level 3" in page
    assert "(B.1), not held" in page
