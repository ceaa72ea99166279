from django.utils import timezone

from core.models import Job
from tests.access import ADMIN, EVERYONE, ONLY_EMPLOYEE, PUBLIC, Rule


def job(users):
    return [Job.objects.create(title="Work", owner=users.employee, lease_until=timezone.now()).pk]


RULES = {
    "api:root": Rule(EVERYONE),
    "api:schema": Rule(PUBLIC),
    "api:unknown": Rule(frozenset(), lambda users: ["v1/nothing/"]),
    "api:job-list": Rule(EVERYONE),
    "api:job-detail": Rule(ONLY_EMPLOYEE | ADMIN, job),
}
