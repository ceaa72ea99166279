"""What HR does with reports that match nobody or nothing, and trying them again."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from core import audit, jobs
from core.access import SYSTEM, Actor, Role, require
from core.errors import Refused
from core.models import Job
from lms.completions import recording
from lms.completions.matching import Matcher, activity_digest, learner_digest
from lms.completions.models import Alias, ReportedCompletion
from lms.models import LearningObject, Person

State = ReportedCompletion.State

# More than this is left to a worker.
AT_ONCE = 300


def waiting() -> QuerySet[ReportedCompletion]:
    return ReportedCompletion.objects.filter(state=State.WAITING)


@transaction.atomic
def match(
    report: ReportedCompletion,
    *,
    person: Person | None = None,
    learning_object: LearningObject | None = None,
    by: Actor,
) -> int:
    """Say whom or what a report means, for its like and for next time. Returns how many are recorded."""
    report = _undecided(report, by)
    if person and person.provider_id:
        raise Refused(_("This is a provider's account, not an employee."))
    if learning_object and report.provider_id not in (None, learning_object.provider_id):
        raise Refused(_("Choose one of the learning objects of %(name)s.") % {"name": report.provider})
    for given, found in ((person, report.person), (learning_object, report.learning_object)):
        if given and found and given != found:
            raise Refused(_("It has been matched to %(name)s meanwhile.") % {"name": found})
    if person and not report.person_id:
        _remember(learner_digest(report), report.learner, report, person=person)
        audit.record(by, "matched a name in another system to", person)
    if learning_object and not report.learning_object_id:
        _remember(activity_digest(report), report.activity, report, learning_object=learning_object)
        audit.record(by, "matched a name in another system to", learning_object, name=report.activity)
    ReportedCompletion.objects.filter(pk=report.pk).update(state=State.WAITING)
    return retry(by=by)


@transaction.atomic
def ignore(report: ReportedCompletion, *, learner: bool, by: Actor) -> None:
    """Dismiss every report of this unknown learner, or else of this unknown activity, from now on too."""
    report = _undecided(report, by)
    if report.person_id if learner else report.learning_object_id:
        raise Refused(_("It has been matched meanwhile."))
    if learner:
        _remember(learner_digest(report), report.learner, report)
    else:
        _remember(activity_digest(report), report.activity, report)
    audit.record(by, "chose to ignore", _("an unknown learner") if learner else report.activity)
    retry(by=by)


@transaction.atomic
def dismiss(reports: QuerySet[ReportedCompletion], *, by: Actor) -> int:
    require(by, Role.HR)
    recording.lock()
    if count := waiting().filter(pk__in=reports.values("pk")).update(state=State.DISMISSED):
        audit.record(by, "dismissed", _("reported completions"), count=count)
    return count


@transaction.atomic
def forget(alias: Alias, *, by: Actor) -> None:
    """What was recorded through it stays."""
    require(by, Role.HR)
    recording.lock()
    if meant := alias.person or alias.learning_object:
        side, digest = ("person", learner_digest) if alias.person else ("learning_object", activity_digest)
        open_reports = ReportedCompletion.objects.exclude(state=State.RECORDED).filter(**{side: meant})
        through_it = [report.pk for report in open_reports if digest(report) == alias.digest]
        ReportedCompletion.objects.filter(pk__in=through_it).update(**{side: None})
    audit.record(by, "forgot another system's name for", meant or _("something to ignore"))
    alias.delete()


@transaction.atomic
def retry(*, by: Actor, among: QuerySet[ReportedCompletion] | None = None) -> int:
    """Match what waits against today's people and catalogue. Returns how many are recorded at once."""
    require(by, Role.HR)
    recorded, more = _retry_some(waiting() if among is None else among)
    if more:
        jobs.start(retry_job, _("Recording completions"), by=SYSTEM, next_url=reverse("completions"))
    return recorded


def retry_job(job: Job) -> None:
    more = True
    while more:
        with transaction.atomic():
            more = _retry_some(waiting())[1]


def after_import(kind: str, by: Actor) -> None:
    if kind in ("people", "catalog", "offers") and waiting().exists():
        retry(by=SYSTEM)


def retry_for(person: Person) -> None:
    """After one person was added or renamed."""
    unknown = waiting().filter(person=None)
    names = {person.ident, person.email}
    theirs = unknown.filter(learner__in=names) | unknown.filter(named_by=ReportedCompletion.NamedBy.SHA1)
    retry(by=SYSTEM, among=theirs)


def _retry_some(among: QuerySet[ReportedCompletion]) -> tuple[int, bool]:
    recording.lock()
    reports = list(among)
    matcher, changed, ready = Matcher(reports), [], 0
    for report in reports:
        if ready == AT_ONCE:
            break
        before = (report.state, report.person_id, report.learning_object_id)
        matcher.match(report)
        ready += recording.is_ready(report)
        if recording.is_ready(report) or before != (
            report.state,
            report.person_id,
            report.learning_object_id,
        ):
            changed.append(report)
    recording.record(changed)
    recording.save(changed)
    return ready, ready == AT_ONCE


def _undecided(report: ReportedCompletion, by: Actor) -> ReportedCompletion:
    require(by, Role.HR)
    recording.lock()
    if fresh := ReportedCompletion.objects.exclude(state=State.RECORDED).filter(pk=report.pk).first():
        return fresh
    raise Refused(_("This has been recorded or withdrawn meanwhile."))


def _remember(digest: str, name: str, report: ReportedCompletion, **meant: Any) -> None:
    Alias.objects.update_or_create(
        digest=digest, defaults={"name": name, "provider": report.provider, **meant}
    )
