from django.utils import timezone

from core.access import SYSTEM
from core.models import AuditEntry, Job, Notice, Upload
from lms.models import ECF, Course, ExchangeRate, Framework, Provider, Submission
from nextrung.api import tokens
from tests import factories
from tests.access import (
    ADMIN,
    EMPLOYEES,
    EVERYONE,
    HR,
    LINE_OF_EMPLOYEE,
    MANAGERS,
    ONLY_EMPLOYEE,
    ONLY_PROVIDER,
    PUBLIC,
    TEACHERS,
    Rule,
)


def employee(users):
    return [users.employee.pk]


def outsider(users):
    return [users.provider.pk]


def job(users):
    return [Job.objects.create(title="Work", owner=users.employee, lease_until=timezone.now()).pk]


def notice(users):
    return [Notice.objects.create(recipient=users.employee, key="k", text="Hello", url="/").pk]


def token(users):
    tokens.issue(users.employee, by=SYSTEM)
    return [users.employee.tokens.get().pk]


def framework(users):
    return [Framework.objects.get(slug=ECF).pk]


def course(users):
    return [Course.objects.create(title="Course", provider=Provider.named("Any")).pk]


def rate(users):
    return [ExchangeRate.objects.create(currency="USD", rate=1, into="EUR").pk]


def record(users):
    factories.holds(users.employee, "B.1:1")
    return [users.employee.level_records.get().pk]


def offer(users):
    return [factories.learning_object(provider=users.provider.provider.name).ident]


def submission(users):
    return [Submission.objects.create(provider=users.provider.provider, ident="a", title="A", changes={}).pk]


def upload(users):
    return [Upload.objects.create(owner=users.hr, name="a.csv", purpose="people", content=b"name\nA\n").pk]


def readable(name, readers, args, listers=None):
    return {f"api:{name}-list": [Rule(listers or readers)], f"api:{name}-detail": [Rule(readers, args)]}


def editable(name, readers, args, *more, listers=None):
    return {
        f"api:{name}-list": [Rule(listers or readers), Rule(HR, method="post")],
        f"api:{name}-detail": [Rule(readers, args), *(Rule(HR, args, method) for method in ("patch", *more))],
    }


RULES = {
    "tokens": Rule(EVERYONE),
    "new_token": Rule(EVERYONE),
    "revoke_token": Rule(ONLY_EMPLOYEE | ADMIN, token, "post"),
    "api:root": Rule(EVERYONE),
    "api:schema": Rule(PUBLIC),
    "api:docs": Rule(PUBLIC),
    "api:unknown": Rule(frozenset(), lambda users: ["v1/nothing/"]),
    "api:me": [Rule(EVERYONE), Rule(EVERYONE, method="patch")],
    "api:my-data": Rule(EVERYONE),
    "api:settings": [Rule(HR), Rule(HR, method="patch")],
    **editable("exchange-rate", HR, rate, "delete"),
    **readable("framework", EMPLOYEES, framework),
    "api:framework-export": Rule(EMPLOYEES, framework),
    **readable("competence", EMPLOYEES, lambda users: [factories.competence("B.1").pk]),
    **editable("tag", EMPLOYEES, lambda users: [factories.tag("Java").pk]),
    **editable("profile", EMPLOYEES, lambda users: [factories.profile().pk]),
    **editable("person", LINE_OF_EMPLOYEE, employee, listers=EMPLOYEES),
    "api:person-invite": Rule(HR, employee, "post"),
    "api:person-erase": Rule(HR, employee, "post"),
    "api:person-personal-data": Rule(HR | ONLY_EMPLOYEE, employee),
    **editable("provider-account", HR, outsider),
    "api:provider-account-invite": Rule(HR, outsider, "post"),
    "api:provider-account-erase": Rule(HR, outsider, "post"),
    "api:provider-account-personal-data": Rule(HR, outsider),
    **readable("levels", LINE_OF_EMPLOYEE, employee, EMPLOYEES),
    "api:levels-rate": Rule(ONLY_EMPLOYEE, employee, "post"),
    "api:levels-confirm": Rule(MANAGERS, employee, "post"),
    **readable("level-record", LINE_OF_EMPLOYEE, record, EMPLOYEES),
    **editable("provider", HR, lambda users: [users.provider.provider_id]),
    **editable("learning-object", EMPLOYEES, lambda users: [factories.learning_object().pk]),
    "api:learning-object-mark": Rule(HR, method="post"),
    "api:learning-object-unmark": Rule(HR, method="post"),
    **editable("course", EMPLOYEES, course, "delete"),
    "api:offer-list": [Rule(ONLY_PROVIDER, method=method) for method in ("get", "post")],
    "api:offer-detail": [Rule(ONLY_PROVIDER, offer, method) for method in ("get", "put", "patch", "delete")],
    "api:ecf-list": Rule(EVERYONE),
    **readable("submission", HR | ONLY_PROVIDER, submission),
    "api:submission-approve": Rule(HR, method="post"),
    "api:submission-reject": Rule(HR, method="post"),
    "api:import-list": [Rule(TEACHERS | ONLY_PROVIDER, method=method) for method in ("get", "post")],
    "api:import-detail": [Rule(HR, upload, method) for method in ("get", "patch", "delete")],
    "api:import-apply": Rule(HR, upload, "post"),
    **readable("export", HR, lambda users: ["people"]),
    **readable("job", ONLY_EMPLOYEE | ADMIN, job, EVERYONE),
    **readable("notice", ONLY_EMPLOYEE, notice, EVERYONE),
    "api:notice-read": Rule(ONLY_EMPLOYEE, notice, "post"),
    "api:notice-read-all": Rule(EVERYONE, method="post"),
    **readable("audit-entry", HR, lambda users: [AuditEntry.objects.create(verb="did").pk]),
}
