"""What a person holds and has done."""

from typing import Self, TypeVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from lms.models.catalogue import LearningObject
from lms.models.frameworks import Competence, Tag
from lms.models.people import Person

M = TypeVar("M", bound=models.Model)


class PersonalQuerySet(models.QuerySet[M]):
    """Rows with a `person`: seen by whoever may see that person."""

    def visible_to(self, user: Actor) -> Self:
        return self if user.has_role(Role.HR) else self.filter(person__in=Person.objects.visible_to(user))


class LevelRecord(models.Model):
    """One piece of evidence. Records are added, never overwritten; `lms.levels` adds them up.

    Level 0 says "holds none of it". For a tag the level is 1 or 0.
    """

    class Source(models.TextChoices):
        CONFIRMED = "confirmed", _("Confirmed")
        SELF = "self", _("Self-rating")
        COMPLETION = "completion", _("Completed learning")

    person = models.ForeignKey(Person, models.CASCADE, related_name="level_records", db_index=False)
    competence = models.ForeignKey(Competence, models.PROTECT, null=True, blank=True, related_name="records")
    tag = models.ForeignKey(Tag, models.PROTECT, null=True, blank=True, related_name="records")
    level = models.PositiveSmallIntegerField(_("level"), default=1)
    source = models.CharField(_("source"), max_length=10, choices=Source, default=Source.CONFIRMED)
    date = models.DateField(_("date"), null=True, blank=True)
    expires = models.DateField(_("valid until"), null=True, blank=True)
    evidence = models.TextField(_("evidence"), blank=True)
    learning_object = models.ForeignKey(
        LearningObject, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    recorded_by = models.ForeignKey(
        Person, models.SET_NULL, null=True, blank=True, editable=False, related_name="+"
    )

    objects = PersonalQuerySet.as_manager()

    class Meta:
        indexes = [
            # It holds all that the reports read, so that they need not open the rows.
            models.Index(
                fields=[
                    *("person", "source", "competence", "tag", "date", "id"),
                    *("level", "expires", "learning_object"),
                ],
                name="records_of_a_person",
            ),
            models.Index(
                fields=["person", "expires"],
                condition=models.Q(expires__isnull=False),
                name="records_that_expire",
            ),
            models.Index(
                fields=["expires"], condition=models.Q(expires__isnull=False), name="records_by_expiry"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(competence__isnull=False, tag__isnull=True)
                | models.Q(competence__isnull=True, tag__isnull=False, level__lte=1),
                name="record_of_a_competence_or_a_tag",
                violation_error_message=_("Give either a competence with a level, or a tag with 1 or 0."),
            )
        ]

    def __str__(self) -> str:
        return f"{self.competence.reference if self.competence else self.tag}:{self.level}"

    @property
    def in_words(self) -> str:
        if self.competence and self.level:
            return self.competence.at_level(self.level)
        text = gettext("%(name)s, held") if self.level else gettext("%(name)s, not held")
        return text % {"name": self.competence or self.tag}


class Progress(models.Model):
    """Where a person stands with one learning object."""

    class State(models.TextChoices):
        STARTED = "started", _("Started")
        COMPLETED = "completed", _("Completed")
        DECLINED = "declined", _("Declined")
        KNOWN = "known", _("Already known")

    person = models.ForeignKey(Person, models.CASCADE, related_name="progress", db_index=False)
    learning_object = models.ForeignKey(LearningObject, models.PROTECT, related_name="progress")
    state = models.CharField(_("state"), max_length=10, choices=State)
    date = models.DateField(_("date"), default=timezone.localdate)
    note = models.CharField(_("note"), max_length=500, blank=True)

    objects = PersonalQuerySet.as_manager()

    class Meta:
        verbose_name_plural = _("progress")
        indexes = [
            models.Index(fields=["person", "state", "date", "learning_object"], name="progress_of_a_person"),
            models.Index(
                fields=["learning_object", "person"], condition=models.Q(state="declined"), name="declines"
            ),
        ]
        constraints = [models.UniqueConstraint(fields=["person", "learning_object"], name="one_progress")]

    def __str__(self) -> str:
        return f"{self.learning_object}: {self.state}"
