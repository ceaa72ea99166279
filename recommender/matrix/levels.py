"""The confirmed levels of thousands of people at once."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db import connection
from django.db.models import BigIntegerField, F, Q, QuerySet
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from lms.levels import CONFIRMED, Holdings, holdings
from lms.models import Competence, LevelRecord, Person, Tag

if TYPE_CHECKING:
    from recommender.matrix.held import Held

# A competence's primary key, or a tag's negated.
SkillKey = int
# What is not in there is not assessed.
Levels = dict[SkillKey, int]
# Room for a skill's key, of either sign, and for a level, when a record is read as one number.
KEYS, LEVELS = 2**28, 2**7


@dataclass(frozen=True)
class Skill:
    key: SkillKey
    name: str
    code: str = ""
    defined: tuple[int, ...] = (1,)

    @property
    def is_tag(self) -> bool:
        return self.key < 0

    @property
    def query(self) -> str:
        """Narrows a person's timeline to this."""
        return f"tag={-self.key}" if self.is_tag else f"competence={self.key}"


def named(keys: Iterable[SkillKey]) -> dict[SkillKey, Skill]:
    """Competences in their frameworks' order, then tags. Retired competences are left out."""
    keys = list(keys)
    competences = Competence.objects.filter(pk__in=[key for key in keys if key > 0], retired=False)
    tags = Tag.objects.filter(pk__in=[-key for key in keys if key < 0])
    skills = [
        Skill(each.pk, each.name, each.reference, tuple(each.levels))
        for each in competences.defer("description")
    ]
    skills += [Skill(-tag.pk, tag.name) for tag in tags]
    return {skill.key: skill for skill in skills}


def confirmed_levels(people: QuerySet[Person], only: Collection[SkillKey] | None = None) -> "Held":
    """What `lms.levels.holdings` calls confirmed, by person, at a fraction of its cost.

    For most people that is their latest confirmed record. Only those with an expired record, or with one on
    a parent, go through `holdings`.
    """
    from recommender.matrix.held import Held

    today = timezone.localdate()
    records = LevelRecord.objects.filter(person__in=people.values("pk"))
    plain = records.filter(Q(date=None) | Q(date__lte=today), source=CONFIRMED)
    if only is not None:
        plain = plain.filter(Q(competence__in=only) | Q(tag__in=[-key for key in only]))

    parents = Competence.objects.filter(retired=False, parent__isnull=False).values("parent")
    # Apart, since each has an index to go by and together they have none.
    expired = records.filter(expires__lt=today).values_list("person", flat=True)
    on_parents = LevelRecord.objects.filter(competence__in=parents).values("person")
    intricate = {*expired, *people.filter(pk__in=on_parents).order_by().values_list("pk", flat=True)}
    instead = {person: _confirmed(held, only) for person, held in holdings(intricate).items()}
    return Held(_in_order(plain) if only is None or only else [], instead)


def _confirmed(held: Holdings, only: Collection[SkillKey] | None) -> Levels:
    standings = held.competences | {-tag: standing for tag, standing in held.tags.items()}
    return {
        key: standing.confirmed
        for key, standing in standings.items()
        if standing.confirmed is not None and (only is None or key in only)
    }


def _in_order(records: QuerySet[LevelRecord]) -> list[tuple[int]]:
    """Each record is read as one number, since the driver's time goes by the count of values."""
    key = Coalesce("competence_id", -F("tag_id"), output_field=BigIntegerField()) + KEYS // 2
    packed = (Cast("person_id", BigIntegerField()) * KEYS + key) * LEVELS + F("level")
    in_order = records.order_by("person_id", "competence_id", "tag_id", F("date").asc(nulls_first=True), "pk")
    with connection.cursor() as cursor:
        cursor.execute(*in_order.values_list(packed).query.sql_with_params())
        return cursor.fetchall()
