"""A course's parts and their order."""

from collections.abc import Sequence

from django.db import transaction

from core import audit, editing
from core.access import Actor, ensure
from lms.actions.retiring import set_retired
from lms.models import Course, LearningObject


def part_ids(course: Course) -> list[int]:
    return list(course.parts.order_by("position", "pk").values_list("pk", flat=True))


@transaction.atomic
def arrange_course(course: Course, parts: Sequence[LearningObject], *, by: Actor) -> None:
    ensure(course.editable_by(by))
    before, after = part_ids(course), [part.pk for part in parts]
    if before == after:
        return
    course.parts.update(course=None, position=None)
    for position, pk in enumerate(after, start=1):
        LearningObject.objects.filter(pk=pk).update(course=course, position=position)
    audit.record(by, "arranged", course, parts=[before, after])


@transaction.atomic
def set_course_retired(course: Course, retired: bool, *, by: Actor) -> None:
    ensure(course.editable_by(by))
    for part in course.parts.all():
        set_retired(part, retired, by=by)


@transaction.atomic
def dissolve_course(course: Course, *, by: Actor) -> None:
    """Its parts stay in the catalogue, each on its own."""
    arrange_course(course, [], by=by)
    editing.delete(course, by)
