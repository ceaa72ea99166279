from django.utils import timezone

from core.models import Job
from tests.access import MANAGERS, Rule


def _managers_export(users):
    job = Job.objects.create(
        handler="recommender.matrix.downloads.write_file",
        owner=users.manager,
        params={"query": ""},
        lease_until=timezone.now(),
    )
    return [job.pk]


RULES = {
    "matrix": Rule(MANAGERS),
    "matrix_export": Rule(MANAGERS),
    "matrix_exported": Rule(frozenset({"manager"}), _managers_export),
    "finder": Rule(MANAGERS),
    "finder_rank": Rule(MANAGERS, method="post"),
    "held_by_one": Rule(MANAGERS),
}
