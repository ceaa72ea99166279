from typing import Self

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classes.formation.measures import Fit
from core.access import Actor, Role
from core.counting import count_of
from core.links import path_to
from lms.models import Competence, Course, Person, Tag
from lms.models.frameworks import AtDefinedLevel

MAX_SEATS = 500

A_RUNG = Q(competence__isnull=False, level__isnull=False, tag=None)
A_TAG = Q(competence=None, level=None, tag__isnull=False)
NEITHER = Q(competence=None, level=None, tag=None)


def rung_in_words(competence: Competence, level: int | None) -> str:
    return gettext("%(name)s, level %(level)s") % {"name": competence.name, "level": level}


class ClassQuerySet(models.QuerySet["Class"]):
    def visible_to(self, user: Actor) -> Self:
        return self if user.has_role(Role.EMPLOYEE) else self.none()

    def managed_by(self, user: Actor) -> Self:
        if user.has_role(Role.HR):
            return self
        return self.filter(manager=user.pk) if user.has_role(Role.TEACHER) else self.none()

    def current(self) -> Self:
        """Running or still to come."""
        return self.filter(cancelled=False, ends__gte=timezone.localdate())

    def upcoming(self) -> Self:
        return self.filter(cancelled=False, starts__gt=timezone.localdate())

    def on_topic_of(self, klass: "Class") -> Self:
        return self.filter(
            competence=klass.competence_id, level=klass.level, tag=klass.tag_id, course=klass.course_id
        )

    def with_topics(self) -> Self:
        return self.select_related("competence__framework", "tag", "course", "manager")

    def with_seats_taken(self) -> Self:
        # A join would have the database group by every column of the class and its topic.
        seats = apps.get_model("classes.Membership").objects.members().filter(klass=OuterRef("pk"))
        return self.annotate(taken=count_of(seats))


class Class(AtDefinedLevel, models.Model):
    """People who study one topic together: a rung, a tag or a course."""

    audited_sets = ("skills", "sessions")

    title = models.CharField(_("title"), max_length=200)
    description = models.TextField(_("description"), max_length=10_000, blank=True)
    competence = models.ForeignKey(Competence, models.PROTECT, null=True, blank=True, related_name="+")
    level = models.PositiveSmallIntegerField(_("level"), null=True, blank=True)
    tag = models.ForeignKey(Tag, models.PROTECT, null=True, blank=True, related_name="+")
    course = models.ForeignKey(Course, models.PROTECT, null=True, blank=True, related_name="+")
    # Empty only once the manager's record is erased; HR then runs the class.
    manager = models.ForeignKey(
        Person, models.SET_NULL, null=True, related_name="managed_classes", verbose_name=_("run by")
    )
    starts = models.DateField(_("first day"))
    ends = models.DateField(_("last day"))
    seats = models.PositiveSmallIntegerField(
        _("seats"), default=12, validators=[MinValueValidator(1), MaxValueValidator(MAX_SEATS)]
    )
    minimum_grade = models.FloatField(
        _("minimum grade"), default=0, validators=[MinValueValidator(0), MaxValueValidator(1)]
    )
    fit = models.CharField(
        _("who fits"),
        max_length=15,
        default=Fit.ALIKE.value,
        choices=[
            (Fit.ALIKE.value, _("Alike: people who ask for and offer help about as often")),
            (Fit.COMPLEMENTARY.value, _("Complementary: people who ask with people who help")),
        ],
    )
    cancelled = models.BooleanField(_("cancelled"), default=False)

    objects = ClassQuerySet.as_manager()

    class Meta:
        ordering = ["starts", "title"]
        verbose_name_plural = _("classes")
        constraints = [
            models.CheckConstraint(
                name="one_topic_a_class",
                condition=((A_RUNG | A_TAG) & Q(course=None)) | (NEITHER & Q(course__isnull=False)),
                violation_error_message=_("Choose one topic: a competence at a level, a tag or a course."),
            ),
            models.CheckConstraint(
                name="class_ends_after_it_starts",
                condition=Q(ends__gte=models.F("starts")),
                violation_error_message=_("The last day cannot come before the first."),
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return path_to("class", self.pk)

    def clean(self) -> None:
        super().clean()
        if self.manager and not self.manager.has_role(Role.TEACHER):
            raise ValidationError(gettext("A class is run by a teacher or an HR manager."))

    def editable_by(self, user: Actor) -> bool:
        return user.has_role(Role.HR) or (user.has_role(Role.TEACHER) and self.manager_id == user.pk)

    @property
    def topic(self) -> str:
        return rung_in_words(self.competence, self.level) if self.competence else str(self.tag or self.course)

    @property
    def has_started(self) -> bool:
        return self.starts <= timezone.localdate()

    @property
    def is_current(self) -> bool:
        return not self.cancelled and self.ends >= timezone.localdate()

    def free_seats(self) -> int:
        return self.seats - self.memberships.members().count()


class RequiredSkill(AtDefinedLevel, models.Model):
    """A rung or tag that a class builds on. Weights count in proportion to each other."""

    klass = models.ForeignKey(Class, models.CASCADE, related_name="skills")
    competence = models.ForeignKey(Competence, models.PROTECT, null=True, blank=True, related_name="+")
    level = models.PositiveSmallIntegerField(_("level"), null=True, blank=True)
    tag = models.ForeignKey(Tag, models.PROTECT, null=True, blank=True, related_name="+")
    weight = models.PositiveSmallIntegerField(
        _("weight"), default=1, validators=[MinValueValidator(1), MaxValueValidator(100)]
    )

    class Meta:
        ordering = ["-weight", "pk"]
        constraints = [
            models.CheckConstraint(
                name="skill_is_a_rung_or_a_tag",
                condition=A_RUNG | A_TAG,
                violation_error_message=_("Give either a competence with a level, or a tag."),
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.weight})"

    @property
    def name(self) -> str:
        return rung_in_words(self.competence, self.level) if self.competence else str(self.tag)


class Session(models.Model):
    """One meeting of a class."""

    klass = models.ForeignKey(Class, models.CASCADE, related_name="sessions")
    starts_at = models.DateTimeField(_("starts"))
    minutes = models.PositiveSmallIntegerField(
        _("minutes"), default=90, validators=[MinValueValidator(1), MaxValueValidator(24 * 60)]
    )
    place = models.CharField(_("room or link"), max_length=300, blank=True)

    class Meta:
        ordering = ["starts_at", "pk"]

    def __str__(self) -> str:
        return f"{timezone.localtime(self.starts_at):%Y-%m-%d %H:%M}, {self.minutes} min {self.place}".strip()
