"""Objects that several people have declined, and that HR has not dealt with."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from lms.models import Ban, LearningObject, Progress

SEVERAL = 3


def open_declines() -> QuerySet[Progress]:
    """A decline is dealt with once it is dismissed, or its object retired or banned for the person's role."""
    banned = Ban.objects.filter(
        profile=OuterRef("person__profile"), learning_object=OuterRef("learning_object")
    )
    return Progress.objects.filter(
        ~Exists(banned),
        state=Progress.State.DECLINED,
        dismissal=None,
        person__is_active=True,
        learning_object__retired=False,
        learning_object__provider__retired=False,
    )


def often_declined() -> QuerySet[LearningObject]:
    """Most declined first. Each has `declines`, a count."""
    # Counted roughly first, so that only a few declines are followed to their people and roles.
    any_declines = Progress.objects.filter(state=Progress.State.DECLINED)
    suspects = _by_several(any_declines).values("learning_object")
    counts = _by_several(open_declines())
    declines = Subquery(counts.filter(learning_object=OuterRef("pk")).values("people"))
    often = counts.filter(learning_object__in=suspects).values("learning_object")
    return (
        LearningObject.objects.filter(pk__in=often).annotate(declines=declines).order_by("-declines", "title")
    )


def _by_several(declines: QuerySet[Progress]) -> QuerySet[Any, Any]:
    return declines.values("learning_object").annotate(people=Count("pk")).filter(people__gte=SEVERAL)
