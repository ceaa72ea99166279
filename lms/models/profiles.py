from decimal import Decimal
from fractions import Fraction

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.links import path_to
from lms.models.base import PROFILES, SharedRecord
from lms.models.catalogue import LearningObject
from lms.models.frameworks import AtDefinedLevel, Competence, Tag


class ProfileRecord(SharedRecord):
    stamp = PROFILES

    class Meta:
        abstract = True


class Profile(ProfileRecord):
    audited_sets = ("requirements", "tags")

    name = models.CharField(_("name"), max_length=200, unique=True)
    description = models.TextField(_("description"), blank=True)
    threshold = models.DecimalField(
        _("good enough at (%)"),
        max_digits=5,
        decimal_places=2,
        default=Decimal(80),
        validators=[MinValueValidator(0), MaxValueValidator(100)],
        help_text=_("The share of the role's levels that a person must hold to be ready for it."),
    )
    tags = models.ManyToManyField(Tag, through="ProfileTag", blank=True, related_name="profiles")
    shipped = models.BooleanField(_("European ICT role profile"), default=False, editable=False)
    retired = models.BooleanField(_("retired"), default=False)

    class Meta:
        ordering = ["name"]
        verbose_name = _("role")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("profile", self.pk)

    @property
    def theta(self) -> Fraction:
        return Fraction(self.threshold) / 100

    def clean(self) -> None:
        if Profile.objects.filter(name__iexact=self.name).exclude(pk=self.pk).exists():
            raise ValidationError({"name": gettext("There is a profile of this name already.")})


class ProfileTag(ProfileRecord):
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+")
    tag = models.ForeignKey(Tag, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "tag"], name="one_tag_a_profile")]

    def __str__(self) -> str:
        return str(self.tag)


class Requirement(AtDefinedLevel, ProfileRecord):
    """A competence that a profile asks for."""

    named_by = ("competence__framework", "stack")

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="requirements")
    competence = models.ForeignKey(
        Competence, models.PROTECT, related_name="requirements", verbose_name=_("competence")
    )
    level = models.PositiveSmallIntegerField(_("target level"))
    rank = models.PositiveSmallIntegerField(
        _("rank"), validators=[MinValueValidator(1)], help_text=_("1 is the most important.")
    )
    mandatory = models.BooleanField(_("mandatory"), default=False)
    stack = models.ManyToManyField(Tag, through="StackTag", blank=True, related_name="+")

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["profile", "competence"], name="one_requirement_a_competence")
        ]

    def __str__(self) -> str:
        return f"{self.competence.reference}:{self.level} ({self._notes()})"

    @property
    def in_words(self) -> str:
        return f"{self.competence.at_level(self.level)} ({self._notes()})"

    def _notes(self) -> str:
        notes = [f"rank {self.rank}", *["mandatory"] * self.mandatory]
        if self.pk:
            notes += [tag.name for tag in self.stack.all()]
        return ", ".join(notes)


class StackTag(ProfileRecord):
    """Where a requirement has any, only objects that teach or use one of them count for it."""

    requirement = models.ForeignKey(Requirement, models.CASCADE, related_name="+")
    tag = models.ForeignKey(Tag, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["requirement", "tag"], name="one_tag_a_stack")]

    def __str__(self) -> str:
        return str(self.tag)


class Ban(ProfileRecord):
    """An object that is never planned for a profile."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="bans")
    learning_object = models.ForeignKey(LearningObject, models.CASCADE, related_name="bans")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "learning_object"], name="one_ban")]

    def __str__(self) -> str:
        return f"{self.learning_object} for {self.profile}"


class Approval(AtDefinedLevel, ProfileRecord):
    """Where a profile approves some objects for a rung or a tag, only they count for it."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="approvals")
    learning_object = models.ForeignKey(LearningObject, models.CASCADE, related_name="approvals")
    competence = models.ForeignKey(Competence, models.CASCADE, null=True, blank=True, related_name="+")
    level = models.PositiveSmallIntegerField(null=True, blank=True)
    tag = models.ForeignKey(Tag, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(competence__isnull=False, level__isnull=False, tag__isnull=True)
                | models.Q(competence__isnull=True, level__isnull=True, tag__isnull=False),
                name="approval_of_a_rung_or_a_tag",
                violation_error_message=_("Give either a competence with a level, or a tag."),
            )
        ]

    def __str__(self) -> str:
        return f"{self.learning_object} for {self.profile}"
