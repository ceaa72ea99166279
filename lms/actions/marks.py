"""Saying by hand what learning objects teach and use."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import audit, bulk
from core.access import Actor, Role, require
from core.errors import Refused
from lms.models import Competence, LearningObject, Mark, Tag, TagMark, name_key

MAX_MARKS_AT_ONCE = 250_000


@dataclass(frozen=True)
class Marking:
    rungs: Sequence[tuple[Competence, int]] = ()
    taught: Sequence[str] = ()
    used: Sequence[str] = ()

    def in_words(self) -> list[str]:
        return [
            *(competence.at_level(level) for competence, level in self.rungs),
            *(f"teaches {name}" for name in self.taught),
            *(f"uses {name}" for name in self.used),
        ]


@transaction.atomic
def add_marks(objects: QuerySet[LearningObject], marking: Marking, *, by: Actor) -> int:
    """A mark given by hand no longer counts as a proposal. A taught tag is never lowered to a used one."""
    ids = _begin(objects, marking, by, "marked")
    taught, used = Tag.named(marking.taught).values(), Tag.named(marking.used).values()
    for batch in bulk.batches(ids):
        Mark.objects.bulk_create(
            [Mark(learning_object_id=pk, competence=c, level=n) for pk in batch for c, n in marking.rungs],
            update_conflicts=True,
            unique_fields=["learning_object", "competence", "level"],
            update_fields=["proposed"],
        )
        TagMark.objects.bulk_create(
            [TagMark(learning_object_id=pk, tag=tag) for pk in batch for tag in taught],
            update_conflicts=True,
            unique_fields=["learning_object", "tag"],
            update_fields=["taught", "proposed"],
        )
        TagMark.objects.bulk_create(
            [TagMark(learning_object_id=pk, tag=tag, taught=False) for pk in batch for tag in used],
            ignore_conflicts=True,
        )
    return len(ids)


@transaction.atomic
def remove_marks(objects: QuerySet[LearningObject], marking: Marking, *, by: Actor) -> int:
    ids = _begin(objects, marking, by, "unmarked")
    for batch in bulk.batches(ids):
        for competence, level in marking.rungs:
            Mark.objects.filter(learning_object__in=batch, competence=competence, level=level).delete()
        for taught, names in ((True, marking.taught), (False, marking.used)):
            keys = [name_key(name) for name in names]
            TagMark.objects.filter(learning_object__in=batch, taught=taught, tag__key__in=keys).delete()
    return len(ids)


def replace_marks(learning_object: LearningObject, marking: Marking) -> None:
    """Part of saving an object, inside `editing.changing`. Marks that stay keep their origin."""
    rungs = {(competence.pk, level) for competence, level in marking.rungs}
    for mark in learning_object.marks.all():
        if (mark.competence_id, mark.level) not in rungs:
            mark.delete()
    for competence_id, level in sorted(rungs):
        learning_object.marks.get_or_create(competence_id=competence_id, level=level)
    tags = dict.fromkeys(Tag.named(marking.used).values(), False)
    tags |= dict.fromkeys(Tag.named(marking.taught).values(), True)
    for tag_mark in learning_object.tag_marks.select_related("tag"):
        if tags.get(tag_mark.tag) != tag_mark.taught:
            tag_mark.delete()
    for tag, taught in tags.items():
        learning_object.tag_marks.get_or_create(tag=tag, taught=taught)


def _begin(objects: QuerySet[LearningObject], marking: Marking, by: Actor, verb: str) -> list[int]:
    require(by, Role.HR)
    for competence, level in marking.rungs:
        competence.check_level(level)
    # Read first: a search for unmarked objects would shrink while they are marked.
    ids = list(objects.order_by("pk").values_list("pk", flat=True))
    if len(ids) * len(marking.in_words()) > MAX_MARKS_AT_ONCE:
        raise Refused(
            _("That is more than %(most)s marks at once. Narrow the search, or give fewer marks.")
            % {"most": f"{MAX_MARKS_AT_ONCE:,}"}
        )
    audit.record(by, verb, f"{len(ids)} learning objects", objects=ids, marks=marking.in_words())
    return ids
