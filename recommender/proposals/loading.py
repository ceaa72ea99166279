"""The marker's inputs, read from the database."""

from datetime import date

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from lms.models import ECF, Competence, LearningObject, Mark, ProfileTag, StackTag, TagMark
from recommender.marking import inputs
from recommender.models.proposals import Change
from recommender.proposals.content import listing_of, wording_of


def unmarked() -> QuerySet[LearningObject]:
    return LearningObject.objects.filter(
        ~Exists(Mark.objects.filter(learning_object=OuterRef("pk"))),
        ~Exists(TagMark.objects.filter(learning_object=OuterRef("pk"), taught=True)),
    ).order_by("pk")


def to_mark() -> QuerySet[LearningObject]:
    return unmarked().filter(retired=False, provider__retired=False)


def competences() -> list[inputs.Competence]:
    """Those of every framework. Plans count leaves only, so no heading is proposed."""
    current = Competence.objects.filter(retired=False)
    return [
        inputs.Competence(
            each.reference,
            tuple(each.levels),
            ". ".join(filter(None, (each.name, each.description))),
            "" if each.framework.slug == ECF else each.framework.slug,
        )
        for each in current.filter(~Exists(current.filter(parent=OuterRef("pk"))))
    ]


def competences_named(references: set[str]) -> dict[str, Competence]:
    codes = references | {reference.partition("/")[2] for reference in references}
    return {each.reference: each for each in Competence.objects.filter(code__in=codes, retired=False)}


def company_tags() -> list[str]:
    """The tags that roles ask for, which proposals then spell the same way."""
    asked = ProfileTag.objects.values_list("tag__name", flat=True)
    return sorted({*asked, *StackTag.objects.values_list("tag__name", flat=True)})


def newest_releases() -> dict[str, date]:
    dated = LearningObject.objects.filter(retired=False, released__lte=timezone.localdate())
    return {str(pk): day for pk, day in dated.order_by().values_list("provider").annotate(Max("released"))}


def verdicts() -> list[inputs.Verdict]:
    """Oldest first. A verdict lapses when the words that it was about have changed."""
    changes = Change.objects.filter(verdicts__isnull=False).select_related("proposal__learning_object")
    return [
        inputs.Verdict(listing, code, right)
        for change in changes.order_by("pk").iterator()
        if wording_of(listing := listing_of(change.proposal.learning_object)) == change.wording
        for code, right in (change.verdicts or {}).items()
    ]
