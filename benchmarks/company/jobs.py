"""Jobs and scheduled tasks, each in a new process on its own copy of the company."""

from collections.abc import Callable
from importlib import import_module

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from benchmarks.company import sizes
from benchmarks.company.generate.classes import SEATS
from benchmarks.company.generate.offering import days_ago
from benchmarks.company.measuring import Group, Result, Wanted, metered, profiled
from classes.forming import actions as forming
from classes.forming.models import ClassProposal, Demand
from competency_tree import generation
from competency_tree.models import Draft
from core import bulk, jobs, registry
from core.models import Job, Upload
from lms import exports, uploads
from lms.completions.waiting import retry_job
from lms.models import Competence, LevelRecord, Person
from lms.privacy.erasure import start_erasure
from recommender.approvals import job as approvals
from recommender.approvals import standing
from recommender.finder import ranking
from recommender.finder.needs import Need
from recommender.proposals import job as proposals
from recommender.summaries import job as summaries


def _hr() -> Person:
    return Person.objects.get(ident=sizes.HR)


def _every(nth: int) -> list[int]:
    return list(Person.objects.active().order_by("pk").values_list("pk", flat=True))[::nth]


def _new_levels() -> Job:
    competence = Competence.objects.earliest("pk")
    level = {"competence_id": competence.pk, "level": competence.levels[-1], "date": timezone.localdate()}
    bulk.insert(LevelRecord, [level | {"person_id": pk} for pk in _every(50)])
    return summaries.start()


def _approve_all() -> Job:
    waiting = standing.waiting(Person.objects.active()).values_list("pk", flat=True)
    seen = {pk: plan.digest for pk, plan in standing.versions(list(waiting)).items()}
    return approvals.start("approve", seen, by=_hr())


def _form_classes() -> Job:
    """Seats for everyone who needs the most wanted topic."""
    demand = Demand.objects.order_by("-people", "pk")[0]
    dates = {"starts": days_ago(-30), "ends": days_ago(-60)}
    forming.add_classes(demand, demand.people // SEATS + 1, by=_hr(), manager=_hr(), seats=SEATS, **dates)
    return forming.start_forming(demand, by=_hr())


def _invite() -> Job:
    jobs.run(_form_classes().pk)
    return forming.send(ClassProposal.objects.get(), by=_hr())


def _upload() -> Upload:
    file = SimpleUploadedFile("catalog.csv", exports.export_table("catalog", by=_hr()))
    return uploads.receive("catalog", file, by=_hr())


def _find_nearest() -> Job:
    need = Need(Person.objects.get(ident=sizes.EMPLOYEE).profile_id)
    return ranking.start(need, _every(50), by=_hr())


def _build_tree() -> Job:
    draft = Draft.objects.earliest("pk")
    return generation.start(draft.pk, by=draft.owner)


STARTS: dict[str, Callable[[], Job]] = {
    "job summaries, after 2% of people gain a level": _new_levels,
    "job approve every waiting plan": _approve_all,
    "job read everyone's plan for classes": lambda: forming.start_census(by=_hr()),
    "job form classes": _form_classes,
    "job invite to classes": _invite,
    "job finder, fewest hours among 2% of people": _find_nearest,
    "job check an uploaded catalogue": lambda: jobs.start(
        uploads.check_job, "Check", by=_hr(), upload_id=_upload().pk, options={}
    ),
    "job import an uploaded catalogue": lambda: uploads.start_import(_upload(), skip_rejected=True, by=_hr()),
    "job retry completions": lambda: jobs.start(retry_job, "Retry", by=_hr()),
    "job erase a person": lambda: start_erasure(Person.objects.get(ident=sizes.EMPLOYEE), by=_hr()),
    "job propose marks": lambda: proposals.start(by=_hr()),
    "job build a tree": _build_tree,
}


def names() -> list[str]:
    return [*STARTS, *(f"task {task}" for task in registry.schedule)]


def measure(name: str, wanted: Wanted) -> Result:
    celery = import_module(settings.CELERY_APP_MODULE).app
    for module in celery.conf.imports:
        import_module(module)
    job = STARTS[name]() if name in STARTS else None
    # A job makes way for others that wait.
    Job.objects.unfinished().exclude(pk=job.pk if job else 0).delete()
    with profiled(name, wanted.profile), metered(wanted.limit) as cost:
        if job:
            jobs.run(job.pk)
        else:
            celery.tasks[name.removeprefix("task ")]()
    result = cost.result(name, Group.WORK)
    if job and (error := Job.objects.filter(pk=job.pk).values_list("error", flat=True).first()):
        result.failed, result.note = True, error
    return result
