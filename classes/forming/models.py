from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classes.models.classes import Class, ClassQuerySet
from core.access import Actor, Role
from lms.models import Competence, Course, Person, Tag

BY_CLAIM = ["-degree", "since", "person__name"]  # the order in which short seats go


class Census(models.Model):
    """When everyone's plans were last read into `Demand` and `Need`. There is at most one row."""

    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.at:%Y-%m-%d %H:%M}"


class DemandQuerySet(models.QuerySet["Demand"]):
    def visible_to(self, user: Actor) -> Self:
        return self if user.has_role(Role.HR) else self.none()


class Demand(models.Model):
    """A topic that plans need, or once needed."""

    key = models.CharField(max_length=80, unique=True)
    name = models.TextField(_("topic"))
    competence = models.ForeignKey(Competence, models.CASCADE, null=True, related_name="+")
    level = models.PositiveSmallIntegerField(null=True)
    tag = models.ForeignKey(Tag, models.CASCADE, null=True, related_name="+")
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="+")
    people = models.PositiveIntegerField(default=0)

    objects = DemandQuerySet.as_manager()

    class Meta:
        ordering = ["-people", "name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class_topic", args=[self.pk])

    def classes(self) -> ClassQuerySet:
        return Class.objects.filter(
            competence=self.competence_id, level=self.level, tag=self.tag_id, course=self.course_id
        )


class Degree(models.IntegerChoices):
    """Short seats go to the highest first."""

    LATER = 1, _("After a lower level")
    NEXT = 2, _("Needed now")
    ESSENTIAL = 3, _("Needed now, and mandatory")


class Need(models.Model):
    demand = models.ForeignKey(Demand, models.CASCADE, related_name="needs", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="class_needs")
    degree = models.PositiveSmallIntegerField(choices=Degree)
    since = models.DateField(default=timezone.localdate)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["demand", "person"], name="one_need_a_topic")]

    def __str__(self) -> str:
        return str(self.demand)


class ClassProposal(models.Model):
    """Who would go to which class. A topic keeps its latest one."""

    demand = models.OneToOneField(Demand, models.CASCADE, related_name="proposal")
    made_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.demand)


class Placement(models.Model):
    class State(models.TextChoices):
        PLACED = "placed", _("Placed")
        INVITED = "invited", _("Invited")
        NO_SEAT = "no_seat", _("No seat left")
        BELOW_GRADE = "below_grade", _("Below the minimum grade")
        SAID_NO = "said_no", _("Left or was declined earlier")
        REMOVED = "removed", _("Taken out by HR")
        FAILED = "failed", _("Could not be invited")

    proposal = models.ForeignKey(ClassProposal, models.CASCADE, related_name="placements", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="class_placements")
    klass = models.ForeignKey(Class, models.SET_NULL, null=True, related_name="placements")
    state = models.CharField(max_length=12, choices=State)
    note = models.TextField(blank=True)  # why the invitation failed
    degree = models.PositiveSmallIntegerField(choices=Degree)
    since = models.DateField()

    class Meta:
        ordering = BY_CLAIM
        constraints = [models.UniqueConstraint(fields=["proposal", "person"], name="one_placement")]

    def __str__(self) -> str:
        return f"{self.proposal}: {self.get_state_display()}"
