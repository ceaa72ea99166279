from django.utils import timezone

from core.models import Job
from tests.access import ADMIN, EVERYONE, HR, ONLY_EMPLOYEE, PUBLIC, Rule


def employees_job(users):
    return [Job.objects.create(title="Import", owner=users.employee, lease_until=timezone.now()).pk]


RULES = {
    "home": Rule(EVERYONE),
    "health": Rule(PUBLIC),
    "jobs": Rule(HR),
    "job": Rule(ADMIN | ONLY_EMPLOYEE, employees_job),
}
