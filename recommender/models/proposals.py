"""Marks that wait for a person's word, what people decided, and what marking keeps between runs."""

from typing import Any, Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from core.stamps import Stamped, StampedQuerySet
from lms.models import MAX_LEVEL, PROFILES, Competence, LearningObject, Mark, Profile, Tag, TagMark
from recommender.marking.inputs import Rules

DEFAULT = Rules()


class Embedding(models.Model):
    model = models.CharField(max_length=200)
    digest = models.CharField(max_length=32)  # of the text
    vector = models.BinaryField()  # little-endian float32

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "digest"], name="one_embedding_a_text")]

    def __str__(self) -> str:
        return self.digest


def minutes(label: Any, default: int) -> "models.PositiveIntegerField[int, int]":
    return models.PositiveIntegerField(label, default=default, validators=[MaxValueValidator(100_000)])


class MarkingRules(Stamped):
    """At most one row. Without it the defaults hold."""

    stamp = PROFILES  # `own_technologies_only` is part of every profile's target

    level_1_minutes = minutes(_("least minutes for level 1"), DEFAULT.level_minutes[1])
    level_2_minutes = minutes(_("least minutes for level 2"), DEFAULT.level_minutes[2])
    level_3_minutes = minutes(_("least minutes for level 3"), DEFAULT.level_minutes[3])
    tag_minutes = minutes(_("least minutes to teach a tag"), DEFAULT.tag_minutes)
    highest_level = models.PositiveSmallIntegerField(
        _("highest level to propose"),
        default=DEFAULT.highest_level,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_LEVEL)],
        help_text=_("Levels above 3 usually take mentoring or work."),
    )
    max_age_years = models.PositiveSmallIntegerField(
        _("greatest age in years"),
        null=True,
        blank=True,
        default=DEFAULT.max_age_years,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text=_("Counted back from the provider's newest release. Leave it empty for no limit."),
    )
    skip_overviews = models.BooleanField(
        _("overviews, release news and exam practice award nothing"), default=DEFAULT.skip_overviews
    )
    skip_narrow = models.BooleanField(
        _("narrow topics and later parts of a series award no level"), default=DEFAULT.skip_narrow
    )
    english_only = models.BooleanField(
        _("only listings in English award anything"), default=DEFAULT.english_only
    )
    own_technologies_only = models.BooleanField(
        _("accepted marks count only for roles whose technologies they fit"),
        default=True,
        help_text=_(
            "Without this, a Java developer may be sent to a Ruby course because it is shorter. "
            "Plans follow at once."
        ),
    )

    objects = StampedQuerySet.as_manager()

    class Meta:
        verbose_name_plural = _("marking rules")

    def __str__(self) -> str:
        return gettext("the marking rules")

    def editable_by(self, user: Actor) -> bool:
        return user.has_role(Role.HR)

    @classmethod
    def current(cls) -> "MarkingRules":
        return cls.objects.order_by("pk").first() or cls()

    def as_rules(self) -> Rules:
        return Rules(
            level_minutes={1: self.level_1_minutes, 2: self.level_2_minutes, 3: self.level_3_minutes},
            tag_minutes=self.tag_minutes,
            highest_level=self.highest_level,
            max_age_years=self.max_age_years,
            skip_overviews=self.skip_overviews,
            skip_narrow=self.skip_narrow,
            english_only=self.english_only,
        )


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def visible_to(self, user: Actor) -> Self:
        return self if user.has_role(Role.HR) else self.none()

    def applicable(self) -> Self:
        """Those whose object is current, and has not been marked by a person or a file since."""
        given = {"learning_object": OuterRef("learning_object"), "proposed": False}
        return self.filter(
            ~Exists(Mark.objects.filter(**given)),
            ~Exists(TagMark.objects.filter(taught=True, **given)),
            learning_object__retired=False,
            learning_object__provider__retired=False,
        )

    def waiting(self) -> Self:
        return self.applicable().filter(state=Proposal.State.WAITING)

    def sure_at(self, confidence: float) -> Self:
        """Those to which accepting all from this confidence would add something."""
        return self.applicable().filter(best_left__gte=confidence)


class Proposal(models.Model):
    """What marking made of one object. Plans never read it: accepting writes ordinary marks."""

    class State(models.TextChoices):
        WAITING = "waiting", _("To review")
        NOTHING = "nothing", _("Awards nothing")
        ACCEPTED = "accepted", _("Accepted")
        CORRECTED = "corrected", _("Corrected")
        REJECTED = "rejected", _("Rejected")

    learning_object = models.OneToOneField(
        LearningObject, models.CASCADE, primary_key=True, related_name="proposal"
    )
    state = models.CharField(_("state"), max_length=10, choices=State)
    content = models.JSONField()  # see `proposals.content`
    confidence = models.FloatField(_("confidence"))  # of the first competence; 0 without one
    wording = models.CharField(max_length=32)  # a digest of the object's words
    fingerprint = models.CharField(max_length=32)  # and one of everything that was read, such as its length
    # A bulk accept takes only the parts that are sure enough, and the next may go lower.
    taken_from = models.FloatField(null=True)
    best_left = models.FloatField(null=True, db_index=True)

    objects = ProposalQuerySet.as_manager()

    class Meta:
        ordering = ["-confidence", "learning_object_id"]
        indexes = [models.Index(fields=["state", "-confidence", "learning_object"])]

    def __str__(self) -> str:
        return str(self.learning_object)

    def get_absolute_url(self) -> str:
        return reverse("proposal", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.state in (self.State.WAITING, self.State.NOTHING)

    @property
    def is_untouched(self) -> bool:
        return self.is_open and self.taken_from is None


class DecisionQuerySet(models.QuerySet["Decision"]):
    def visible_to(self, user: Actor) -> Self:
        return self if user.has_role(Role.HR) else self.none()


class Decision(models.Model):
    """One click or command, kept so that it can be undone."""

    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("who")
    )
    at = models.DateTimeField(_("when"), default=timezone.now)
    summary = models.TextField(_("decision"))

    objects = DecisionQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.summary


class Change(models.Model):
    """What a decision did to one proposal and its object."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="changes")
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="changes")
    wording = models.CharField(max_length=32)  # the proposal's, at the time
    before = models.JSONField()  # the proposal's fields
    added = models.JSONField()  # see `proposals.facts`
    removed = models.JSONField()
    verdicts = models.JSONField(null=True)  # right or wrong, by competence; null after a bulk accept

    def __str__(self) -> str:
        return f"{self.decision}: {self.proposal}"


class PlanGap(models.Model):
    """A rung or tag that plans to a role lacked at the last run, with the surest proposals that teach it."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+")
    competence = models.ForeignKey(Competence, models.CASCADE, null=True, related_name="+")
    level = models.PositiveSmallIntegerField(null=True)
    tag = models.ForeignKey(Tag, models.CASCADE, null=True, related_name="+")
    people = models.PositiveIntegerField()
    proposals = models.ManyToManyField(Proposal, related_name="gaps")

    def __str__(self) -> str:
        if self.competence:
            return gettext("%(competence)s, level %(level)s") % {
                "competence": self.competence.name,
                "level": self.level,
            }
        return str(self.tag)
