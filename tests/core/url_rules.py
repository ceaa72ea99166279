from django.utils import timezone

from core.models import AuditEntry, Job, Notice
from tests.access import ADMIN, EVERYONE, HR, ONLY_EMPLOYEE, PUBLIC, Rule


def employees_job(users):
    return [Job.objects.create(title="Import", owner=users.employee, lease_until=timezone.now()).pk]


def employees_notice(users):
    return [Notice.objects.create(recipient=users.employee, key="k", text="Hello", url="/notices/").pk]


RULES = {
    "notices": Rule(EVERYONE),
    "notice": Rule(ONLY_EMPLOYEE, employees_notice),
    "read_notices": Rule(EVERYONE, lambda users: [1], "post"),
    "choose_digest": Rule(EVERYONE, method="post"),
    "audit_people": Rule(HR),
    "audit_log": Rule(HR),
    "audit_entry": Rule(HR, lambda users: [AuditEntry.objects.create(verb="changed").pk]),
    "home": Rule(EVERYONE),
    "health": Rule(PUBLIC),
    "jobs": Rule(HR),
    "job": Rule(ADMIN | ONLY_EMPLOYEE, employees_job),
}
