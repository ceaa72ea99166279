from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from core.links import path_to
from lms.models.people import Person
from lms.models.records import LevelRecord, PersonalQuerySet


class RoundQuerySet(models.QuerySet["Round"]):
    def visible_to(self, user: Actor) -> Self:
        if user.has_role(Role.HR):
            return self
        return self.filter(pk__in=Assessment.objects.visible_to(user).values("round"))


class Round(models.Model):
    """A department, or everyone, rates themselves and is rated by a due date."""

    name = models.CharField(_("name"), max_length=200)
    department = models.CharField(_("department"), max_length=200, blank=True)
    due = models.DateField(_("due date"))
    opened_on = models.DateField(_("opened"), default=timezone.localdate, editable=False)
    closed_on = models.DateField(_("closed"), null=True, blank=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        ordering = ["-due"]
        verbose_name = _("assessment round")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("round", self.pk)

    def editable_by(self, user: Actor) -> bool:
        return user.has_role(Role.HR)

    @property
    def is_overdue(self) -> bool:
        return not self.closed_on and self.due < timezone.localdate()


class AssessmentQuerySet(PersonalQuerySet["Assessment"]):
    def counted(self) -> Self:
        """A leaver is neither done nor missing."""
        return self.filter(person__is_active=True)

    def unfinished(self) -> Self:
        return self.counted().filter(round__closed_on=None, reviewed_on=None)


class Assessment(models.Model):
    """One person in one round. Both ratings are ordinary level records, which count at once."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="assessments", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="assessments")
    self_rated_on = models.DateField(_("self-rating"), null=True)
    reviewed_on = models.DateField(_("manager's rating"), null=True)
    reviewed_by = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    records = models.ManyToManyField(LevelRecord, related_name="assessments")

    objects = AssessmentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "person"], name="one_assessment_a_round")]

    def __str__(self) -> str:
        return str(self.round)

    def get_absolute_url(self) -> str:
        return path_to("assessment", self.pk)

    @property
    def audit_subject(self) -> Person:
        return self.person
