"""Objects that several people have declined, and that HR has not dealt with."""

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
    counts = (
        open_declines().values("learning_object").annotate(people=Count("pk")).filter(people__gte=SEVERAL)
    )
    declines = Subquery(counts.filter(learning_object=OuterRef("pk")).values("people"))
    objects = LearningObject.objects.filter(pk__in=counts.values("learning_object"))
    return objects.annotate(declines=declines).order_by("-declines", "title")
