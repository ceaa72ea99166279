"""What the catalogue cannot teach, by how many people it keeps from their role. It reads summaries."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from lms.models import Competence, Person, Tag
from recommender.api import Cause
from recommender.summaries import api as summaries

# Any other gap is made up for by a rung that the plan takes in its place.
BLOCKS = Q(essential=True) | Q(person__summary__threshold_met=False)


@dataclass(frozen=True)
class CatalogueGap:
    competence: Competence | None
    level: int | None
    tag: Tag | None
    blocked: int  # people
    avoided: int  # people who reach their threshold without it
    untaught: bool  # or else something teaches it, which these people cannot use

    @property
    def name(self) -> str:
        if self.competence:
            return _("%(competence)s, level %(level)s") % {
                "competence": self.competence.name,
                "level": self.level,
            }
        return str(self.tag)

    @property
    def code(self) -> str:
        return f"{self.competence.reference}:{self.level}" if self.competence else ""


def gap_rows(people: QuerySet[Person]) -> QuerySet[Any]:
    """One for each person and thing that they lack."""
    return summaries.gaps(people.filter(profile__retired=False))


def catalogue_gaps(people: QuerySet[Person]) -> list[CatalogueGap]:
    rows = list(
        gap_rows(people)
        .values_list("competence", "level", "tag")
        .annotate(
            blocked=Count("pk", filter=BLOCKS),
            lacking=Count("pk"),
            taught=Count("pk", filter=~Q(cause=Cause.UNTAUGHT)),
        )
    )
    competences = Competence.objects.select_related("framework").in_bulk({row[0] for row in rows} - {None})
    tags = Tag.objects.in_bulk({row[2] for row in rows} - {None})
    found = [
        CatalogueGap(
            competences.get(competence), level, tags.get(tag), blocked, lacking - blocked, not taught
        )
        for competence, level, tag, blocked, lacking, taught in rows
    ]
    return sorted(found, key=lambda gap: (-gap.blocked, -gap.avoided, gap.name))


def blocked_count(people: QuerySet[Person]) -> int:
    return gap_rows(people).filter(BLOCKS).values("person").distinct().count()
